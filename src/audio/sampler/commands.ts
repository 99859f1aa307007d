import type { Seconds } from '../../core/math.js';
import type { Envelope, GroupParam, Lfo, Sample, Sweep, Swell, Vibrato } from './types.js';

export const PROCESSOR_NAME = 'tension-engine-sampler';

// What the worklet and the nodes that stand in for it agree on.
export const MAX_VOICES = 160;
export const SHORTEST_FADE: Seconds = 0.005;
/** How fast a stolen or choked voice goes. */
export const QUICK_FADE: Seconds = 0.03;
/** The time in which the middle of the reverb's spectrum falls by 60 dB. */
export const REVERB_TIME: Seconds = 2.6;
/** From here up, the `music` output's low-pass is left out. */
export const OPEN_HZ = 18000;
export const CUTOFF_GLIDE: Seconds = 0.06;

/** One zone of one note, with everything worked out. */
export interface VoiceStart extends Required<Omit<Envelope, 'delay'>> {
  type: 'start';
  /** Shared by the zones of one note. */
  note: number;
  group: number;
  sample: number;
  time: Seconds;
  /** When its release begins. */
  end: Seconds;
  /** 1 plays the sample at its own pitch. */
  rate: number;
  offset: Seconds;
  gain: number;
  pan: number;
  reverb: number;
  /** In Hz. */
  cutoff: number;
  /** Of a two-pole filter, or 0 for one pole. */
  q: number;
  vibrato: Required<Vibrato>;
  lfo: Required<Lfo> | undefined;
  sweep: Required<Sweep> | undefined;
  /** The cutoff moves by `octaves` for each 1 of gain. */
  swell: (Swell & { octaves: number }) | undefined;
  choke: number;
  halfRate: boolean;
}

/** What the sampler tells the worklet, or the nodes that stand in for it. */
export type Command =
  | VoiceStart
  | { type: 'load'; id: number; sample: Sample }
  | { type: 'unload'; id: number }
  | { type: 'release'; note: number; time: Seconds; fade: Seconds | undefined }
  | { type: 'group'; id: number; parent: number | undefined; output: number }
  | { type: 'set'; group: number; param: GroupParam; value: number; time: Seconds; seconds: Seconds }
  | { type: 'stop'; group: number; time: Seconds; fade: Seconds | undefined; remove: boolean }
  | { type: 'cutoff'; hz: number; time: Seconds }
  | { type: 'meter' }
  | { type: 'sync' }
  | { type: 'dispose' };

/** What comes back: the answer to a `sync`, or each group's RMS. */
export type Reply = { type: 'synced' } | { type: 'levels'; levels: Map<number, number> };

/** Makes the sound that the commands describe. */
export interface Renderer {
  send(commands: Command[]): void;
}
