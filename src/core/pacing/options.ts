import * as v from 'valibot';
import { connections } from '../bus/port.js';
import { expectOptions } from '../errors.js';
import { readJson } from '../json.js';
import type { Seed } from '../random.js';
import { expectVersion, fields, range, validate } from '../schema.js';

type Defaulted<Output> = v.OptionalSchema<v.GenericSchema<Output>, Output>;
export type Fields<Entries extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Entries, string>>;

/** A finite number of `min` or more. */
export function atLeast(min: number): v.GenericSchema<number> {
  const accepted = `a finite number of ${min} or more`;
  return v.pipe(v.number(accepted), v.finite(accepted), v.minValue(min, accepted));
}

export function whole(min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  const accepted = `a whole number ${max < Number.MAX_SAFE_INTEGER ? `from ${min} to ${max}` : `of ${min} or more`}`;
  return v.pipe(
    v.number(accepted),
    v.integer(accepted),
    v.minValue(min, accepted),
    v.maxValue(max, accepted),
  );
}

export function text(maxLength = 200): v.GenericSchema<string> {
  const accepted = `text of 1 to ${maxLength} characters`;
  return v.pipe(v.string(accepted), v.nonEmpty(accepted), v.maxLength(maxLength, accepted));
}

export function oneOf<const Name extends string>(names: readonly Name[]): v.GenericSchema<Name> {
  return v.picklist(names, `one of ${names.join(', ')}`);
}

/** Checks the length before the items, so that an oversized list is refused at once. */
export function listOf<Item>(
  item: v.GenericSchema<unknown, Item>,
  min: number,
  max: number,
): v.GenericSchema<unknown, Item[]> {
  const fits = (list: unknown): boolean => Array.isArray(list) && list.length >= min && list.length <= max;
  return v.pipe(v.custom<unknown[]>(fits, `a list of ${min} to ${max} items`), v.array(item));
}

/** An optional number with its default. Without `max`, any finite number from `min` up. */
export function numberOption(fallback: number, min = 0, max?: number): Defaulted<number> {
  return v.optional(max === undefined ? atLeast(min) : range(min, max), fallback);
}

/** An optional whole number with its default. */
export function countOption(fallback: number, min = 0, max?: number): Defaulted<number> {
  return v.optional(whole(min, max), fallback);
}

/** An optional `[shortest, longest]` pair of durations. */
export function secondsPairOption(shortest: number, longest: number): Defaulted<readonly [number, number]> {
  const accepted = 'a [shortest, longest] pair of seconds';
  const pair: v.GenericSchema<readonly [number, number]> = v.pipe(
    v.custom<readonly [number, number]>((list) => Array.isArray(list) && list.length === 2, accepted),
    v.check(
      ([from, to]) => Number.isFinite(from) && Number.isFinite(to) && from >= 0 && from <= to,
      accepted,
    ),
    v.transform(([from, to]) => [from, to] as const),
  );
  return v.optional(pair, [shortest, longest] as const);
}

/** An optional object whose fields all have defaults. */
export function group<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, Fields<Entries>> {
  return v.optional(fields(entries) as v.GenericSchema<unknown, Fields<Entries>>, {});
}

export function callback<Call>(): v.OptionalSchema<v.GenericSchema<Call>, undefined> {
  return v.optional(v.custom<Call>((value) => typeof value === 'function', 'a function'));
}

export function seedOption(): Defaulted<Seed> {
  const isSeed = (seed: unknown): boolean => typeof seed === 'string' || Number.isFinite(seed);
  return v.optional(v.custom<Seed>(isSeed, 'a finite number or text'), 1);
}

/** `expectOptions` for options with defaults: fills those in, and refuses an invalid value by name. */
export function readOptions<Entries extends v.ObjectEntries>(
  call: string,
  options: unknown,
  entries: Entries,
): Fields<Entries> {
  expectOptions(options as Record<string, unknown>, call, Object.keys(entries));
  // A bus has no fields of its own, so it would pass for empty options and never be joined.
  if (connections.has(options as object))
    throw new TypeError(`${call}: options: received a bus. Pass it as { bus }.`);
  return validate(fields(entries), options, `${call}: options`);
}

/** Checks a whole snapshot, or its JSON text, before its owner changes anything. */
export function readSnapshot<Entries extends v.ObjectEntries>(
  kind: string,
  input: unknown,
  entries: Entries,
): Fields<Entries> {
  const snapshot = readJson(input, 'snapshot', 10_000_000);
  expectVersion(snapshot, 'snapshot');
  const schema = fields({ version: v.literal(1), kind: v.literal(kind), ...entries });
  return validate(schema as v.GenericSchema, snapshot, 'snapshot') as Fields<Entries>;
}
