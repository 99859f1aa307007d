import { type Change, findHarmony } from './analysis/harmony.js';
import { findParts, type Part } from './arrange/parts.js';
import { readSong } from './file/read.js';
import type { Song } from './song.js';
import type { MidiDescription, MidiOptions, MidiTrack } from './types.js';

/** A MIDI file that has been read and arranged, and needs only instruments. */
export interface Piece {
  readonly song: Song;
  readonly changes: readonly Change[];
  readonly parts: readonly Part[];
  readonly isArranged: boolean;
  readonly warnings: readonly string[];
}

export function readPiece(bytes: ArrayBuffer, options: MidiOptions): Piece {
  const song = readSong(bytes);
  const parts = findParts(song, options);
  return { song, changes: findHarmony(song), parts, isArranged: !!options.arrange, warnings: [] };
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
    warnings,
  };
}
