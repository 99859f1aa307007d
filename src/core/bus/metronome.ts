import type { Seconds } from '../math.js';
import type { MusicalClock } from './link.js';

/** Counts beats and bars: from the sound while it plays, and from game time when it does not. */
export class Metronome {
  /** The newest clock that is playing leads. */
  clocks: MusicalClock[] = [];
  #beat = 0;
  #bar = 0;
  #beatsPerBar = 4;

  beat(): number {
    this.#listen();
    return this.#beat;
  }

  bar(): number {
    this.#listen();
    return this.#bar;
  }

  advance(seconds: Seconds, bpm: number): void {
    if (this.#listen()) return;
    const beats = (seconds * bpm) / 60;
    this.#beat += beats;
    this.#bar += beats / this.#beatsPerBar;
  }

  #listen(): boolean {
    for (const clock of this.clocks) {
      const beat = clock.beat();
      if (beat === null) continue;
      const bar = clock.bar() ?? 0;
      if (beat > this.#beat) this.#beat = beat;
      if (bar > this.#bar) this.#bar = bar;
      this.#beatsPerBar = clock.beatsPerBar();
      return true;
    }
    return false;
  }
}
