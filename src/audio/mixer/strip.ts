import type { Seconds } from '../../core/math.js';
import { glide } from '../ramp.js';
import { createGain } from './nodes.js';

/** The two ends of an effect. They are the same node for a native one. */
export interface Insert {
  readonly input: AudioNode;
  readonly output: AudioNode;
}

export interface Duck {
  readonly volume: number;
  readonly release: Seconds;
  until: Seconds;
}

/** One channel of the mixer: input -> inserts -> fader. Until there is an insert, the input is the fader too. */
export class Strip {
  readonly input: GainNode;
  #fader: GainNode;
  #outputs: readonly AudioNode[] = [];
  #inserts: Insert[] = [];
  #ducks: Duck[] = [];
  #gain: number;

  constructor(context: BaseAudioContext, gain: number) {
    this.input = this.#fader = createGain(context, (this.#gain = gain));
  }

  has(node: AudioNode): boolean {
    return node === this.input || this.#inserts.some(({ input }) => input === node);
  }

  playInto(...outputs: AudioNode[]): void {
    for (const output of outputs) this.#fader.connect(output);
    for (const old of this.#outputs) if (!outputs.includes(old)) this.#fader.disconnect(old);
    this.#outputs = outputs;
  }

  /** Adds an effect after those that are there. Returns the function that takes it out. */
  insert(effect: Insert): () => void {
    if (this.#fader === this.input) this.#addFader();
    this.#rewire([...this.#inserts, effect]);
    return () => {
      if (this.#inserts.includes(effect)) this.#rewire(this.#inserts.filter((other) => other !== effect));
    };
  }

  /** Glides there over `seconds`, or with 0 is there at once. */
  setGain(gain: number, time: Seconds, seconds: Seconds): void {
    this.#gain = gain;
    this.move(time, seconds);
  }

  addDuck(duck: Duck, time: Seconds, attack: Seconds): void {
    this.#ducks.push(duck);
    this.move(time, attack);
  }

  /** Goes to the gain times the deepest duck. Timed ducks let go on the audio clock, so no timer is involved. */
  move(time: Seconds, seconds: Seconds): void {
    const fader = this.#fader;
    const ducks = (this.#ducks = this.#ducks.filter((duck) => duck.until > time));
    const gainAfter = (after: Seconds): number =>
      this.#gain *
      ducks.reduce((least, duck) => (duck.until > after ? Math.min(least, duck.volume) : least), 1);
    fader.gain.cancelScheduledValues(seconds > 0 ? time : 0);
    if (seconds > 0) glide(fader.gain, gainAfter(time), time, seconds);
    else fader.gain.value = gainAfter(time);
    for (const { until, release } of ducks) {
      if (until < Infinity) glide(fader.gain, gainAfter(until), until, release);
    }
  }

  dispose(): void {
    if (this.#inserts.length > 0) this.#rewire([]);
    this.#outputs = [];
    this.input.disconnect();
    this.#fader.disconnect();
  }

  #addFader(): void {
    const { input } = this;
    const outputs = this.#outputs;
    this.playInto();
    this.#fader = createGain(input.context, 1);
    this.move(input.context.currentTime, 0);
    input.gain.cancelScheduledValues(0).value = 1;
    input.connect(this.#fader);
    this.playInto(...outputs);
  }

  #links(): [from: AudioNode, to: AudioNode][] {
    const outputs = [this.input, ...this.#inserts.map(({ output }) => output)];
    return outputs.map((from, i) => [from, this.#inserts[i]?.input ?? this.#fader]);
  }

  #rewire(inserts: Insert[]): void {
    for (const [from, to] of this.#links()) {
      try {
        from.disconnect(to);
      } catch {
        // The game has disposed of its effect, which undid the link.
      }
    }
    this.#inserts = inserts;
    for (const [from, to] of this.#links()) from.connect(to);
  }
}
