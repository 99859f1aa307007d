import type { Zone } from '../../../sampler/types.js';

/** A program of a SoundFont, and the notes that it must be able to play. */
export interface ProgramRequest {
  readonly program: number;
  readonly bank?: number;
  readonly isDrums?: boolean;
  /** A note with no velocity (0..1) asks for every velocity layer. */
  readonly notes: readonly { readonly pitch: number; readonly velocity?: number }[];
}

/** The format's generators that shape a voice, by their names in it. */
// prettier-ignore
export const GENERATORS = [
  'startAddrsOffset', 'startAddrsCoarseOffset', 'keyNum', 'velocity', 'exclusiveClass',
  'overridingRootKey', 'scaleTuning', 'coarseTune', 'fineTune',
  'initialAttenuation', 'pan', 'reverbEffectsSend', 'initialFilterFc', 'initialFilterQ',
  'delayVolEnv', 'attackVolEnv', 'holdVolEnv', 'decayVolEnv', 'sustainVolEnv', 'releaseVolEnv',
  'keyNumToVolEnvHold', 'keyNumToVolEnvDecay',
  'delayModEnv', 'attackModEnv', 'holdModEnv', 'decayModEnv', 'sustainModEnv', 'releaseModEnv',
  'keyNumToModEnvHold', 'keyNumToModEnvDecay', 'modEnvToPitch', 'modEnvToFilterFc',
  'delayVibLFO', 'freqVibLFO', 'vibLfoToPitch',
  'delayModLFO', 'freqModLFO', 'modLfoToPitch', 'modLfoToFilterFc', 'modLfoToVolume',
] as const;
export type GeneratorName = (typeof GENERATORS)[number];
export type Generators = Record<GeneratorName, number>;

/** Adds `amount`, times both sources, to a generator. Each source is the format's 16 bits. */
export interface Modulator {
  readonly sources: readonly [number, number];
  readonly destination: GeneratorName;
  readonly amount: number;
  readonly isAbsolute: boolean;
}

/** How one of the bank's samples is cut and looped. */
export interface SampleCut {
  readonly index: number;
  /** Frames added to its end. */
  readonly end: number;
  readonly loop: readonly [start: number, end: number] | undefined;
  readonly playsOnRelease: boolean;
  /** About how much memory it will take. */
  readonly bytes: number;
}

/** One sample of a program, as the bank describes it. */
export interface BankVoice {
  readonly cut: SampleCut;
  readonly sampleRate: number;
  readonly originalKey: number;
  /** In cents. */
  readonly pitchCorrection: number;
  readonly generators: Generators;
  readonly modulators: readonly Modulator[];
}

export interface BankProgram {
  /** Set if the bank lacks what was asked for: the name of what plays instead. */
  readonly standIn: string | undefined;
  readonly zones: { voice: BankVoice; key: number; velocities: NonNullable<Zone['velocities']> }[];
}
