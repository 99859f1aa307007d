import { expectThat } from '../errors.js';
import { isRecord, readJson } from '../json.js';
import { expectVersion, validate } from '../schema.js';
import { DEFAULT_PROFILE } from './defaults.js';
import { merge } from './merge.js';
import { checkOverlays } from './overlays.js';
import { profileSchema } from './schema.js';
import type { Profile, ProfileInput } from './types.js';

export type { MoodChannel, MoodModifiers } from './modifiers.js';
export type { LightProfile } from './light.js';
export type { SoundProfile } from './sound.js';
export type { Mechanics, Mood, PlayerRules, Profile, ProfileInput, RoomRules } from './types.js';

let schema: ReturnType<typeof profileSchema> | undefined;
let defaults: Profile | undefined;
const parsed = /* @__PURE__ */ new WeakSet<object>();

/** The moods that were given keep their order, since later ones lie on top. The other built-in ones come last. */
function inGivenOrder(moods: Profile['moods'], given: unknown): Profile['moods'] {
  const names = [...Object.keys(isRecord(given) ? given : {}), ...Object.keys(moods)];
  const entries = names.filter((name) => Object.hasOwn(moods, name)).map((name) => [name, moods[name]]);
  return Object.freeze(Object.fromEntries(entries));
}

function readData(input: unknown): Record<string, unknown> {
  const data = readJson(input, 'profile', 2_000_000);
  expectThat(isRecord(data), 'profile', 'an object', data);
  expectVersion(data, 'profile');
  return data;
}

/**
 * Checks a profile (an object or JSON text) and merges it over the defaults. With no argument, returns the defaults.
 * Throws an error that names the JSON path.
 */
export function parseProfile(input?: unknown): Profile {
  schema ??= profileSchema();
  if (!defaults) checkOverlays((defaults = merge(undefined, DEFAULT_PROFILE, 'profile') as Profile), schema);
  if (input === undefined || input === defaults) return defaults;
  if (parsed.has(input as object)) return input as Profile;
  const data = readData(input);
  const checked = validate(schema, merge(defaults, data, 'profile'), 'profile');
  // Once more, to freeze the fields that the schema filled in.
  const whole = merge(defaults, checked, 'profile') as Profile;
  const profile = Object.freeze({ ...whole, moods: inGivenOrder(whole.moods, data.moods) });
  checkOverlays(profile, schema);
  parsed.add(profile);
  return profile;
}

/** The fields of `next` that `base` lacks or has otherwise. */
export function difference(base: unknown, next: unknown): unknown {
  if (!isRecord(base) || !isRecord(next))
    return JSON.stringify(base) === JSON.stringify(next) ? undefined : next;
  const changed = Object.entries(next)
    .map(([key, value]) => [key, difference(base[key], value)])
    .filter(([, value]) => value !== undefined);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

/** The moods that a file must name to give this order: all but the unchanged built-in ones at the end. */
function moodsToStore({ moods }: Profile, changed: ProfileInput['moods'] = {}): ProfileInput['moods'] {
  const names = Object.keys(moods);
  const stored: ProfileInput['moods'] = {};
  for (const name of names) {
    const isWhole = Object.keys(changed).every((other) => Object.hasOwn(stored, other));
    if (isWhole && Object.keys({ ...stored, ...defaults!.moods }).join() === names.join()) break;
    stored[name] = Object.hasOwn(changed, name) ? changed[name] : {};
  }
  return stored;
}

/** Only what differs from the defaults, with the version: the form in which to store a profile. */
export function diffProfile(profile: ProfileInput): ProfileInput {
  const whole = parseProfile(profile);
  const changed: ProfileInput = { version: 1, ...(difference(defaults, whole) as ProfileInput | undefined) };
  const moods = moodsToStore(whole, changed.moods)!;
  return Object.keys(moods).length > 0 ? { ...changed, moods } : changed;
}

/** `changes` (an object or JSON text) over a profile. New moods come after its own, and before the built-in ones. */
export function mergeProfile(profile: ProfileInput, changes: unknown): Profile {
  return parseProfile(merge(diffProfile(profile), readData(changes), 'profile'));
}
