import { expect, it } from 'vitest';
import { sine, wav } from '../support/stems.js';
import { centsOff, drum, lateBy, renderFollowing, worst } from './stretched.js';

/** Up and down the whole range, again and again. */
const glides = (duration, period) =>
  Array.from({ length: duration / period + 1 }, (_, i) => [i * period, i % 2 ? 5 : 1]);

it('200 loops do not drift from the beat, or from each other', async () => {
  const files = { snare: drum(1500, 8000), hat: drum(3000, 8000) };
  const layers = [
    { src: 'snare', bars: 0.5 },
    { src: 'hat', bars: 1 },
  ];
  const { sound, beats } = await renderFollowing(
    { layers },
    files,
    { duration: 230, levels: glides(230, 5) },
    8000,
  );
  expect(beats.length).toBeGreaterThan(400);
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  for (const hz of [1500, 3000]) {
    const late = beats.map((beat) => lateBy(sound, hz, beat));
    expect(worst(late)).toBeLessThan(0.01);
    expect(Math.abs(mean(late.slice(-40)) - mean(late.slice(0, 40)))).toBeLessThan(0.001);
  }
}, 120_000);

it('at 48 kHz a chord keeps its pitch and a drum its beat', async () => {
  const chord = [82.5, 220, 277, 330, 880];
  const pad = wav(2, (time) => chord.reduce((sum, hz) => sum + sine(hz, 0.05)(time), 0));
  const files = { pad, snare: drum(3000, 48000) };
  const layers = [
    { src: 'pad', bars: 1 },
    { src: 'snare', bars: 1 },
  ];
  const { sound, beats } = await renderFollowing(
    { layers },
    files,
    { duration: 20, levels: glides(20, 4) },
    48000,
  );
  const cents = chord.map((hz) => worst(beats.slice(1).map((beat) => centsOff(sound, hz, beat))));
  const late = worst(beats.map((beat) => lateBy(sound, 3000, beat)));
  expect(worst(cents)).toBeLessThan(10);
  expect(late).toBeLessThan(0.01);
}, 120_000);

it('the heartbeat stays on the beats of the stems', async () => {
  const layers = [{ src: 'hat', bars: 1 }];
  const script = {
    duration: 8,
    levels: [
      [0, 4],
      [4, 5],
      [8, 4],
    ],
  };
  const { sound, beats } = await renderFollowing({ layers }, { hat: drum(5000, 16000) }, script, 16000, {
    ambient: false,
  });
  const data = sound.getChannelData(0);
  /** The energy of the lows over 40 ms. A sum of 16 samples takes out the drum. */
  const lows = (time) => {
    let energy = 0;
    for (let i = Math.round(time * 16000), end = i + 640; i < end; i += 16)
      energy += data.subarray(i, i + 16).reduce((a, b) => a + b) ** 2;
    return energy;
  };
  for (const beat of beats.slice(1)) {
    expect(Math.abs(lateBy(sound, 5000, beat))).toBeLessThan(0.01);
    expect(lows(beat)).toBeGreaterThan(4 * lows(beat - 0.05));
  }
}, 120_000);
