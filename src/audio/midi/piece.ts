import { findFeel, type Swing } from './analysis/feel.js';
import { type ChordSpan, findHarmony } from './analysis/harmony.js';
import { balanceParts } from './arrange/balance.js';
import { findParts, type Part } from './arrange/parts.js';
import { readSequence } from './file/read.js';
import type { Sequence } from './sequence.js';
import type { MidiOptions } from '../score/midi-types.js';
import type { MidiDescription, MidiTrack } from './description.js';

/** A MIDI file that has been read and arranged, and needs only instruments. */
export interface Piece {
  readonly sequence: Sequence;
  readonly changes: readonly ChordSpan[];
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
  const sequence = readSequence(bytes);
  const parts = findParts(sequence, options);
  const isArranged = !!options.arrange;
  const { swing, keepsTime } = findFeel(sequence);
  return {
    sequence,
    changes: findHarmony(sequence),
    swing,
    parts,
    balance: balanceParts(sequence, parts, isArranged),
    isArranged,
    warnings: [
      ...(isArranged && !keepsTime ? [OFF_THE_BEAT] : []),
      ...sequence.ignored.map((what) => `has ${what}, which will not be heard.`),
    ],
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

export function describePiece({ sequence, changes, parts, warnings }: Piece): MidiDescription {
  return {
    bpm: sequence.bpm,
    bars: sequence.bars.map(({ start, beats }) => ({ start, beats })),
    pickupBeats: sequence.pickup,
    loop: { start: sequence.loopStart, end: sequence.end },
    harmony: changes.map(({ beat, harmony }) => ({ beat, ...harmony })),
    tracks: parts.map(describePart),
    warnings: warnings.map((warning) => `The file ${warning}`),
  };
}
