import type { Seconds } from '../../core/math.js';
import type { Envelope, GroupParam, Sample } from './types.js';

export const PROCESSOR_NAME = 'tension-engine-sampler';

/** One zone of one note, with everything worked out. */
export interface VoiceStart extends Required<Envelope> {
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
  cutoff: number;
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
