import type { Profile } from 'tension-engine';
import {
  fieldsOf,
  isTable,
  type Path,
  profileRoots,
  valueAt,
  withKeyRenamed,
  withoutKey,
  withValueAt,
} from '../../base/path.js';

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
