// One playing of a song: which bar follows which, and so its beats and its sound. It makes no sound itself.
import type { Seconds } from '../../core/math.js';
import type { SectionForm } from '../score/section-source.js';
import type { SectionTempo } from '../score/tempo.js';
import { type Bar, type Beats, EPSILON, type Harmony } from '../transport/types.js';
import { barAfter, beatsIn, type Layout, NOMINAL_BPM } from './layout.js';
import { leapBar, nextBar, openingBar, OWN_ORDER } from './next-bar.js';
import { applyPatch, crossfade, type Tape } from './tape.js';

/** A crossfade ends this long before its bar line, which leaves the attack there whole. */
const BEFORE_ATTACK: Seconds = 0.006;

/** A song, as far as it is known. An arranged one gets a second edition when its analysis ends. */
export interface Edition {
  readonly layout: Layout;
  readonly tape: Tape;
  readonly tempo: SectionTempo;
  readonly harmony: Harmony | null;
  /** False while it waits for its analysis. */
  readonly isComplete: boolean;
  /** Whether it moves between its passages. */
  readonly moves: boolean;
  /** False for a song that plays as it is. */
  readonly isArranged: boolean;
  /** The length of a crossfade from one bar to another. */
  readonly fade: Seconds;
}

/** A bar as it is played. */
export interface RouteBar extends Bar {
  readonly edition: Edition;
  /** Its number in the layout. One that leads from the first edition into the second has that of the bar it ends with. */
  readonly number: number;
  readonly isBridge: boolean;
  /** Where it begins and how long it lasts, in seconds of playing at the song's own speed. */
  readonly position: Seconds;
  readonly seconds: Seconds;
  /** How many samples further on the tape it lies. */
  readonly shift: number;
}

/** The tempo at which a bar plays as it was recorded. */
export function ownBpm({ beats, seconds }: Pick<RouteBar, 'beats' | 'seconds'>): number {
  return Number(((60 * beats) / seconds).toFixed(9));
}

/** Bars are chosen when they are first asked for, and can be chosen again until they are heard. */
export class Route implements SectionForm {
  readonly fixedTempo = false;
  /** What the bars that are chosen from now on should suit. */
  level: number = OWN_ORDER;
  readonly #latest: () => Edition;
  readonly #seed: number;
  #bars: RouteBar[];
  #hasBegun = false;
  /** The index of the bar on which the level last leapt. */
  #leapAt = -1;

  constructor(latest: () => Edition, seed: number) {
    this.#latest = latest;
    this.#seed = seed;
    this.#bars = [this.#enter(latest(), 0)];
  }

  get keepsBars(): boolean {
    const { isArranged, layout } = this.#latest();
    return !isArranged || layout.bpm === null;
  }

  get beats(): Beats {
    const { start, beats } = this.#bars.at(-1)!.edition.layout.bars.at(-1)!;
    return this.#beatsGained + start + beats;
  }

  get loopStart(): Beats {
    const { bars, loopBar } = this.#bars.at(-1)!.edition.layout;
    return this.#beatsGained + bars[loopBar]!.start;
  }

  get pickup(): Beats {
    const first = this.#bars[0]!;
    return (first.edition.layout.pickup * ownBpm(first)) / 60;
  }

  /** Where the sound begins. */
  get firstPosition(): Seconds {
    const { number, edition } = this.#bars[0]!;
    return number === 0 ? -edition.layout.pickup : 0;
  }

  /** True if bars have been chosen from an edition that has since been replaced. */
  get isOutdated(): boolean {
    return this.#bars.at(-1)!.edition !== this.#latest();
  }

  barAt(beat: Beats): RouteBar {
    const first = this.#bars[0]!;
    if (beat >= 0) return this.#bars[this.#find(({ start }) => start <= beat)]!;
    const index = Math.floor(beat / first.beats);
    return { ...first, index, start: index * first.beats, position: index * first.seconds };
  }

  tempoAt(beat: Beats, busBpm: number, leadBpm?: number): number {
    const bar = this.barAt(beat + EPSILON);
    const { tempo, layout } = bar.edition;
    return ownBpm(bar) * (tempo.at(busBpm, leadBpm) / (layout.bpm ?? NOMINAL_BPM));
  }

  positionAt(beat: Beats): Seconds {
    const { position, start, beats, seconds } = this.barAt(beat + EPSILON);
    return position + ((beat - start) / beats) * seconds;
  }

