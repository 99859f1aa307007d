import { expect, it } from 'vitest';
import { heartbeats, judge } from './judge.js';
import { record, type Take } from './record.js';

const LATENCIES = [0, 0.22];
const BEATS = 6;
/** What the onset detector and the browser's output timestamp may be off by. */
const SLACK = 0.008;

const beatsOf = (take: Take, screen: number, delay = LATENCIES[screen]!) =>
  judge(heartbeats(take), take.frames[screen]!, delay);

it('pulses within one frame of the heard heartbeat through tempo glides, with and without a Bluetooth delay', async () => {
  // On a busy machine, beats near a dropout cannot be judged, so it plays on until enough can.
  const take = await record(
    LATENCIES,
    1.2,
    (soFar, seconds) =>
      seconds > 60 || LATENCIES.every((_, screen) => beatsOf(soFar, screen).length >= BEATS),
  );
  for (const [screen, latency] of LATENCIES.entries()) {
    const beats = beatsOf(take, screen);
    const tempos = beats.map(({ bpm }) => bpm);
    expect(beats.length).toBeGreaterThanOrEqual(BEATS);
    expect(Math.max(...tempos) - Math.min(...tempos)).toBeGreaterThan(10);
    expect(
      beats.filter(({ miss }) => miss > SLACK),
      `latency ${latency}`,
    ).toEqual([]);
  }
  // The same check fails for a listener whose delay is not the one that was set.
  expect(beatsOf(take, 0, 0.14).some(({ miss }) => miss > SLACK)).toBe(true);
});
