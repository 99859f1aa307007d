import type { Seconds } from '../math.js';
import type { Count, MusicalClock } from './port.js';

/** Summed deltas fall a hair short of whole counts. */
export const COUNT_SLACK = 1e-9;

/** Counts beats and bars: from the sound while it plays, and from game time when it does not. */
export class Metronome {
  /** The newest comes first. */
  #clocks: MusicalClock[] = [];
  #beat = 0;
  #bar = 0;
  #beatsPerBar = 4;

  addClock(clock: MusicalClock): () => void {
    this.#clocks = [clock, ...this.#clocks];
    return () => void (this.#clocks = this.#clocks.filter((other) => other !== clock));
  }

  count(): Count {
    this.#listen();
    return { beat: this.#beat, bar: this.#bar };
  }

  beat(): number {
    this.#listen();
    return this.#beat;
  }

  bar(): number {
    this.#listen();
    return this.#bar;
  }

  /** The bar count up to which sound cannot be taken back. Null in silence. */
  renderedBar(): number | null {
    return this.#listen()?.renderedBar() ?? null;
  }

  tempo(frameTempo: number): number {
    return (this.#listen() ?? this.#clocks[0])?.tempo(frameTempo) ?? frameTempo;
  }

  secondsUntil(bar: number, frameTempo: number): Seconds {
    return (Math.max(0, bar - this.bar()) * this.#beatsPerBar * 60) / this.tempo(frameTempo);
  }

  advance(seconds: Seconds, frameTempo: number): void {
    if (this.#listen()) return;
    const silent = this.#clocks.at(0);
    if (silent) this.#beatsPerBar = silent.beatsPerBar();
    const beats = (seconds * (silent?.tempo(frameTempo) ?? frameTempo)) / 60;
    this.#beat += beats;
    this.#bar += beats / this.#beatsPerBar;
  }

  /**
   * Goes to a saved place in the bar. The counts never run backwards, so whole bars are added to a saved count that
   * is behind. Music that is playing keeps its own place.
   */
  restore({ beat, bar }: Count): void {
    if (this.#listen()) return;
    const bars = Math.max(0, Math.ceil(this.#bar - bar - COUNT_SLACK));
    const beats = Math.max(
      0,
      Math.ceil(bars * this.#beatsPerBar),
      Math.ceil(this.#beat - beat - COUNT_SLACK),
    );
    this.#bar = Math.max(this.#bar, bar + bars);
    this.#beat = Math.max(this.#beat, beat + beats);
  }

  /** Takes the count from the newest clock that is playing, and returns that clock. */
  #listen(): MusicalClock | undefined {
    if (this.#clocks.length === 0) return undefined;
    for (const clock of this.#clocks) {
      const heard = clock.heard();
      if (!heard) continue;
      this.#beat = Math.max(this.#beat, heard.beat);
      this.#bar = Math.max(this.#bar, heard.bar);
      this.#beatsPerBar = heard.beatsPerBar;
      return clock;
    }
    return undefined;
  }
}
