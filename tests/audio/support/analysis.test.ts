import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/core/random.js';
import * as measure from './analysis.js';

const RATE = 48000;
const sine = (hz: number, time: number) => Math.sin(2 * Math.PI * hz * time);

function signal(seconds: number, at: (time: number) => number): measure.Sound {
  const data = Float32Array.from({ length: seconds * RATE }, (_, i) => at(i / RATE));
  return measure.soundOf([data, data], RATE);
}

function drum(bpm: number): (time: number) => number {
  const random = new Random(1);
  return (time) =>
    0.1 * sine(220, time) + random.between(-0.3, 0.3) * Math.exp(-40 * ((time + 0.2) % (60 / bpm)));
}

describe('the measurements that the sound tests rely on', () => {
  it('read a stereo 1 kHz sine at -23 dBFS as -23 LUFS, and gate out silence', () => {
    const tone = (time: number) => 10 ** (-23 / 20) * sine(1000, time);
    expect(measure.loudness(signal(2, tone))).toBeCloseTo(-23, 1);
    expect(measure.loudness(signal(8, (time) => (time < 4 ? tone(time) : 0)))).toBeCloseTo(-23, 0);
    expect(measure.loudness(signal(1, () => 0))).toBe(-Infinity);
  });

  it('read 10 LU of range between two tones 10 dB apart, and leave out what is 20 LU under the mean', () => {
    const steps = (time: number) => 10 ** ([-20, -30, -65][Math.floor(time / 20)]! / 20) * sine(1000, time);
    expect(measure.loudnessRange(signal(40, steps))).toBeCloseTo(10, 0);
    expect(measure.loudnessRange(signal(60, steps))).toBeCloseTo(10, 0);
  });

  it('find a peak that lies between samples', () => {
    expect(measure.truePeak(signal(0.1, (time) => sine(RATE / 4, time + 0.5 / RATE)))).toBeCloseTo(0, 1);
  });

  it.each([60, 93.7, 160])('find the onsets and the tempo of a drum at %d BPM', (bpm) => {
    const sound = signal(8, drum(bpm));
    expect(Math.abs(measure.tempo(sound, bpm * 0.7, bpm * 1.35) - bpm)).toBeLessThan(0.15);
    const times = measure.onsets(sound);
    expect(times).toHaveLength(Math.floor((8.18 * bpm) / 60));
    times.forEach((time, i) => expect(Math.abs(time + 0.2 - ((i + 1) * 60) / bpm)).toBeLessThan(0.012));
  });

  it('place a tone in the spectrum', () => {
    expect(measure.brightness(signal(1, (time) => sine(3000, time)))).toBeCloseTo(3000, -2);
    expect(
      measure.shareAbove(
        signal(1, (time) => sine(60, time) + sine(400, time)),
        150,
      ),
    ).toBeCloseTo(0.5, 1);
  });

  it('tell a jump in gain from a fade and from a drum', () => {
    const cut = signal(1, (time) => (time < 0.501 ? 0.1 : 0.08) * sine(220, time));
    const faded = signal(1, (time) => Math.min(0.1, Math.max(0, (0.51 - time) * 10)) * sine(220, time));
    expect(measure.clicks(cut)).toEqual([expect.closeTo(0.501, 2)]);
    expect(measure.clicks(faded)).toEqual([]);
    expect(measure.clicks(signal(3, drum(120)))).toEqual([]);
  });
});
