import type { FullStyle } from '../../styles/index.js';
import { type Beats, EPSILON } from '../../transport/types.js';
import { addedNotes, LOOK_AHEAD, type Setting } from '../arrange/additions.js';
import type { Part } from '../arrange/parts.js';
import type { Piece } from '../piece.js';
import { barIndexAt, type Note } from '../sequence.js';
import { between } from '../sorted.js';
import { soundKey } from './sounds.js';

/** A note of the file or of the arrangement, ready to play. */
export interface PlayedNote {
  /** Which of its part's sounds plays it. */
  readonly key: number | string;
  readonly beat: Beats;
  readonly held: Beats;
  readonly pitch: number;
  /** Picks the sample, and is part of the gain. */
  readonly velocity: number;
  readonly gain: number;
}

interface PartNotes {
  readonly notes: readonly PlayedNote[];
  readonly longest: Beats;
}

function indexed(notes: PlayedNote[]): PartNotes {
  return { notes, longest: notes.reduce((longest, note) => Math.max(longest, note.held), 0) };
}

/** The notes that begin in a stretch, or with `orHeld`, that sound in it. */
function within({ notes, longest }: PartNotes, from: Beats, to: Beats, orHeld: boolean): PlayedNote[] {
  if (!orHeld) return between(notes, from, to);
  return between(notes, from - longest, to).filter(
    (note) => note.beat >= from || note.beat + note.held > from,
  );
}

/** Answers which notes a part plays in a stretch of one bar. An addition's are worked out a bar at a time. */
export class Notes {
  readonly #piece: Piece;
  readonly #written = new Map<Part, PartNotes>();
  readonly #added = new Map<Part, { setting: Setting; notes: PartNotes }>();

  constructor(piece: Piece) {
    this.#piece = piece;
    for (const part of piece.parts) {
      // General MIDI squares the velocity.
      const play = (note: Note): PlayedNote => ({ ...note, key: soundKey(part, note), gain: note.velocity });
      if (!part.addition) this.#written.set(part, indexed(part.notes.map(play)));
    }
  }

  /** `orHeld` adds the notes that began before `from` and still sound. */
  of(part: Part, from: Beats, to: Beats, style: FullStyle, level: number, orHeld = false): PlayedNote[] {
    const written = this.#written.get(part);
    if (written) return within(written, from, to, orHeld);
    if (from < -EPSILON) return [];
    const index = barIndexAt(this.#piece.sequence, from + EPSILON);
    // While it fades in, it plays the pattern of the level that it enters at.
    const patternLevel = Math.max(level, Math.floor([part.from].flat().at(-1)!));
    let bar = this.#added.get(part);
    if (bar?.setting.index !== index || bar.setting.level !== patternLevel || bar.setting.style !== style) {
      const setting = this.#settingOf(index, style, patternLevel);
      const notes = addedNotes(part.addition!, setting).map((note) => ({
        ...note,
        key: note.instrument,
        gain: 1,
      }));
      this.#added.set(part, (bar = { setting, notes: indexed(notes) }));
    }
    return within(bar.notes, from, to, orHeld);
  }

  #settingOf(index: number, style: FullStyle, level: number): Setting {
    const { sequence, changes, swing } = this.#piece;
    const bar = sequence.bars[index]!;
    const loop = sequence.end - sequence.loopStart;
    // The pickup sounds in the last bar too, and a note that outlasts the last bar sounds in the loop's first.
    const shifts = [
      0,
      ...(sequence.repeatsPickup ? [loop] : []),
      ...(bar.start >= sequence.loopStart ? [-loop] : []),
    ];
    const sounding = (role: Part['role']): PlayedNote[] =>
      [...this.#written]
        .filter(([part]) => part.role === role && part.gain !== 0)
        .flatMap(([, notes]) =>
          shifts.flatMap((shift) =>
            within(notes, bar.start - shift, bar.start + bar.beats + LOOK_AHEAD - shift, true).map(
              (note) => ({
                ...note,
                beat: note.beat + shift,
              }),
            ),
          ),
        )
        .sort((a, b) => a.beat - b.beat);
    return { style, level, bar, index, swing, changes, tune: sounding('tune'), bass: sounding('bass') };
  }
}
