import { expect } from 'vitest';
import { biquad, meanSquare, mono } from '../support/analysis-signal.js';
import { loudness, shareAbove, type Sound, soundOf, stereoWidth } from '../support/analysis.js';

const decibels = (ratio: number) => 10 * Math.log10(ratio);

/** A small room and a games console are narrower than a hall. */
const NARROWEST = { cozy: -10, chiptune: -13 };

function powerBelow(data: Float32Array, hz: number, sampleRate: number): number {
  const k = Math.tan((Math.PI * hz) / sampleRate);
  const poles = [1 + Math.SQRT2 * k + k * k, 2 * (k * k - 1), 1 - Math.SQRT2 * k + k * k];
  return meanSquare([1, 2, 3].reduce((sound) => biquad(sound, [k * k, 2 * k * k, k * k], poles), data));
}

/** Holds a render to the range that recorded orchestral game music lies in. */
export function expectRecordedBalance(sound: Sound, style: string, label: string): void {
  const { sampleRate } = sound;
  const treble = decibels(shareAbove(sound, 5000));
  expect(treble, `above 5 kHz ${label}`).toBeGreaterThan(-38);
  expect(treble, `above 5 kHz ${label}`).toBeLessThan(-17);
  const width = decibels(stereoWidth(sound) ** 2);
  expect(width, `side against mid ${label}`).toBeGreaterThan(NARROWEST[style] ?? -7);
  expect(width, `side against mid ${label}`).toBeLessThan(0);

  const middle = mono(sound);
  const side = sound.getChannelData(0).map((left, i) => left - middle[i]!);
  const [lowSide, lowMiddle] = [side, middle].map((data) => powerBelow(data, 100, sampleRate));
  // Level 1 has no bass, so there the side is held against the whole.
  const bass = Math.max(lowMiddle!, meanSquare(middle) / 100);
  expect(decibels(lowSide! / bass), `side below 100 Hz ${label}`).toBeLessThan(-12);
  // Unrelated channels lose 3 dB in mono. Any more would be sounds cancelling each other.
  expect(
    loudness(sound) - loudness(soundOf([middle, middle], sampleRate)),
    `lost in mono ${label}`,
  ).toBeLessThan(3);
}
