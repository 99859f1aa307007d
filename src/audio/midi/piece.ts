// A MIDI file as the worker hands it over: read and arranged, and in need only of instruments.
import type { MidiLayer, MidiRole } from '../score/midi-types.js';
import type { Harmony } from '../theory/harmony.js';
import type { Beats } from '../transport/types.js';
import type { ControlPoint, Controls, Sequence } from './sequence.js';
import { rowsBetween, type Table } from './table.js';

/** What an arrangement adds, on the style's instruments. `accents` go with a file's own drums. */
export type Addition = 'pad' | 'broken chords' | 'bass' | 'ostinato' | 'drums' | 'accents' | 'doubling';

/** Which notes are played long and short, in thirds, although the metre says even. */
export type Swing = 'none' | 'eighths' | 'sixteenths';

/** A harmony, and when it sounds. */
export interface ChordSpan {
  readonly beat: Beats;
  readonly end: Beats;
  readonly harmony: Harmony;
}

export interface WrittenNote {
  readonly beat: Beats;
  readonly held: Beats;
  readonly pitch: number;
  readonly velocity: number;
  /** Notes with one key share a sound: 128 times the bank, or a drum's pitch, plus the program. */
  readonly key: number;
}

/** The notes that one sound has to be able to play, each once. */
export interface SoundNeed {
  /** A `WrittenNote`'s key, or the style's name for an instrument. */
  readonly key: number | string;
  readonly notes: readonly { readonly pitch: number; readonly velocity?: number }[];
}

/** How a part enters and leaves. */
export interface PartRules extends Omit<MidiLayer, 'track'> {
  readonly name: string;
  readonly role: MidiRole;
  readonly from: NonNullable<MidiLayer['from']>;
  readonly addition?: Addition;
  /** True if a layer has said when it plays, which the arrangement then leaves alone. */
  readonly isPinned?: boolean;
}

/** Notes that enter and leave together: a track of the file, one role within it, or an addition. */
export interface Part extends PartRules {
  readonly isDrums: boolean;
  readonly notes: Table<WrittenNote>;
  readonly longest: Beats;
  readonly controls: Controls<Table<ControlPoint>>;
  readonly needs: readonly SoundNeed[];
  /** The other instruments that take a turn at its tune. */
  readonly soloists: readonly SoundNeed[];
  /** Its gain among the other parts, beside its layer's. */
  readonly balance: number;
  /** Set for the notes that lead while the tune rests: their gain at the levels below `from`. */
  readonly leadBalance?: number;
}

/** About four bars. Parts rest and return, and the tune changes hands, only between two of them. */
export interface Phrase {
  readonly beat: Beats;
  readonly end: Beats;
  readonly firstBar: number;
  readonly bars: number;
  /** Where the tune takes the breath that is nearest to its start. */
  readonly tuneStart: Beats;
  /** False if its notes ignore the file's beats, as when it was recorded without a click. */
  readonly keepsTime: boolean;
}

export interface Piece {
  readonly sequence: Omit<Sequence, 'tracks'>;
  readonly chords: readonly ChordSpan[];
  readonly swing: Swing;
  readonly phrases: readonly Phrase[];
  readonly parts: readonly Part[];
  readonly isArranged: boolean;
  /** Each reads well after the file's name. */
  readonly warnings: readonly string[];
}

/** A part's notes that begin in a stretch, or with `orHeld`, that sound in it. */
export function notesIn({ notes, longest }: Part, from: Beats, to: Beats, orHeld = false): WrittenNote[] {
  if (!orHeld) return rowsBetween(notes, from, to);
  return rowsBetween(notes, from - longest, to).filter(
    (note) => note.beat >= from || note.beat + note.held > from,
  );
}
