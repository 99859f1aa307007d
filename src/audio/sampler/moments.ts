import type { Seconds } from '../../core/math.js';
import { createGain } from '../mixer/mixer.js';
import type { Kit } from './record.js';
import { fold } from '../composer/harmony.js';
import type { StingerNote } from '../styles/types.js';
import { createHall } from './hall.js';
import { createFilter } from './nodes.js';
import { type Cancel, playVoice, type Voice } from './voice.js';

/** The longest that a sample and the hall ring on after a moment's last note. */
const TAIL = 5;

function cancelling(voices: Voice[]): Cancel {
  return (time) => voices.splice(0).forEach((voice) => voice.release(time, 0.2));
}

/** Stingers and the riser. They have a hall of their own, so that they obey their own channel's volume. */
export class Moments {
  readonly #context: BaseAudioContext;
  readonly #output: AudioNode;
  readonly #input: GainNode;
  readonly #hall: GainNode;
  #ringsUntil = 0;

  constructor(context: BaseAudioContext, output: AudioNode) {
    const hall = createHall(context);
    this.#context = context;
    this.#output = output;
    this.#hall = hall.output;

    this.#input = createGain(context, 1, output);
    this.#input.connect(hall.input);
  }

  playStinger(kit: Kit, key: number, notes: readonly StingerNote[], time: Seconds, gain: number): Cancel {
    const voices = notes.flatMap(([instrument, start, length, ...semitones]) => {
      const { note, loop, release } = kit.style.instruments[instrument]!;
      const end = time + start + length;
      this.#ringUntil(end);
      return semitones.map((semitone) => {
        const pitch = semitone + (note ? fold(key, note) : 0);
        const velocity = gain / Math.sqrt(semitones.length);
        const voice = playVoice(kit, { instrument, pitch, velocity, time: time + start }, this.#input)!;
        if (loop || release) voice.release(end);
        return voice;
      });
    });
    return cancelling(voices);
  }

  /** Noise and an open fifth climb an octave through an opening filter, and stop just short of the landing. */
  playRiser(kit: Kit, key: number, time: Seconds, to: Seconds): Cancel {
    const end = to - 0.03;
    if (end <= time) return cancelling([]);

    const climb = (param: AudioParam, low: number, high: number): void => {
      param.setValueAtTime(low, time).exponentialRampToValueAtTime(high, end);
    };
    const filter = createFilter(this.#context, 'lowpass', 400, 7);
    const swell = createGain(this.#context, 0, this.#input);
    filter.connect(swell);
    climb(filter.frequency, 400, Math.min(9000, this.#context.sampleRate * 0.45));
    climb(swell.gain, 0.15, 1.1);
    const tonic = fold(key, (kit.style.instruments.pad!.note ?? 0) + 12);
    const voices = [0, tonic, tonic + 7, tonic + 12].map((pitch) => {
      const instrument = pitch ? 'pad' : 'hiss';
      const voice = playVoice(kit, { instrument, pitch, velocity: 1, time }, filter)!;
      const rate = voice.source.playbackRate;
      climb(rate, rate.value / 2, rate.value);
      voice.release(end, 0.04);
      return voice;
    });
    voices[0]!.source.onended = () => swell.disconnect();
    this.#ringUntil(to);
    return cancelling(voices);
  }

  /** Unplugs the hall once it has died away, which stops the browser from computing it. */
  tidy(): void {
    if (this.#context.currentTime > this.#ringsUntil) this.#hall.disconnect();
  }

  dispose(): void {
    this.#hall.disconnect();
    this.#input.disconnect();
  }

  #ringUntil(time: Seconds): void {
    this.#hall.connect(this.#output);
    this.#ringsUntil = Math.max(this.#ringsUntil, time + TAIL);
  }
}
