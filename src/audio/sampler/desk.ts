import type { Seconds } from '../../core/math.js';
import { createGain } from '../mixer/mixer.js';
import type { Layer } from '../styles/types.js';
import { createHall } from './hall.js';
import { createFilter } from './nodes.js';
import type { Cancel } from './voice.js';

export type Outputs = Record<'music' | 'ambient' | 'heartbeat' | 'stingers', AudioNode>;

export const OUTPUTS: Record<Layer, 'music' | 'ambient' | 'heartbeat'> = {
  pad: 'music',
  bass: 'music',
  motif: 'music',
  arpeggio: 'music',
  percussion: 'music',
  ambientCalm: 'ambient',
  ambientMedium: 'ambient',
  ambientHigh: 'ambient',
  heartbeat: 'heartbeat',
};

/** The time constant of every move: long enough not to click, short enough to follow the glide. */
const SMOOTHING = 0.025;

export function eachLayer<Result>(make: (layer: Layer) => Result): Record<Layer, Result> {
  return Object.fromEntries(Object.keys(OUTPUTS).map((layer) => [layer, make(layer as Layer)])) as Record<
    Layer,
    Result
  >;
}

/** A fader for each layer, and the hall and the tone control of the music. */
export class Desk {
  readonly faders: Record<Layer, GainNode>;
  readonly #tone: BiquadFilterNode;
  readonly #hall: GainNode;
  /** Carries the layers that have chords and tunes. */
  readonly #tuned: GainNode;
  readonly #moves = new Map<AudioParam, number>();
  readonly #context: BaseAudioContext;
  #analysers?: Record<Layer, AnalyserNode>;

  constructor(context: BaseAudioContext, outputs: Outputs) {
    const hall = createHall(context);
    this.#context = context;
    this.#hall = hall.output;
    this.#tone = createFilter(context, 'lowpass', 1000, -3);
    hall.output.connect(this.#tone).connect(outputs.music);
    this.#tuned = createGain(context, 1, this.#tone);
    // Always stereo: a filter whose channels come and go with its input drops its state, with a click.
    this.#tuned.channelCountMode = 'explicit';
    this.#tuned.connect(hall.input);
    // Bass and drums stay out of the hall, and so keep their punch.
    const inputs = { ...outputs, music: this.#tuned };
    this.faders = eachLayer((layer) =>
      createGain(
        context,
        0,
        layer === 'bass' || layer === 'percussion' ? this.#tone : inputs[OUTPUTS[layer]],
      ),
    );
  }

  /** `brightness` 0..1 opens the music's low-pass from 600 Hz to 19 kHz. `time` never goes back. */
  mix(gains: Record<Layer, number>, brightness: number, time: Seconds): void {
    eachLayer((layer) => this.#move(this.faders[layer].gain, gains[layer], time));
    this.#move(this.#tone.frequency, Math.min(600 * 32 ** brightness, this.#context.sampleRate * 0.45), time);
  }

  setReverb(amount: number, time: Seconds): void {
    this.#move(this.#hall.gain, 2.6 * amount, time);
  }

  /** Turns chords and tunes down under a stinger that brings its own. Returns the function that ends it early. */
  standAside(from: Seconds, to: Seconds): Cancel {
    const { gain } = this.#tuned;

    gain.cancelScheduledValues(from).setTargetAtTime(0.35, from, SMOOTHING).setTargetAtTime(1, to, 0.3);
    return (time) => gain.cancelScheduledValues(time).setTargetAtTime(1, time, 0.1);
  }

  /** Each layer's RMS after its fader. Nothing is measured until this is first called. */
  meters(): Record<Layer, number> {
    const samples = new Float32Array(2048);
    const analysers = (this.#analysers ??= eachLayer((layer) => {
      const analyser = this.#context.createAnalyser();
      this.faders[layer].connect(analyser);
      return analyser;
    }));
    return eachLayer((layer) => {
      analysers[layer].getFloatTimeDomainData(samples);
      return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
    });
  }

  dispose(): void {
    for (const node of [this.#tone, ...Object.values(this.faders)]) node.disconnect();
  }

  #move(param: AudioParam, target: number, time: Seconds): void {
    const last = this.#moves.get(param);
    if (last === target) return;
    this.#moves.set(param, target);
    // Cancelling keeps one event for each instant, even while a suspended context's clock stands still.
    param.cancelScheduledValues(time);
    if (last === undefined) param.value = target;
    else param.setTargetAtTime(target, time, SMOOTHING);
  }
}
