// Reads heartbeats out of samples and pulses out of frames. Neither the scheduler nor the look is asked anything.
import type { Shot, Take } from './record.js';

/** A sound begins where it first passes this share of the loudest sample. */
const THRESHOLD = 0.08;
/** The second stroke of a heartbeat comes sooner than this, and the next heartbeat later. */
const SHORTEST_BEAT = 0.35;
/** Half of the stretch of frames that is searched for the darkest: nearly half a beat at the fastest tempo. */
const REACH = 0.17;
/** A jump between the audio clock and the page's that means that the sound dropped out. */
const DROPOUT = 0.008;

export interface Beat {
  bpm: number;
  /** How long after the heartbeat was heard the darkest frame was rendered. */
  error: number;
  /** How far the heartbeat lies outside the frames before and after the darkest. Zero within one frame. */
  miss: number;
  /** The longer of the intervals on either side of the darkest frame. */
  frameTime: number;
}

export function heartbeats({ samples, sampleRate }: Take): number[] {
  let peak = 0;
  for (let i = 0; i < samples.length; i += 4) peak = Math.max(peak, Math.abs(samples[i]!));
  const times: number[] = [];
  for (let i = 0; i < samples.length; i++) {
    if (Math.abs(samples[i]!) <= THRESHOLD * peak) continue;
    const stroke = samples.subarray(i, i + 0.04 * sampleRate);
    if (stroke.some((sample) => Math.abs(sample) > 0.85 * peak)) {
      times.push(i / sampleRate);
      i += SHORTEST_BEAT * sampleRate;
    } else {
      i += 0.01 * sampleRate;
    }
  }
  return times;
}

/** Each heartbeat against the darkest frame near it, for a listener who hears the sound `delay` seconds late. */
export function judge(times: number[], frames: Shot[], delay: number): Beat[] {
  // The first two are left out: the pulse is still fading in.
  return times.slice(2).flatMap((time, i) => {
    const heard = time + delay;
    const near = frames.filter(({ from }) => Math.abs(from - heard) < REACH);
    const darkest = frames.indexOf(near.toSorted((a, b) => a.brightness - b.brightness)[0]!);
    const [before, shot, after] = [frames[darkest - 1], frames[darkest], frames[darkest + 1]];
    if (!before || !shot || !after || frames.at(-1)!.from < heard + REACH) return [];
    // A stall that swallows the whole pulse leaves nothing to find.
    if (!near.some(({ from }) => from > heard && from < heard + 0.08)) return [];
    const skews = frames
      .filter(({ from }) => from > Math.min(time, heard) - REACH && from < Math.max(time, heard) + REACH)
      .map(({ skew }) => skew);
    if (Math.max(...skews) - Math.min(...skews) > DROPOUT) return [];
    return {
      bpm: 60 / (time - times[i + 1]!),
      error: shot.from - heard,
      miss: Math.max(0, before.from - heard, heard - after.to),
      frameTime: Math.max(shot.from - before.from, after.from - shot.from),
    };
  });
}
