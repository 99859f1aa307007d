import { randomAt } from '../../../core/random.js';
import { barsOf, castAt, formFor, type Place, placeAt, type Player, strengthAt } from '../../form/index.js';
import { type Beats, EPSILON } from '../../transport/types.js';
import type { Additions } from '../add/additions.js';
import type { AddedNote } from '../add/setting.js';
import { notesIn, type Part, type Phrase, type Piece, type WrittenNote } from '../piece.js';
import { barIndexAt } from '../sequence.js';
import { countLeading } from '../sorted.js';
import { MIDI_FORMS } from './forms.js';
import { partGainAt } from './part-gain.js';

/** A note of the file or of the arrangement, ready to play. Its `velocity` picks the sample, and multiplies `gain`. */
export interface PlayedNote extends Omit<WrittenNote, 'key'> {
  readonly key: number | string;
  readonly gain: number;
}

/** What a performance needs of a piece's sounds in one style. */
export interface Band {
  readonly additions: Additions;
  /** The other instruments that can take a turn at a part, each with the gain that makes it as loud. */
  soloistsOf(part: Part): readonly Pick<PlayedNote, 'key' | 'gain'>[];
  /** What a phrase is multiplied by, to be as loud as its level asks while some parts rest. */
  trimOf(phrase: Phrase, level: number, resting: readonly Part[]): number;
}

/** A stretch of one bar. */
export interface Stretch {
  readonly from: Beats;
  readonly to: Beats;
  /** How often the piece has been played before. The first time, it is played as it was written. */
  readonly pass: number;
  readonly level: number;
  /** True to have the notes too that began before `from` and still sound. */
  readonly orHeld?: boolean;
}

interface Casting {
  readonly place: Place;
  readonly resting: readonly Part[];
  readonly trim: number;
  /** Who has the tune: 0 is its own instrument. */
  readonly turns: readonly number[];
}

const SOLOISTS: readonly Player[] = [0, 1, 2].map((turn) => ({ role: 'tune', turn }));
const ROLES = { tune: 'tune', bass: 'bass', chords: 'chord', percussion: 'cymbal', drums: 'drum' } as const;
/** The forms repeat after this many rounds. */
const ROUNDS = 30;
/** The form's marks count for half, so that a soft passage does not sound like the level below. */
const DEPTH = 0.5;
/** Gives back what the soft passages take from the mean loudness. */
const MAKE_UP = 1.08;

/** General MIDI squares the velocity. */
export function asPlayed(note: WrittenNote | AddedNote, gain = 1): PlayedNote {
  return { ...note, gain: gain * (typeof note.key === 'number' ? note.velocity : 1) };
}

/** One way through a piece: who plays which notes, and how hard, in each phrase of each pass. */
export class Performance {
  readonly #piece: Piece;
  readonly #seed: number;
  readonly #phrasesInLoop: number;
  readonly #castings = new Map<string, Casting>();
  readonly #addedBars = new Map<Part, { key: string; notes: AddedNote[] }>();
  #band: Band | undefined;

  /** `seed` is a whole number. */
  constructor(piece: Piece, seed: number) {
    this.#piece = piece;
    this.#seed = seed;
    this.#phrasesInLoop = piece.phrases.filter(({ beat }) => beat >= piece.sequence.loopStart).length;
  }

