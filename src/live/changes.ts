// Both ends of the link work on profiles field by field, so that a change touches only what it names.
import { isRecord } from '../core/json.js';

export { merge } from '../core/profile/merge.js';

function fieldOf(record: unknown, key: string): unknown {
  return isRecord(record) && Object.hasOwn(record, key) ? record[key] : undefined;
}

function keysOf(record: unknown): string[] {
  return isRecord(record) ? Object.keys(record) : [];
}

/**
 * Makes the change from `before` to `after` in `target`, which has changes of its own. Where both have changed a
 * field, `after` wins. A list, such as a curve, is one field.
 */
export function applyChange(target: unknown, before: unknown, after: unknown): unknown {
  if (JSON.stringify(before) === JSON.stringify(after)) return target;
  if (!isRecord(target) || (after !== undefined && !isRecord(after))) return after;
  // The order of moods matters.
  const isReordered = keysOf(before).join() !== keysOf(after).join();
  const keys = isReordered ? [...keysOf(after), ...keysOf(target)] : [...keysOf(target), ...keysOf(after)];
  const fields = [...new Set(keys)]
    .map((key) => [key, applyChange(fieldOf(target, key), fieldOf(before, key), fieldOf(after, key))])
    .filter(([, value]) => value !== undefined);
  return after === undefined && fields.length === 0 ? undefined : Object.fromEntries(fields);
}
