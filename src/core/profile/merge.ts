import { expectThat } from '../errors.js';
import { isRecord } from '../json.js';
import { childPath } from '../schema.js';

const MAX_VALUES = 100_000;
const MAX_DEPTH = 16;
const RESERVED_KEYS = ['__proto__', 'constructor', 'prototype'];
/** The profile's own `rooms`, or a mood's. */
const ROOMS_PATH = /^profile(\.moods(\.[\w$-]+|\[.*\])\.profile)?\.rooms$/;

/**
 * A frozen copy of `patch` over `base`. It refuses all that JSON cannot hold, so a profile can always be saved.
 * `root` is the path of `patch` in errors.
 */
export function merge(base: unknown, patch: unknown, root: string): unknown {
  let values = 0;
  const mergeAt = (below: unknown, above: unknown, path: string, depth: number): unknown => {
    expectThat(++values <= MAX_VALUES, 'profile', `at most ${MAX_VALUES} values`, values);
    expectThat(depth <= MAX_DEPTH, path, `at most ${MAX_DEPTH} levels of nesting`, depth);
    if (Array.isArray(above)) {
      return Object.freeze(Array.from(above, (item, i) => mergeAt(null, item, `${path}[${i}]`, depth + 1)));
    }
    if (!isRecord(above)) {
      const plain = above === null || typeof above === 'string' || typeof above === 'boolean';
      expectThat(plain || Number.isFinite(above), path, 'JSON data', above);
      return above;
    }
    const merged = isRecord(below) ? { ...below } : {};
    const isRooms = ROOMS_PATH.test(path);
    for (const [given, value] of Object.entries(above)) {
      expectThat(!RESERVED_KEYS.includes(given), path, 'an ordinary field name', given);
      const key = isRooms ? given.toUpperCase() : given;
      if (value !== undefined) merged[key] = mergeAt(merged[key], value, childPath(path, given), depth + 1);
    }
    return Object.freeze(merged);
  };
  return mergeAt(base, patch, root, 0);
}