  notesOf(part: Part, stretch: Stretch, band: Band): PlayedNote[] {
    const { from, to, pass, level, orHeld } = stretch;
    if (!this.#piece.isArranged) return notesIn(part, from, to, orHeld).map((note) => asPlayed(note));
    if (band !== this.#band) {
      this.#band = band;
      this.#castings.clear();
      this.#addedBars.clear();
    }
    const notes: (WrittenNote | AddedNote)[] = part.addition
      ? this.#added(part, stretch, band)
      : notesIn(part, from, to, orHeld);
    return notes.flatMap((note) => {
      const index = this.#phraseIndexOf(part, note);
      const phrase = this.#piece.phrases[index]!;
      if (pass === 0) return [asPlayed(note, band.trimOf(phrase, level, []))];
      const { place, resting, trim, turns } = this.#castingOf(index, pass, level, band);
      if (resting.includes(part)) return [];
      const share = (place.bar + (note.beat - phrase.beat) / (phrase.end - phrase.beat)) / place.passage.bars;
      const played = asPlayed(note, strengthAt(place.passage.dynamics, share) ** DEPTH * trim * MAKE_UP);
      const soloists = band.soloistsOf(part);
      if (soloists.length === 0) return [played];
      return turns.map((turn) => {
        const { key, gain } =
          turn === 0 ? { key: note.key, gain: 1 } : soloists[(turn - 1) % soloists.length]!;
        return { ...played, key, gain: (played.gain * gain) / Math.sqrt(turns.length) };
      });
    });
  }

  /** The tune goes by its breaths. A held note that comes just before a phrase belongs to it. */
  #phraseIndexOf({ role, addition }: Part, { beat, held }: Pick<WrittenNote, 'beat' | 'held'>): number {
    const early = addition ? EPSILON : held > 0.75 ? 0.55 : 0.1;
    const hasBegun = (phrase: Phrase): boolean =>
      role === 'tune' && !addition ? phrase.tuneStart <= beat : phrase.beat <= beat + early;
    return Math.max(0, countLeading(this.#piece.phrases, hasBegun) - 1);
  }

  #added(part: Part, { from, to, pass, level, orHeld }: Stretch, { additions }: Band): AddedNote[] {
    if (from < -EPSILON) return [];
    const barIndex = barIndexAt(this.#piece.sequence, from + EPSILON);
    const key = `${barIndex} ${pass} ${level}`;
    if (this.#addedBars.get(part)?.key !== key) {
      const index = this.#phraseIndexOf(part, { beat: from, held: 0 });
      const variation = Math.floor(2 ** 20 * randomAt(this.#seed, index)) + pass;
      const notes = additions.notesOf(part, this.#piece.phrases[index]!, barIndex, level, variation);
      this.#addedBars.set(part, { key, notes });
    }
    const { notes } = this.#addedBars.get(part)!;
    return notes.filter(({ beat, held }) => beat < to && (beat >= from || (orHeld && beat + held > from)));
  }

  #castingOf(index: number, pass: number, level: number, band: Band): Casting {
    const key = `${index} ${pass} ${level}`;
    const known = this.#castings.get(key);
    if (known) return known;
    const form = formFor(MIDI_FORMS, level);
    const firstRound = Math.floor(ROUNDS * randomAt(this.#seed));
    // The first pass was the statement.
    const phrases = form[0]!.bars + (pass - 1) * this.#phrasesInLoop + index;
    const place = placeAt(form, firstRound * barsOf(form) + phrases);
    const players = this.#playersIn(this.#piece.phrases[index]!, level, band);
    const { soloists, accompanists } = castAt<Player & { part?: Part }>(place, [...SOLOISTS, ...players], {
      seed: this.#seed,
    });
    // A part that is still fading in or out is not cast, and plays on.
    const resting = players.filter((player) => !accompanists.includes(player)).map(({ part }) => part);
    const trim = band.trimOf(this.#piece.phrases[index]!, level, resting);
    const casting = { place, resting, trim, turns: soloists.slice(0, 2).map(({ turn }) => turn!) };
    if (this.#castings.size > 16) this.#castings.clear();
    this.#castings.set(key, casting);
    return casting;
  }

  /** The parts that have something to play in a phrase. */
  #playersIn(phrase: Phrase, level: number, { additions }: Band): (Player & { part: Part })[] {
    return this.#piece.parts.flatMap((part) => {
      if (!mayRest(part) || partGainAt(part, level) === 0) return [];
      const count = notesIn(part, phrase.beat, phrase.end).length;
      if (part.addition ? !additions.fits(part, phrase, level) : count === 0) return [];
      const isBusy = !!part.addition || count > 1.5 * (phrase.end - phrase.beat);
      return [{ part, role: part.role === 'figure' ? (isBusy ? 'figure' : 'line') : ROLES[part.role] }];
    });
  }
}

function mayRest({ role, isPinned, leadBalance }: Part): boolean {
  return role !== 'tune' && !isPinned && leadBalance === undefined;
}
