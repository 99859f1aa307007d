// What is played is the defaults, under what a connected game's code sets, under what has been tuned. Only the last
// is stored and saved, so the file never gets a copy of the game's code that would then hide changes to it.
import { diffProfile, parseProfile, type Profile, type ProfileInput } from 'tension-engine';
import { merge } from '../../src/live/changes.js';
import { fieldName } from '../base/field-names.js';
import { fieldsOf, type Path, sameJson, valueAt, withoutField, withValueAt } from '../base/path.js';

function isValid(profile: unknown): boolean {
  try {
    return Boolean(parseProfile(profile));
  } catch {
    return false;
  }
}

/** Checks a profile or its text, and returns the fields that it states, with room types in upper case. */
export function readTuned(input: unknown): ProfileInput {
  parseProfile(input);
  return merge(
    { version: 1 },
    typeof input === 'string' ? JSON.parse(input.trim()) : input,
    'profile',
  ) as ProfileInput;
}

/** If the two do not fit together, the game reports it, and the tuned part is shown alone. */
export function playedProfile(own: ProfileInput, tuned: ProfileInput): Profile {
  const both = merge(own, tuned, 'profile');
  return parseProfile(isValid(both) ? both : tuned);
}

/** What to store, in place of `before`, so that `wanted` is played. Throws if the game's code stands in the way. */
export function tunedFor(wanted: Profile, own: ProfileInput, before: ProfileInput): ProfileInput {
  const isKept = (source: ProfileInput, path: Path): boolean =>
    sameJson(valueAt(source, path), valueAt(wanted, path));
  const ownMoods = Object.keys(own.moods ?? {}).map((name) => ['moods', name]);
  const lost = [...ownMoods, ...fieldsOf(own)].find((path) => valueAt(wanted, path) === undefined);
  if (lost)
    throw new Error(`${fieldName(['profile', ...lost])} comes from your game's code. Remove it there.`);

  // A field that is stated may equal the default and still matter, since it goes before the game's.
  const stated = [
    ...fieldsOf(before).filter((path) => isKept(before, path)),
    ...fieldsOf(own).filter((path) => !isKept(own, path)),
  ];
  const whole = stated.reduce<unknown>(
    (next, path) => withValueAt(next, path, valueAt(wanted, path)),
    diffProfile(wanted),
  );
  const unneeded = fieldsOf(own).filter((path) => isKept(own, path) && !isKept(before, path));
  // The file must be valid alone: a mood's curve needs the curve, a stinger its sound, and `min` its `max`.
  const independent = unneeded.filter(
    (path) => !['curves', 'stingers', 'enemies'].some((key) => path.includes(key)),
  );
  const tuned = [unneeded, independent, []]
    .map((paths) => paths.reduce(withoutField, whole))
    .find(isValid) as ProfileInput;
  if (!sameJson(Object.keys(playedProfile(own, tuned).moods), Object.keys(wanted.moods)))
    throw new Error("The order of these moods comes from your game's code. Change it there.");
  return tuned;
}

/** The tuned fields that the game's code sets to something else. */
export function contestedFields(own: ProfileInput, tuned: ProfileInput): Path[] {
  return fieldsOf(own).filter(
    (path) => valueAt(tuned, path) !== undefined && !sameJson(valueAt(tuned, path), valueAt(own, path)),
  );
}
