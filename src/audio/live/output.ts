import type { BaseContext, InputNode } from 'tone';
import { expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { Output } from '../mixer/mixer.js';
import { nodeAt } from '../mixer/nodes.js';
import type { Timebase } from '../transport/transport.js';

export interface OutputOptions {
  /** The game's own context, native or Tone's. It is never closed. Default: a new one. */
  context?: AudioContext | BaseContext;
  /** A node of that context to play into. Default: the speakers. */
  destination?: AudioNode | InputNode;
}

export interface LiveOutput extends Output {
  readonly context: AudioContext;
  /** False for the game's context, which we never suspend for long or close. */
  readonly isOwn: boolean;
  /** The Tone context that it was given as, if any. */
  readonly tone: BaseContext | undefined;
}

/** Finds the plain context and node behind the options. Nothing of the host's is changed. */
export function openOutput({ context: given, destination }: OutputOptions): LiveOutput {
  const tone = given && (given as BaseContext).rawContext ? (given as BaseContext) : undefined;
  const host = (tone?.rawContext ?? given) as AudioContext | undefined;
  const usable = host === undefined || (typeof host?.close === 'function' && host.state !== 'closed');
  expectThat(usable, 'TensionAudio: context', 'an open AudioContext or Tone context', given);
  const node =
    destination === undefined
      ? undefined
      : nodeAt(
          'input',
          destination,
          host,
          'TensionAudio: destination',
          'a node of the context given with it',
        );
  const context = host ?? new AudioContext();
  return {
    context,
    destination: node ?? context.destination,
    createNode: tone && ((name, options) => tone.createAudioWorkletNode(name, options)),
    isOwn: !host,
    tone,
  };
}

/** The context time of the sound that is leaving the speakers, and whether the timestamp was Firefox's kind. */
function readHeardTime(context: AudioContext): { time: Seconds; showsNoLag: boolean } {
  // The wrapper that Tone puts around a context passes on neither the latency nor the timestamp.
  const native = (context as { _nativeAudioContext?: AudioContext })._nativeAudioContext ?? context;
  const now = context.currentTime;
  const latency = (native.baseLatency || 0) + (native.outputLatency || 0);
  // currentTime moves in jumps of a whole buffer. The timestamp is smooth, but stale or wrong in some browsers.
  const { contextTime = 0, performanceTime = 0 } = native.getOutputTimestamp?.() ?? {};
  const stamped = contextTime + (performance.now() - performanceTime) / 1000;
  const lag = now - stamped;
  // Firefox takes the latency off both fields, which then cancel out and show no lag at all.
  const isPlausible = performanceTime > 0 && lag > latency / 4 && lag < latency + 0.1;
  return { time: isPlausible ? stamped : now - latency, showsNoLag: latency > 0.01 && Math.abs(lag) < 0.002 };
}

/** A reading of the latency that takes longer than this has waited for the sound server, as Firefox's can on Linux. */
const SLOW_READING_MS = 2;

/**
 * A context's two times. The heard one is asked for several times a frame and is dear, so it is kept for a
 * millisecond. Where readings keep blocking the page, or tell nothing beyond the latency, the lag is kept for some
 * seconds instead.
 */
export function timebaseOf(context: AudioContext): Timebase {
  let heard: Seconds = 0;
  let lag: Seconds = 0;
  let readAt = -Infinity;
  let poorReadings = 0;
  return {
    now: () => context.currentTime,
    heard() {
      const realTime = performance.now();
      const age = Math.abs(realTime - readAt);
      if (poorReadings >= 3 && age < 5000) return context.currentTime - lag;
      if (age < 1) return heard;
      const now = context.currentTime;
      const { time, showsNoLag } = readHeardTime(context);
      heard = time;
      lag = now - heard;
      readAt = performance.now();
      poorReadings = showsNoLag || readAt - realTime > SLOW_READING_MS ? poorReadings + 1 : 0;
      return heard;
    },
  };
}
