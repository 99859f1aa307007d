import type { Seconds } from '../math.js';
import type { Count, MusicalClock } from './port.js';

/** Summed deltas fall a hair short of whole counts. */
export const COUNT_SLACK = 1e-9;

/** Counts beats and bars: from the sound while it plays, and from the time that it is given when it does not. */
export class Metronome {
  /** The newest comes first. */
  #clocks: MusicalClock[] = [];
  #beat = 0;
  #bar = 0;
  #beatsPerBar = 4;
  readonly #frameTempo: () => number;

  constructor(frameTempo: () => number) {
    this.#frameTempo = frameTempo;
  }

  /** Whether the game has sound, playing or not. */
  get hasClock(): boolean {
    return this.#clocks.length > 0;
  }

  addClock(clock: MusicalClock): () => void {
    this.#clocks = [clock, ...this.#clocks];
    return () => void (this.#clocks = this.#clocks.filter((other) => other !== clock));
  }

  count(): Count {
    this.#syncToClock();
    return { beat: this.#beat, bar: this.#bar };
  }

  beat(): number {
    this.#syncToClock();
    return this.#beat;
  }

  bar(): number {
    this.#syncToClock();
    return this.#bar;
  }

  /** The bar count up to which sound cannot be taken back. Null in silence. */
  renderedBar(): number | null {
    return this.#syncToClock()?.renderedBar() ?? null;
  }

  tempo(): number {
    const frameTempo = this.#frameTempo();
    return (this.#syncToClock() ?? this.#clocks[0])?.tempo(frameTempo) ?? frameTempo;
  }

  secondsUntil(bar: number): Seconds {
    return (Math.max(0, bar - this.bar()) * this.#beatsPerBar * 60) / this.tempo();
  }

  /** The bar count of the beat that is nearest to `seconds` from now, and at least `soonest` away. */
  beatNearest(seconds: Seconds, soonest: Seconds): number {
    const [now, barLength, beats] = [this.bar(), this.secondsUntil(this.bar() + 1), this.#beatsPerBar];
    const beatFrom = (wait: Seconds, round: (beat: number) => number): number => {
      const at = now + wait / barLength;
      return Math.floor(at) + Math.min(1, round((at % 1) * beats) / beats);
    };
    return Math.max(beatFrom(seconds, Math.round), beatFrom(soonest, Math.ceil));
  }

  /** Makes a downbeat of a beat that has just passed, by cutting its bar short. Music that plays does so itself. */
  startBarAt(bar: number): void {
    if (!this.#syncToClock()) this.#bar += Math.max(0, Math.ceil(bar - COUNT_SLACK) - bar);
  }

  advance(seconds: Seconds): void {
    if (this.#syncToClock()) return;
    const silent = this.#clocks.at(0);
    if (silent) this.#beatsPerBar = silent.beatsPerBar();
    const beats = (seconds * this.tempo()) / 60;
    this.#beat += beats;
    this.#bar += beats / this.#beatsPerBar;
  }

  /**
   * Goes to a saved place in the bar. The counts never run backwards, so whole bars are added to a saved count that
   * is behind. Music that is playing keeps its own place.
   */
  restore({ beat, bar }: Count): void {
    if (this.#syncToClock()) return;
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
  #syncToClock(): MusicalClock | undefined {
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
