import { randomAt } from '../../../core/random.js';
import { arrangementFor, type FullStyle } from '../../styles/index.js';
import { pitchClass } from '../../theory/pitch.js';
import { type Beats, EPSILON } from '../../transport/types.js';
import { isOverdriven } from '../general-midi.js';
import { type Addition, notesIn, type Part, type Phrase, type Piece, type WrittenNote } from '../piece.js';
import { sum } from '../sequence.js';
import { latest } from '../sorted.js';
import { accents, drums } from './drums.js';
import { bass, brokenChords, doubling, ostinato, pad } from './pitched.js';
import { type AddedNote, LOOK_AHEAD, type Setting } from './setting.js';

const WRITERS: Record<Addition, (setting: Setting) => AddedNote[]> = {
  pad,
  'broken chords': brokenChords,
  bass,
  ostinato,
  drums,
  accents,
  doubling,
};

/** The level from which a part is full. */
function entryOf({ from }: Part): number {
  return [from].flat().at(-1)!;
}

function isRock({ key }: WrittenNote): boolean {
  return isOverdriven(key % 128);
}

/** Works out the notes that an arrangement adds to a piece in one style. They go where the file leaves room. */
export class Additions {
  readonly #piece: Piece;
  readonly #style: FullStyle;
  readonly #written: readonly Part[];
  /** By level. */
  readonly #room = new Map<Phrase, Record<Addition, boolean>[]>();

  constructor(piece: Piece, style: FullStyle) {
    this.#piece = piece;
    this.#style = style;
    this.#written = piece.parts.filter(({ addition, gain }) => !addition && gain !== 0);
  }

  /** True if the file leaves room for an added part in a phrase. A layer that says when it plays has the last word. */
  fits(part: Part, phrase: Phrase, level: number): boolean {
    if (!this.#room.has(phrase)) this.#room.set(phrase, []);
    const at = Math.max(level, Math.floor(entryOf(part)));
    return !!part.isPinned || (this.#room.get(phrase)![at] ??= this.#findRoom(phrase, at))[part.addition!];
  }

  /** The notes of an added part in one bar, in order. The same arguments give the same notes. */
  notesOf(part: Part, phrase: Phrase, barIndex: number, level: number, variation: number): AddedNote[] {
    if (!this.fits(part, phrase, level) || this.#isSilent(barIndex)) return [];
    // While it fades in, it plays the pattern of the level that it enters at.
    const setting = this.#settingOf(phrase, barIndex, Math.max(level, Math.floor(entryOf(part))), variation);
    return WRITERS[part.addition!](setting)
      .map((note, i) => ({
        ...note,
        velocity: note.velocity * (0.88 + 0.12 * randomAt(variation, barIndex, i)),
      }))
      .sort((a, b) => a.beat - b.beat);
  }

  #playingAt(level: number): Part[] {
    return this.#written.filter(
      (part) =>
        part.leadBalance !== undefined || (entryOf(part) <= level && [part.to ?? 5].flat()[0]! >= level),
    );
  }

  /** A second part on top of a full one is mud, and so is almost anything beside overdriven guitars. */
  #findRoom({ beat, end, bars, keepsTime }: Phrase, level: number): Record<Addition, boolean> {
    const playing = this.#playingAt(level);
    const notesOf = (...roles: Part['role'][]): WrittenNote[] =>
      playing.flatMap((part) => (roles.includes(part.role) && !part.isDrums ? notesIn(part, beat, end) : []));
    const strikesPerBeat = (notes: WrittenNote[]): number =>
      new Set(notes.map((note) => Math.round(note.beat * 6))).size / (end - beat);
    const [tune, inner, low] = [notesOf('tune'), notesOf('chords', 'figure'), notesOf('bass')];
    const voices = sum(inner, ({ held }) => Math.min(held, 8)) / (end - beat);
    const isClean = inner.filter(isRock).length < bars;
    const isFree = keepsTime && isClean;
    return {
      pad: isClean && voices < 2.2,
      'broken chords': isFree && strikesPerBeat(inner) < 1.2,
      ostinato: isFree && strikesPerBeat(inner) < (level < 5 ? 2.5 : 3.5) && voices < 7,
      bass: keepsTime && (low.length === 0 || (level === 5 && strikesPerBeat(low) < 1.5)),
      drums: keepsTime,
      accents: true,
      doubling: !tune.some(isRock) && strikesPerBeat(tune) < 3,
    };
  }

  /** True where the whole file rests for a bar, which is the composer's to decide. */
  #isSilent(barIndex: number): boolean {
    const { start, beats } = this.#piece.sequence.bars[barIndex]!;
    return this.#written.every((part) => notesIn(part, start, start + beats, true).length === 0);
  }

  #settingOf(phrase: Phrase, barIndex: number, level: number, variation: number): Setting {
    const { sequence, chords, swing } = this.#piece;
    const bar = sequence.bars[barIndex]!;
    const loop = sequence.end - sequence.loopStart;
    // The pickup sounds in the last bar too, and a note that outlasts the last bar sounds in the loop's first.
    const shifts = [
      0,
      ...(sequence.repeatsPickup ? [loop] : []),
      ...(bar.start >= sequence.loopStart ? [-loop] : []),
    ];
    const around = (parts: readonly Part[], ahead: Beats = LOOK_AHEAD): WrittenNote[] =>
      parts
        .flatMap((part) =>
          shifts.flatMap((shift) =>
            notesIn(part, bar.start - shift, bar.start + bar.beats + ahead - shift, true).map((note) => ({
              ...note,
              beat: note.beat + shift,
            })),
          ),
        )
        .sort((a, b) => a.beat - b.beat);
    const playing = this.#playingAt(level);
    const pitched = playing.filter((part) => !part.isDrums);
    const tune = around(this.#written.filter(({ role, isDrums }) => role === 'tune' && !isDrums));
    const isSuspended = ({ beat, held, pitch }: WrittenNote): boolean =>
      held >= 0.9 &&
      !latest(chords, Math.max(beat, bar.start) + 0.1 + EPSILON)?.harmony.chord.includes(pitchClass(pitch));
    const leads = around(
      pitched.filter(({ role, leadBalance }) => role === 'figure' && leadBalance !== undefined),
    );
    const all = around(pitched, 0);
    const written = around(
      playing.filter((part) => part.isDrums),
      0,
    );
    return {
      style: this.#style,
      patterns: arrangementFor(this.#style, level, ''),
      bar,
      index: barIndex - phrase.firstBar,
      variation,
      swing,
      chords,
      tune,
      bass: around(pitched.filter(({ role }) => role === 'bass')),
      drums: written,
      exposed: [...tune, ...leads, ...all.filter(isSuspended)],
      onsets: [...written, ...all].map(({ beat }) => beat).sort((a, b) => a - b),
    };
  }
}
