// Measures stems that follow the tempo, on rendered samples.
import { renderStems, sine, strengthAt, wav } from '../support/stems.js';

export const FOLLOW = [0.75, 1.34];
/** From 0.75 times 120 BPM at level 1, to 1.34 times at level 5. */
const BPM = [
  [0, 90],
  [1, 160.8],
] as const;
/** The limiter's look-ahead, in samples. */
export const DELAY = 136;

/** A bar at 120 BPM with a drum on each beat. */
export const drum = (hz, rate) =>
  wav(2, (time) => sine(hz, 0.3)(time % 0.5) * Math.exp(-(time % 0.5) * 150), rate);

/** Renders one section that follows. Returns the sound and the time of each beat. */
export async function renderFollowing(fields, files, script, sampleRate, builtIn?) {
  const steps = [];
  const score = { sections: { a: { bpm: 120, follow: FOLLOW, ...fields } }, ...(builtIn && { builtIn }) };
  const options = { sampleRate, profile: { bpm: BPM }, onStep: (step) => steps.push(step) };
  const sound = await renderStems(score, files, script, options);
  const beats = steps.filter(({ step }) => step % 4 === 0).map(({ time }) => time + DELAY / sampleRate);
  return { sound, steps, beats: beats.filter((time) => time < script.duration - 0.1) };
}

/** By how many cents the strongest frequency near `hz` misses it, over a fifth of a second. */
export function centsOff(sound, hz, time): number {
  let [best, most] = [0, 0];
  for (let cents = -60; cents <= 60; cents++) {
    const strength = strengthAt(sound, hz * 2 ** (cents / 1200), time, 0.2);
    if (strength > most) [best, most] = [cents, strength];
  }
  return best;
}

/** How late a drum of `hz` is for its beat: where it first reaches half of its peak. NaN if it is not there. */
export function lateBy(sound, hz, beat): number {
  const offsets = Array.from({ length: 161 }, (_, i) => (i - 80) / 2000);
  const strengths = offsets.map((offset) => strengthAt(sound, hz, beat + offset, 0.004));
  const peak = Math.max(...strengths);
  return peak > 0.05 ? offsets[strengths.findIndex((strength) => strength > peak / 2)]! : NaN;
}

export const worst = (values: number[]) => Math.max(...values.map(Math.abs));
