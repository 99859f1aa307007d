import type { Seconds } from '../../core/math.js';
import type { Timebase } from '../transport/transport.js';

/**
 * To tell its latency, Firefox on Linux asks PulseAudio while it holds a lock that rendering needs. If a block is being
 * rendered just then, each waits for the other for good. Nothing but the browser's name gives this away in time.
 */
const FREEZES_IF_ASKED = /X11.*Firefox/;
/** What it answers, when it does. */
const ASSUMED_LATENCY: Seconds = 0.045;

/** The context time of the sound that is leaving the speakers. */
function readHeardTime(context: AudioContext): Seconds {
  // The wrapper that Tone puts around a context passes on neither the latency nor the timestamp.
  const native = (context as { _nativeAudioContext?: AudioContext })._nativeAudioContext ?? context;
  const now = context.currentTime;
  const latency = (native.baseLatency || 0) + (native.outputLatency || 0);
  // currentTime moves in jumps of a whole buffer. The timestamp is smooth, but stale or wrong in some browsers.
  const { contextTime = 0, performanceTime = 0 } = native.getOutputTimestamp?.() ?? {};
  const stamped = contextTime + (performance.now() - performanceTime) / 1000;
  const lag = now - stamped;
  // Firefox takes the latency off both fields, which then cancel out and show no lag at all.
  return performanceTime > 0 && lag > latency / 4 && lag < latency + 0.1 ? stamped : now - latency;
}

/** A context's two times. The heard one is asked for several times a frame and is dear, so it is kept for a millisecond. */
export function timebaseOf(context: AudioContext): Timebase {
  const now = (): Seconds => context.currentTime;
  if (FREEZES_IF_ASKED.test(navigator.userAgent)) return { now, heard: () => now() - ASSUMED_LATENCY };
  let heard: Seconds = 0;
  let readAt = -Infinity;
  return {
    now,
    heard() {
      const realTime = performance.now();
      if (Math.abs(realTime - readAt) >= 1) [heard, readAt] = [readHeardTime(context), realTime];
      return heard;
    },
  };
}
