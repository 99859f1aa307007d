import type { Seconds } from '../../../core/math.js';

/** What a sound file says of itself. A field is missing where it does not say. */
export interface SoundHeader {
  /** For the first part of a file, this may be too short but never too long. */
  readonly seconds?: Seconds;
  readonly channels?: number;
  readonly loop?: { readonly start: Seconds; readonly end: Seconds };
  /** Browsers differ in how much padding they remove. This tells from the decoded length where the sound lies. */
  soundIn?(decoded: Seconds): { start: Seconds; duration?: Seconds };
}

export function textAt(bytes: Uint8Array, from: number, length: number): string {
  return new TextDecoder('latin1').decode(bytes.subarray(from, from + length));
}

export function bigEndian(bytes: Uint8Array, from: number, length = 4, base = 256): number {
  return bytes.subarray(from, from + length).reduce((sum, byte) => sum * base + byte, 0);
}

export function littleEndian(bytes: Uint8Array, from: number, length = 4): number {
  return bytes.subarray(from, from + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
}
