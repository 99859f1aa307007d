/** A short, one-line rendering of any value, for error messages. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value ? 'an object' : String(value);
}

/** The one wording for bad input: where, what is accepted, what was received. */
export function mismatch(field: string, accepted: string, received: unknown): string {
  return `${field}: expected ${accepted}, received ${describe(received)}`;
}

/** Throws a RangeError for a bad number and a TypeError for anything else. */
export function expectThat(ok: unknown, field: string, accepted: string, received: unknown): asserts ok {
  if (!ok)
    throw new (typeof received === 'number' ? RangeError : TypeError)(mismatch(field, accepted, received));
}

/** A range in words. A bound that only keeps the number finite goes unsaid. */
export function acceptedNumbers(min: number, max: number): string {
  if (max < 1e300) return `a number from ${min} to ${max}`;
  return `a finite number${min > -1e300 ? ` of ${min} or more` : ''}`;
}

export function expectNumber(value: unknown, field: string, min = -Infinity, max = Infinity): number {
  const ok = typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max;
  // Apart, so that a good number costs no message.
  if (!ok) expectThat(ok, field, acceptedNumbers(min, max), value);
  return value;
}

export function expectName(value: unknown, field: string): asserts value is string {
  expectThat(typeof value === 'string' && value, field, 'a name', value);
}

/** Refuses a misspelt option, which would otherwise do nothing in silence. */
export function expectOptions<Options>(
  options: Options,
  call: string,
  known: readonly NoInfer<keyof Options & string>[],
): void {
  const refuse = (received: unknown): void =>
    expectThat(false, `${call}: options`, `an object with any of ${known.join(', ')}`, received);
  if (typeof options !== 'object' || !options || Array.isArray(options)) refuse(options);
  for (const key in options) if (!known.includes(key)) refuse(key);
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : describe(thrown);
}
