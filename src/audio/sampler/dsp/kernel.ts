import type { Seconds } from '../../../core/math.js';

/** The frames that the kernel mixes at once. */
export const BLOCK = 128;

/** A place in the kernel's memory, in bytes. A voice is known by its own. */
export type Address = number;

/** What ../assembly/host.ts imports. */
export interface KernelHost {
  feed: (voice: Address, address: Address, frames: number, isReleased: number) => number;
  ended: (voice: Address) => void;
}

/**
 * What ../assembly/index.ts exports. The kernel does all that must be done for every frame or block of a voice, so that
 * a block costs one call. Its memory does not grow after `setUp`. Times are ages: seconds from the voice's first frame.
 */
// prettier-ignore
export interface Kernel {
  readonly memory: WebAssembly.Memory;
  setUp(sampleRate: number, outputs: number, voices: number, reverbTime: Seconds): void;
  /** Where an output's block is left: all of the left side, then the right. */
  soundOf(output: number): Address;
  /** Mixes a block, and low-passes the first output. Returns a bit for each output that has sound. */
  render(frame: number, cutoffHz: number, isMetering: boolean): number;
  /** A voice must be free. It has no sweep, LFO or swell until told, and needs every other setter before the next `render`. */
  begin(output: number, firstFrame: number, isStereo: boolean, isHalved: boolean): Address;
  /** The reverb is sent the sum of the two sides. */
  setMix(voice: Address, left: number, right: number, reverb: number): void;
  /** `step` is in frames of the sample, `vibrato` in semitones and `cutoff` in octaves above 1 Hz. A `q` of 0 is one pole. */
  setTone(voice: Address, step: number, vibrato: number, cutoff: number, q: number): void;
  setEnvelope(voice: Address, attack: Seconds, hold: Seconds, decay: Seconds, sustain: number, release: Seconds, isLinear: boolean): void;
  setSweep(voice: Address, delay: Seconds, attack: Seconds, hold: Seconds, decay: Seconds, sustain: number, release: Seconds, semitones: number, octaves: number): void;
  setVibrato(voice: Address, hz: number, delay: Seconds): void;
  setLfo(voice: Address, hz: number, delay: Seconds, semitones: number, octaves: number, decibels: number): void;
  setSwell(voice: Address, first: number, middle: number, last: number, seconds: Seconds, octaves: number): void;
  /** It is released at `end`. From `cutAt` it also falls by 60 dB in `cut`. */
  setEnding(voice: Address, end: Seconds, cutAt: Seconds, cut: Seconds): void;
  /** What its decay and release have left of it, 0..1. */
  fallOf(voice: Address): number;
  /** Its sum of squares since the last call, in the blocks that were metering. */
  takeEnergy(voice: Address): number;
}

export function createKernel(binary: BufferSource, host: KernelHost): Kernel {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(binary), { host: { ...host } });
  return instance.exports as unknown as Kernel;
}
