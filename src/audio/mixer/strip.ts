import type { Seconds } from '../../core/math.js';
import { createGain, glide } from './gain.js';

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

/** One channel of the mixer: input, which also ducks -> inserts -> fader. */
export class Strip {
  readonly input: GainNode;
  readonly fader: GainNode;
  #inserts: Insert[] = [];
  #ducks: Duck[] = [];

  constructor(context: BaseAudioContext, gain: number) {
    this.fader = createGain(context, gain);
    this.input = createGain(context, 1, this.fader);
  }

  has(node: AudioNode): boolean {
    return this.#inserts.some(({ input }) => input === node);
  }

  /** Adds an effect after those that are there. Returns the function that takes it out. */
  insert(effect: Insert): () => void {
    this.#rewire([...this.#inserts, effect]);
    return () => {
      if (this.#inserts.includes(effect)) this.#rewire(this.#inserts.filter((other) => other !== effect));
    };
  }

  addDuck(duck: Duck, attack: Seconds): void {
    this.#ducks.push(duck);
    this.planDucks(attack);
  }

  /** The deepest duck wins. Timed ones let go on the audio clock, so no timer is involved. */
  planDucks(seconds: Seconds): void {
    const { input } = this;
    const now = input.context.currentTime;
    const ducks = (this.#ducks = this.#ducks.filter((duck) => duck.until > now));
    const volumeAfter = (time: Seconds): number =>
      ducks.reduce((least, duck) => (duck.until > time ? Math.min(least, duck.volume) : least), 1);
    input.gain.cancelScheduledValues(now);
    glide(input, volumeAfter(now), now, seconds);
    for (const { until, release } of ducks) {
      if (until < Infinity) glide(input, volumeAfter(until), until, release);
    }
  }

  dispose(): void {
    this.#rewire([]);
    this.input.disconnect();
    this.fader.disconnect();
  }

  #links(): [from: AudioNode, to: AudioNode][] {
    const outputs = [this.input, ...this.#inserts.map(({ output }) => output)];
    return outputs.map((from, i) => [from, this.#inserts[i]?.input ?? this.fader]);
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
