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
  return Array.isArray(root) ? root.with(Number(key), child) : { ...(root as object), [key]: child };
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
export function profileRoots(profile: object): Path[] {
  const moods = Object.keys(valueAt(profile, ['moods']) ?? {});
  return [[], ...moods.map((mood) => ['moods', mood, 'profile'])];
}
