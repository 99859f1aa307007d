import { parseProfile, type Profile } from 'tension-engine';
import { type Path, profileRoots, valueAt, withValueAt } from '../base/path.js';

// A profile is merged over the defaults, so a built-in cue cannot be left out. It is removed by making it silent and dark.

const defaults = parseProfile();

export const STRENGTHS = ['flash', 'dim', ...Object.keys(defaults.visual.accents)];

export const TIMINGS = [
  ['now', 'At once'],
  ['beat', 'On the next beat'],
  ['bar', 'On the next bar'],
] as const;

function isLit(light: unknown): boolean {
  return STRENGTHS.some((key) => Number(valueAt(light, [key])) > 0);
}

/** What cancels the default light of a built-in cue. Undefined for any other. */
function darkened(name: string): object | undefined {
  const shipped = valueAt(defaults.visual.cues, [name]);
  if (!shipped) return undefined;
  return Object.fromEntries(STRENGTHS.filter((key) => valueAt(shipped, [key])).map((key) => [key, 0]));
}

/** Every cue of the profile, but for built-in ones that have been removed. */
export function cueNames({ audio, visual }: Profile): string[] {
  return [...new Set([...Object.keys(audio.stingers), ...Object.keys(visual.cues)])].filter(
    (name) =>
      name && (!darkened(name) || valueAt(audio.stingers, [name]) || isLit(valueAt(visual.cues, [name]))),
  );
}

/** Gives a cue another name, or removes it for null. The rooms and moods that use it follow. */
export function withCueRenamed(profile: Profile, from: string, to: string | null): Profile {
  let next: unknown = profile;
  const set = (path: Path, value: unknown): void => void (next = withValueAt(next, path, value));
  for (const root of profileRoots(profile)) {
    const base = root.length === 0;
    const [sounds, lights] = [
      [...root, 'audio', 'stingers'],
      [...root, 'visual', 'cues'],
    ];
    const [sound, light] = [valueAt(profile, [...sounds, from]), valueAt(profile, [...lights, from])];
    if (sound !== undefined) {
      set([...sounds, from], base && darkened(from) ? null : undefined);
      if (to) set([...sounds, to], sound);
    }
    if (light) {
      set([...lights, from], base ? darkened(from) : undefined);
      if (to) set([...lights, to], { ...(base && darkened(to)), ...light });
    }
    for (const [type, room] of Object.entries(valueAt(profile, [...root, 'rooms']) ?? {}))
      if (valueAt(room, ['cue']) === from) set([...root, 'rooms', type, 'cue'], to);
  }
  return parseProfile(next);
}
