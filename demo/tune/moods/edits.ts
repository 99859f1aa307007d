import type { Profile } from 'tension-engine';
import {
  fieldsOf,
  isTable,
  type Path,
  profileRoots,
  sameJson,
  valueAt,
  withKeyRenamed,
  withoutKey,
  withValueAt,
} from '../../base/path.js';
import { PRESETS } from '../panels/presets.js';

/** Sets or takes away one field of a mood, and leaves no empty object behind in it. */
export function withMoodField(profile: Profile, mood: string, path: Path, value: unknown): unknown {
  const changed = withValueAt(profile.moods[mood], path, value);
  const kept = fieldsOf(changed).reduce<unknown>(
    (rest, field) => withValueAt(rest, field, valueAt(changed, field)),
    {},
  );
  return withValueAt(profile, ['moods', mood], kept);
}

/** Moves a mood one place later (1) or earlier (-1). Later moods lie on top. */
export function withMoodMoved(profile: Profile, mood: string, step: 1 | -1): unknown {
  const moods = Object.entries(profile.moods);
  const index = moods.findIndex(([name]) => name === mood);
  const moved = moods.toSpliced(index, 1).toSpliced(Math.max(0, index + step), 0, moods[index]!);
  return { ...profile, moods: Object.fromEntries(moved) };
}

/** Gives one of the game's own curves another name, or removes it for null, in the moods too. */
export function withCurveRenamed(profile: Profile, from: string, to: string | null): unknown {
  return profileRoots(profile).reduce<unknown>((next, root) => {
    const curves = valueAt(profile, [...root, 'curves']);
    if (!isTable(curves)) return next;
    return withValueAt(
      next,
      [...root, 'curves'],
      to ? withKeyRenamed(curves, from, to) : withoutKey(curves, from),
    );
  }, profile);
}

/** The name of a preset, or null for the profile's own look. */
export type Look = string | null;

function lookFields(visual: unknown): Path[] {
  return fieldsOf(visual).filter(([part]) => part !== 'cues');
}

/** Gives a mood a preset's curves and lightning, as far as they differ from the profile's. Its cues stay. */
export function withMoodLook(profile: Profile, mood: string, look: Look): unknown {
  const preset = PRESETS.find(({ name }) => name === look)?.visual;
  const visual = lookFields(preset)
    .filter((path) => !sameJson(valueAt(preset, path), valueAt(profile.visual, path)))
    .reduce<unknown>((next, path) => withValueAt(next, path, valueAt(preset, path)), {
      cues: profile.moods[mood]?.profile?.visual?.cues,
    });
  return withMoodField(profile, mood, ['profile', 'visual'], visual);
}

/** The look that a mood gives at full weight. Undefined if it is none of the presets. */
export function lookOf(profile: Profile, mood: string): Look | undefined {
  const own = profile.moods[mood]?.profile?.visual;
  if (lookFields(own).length === 0) return null;
  const shown = (path: Path): unknown => valueAt(own, path) ?? valueAt(profile.visual, path);
  return PRESETS.find(({ visual }) =>
    lookFields(visual).every((path) => sameJson(valueAt(visual, path), shown(path))),
  )?.name;
}
