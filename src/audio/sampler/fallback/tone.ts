import type { Seconds } from '../../../core/math.js';
import { createGain } from '../../mixer/nodes.js';
import type { VoiceStart } from '../commands.js';
import type { Sweep } from '../types.js';
import { createSignal, draw, hold } from './automation.js';

/** The furthest that a pitch is moved, in semitones. */
const PITCH_RANGE = 96;
/** From here up, a filter with no resonance is left out. */
const OPEN_HZ = 19000;
const BASE_HZ = 1000;
/** A biquad stands in for one pole: with so low a Q, one of its poles is this far below its frequency, and one above. */
const POLE_RATIO = 3;
const ONE_POLE_Q = 1 / (POLE_RATIO + 1 / POLE_RATIO);

let ratios: Float32Array<ArrayBuffer> | undefined;

/** As `Sweep.at` in the kernel, before the release. */
function sweepAt({ delay, attack, hold: held, decay, sustain }: Required<Sweep>, age: Seconds): number {
  const falling = age - delay - attack - held;
  if (age < delay) return 0;
  if (age < delay + attack) return Math.max(0, 1 + (40 * Math.log10((age - delay) / attack)) / 96);
  return falling > 0 ? Math.max(sustain, 1 - falling / decay) : 1;
}

/** What moves one voice's pitch and filter. Each node is made only for a voice that needs it. */
export class VoiceTone {
  /** The voice's sound goes in here. */
  readonly input: GainNode;
  readonly #context: BaseAudioContext;
  readonly #start: VoiceStart;
  readonly #output: AudioNode;
  readonly #sources: AudioScheduledSourceNode[] = [];
  readonly #rates: AudioParam[] = [];
  #pitch: { input: GainNode; output: GainNode } | undefined;
  #vibrato: GainNode | undefined;
  #cutoff: GainNode | undefined;
  #sweep: AudioParam | undefined;

  constructor(start: VoiceStart, output: AudioNode) {
    const { time, lfo, sweep, swell } = start;
    const context = (this.#context = output.context);
    this.#start = start;
    this.#output = output;
    this.input = createGain(context, 1, output);
    if (start.cutoff < OPEN_HZ || start.q > 0.71) this.cutoffInput();
    if (start.vibrato.semitones) this.vibratoInput();
    if (lfo) {
      const wave = this.#triangle(lfo.hz, lfo.delay);
      this.#route(wave, lfo);
      const depth = Math.tanh((lfo.decibels * Math.LN10) / 20);
      if (depth) wave.connect(createGain(context, depth)).connect(this.input.gain);
    }
    if (sweep) {
      const signal = this.#signal();
      const valueAt = (at: Seconds): number => sweepAt(sweep, at - time + 1e-9);
      const peak = time + sweep.delay + sweep.attack;
      draw((this.#sweep = signal.offset), valueAt, time + sweep.delay, peak);
      signal.offset.setValueAtTime(1, peak + sweep.hold);
      signal.offset.linearRampToValueAtTime(
        sweep.sustain,
        peak + sweep.hold + (1 - sweep.sustain) * sweep.decay,
      );
      this.#route(signal, sweep);
    }
    if (swell) {
      const signal = this.#signal();
      signal.offset.setValueAtTime(swell.gains[0] - 1, time);
      for (const i of [1, 2] as const)
        signal.offset.linearRampToValueAtTime(swell.gains[i] - 1, time + (swell.seconds * i) / 2);
      signal.connect(this.input.gain);
      this.#route(signal, { semitones: 0, octaves: swell.octaves });
    }
  }

  /** Has a source follow the pitch. Its `detune` would be simpler, but a context that Tone has wrapped has none. */
  drive(rate: AudioParam): void {
    this.#rates.push(rate);
    this.#pitch?.output.connect(rate);
  }

  /** Takes semitones. */
  pitchInput(): AudioNode {
    if (this.#pitch) return this.#pitch.input;
    const output = createGain(this.#context, this.#start.rate);
    const shaper = this.#context.createWaveShaper();
    shaper.curve = ratios ??= Float32Array.from(
      { length: 1537 },
      (_, i) => 2 ** ((i / 8 - PITCH_RANGE) / 12) - 1,
    );
    shaper.connect(output);
    for (const rate of this.#rates) output.connect(rate);
    this.#pitch = { input: createGain(this.#context, 1 / PITCH_RANGE, shaper), output };
    return this.#pitch.input;
  }

  /** Takes semitones of depth. */
  vibratoInput(): AudioParam {
    const { semitones, hz, delay } = this.#start.vibrato;
    if (!this.#vibrato)
      this.#triangle(hz, delay).connect(
        (this.#vibrato = createGain(this.#context, semitones, this.pitchInput())),
      );
    return this.#vibrato.gain;
  }

  /** Takes octaves. */
  cutoffInput(): AudioNode {
    if (this.#cutoff) return this.#cutoff;
    const { cutoff, q } = this.#start;
    const filter = this.#context.createBiquadFilter();
    filter.Q.value = 20 * Math.log10(q || ONE_POLE_Q);
    // A detune may take it past half the sample rate, where a frequency would make the browser warn.
    filter.frequency.value = BASE_HZ;
    filter.detune.value = 1200 * Math.log2(((q ? 1 : POLE_RATIO) * cutoff) / BASE_HZ);
    filter.detune.automationRate = 'k-rate';
    this.input.disconnect();
    this.input.connect(filter).connect(this.#output);
    (this.#cutoff = createGain(this.#context, 1200)).connect(filter.detune);
    return this.#cutoff;
  }

  release(time: Seconds): void {
    const { sweep, time: began } = this.#start;
    if (!sweep || !this.#sweep) return;
    const value = sweepAt(sweep, time - began);
    hold(this.#sweep, value, time);
    this.#sweep.linearRampToValueAtTime(0, time + value * sweep.release);
  }

  dispose(): void {
    for (const source of this.#sources) source.stop();
  }

  #signal(): ConstantSourceNode {
    const signal = createSignal(this.#context, this.#start.time);
    this.#sources.push(signal);
    return signal;
  }

  #triangle(hz: number, delay: Seconds): OscillatorNode {
    const wave = this.#context.createOscillator();
    wave.type = 'triangle';
    wave.frequency.value = hz;
    wave.start(this.#start.time + delay);
    this.#sources.push(wave);
    return wave;
  }

  #route(signal: AudioNode, { semitones, octaves }: { semitones: number; octaves: number }): void {
    if (semitones) signal.connect(createGain(this.#context, semitones, this.pitchInput()));
    if (octaves) signal.connect(createGain(this.#context, octaves, this.cutoffInput()));
  }
}
