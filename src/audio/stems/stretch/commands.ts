// What the page and the stretcher's worklet say to each other.
import type { Seconds } from '../../../core/math.js';
import type { Fade } from '../../score/fades.js';
import type { Pcm } from '../clip.js';
import type { Pace } from '../output.js';

export const PROCESSOR_NAME = 'tension-engine-stretcher';

/** The worklet's outputs, in order. */
export const OUTPUTS = ['music', 'ambient', 'heartbeat'] as const;

/** A stream is the layers of one playback that share a channel: they are mixed, and then stretched as one. */
export type StreamCommand =
  | { type: 'pace'; pace: Pace }
  | { type: 'play'; voice: number; clip: number; layer: number; position: Seconds; fades: readonly Fade[] }
  | { type: 'fades'; voice: number; fades: readonly Fade[] }
  | { type: 'gain'; layer: number; gain: number; time: Seconds; seconds: Seconds }
  | { type: 'close'; time: Seconds };

export type Command =
  | { type: 'load'; clip: number; sound: Pcm }
  | { type: 'free'; clip: number }
  | { type: 'open'; stream: number; output: number; clips: readonly number[] }
  | (StreamCommand & { stream: number })
  /** Asks for this many instances of the library to be ready. */
  | { type: 'reserve'; count: number }
  | { type: 'sync' }
  | { type: 'dispose' };

export type Reply = { type: 'synced' } | { type: 'failed'; message: string };
