import { expectThat, messageOf } from './errors.js';

export type DeepReadonly<T> = T extends object ? { readonly [Key in keyof T]: DeepReadonly<T[Key]> } : T;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** Parses JSON text of a bounded length, and passes anything that is not text through. */
export function readJson(input: unknown, name: string, maxLength: number): unknown {
  if (typeof input !== 'string') return input;
  expectThat(input.length <= maxLength, name, `at most ${maxLength} characters`, input.length);
  try {
    // trim() also takes off a byte-order mark.
    return JSON.parse(input.trim());
  } catch (cause) {
    throw new SyntaxError(`${name}: not valid JSON (${messageOf(cause).replace(/\s+/g, ' ')})`, { cause });
  }
}
