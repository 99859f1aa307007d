import type { Profile } from 'tension-engine';

/** The keys that lead to one place in a JSON value. */
export type Path = readonly (string | number)[];

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value;
}

/** A copy of `root` with one place replaced. Everything off the path is shared. */
export function withValueAt(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValueAt(valueAt(root, [key]), rest, value);
  if (Array.isArray(root)) return root.toSpliced(Number(key), 1, child);
  return root === undefined && key === 0 ? [child] : { ...(root as object), [key]: child };
}

export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** A copy with one key renamed, in the same place. */
export function withKeyRenamed<Value>(
  record: Readonly<Record<string, Value>>,
  from: string,
  to: string,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));
}

export function withoutKey<Value>(
  record: Readonly<Record<string, Value>>,
  key: string,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
}

/** Where a profile itself stands, and each of its moods' partial profiles. */
export function profileRoots({ moods }: Profile): Path[] {
  return [[], ...Object.keys(moods).map((mood) => ['moods', mood, 'profile'])];
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The path of every value in a partial profile. A curve counts as one value. */
export function fieldsOf(value: unknown, path: Path = []): Path[] {
  if (!isTable(value)) return value === undefined ? [] : [path];
  return Object.entries(value).flatMap(([key, item]) => fieldsOf(item, [...path, key]));
}

/** A copy without one field, and without the objects that this leaves empty. */
export function withoutField(root: unknown, [key, ...rest]: Path): unknown {
  if (key === undefined) return undefined;
  if (!isTable(root) || !Object.hasOwn(root, key)) return root;
  const child = withoutField(root[key], rest);
  const next = child === undefined ? withoutKey(root, String(key)) : { ...root, [key]: child };
  return Object.keys(next).length > 0 ? next : undefined;
}
