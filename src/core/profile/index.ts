import { expectThat } from '../errors.js';
import { isRecord, readJson } from '../json.js';
import { childPath, expectVersion, validate } from '../schema.js';
import { DEFAULT_PROFILE } from './defaults.js';
import { profileSchema } from './schema.js';
import type { Profile, ProfileInput } from './types.js';

export type { Mechanics, Profile, ProfileInput } from './types.js';

const MAX_VALUES = 100_000;
const MAX_DEPTH = 16;

let schema: ReturnType<typeof profileSchema> | undefined;
let defaults: Profile | undefined;
const parsed = /* @__PURE__ */ new WeakSet<object>();

/** A frozen copy of `patch` over `base`. It refuses all that JSON cannot hold, so a profile can always be saved. */
function mergeProfile(input: unknown): unknown {
  let values = 0;
  const merge = (base: unknown, patch: unknown, path: string, depth: number): unknown => {
    expectThat(++values <= MAX_VALUES, 'profile', `at most ${MAX_VALUES} values`, values);
    expectThat(depth <= MAX_DEPTH, path, `at most ${MAX_DEPTH} levels of nesting`, depth);
    if (Array.isArray(patch)) {
      return Object.freeze(Array.from(patch, (item, i) => merge(null, item, `${path}[${i}]`, depth + 1)));
    }
    if (!isRecord(patch)) {
      const plain = patch === null || typeof patch === 'string' || typeof patch === 'boolean';
      expectThat(plain || Number.isFinite(patch), path, 'JSON data', patch);
      return patch;
    }
    const merged = isRecord(base) ? { ...base } : {};
    for (const [given, value] of Object.entries(patch)) {
      expectThat(!/^(__proto__|constructor|prototype)$/.test(given), path, 'an ordinary field name', given);
      const key = path === 'profile.rooms' ? given.toUpperCase() : given;
      if (value !== undefined) merged[key] = merge(merged[key], value, childPath(path, given), depth + 1);
    }
    return Object.freeze(merged);
  };
  return merge(defaults, input, 'profile', 0);
}

/**
 * Checks a profile (an object or JSON text) and merges it over the defaults. With no argument, returns the defaults.
 * Throws an error that names the JSON path.
 */
export function parseProfile(input?: unknown): Profile {
  defaults ??= mergeProfile(DEFAULT_PROFILE) as Profile;
  if (input === undefined || input === defaults) return defaults;
  if (parsed.has(input as object)) return input as Profile;
  const data = readJson(input, 'profile', 2_000_000);
  expectThat(isRecord(data), 'profile', 'an object', data);
  expectVersion(data, 'profile');
  const checked = validate((schema ??= profileSchema()), mergeProfile(data), 'profile');
  // Once more, to freeze the fields that the schema filled in.
  const profile = mergeProfile(checked) as Profile;
  parsed.add(profile);
  return profile;
}

function difference(base: unknown, next: unknown): unknown {
  if (!isRecord(base) || !isRecord(next))
    return JSON.stringify(base) === JSON.stringify(next) ? undefined : next;
  const changed = Object.entries(next)
    .map(([key, value]) => [key, difference(base[key], value)])
    .filter(([, value]) => value !== undefined);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

/** Only what differs from the defaults, with the version: the form in which to store a profile. */
export function diffProfile(profile: ProfileInput): ProfileInput {
  return { version: 1, ...(difference(parseProfile(), parseProfile(profile)) as ProfileInput | undefined) };
}
