import type { Gain, InputNode } from 'tone';
import type { Seconds } from '../../../core/math.js';
import { Random } from '../../../core/random.js';
import { loadTone, type Tone } from '../../tone/load.js';
import { inSlices, type Steps } from '../../worker/slices.js';
import type { Patch, PatchOptions } from '../types.js';
import type { Model } from './model.js';
import { createNoise } from './noise.js';

/** One part of a built-in patch: a source, an optional filter and an envelope. */
export interface Strand {
  /** A list gives the strengths of the harmonics. `noise` is stereo. Default: a sine. */
  wave?: 'triangle' | 'square' | 'sawtooth' | 'noise' | 'monoNoise' | number[] | Model;
  /** Of the note's frequency. */
  ratio?: number;
  /** A frequency that does not follow the note. */
  hz?: number;
  gain?: number;
  /** For an oscillator: plays a flat one on the left and a sharp one on the right, in cents. */
  detune?: number;
  /** For an oscillator, in cents. */
  vibrato?: number;
  /** Starts at this ratio of its pitch and slides home. */
  bend?: [ratio: number, time: Seconds];
  fm?: [ratio: number, index: number, decay?: Seconds];
  filter?: Filter;
  /** Silent until then. */
  delay?: Seconds;
  attack?: Seconds;
  /** Makes the attack a crescendo, which climbs evenly through this many decibels. */
  swell?: number;
  /** The time to fall 60 dB towards `sustain`. Without it the strand holds. */
  decay?: Seconds;
  sustain?: number;
}

export interface Filter {
  type: BiquadFilterType;
  hz: number;
  /** Moves to this frequency, in this time. */
  to?: [hz: number, time: Seconds];
  q?: number;
}

/** An exponential fall covers 60 dB in this many time constants. */
const SIXTY_DB = 6.9;

const filterOf =
  (type: BiquadFilterType) =>
  (hz: number, more: Omit<Filter, 'type' | 'hz'> = {}): Filter => ({ type, hz, ...more });
export const lowpass = /* @__PURE__ */ filterOf('lowpass');
export const highpass = /* @__PURE__ */ filterOf('highpass');
export const bandpass = /* @__PURE__ */ filterOf('bandpass');

/** Makes a strand's envelope and filter, and returns the node that its source plays into. */
function shape({ BiquadFilter, Gain }: Tone, strand: Strand, { context, output }: PatchOptions): InputNode {
  const { gain = 1, filter, delay = 0, attack = 0.001, swell, decay, sustain = 0 } = strand;
  const envelope = new Gain({ context, gain: 0 }).connect(output);
  envelope.gain.setValueAtTime(swell ? gain / 10 ** (swell / 20) : 0, delay);
  envelope.gain[swell ? 'exponentialRampToValueAtTime' : 'linearRampToValueAtTime'](gain, delay + attack);
  if (decay) envelope.gain.setTargetAtTime(gain * sustain, delay + attack, decay / SIXTY_DB);
  if (!filter) return envelope;
  const { type, hz, to, q = 1 } = filter;
  const node = new BiquadFilter({ context, type, frequency: hz, Q: q }).connect(envelope);
  if (to) node.frequency.exponentialRampToValueAtTime(...to);
  return node;
}

function playOscillators(
  tone: Tone,
  strand: Strand,
  hz: number,
  context: PatchOptions['context'],
  into: InputNode,
): void {
  const { Gain, Oscillator, Panner } = tone;
  const { wave, detune = 0, vibrato, bend, fm } = strand;
  const modulator = (rate: number, depth: number, time?: Seconds): Gain => {
    const amount = new Gain({ context, gain: depth });
    if (time) amount.gain.setTargetAtTime(0, 0, time / SIXTY_DB);
    new Oscillator({ context, frequency: rate, type: 'sine' }).connect(amount).start(0);
    return amount;
  };
  for (const side of detune ? [-1, 1] : [0]) {
    const oscillator = new Oscillator({ context, frequency: hz * (bend?.[0] ?? 1), type: 'sine' });
    if (Array.isArray(wave)) oscillator.partials = wave;
    else if (wave) oscillator.type = wave as OscillatorType;
    oscillator.detune.value = detune * side;
    if (bend) oscillator.frequency.exponentialRampToValueAtTime(hz, bend[1]);
    if (fm) modulator(hz * fm[0], hz * fm[0] * fm[1], fm[2]).connect(oscillator.frequency.input);
    if (vibrato) modulator(5 + side / 2, vibrato).connect(oscillator.detune.input);
    oscillator.connect(side ? new Panner({ context, pan: side }).connect(into) : into).start(0);
  }
}

function* playStrand(tone: Tone, strand: Strand, index: number, options: PatchOptions): Steps<void> {
  const { context } = options;
  const { sampleRate, length } = context.rawContext as OfflineAudioContext;
  const {
    wave,
    ratio = 1,
    hz = options.frequency * ratio,
    bend,
    delay = 0,
    attack = 0,
    decay,
    sustain,
  } = strand;
  const into = shape(tone, strand, options);
  const random = new Random(`${index} ${hz} ${length}`);
  let buffer: AudioBuffer;
  if (wave === 'noise' || wave === 'monoNoise') {
    const heard = decay && !sustain ? attack + 1.5 * decay : Infinity;
    buffer = createNoise(Math.min(heard, length / sampleRate), sampleRate, 0, random.state);
    if (wave === 'monoNoise') buffer.copyToChannel(buffer.getChannelData(0), 1);
  } else if (typeof wave === 'function') {
    buffer = new AudioBuffer({ numberOfChannels: 2, length, sampleRate });
    const sides = yield* wave({ frequency: hz, length, sampleRate, random });
    sides.forEach((data, side) => buffer.getChannelData(side).set(data));
  } else return playOscillators(tone, strand, hz, context, into);
  const source = new tone.ToneBufferSource({ context, url: buffer, playbackRate: bend?.[0] ?? 1 });
  if (bend) source.playbackRate.exponentialRampToValueAtTime(1, bend[1]);
  source.connect(into).start(delay);
}

/** Patches are built one after another, so that each can render on another thread while the next is built. */
let lastBuilt: Promise<unknown> | undefined;

/** A Tone patch written as a table of strands. */
export function synth(...strands: Strand[]): Patch {
  function* play(tone: Tone, options: PatchOptions): Steps<void> {
    for (const [index, strand] of strands.entries()) {
      yield* playStrand(tone, strand, index, options);
      yield;
    }
  }
  return (options) => {
    const build = async (): Promise<void> => inSlices(play(await loadTone(), options));
    return (lastBuilt = (lastBuilt ?? Promise.resolve()).then(build, build));
  };
}
