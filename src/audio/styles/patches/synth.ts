import type { BiquadFilter, Gain } from 'tone';
import { loadTone, type Tone } from '../../tone/load.js';
import type { Seconds } from '../../../core/math.js';
import type { Patch, PatchOptions } from '../types.js';
import { createNoise } from './noise.js';

/** One strand of a built-in patch: a source, an optional filter and an envelope. */
export interface Strand {
  /** A list gives the strengths of the harmonics. Default: a sine. */
  wave?: 'triangle' | 'square' | 'sawtooth' | 'noise' | number[];
  /** Of the note's frequency. */
  ratio?: number;
  gain?: number;
  /** Adds a flat copy on the left and a sharp one on the right, in cents. */
  detune?: number;
  /** In cents. */
  vibrato?: number;
  /** Starts at this ratio of its pitch and slides home. */
  bend?: [ratio: number, time: Seconds];
  fm?: [ratio: number, index: number, decay?: Seconds];
  filter?: [type: BiquadFilterType, hz: number, toHz?: number, time?: Seconds, q?: number];
  attack?: Seconds;
  /** The time to fall 60 dB towards `sustain`. Without it the strand holds. */
  decay?: Seconds;
  sustain?: number;
}

/** An exponential fall covers 60 dB in this many time constants. */
const SIXTY_DB = 6.9;

function playStrand(
  tone: Tone,
  strand: Strand,
  index: number,
  { context, output, frequency }: PatchOptions,
): void {
  const { BiquadFilter, Gain, Oscillator, Panner, ToneBufferSource } = tone;
  const {
    wave,
    ratio = 1,
    gain = 1,
    detune,
    vibrato,
    bend,
    fm,
    filter,
    attack = 0.002,
    decay,
    sustain = 0,
  } = strand;
  const envelope = new Gain({ context, gain: 0 }).connect(output);
  envelope.gain.setValueAtTime(0, 0).linearRampToValueAtTime(gain, attack);
  if (decay) envelope.gain.setTargetAtTime(gain * sustain, attack, decay / SIXTY_DB);

  let input: Gain | BiquadFilter = envelope;
  if (filter) {
    const [type, hz, toHz = hz, time, Q = 1] = filter;
    input = new BiquadFilter({ context, type, frequency: hz, Q }).connect(envelope);
    if (time) input.frequency.exponentialRampToValueAtTime(toHz, time);
  }

  if (wave === 'noise') {
    new ToneBufferSource({ context, url: createNoise(4, context.sampleRate, 0, index + 2), loop: true })
      .connect(input)
      .start(0);
    return;
  }

  const hz = frequency * ratio;
  const modulator = (rate: number, depth: number, time?: Seconds): Gain => {
    const amount = new Gain({ context, gain: depth });
    if (time) amount.gain.setTargetAtTime(0, 0, time / SIXTY_DB);
    new Oscillator({ context, frequency: rate, type: 'sine' }).connect(amount).start(0);
    return amount;
  };
  for (const side of detune ? [-1, 0, 1] : [0]) {
    const oscillator = new Oscillator({ context, frequency: hz * (bend?.[0] ?? 1), type: 'sine' });
    if (Array.isArray(wave)) oscillator.partials = wave;
    else if (wave) oscillator.type = wave;
    // Uneven, so that the copies do not all beat at one rate.
    oscillator.detune.value = (detune ?? 0) * (side > 0 ? 0.77 : side);
    if (bend) oscillator.frequency.exponentialRampToValueAtTime(hz, bend[1]);
    if (fm) modulator(hz * fm[0], hz * fm[0] * fm[1], fm[2]).connect(oscillator.frequency.input);
    if (vibrato) modulator(5 + side / 2, vibrato).connect(oscillator.detune.input);
    oscillator.connect(side ? new Panner({ context, pan: side }).connect(input) : input).start(0);
  }
}

/** A Tone patch written as a table of strands. */
export function synth(...strands: Strand[]): Patch {
  return async (options) => {
    const tone = await loadTone();
    strands.forEach((strand, index) => playStrand(tone, strand, index, options));
  };
}
