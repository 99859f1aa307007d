import type { Score } from '../audio/score/types.js';
import { type FullStyle, StyleLibrary } from '../audio/styles/index.js';
import { toLevel } from '../core/levels.js';
import { mergeProfile, parseProfile, type Profile } from '../core/profile/index.js';
import type { BankRule } from './manifest.js';

/** A state of the game that may have music of its own. */
export interface Situation {
  readonly rule: Omit<BankRule, 'piece'>;
  /** The level to render it at. */
  readonly level: number;
  readonly profile: Profile;
  readonly style: FullStyle;
}

const LEVELS = [1, 2, 3, 4, 5];
/** A style's theme for a room with no ceiling, such as the boss's, is kept for these. */
const FIGHT_LEVELS = [4, 5];

/** No moods, and then each set of moods that changes the style, the key, the section or a layer. */
function moodSets(profile: Profile, score: Score | undefined): string[][] {
  const ofProfile = Object.entries(profile.moods)
    .filter(([, mood]) => mood.profile?.audio?.style ?? mood.profile?.audio?.key)
    .map(([name]) => [name]);
  const ofScore = Object.values(score?.sections ?? {}).flatMap((section) => [
    [...(section.moods ?? [])].sort(),
    ...(('layers' in section && section.layers) || []).map(({ mood }) => (mood ? [mood] : [])),
  ]);
  const known = [[], ...ofProfile, ...ofScore].filter((set) => set.every((name) => name in profile.moods));
  return [...new Map(known.map((set) => [set.join(), set])).values()];
}

/** The moods' own music is laid into the profile. What they modify, such as a muffle, is left to the player. */
function withMoods(profile: Profile, moods: string[]): Profile {
  const laid = moods.reduce(
    (below, name) => mergeProfile(below, { audio: profile.moods[name]!.profile?.audio ?? {} }),
    profile,
  );
  return parseProfile({ ...laid, moods: Object.fromEntries(moods.map((name) => [name, {}])) });
}

export async function situationsOf(profile: Profile, score: Score | undefined): Promise<Situation[]> {
  const styles = new StyleLibrary();
  const ofScore = Object.values(score?.sections ?? {})
    .flatMap(({ rooms = [] }) => rooms)
    .map((room) => room.toUpperCase());
  const situations: Situation[] = [];
  for (const moods of moodSets(profile, score)) {
    const own = withMoods(profile, moods);
    const { style } = await styles.load(own.audio.style);
    const add = (level: number, levels: number[], room?: string): void =>
      void situations.push({ rule: { levels, room, moods }, level, profile: own, style });
    for (const level of LEVELS) add(level, [level]);
    for (const room of new Set([...ofScore, ...Object.keys(style.rooms)])) {
      const top = Math.round(toLevel(profile.rooms[room]?.ceiling ?? 1));
      const levels = top === 5 && !ofScore.includes(room) ? FIGHT_LEVELS : LEVELS.slice(0, top);
      // The highest plays on the way down to it, too.
      for (const level of levels) add(level, level === top ? LEVELS.slice(top - 1) : [level], room);
    }
  }
  styles.dispose();
  return situations;
}
