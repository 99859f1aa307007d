import type { Seconds } from '../math.js';
import { type Recording, TICKS_PER_SECOND, UNITS } from './schema.js';

/** A recording's tracks sorted by step, so that playing one step touches only what moved in it. */
export interface Timeline {
  readonly recording: Recording;
  /** `times[n]` is the time after n steps. */
  readonly times: Float64Array;
  /** The moves of step n are those from `firstMove[n]` up to `firstMove[n + 1]`. */
  readonly firstMove: Int32Array;
  /** Counts through `tracks`, and on through `moodTracks`. */
  readonly moveTracks: Int32Array;
  readonly moveValues: Float64Array;
}

export function buildTimeline(recording: Recording): Timeline {
  const { steps, moodTracks = [] } = recording;
  const tracks = [...recording.tracks, ...moodTracks];
  const times = new Float64Array(steps.length + 1);
  for (let i = 0, ticks = 0; i < steps.length; i++) times[i + 1] = (ticks += steps[i]!) / TICKS_PER_SECOND;

  // A counting sort: count each step's moves, turn the counts into offsets, then deal the moves out.
  const firstMove = new Int32Array(steps.length + 1);
  for (const { gaps } of tracks) {
    for (let i = 0, step = 0; i < gaps.length; i++) firstMove[(step += gaps[i]!) + 1]!++;
  }
  for (let i = 1; i < firstMove.length; i++) firstMove[i]! += firstMove[i - 1]!;
  const next = firstMove.slice();
  const moveTracks = new Int32Array(firstMove.at(-1)!);
  const moveValues = new Float64Array(moveTracks.length);
  tracks.forEach(({ gaps, changes }, track) => {
    for (let i = 0, step = 0, units = 0; i < gaps.length; i++) {
      const move = next[(step += gaps[i]!)]!++;
      moveTracks[move] = track;
      moveValues[move] = (units += changes[i]!) / UNITS;
    }
  });
  return { recording, times, firstMove, moveTracks, moveValues };
}

/** How many steps have ended by `time`. */
export function stepsBy({ times }: Timeline, time: Seconds): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    // A tick of slack, as steps were rounded to ticks.
    if (times[middle]! <= time + 1 / TICKS_PER_SECOND) low = middle;
    else high = middle - 1;
  }
  return low;
}
