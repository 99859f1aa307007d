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

export function expectNumber(value: unknown, field: string, min = -Infinity, max = Infinity): number {
  const ok = typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max;
  if (!ok) {
    const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of ${min} or more` : '';
    expectThat(ok, field, `a finite number${range}`, value);
  }
  return value as number;
}

export function expectName(value: unknown, field: string): asserts value is string {
  expectThat(typeof value === 'string' && value, field, 'a name (text that is not empty)', value);
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : describe(thrown);
}
