import type { Seconds } from '../../core/math.js';
import type { Timebase } from '../transport/transport.js';
import { nativeContext } from '../worklet/load.js';

/**
 * To tell its latency, Firefox on Linux asks PulseAudio while it holds a lock that rendering needs. If a block is being
 * rendered just then, each waits for the other for good. Nothing but the browser's name gives this away in time.
 */
const FREEZES_IF_ASKED = /X11.*Firefox/;
/** About what it answers, when it does. */
const ASSUMED_LATENCY: Seconds = 0.045;

/** The timestamp is dear to ask for, and what it tells moves on with real time, so one answer serves this long. */
const READING_LASTS: Seconds = 0.1;

/** Returns the function that gives the context time of the sound that is leaving the speakers, for a real time. */
function readLatency(context: AudioContext, realTime: Seconds): (realTime: Seconds) => Seconds {
  // The wrapper that Tone puts around a context passes on neither the latency nor the timestamp.
  const native = nativeContext(context);
  const latency = (native.baseLatency || 0) + (native.outputLatency || 0);
  // currentTime moves in jumps of a whole buffer. The timestamp is smooth, but stale or wrong in some browsers.
  const { contextTime = 0, performanceTime = 0 } = native.getOutputTimestamp?.() ?? {};
  const offset = contextTime - performanceTime / 1000;
  const lag = context.currentTime - (realTime + offset);
  // Firefox takes the latency off both fields, which then cancel out and show no lag at all.
  const isPlausible = performanceTime > 0 && lag > latency / 4 && lag < latency + 0.1;
  return isPlausible ? (time) => time + offset : () => context.currentTime - latency;
}

/** A context's two times. */
export function timebaseOf(context: AudioContext): Timebase {
  const now = (): Seconds => context.currentTime;
  if (FREEZES_IF_ASKED.test(navigator.userAgent)) return { now, heard: () => now() - ASSUMED_LATENCY };
  let heardAt: (realTime: Seconds) => Seconds = now;
  let readAt: Seconds = -Infinity;
  return {
    now,
    heard() {
      const realTime = performance.now() / 1000;
      if (realTime - readAt > READING_LASTS) heardAt = readLatency(context, (readAt = realTime));
      return heardAt(realTime);
    },
  };
}
