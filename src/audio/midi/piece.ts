import { findFeel, type Swing } from './analysis/feel.js';
import { type Change, findHarmony } from './analysis/harmony.js';
import { balanceParts } from './arrange/balance.js';
import { findParts, type Part } from './arrange/parts.js';
import { readSong } from './file/read.js';
import type { Song } from './song.js';
import type { MidiDescription, MidiOptions, MidiTrack } from './types.js';

/** A MIDI file that has been read and arranged, and needs only instruments. */
export interface Piece {
  readonly song: Song;
  readonly changes: readonly Change[];
  readonly swing: Swing;
  readonly parts: readonly Part[];
  /** Each part's gain, beside its layer's. */
  readonly balance: ReadonlyMap<Part, number>;
  readonly isArranged: boolean;
  readonly warnings: readonly string[];
}

const OFF_THE_BEAT =
  'does not keep to its own beat, so added parts will not fit it. Record it to a click, or quantize it.';

export function readPiece(bytes: ArrayBuffer, options: MidiOptions): Piece {
  const song = readSong(bytes);
  const parts = findParts(song, options);
  const isArranged = !!options.arrange;
  const { swing, keepsTime } = findFeel(song);
  return {
    song,
    changes: findHarmony(song),
    swing,
    parts,
    balance: balanceParts(song, parts, isArranged),
    isArranged,
    warnings: isArranged && !keepsTime ? [OFF_THE_BEAT] : [],
  };
}

function describePart({ name, track, notes, role, from, to, instrument, gain }: Part): MidiTrack {
  return {
    name,
    number: track?.number ?? null,
    program: track?.programName ?? null,
    role,
    from,
    to,
    instrument,
    gain,
    notes: notes.map(({ beat, length, pitch, velocity }) => ({ beat, length, pitch, velocity })),
  };
}

export function describePiece({ song, changes, parts, warnings }: Piece): MidiDescription {
  return {
    bpm: song.bpm,
    bars: song.bars.map(({ start, beats }) => ({ start, beats })),
    pickupBeats: song.pickup,
    loop: { start: song.loopStart, end: song.end },
    harmony: changes.map(({ beat, harmony }) => ({ beat, ...harmony })),
    tracks: parts.map(describePart),
    warnings: warnings.map((warning) => `The file ${warning}`),
  };
}