  /** Entered at its start, it opens with a passage that suits the level. */
  begin(from: Beats): void {
    const edition = this.#latest();
    if (!this.#hasBegun && from === 0 && edition.moves)
      this.#bars = [this.#enter(edition, openingBar(edition.layout, this.level))];
    this.#hasBegun = true;
  }

  /** Chooses again each bar whose sound begins after a position. Returns whether the sound has changed. */
  chooseAgain(position: Seconds, level: number = this.level): boolean {
    const { fade } = this.#latest();
    const kept = this.#find((bar) => bar.position - fade - BEFORE_ATTACK <= position) + 1;
    if (Math.abs(level - this.level) > 1) this.#leapAt = kept;
    this.level = level;
    return this.#bars.splice(kept).some((old) => {
      const { shift, edition } = this.#extend();
      return shift !== old.shift || edition !== old.edition;
    });
  }

  /** The sound from a position in samples. */
  read(from: number, count: number): Float32Array<ArrayBuffer>[] {
    const { sampleRate } = this.#latest().tape.recording;
    const joinOf = ({ position }: RouteBar): number => Math.round((position - BEFORE_ATTACK) * sampleRate);
    const reach = from + count + this.#latest().fade * sampleRate;
    const [first, last] = [
      this.#find((bar) => joinOf(bar) <= from),
      this.#find((bar) => joinOf(bar) <= reach),
    ];
    const soundOf = (
      { edition, shift }: RouteBar,
      start: number,
      length: number,
    ): Float32Array<ArrayBuffer>[] => edition.tape.read(start + shift, length);
    const into = soundOf(this.#bars[first]!, from, count);
    for (let i = first + 1; i <= last; i++) {
      const [before, bar] = [this.#bars[i - 1]!, this.#bars[i]!];
      if (bar.shift === before.shift && bar.edition === before.edition) continue;
      const fade = bar.edition.tape.toSamples(bar.edition.fade);
      const start = joinOf(bar) - fade;
      const channels = soundOf(bar, start, Math.max(fade, from + count - start));
      crossfade(soundOf(before, start, fade), channels);
      applyPatch({ start, channels }, into, from);
    }
    return into;
  }

  /** How far the count ran ahead of the song's own while the analysis was under way. */
  get #beatsGained(): Beats {
    const bridge =
      this.#bars[0]!.edition === this.#bars.at(-1)!.edition
        ? undefined
        : this.#bars.find((bar) => bar.isBridge);
    const own = bridge?.edition.layout.bars[bridge.number];
    return bridge && own ? bridge.start + bridge.beats - own.start - own.beats : 0;
  }

  /** The last bar that passes a test which the early ones pass, or else the first. */
  #find(test: (bar: RouteBar) => boolean): number {
    while (test(this.#bars.at(-1)!)) this.#extend();
    return Math.max(0, this.#bars.findLastIndex(test));
  }

  #enter(edition: Edition, number: number, after?: RouteBar): RouteBar {
    const { from, beats, seconds } = edition.layout.bars[number]!;
    const position = after ? after.position + after.seconds : 0;
    return {
      index: after ? after.index + 1 : 0,
      start: after ? after.start + after.beats : 0,
      beats,
      edition,
      number,
      isBridge: false,
      isFree: edition.layout.bpm === null,
      position,
      seconds,
      shift: edition.tape.toSamples(from - position),
    };
  }

  #extend(): RouteBar {
    const last = this.#bars.at(-1)!;
    const bar = last.edition === this.#latest() ? this.#follow(last) : this.#bridge(last, this.#latest());
    this.#bars.push(bar);
    return bar;
  }

  #follow(last: RouteBar): RouteBar {
    const { edition, shift } = last;
    const own = barAfter(edition.layout, last.number);
    const history = (): number[] =>
      this.#bars.slice(-128).flatMap((bar) => (bar.edition === edition ? bar.number : []));
    const choose = last.index + 1 === this.#leapAt ? leapBar : nextBar;
    const number = edition.moves
      ? choose(edition.layout, history(), this.level, this.#seed + last.index)
      : own;
    const bar = this.#enter(edition, number, last);
    // In its own order the tape just runs on, through the seam of the loop too.
    return number === own ? { ...bar, shift } : bar;
  }

  /** Plays on to the new edition's next bar line, in one bar of whatever length that takes. */
  #bridge(last: RouteBar, edition: Edition): RouteBar {
    const { bars, loopBar, bpm } = edition.layout;
    const old = last.edition.layout;
    const { from } = old.bars[barAfter(old, last.number)]!;
    const number = bars.findIndex((bar) => bar.from + bar.seconds > from + 60 / (bpm ?? NOMINAL_BPM));
    if (number < 0) return this.#enter(edition, loopBar, last);
    const bar = this.#enter(edition, number, last);
    const seconds = bars[number]!.from + bars[number]!.seconds - from;
    const shift = edition.tape.toSamples(from - bar.position);
    return { ...bar, isBridge: true, isFree: true, seconds, beats: Math.round(beatsIn(seconds, bpm)), shift };
  }
}
