import { Additions } from '../../../src/audio/midi/add/additions.js';
import { readPiece } from '../../../src/audio/midi/midi.jobs.js';
import { partGainAt } from '../../../src/audio/midi/play/part-gain.js';
import { Performance } from '../../../src/audio/midi/play/performance.js';

/** Runs a job to its end. */
export function finish(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

export const pieceOf = (bytes, options = { arrange: true }) => finish(readPiece({ bytes, ...options }));

/** Every note that one pass of a piece plays at a level, each with its `part`. Loudness is left out. */
export function notesAt(piece, style, level, { pass = 0, seed = 0 } = {}) {
  const performance = new Performance(piece, seed);
  const band = {
    additions: new Additions(piece, style),
    soloistsOf: ({ soloists }) => soloists.map(({ key }) => ({ key, gain: 1 })),
    trimOf: () => 1,
  };
  const stretches = [{ start: -piece.sequence.pickup, beats: piece.sequence.pickup }, ...piece.sequence.bars];
  return piece.parts
    .filter((part) => partGainAt(part, level) > 0)
    .flatMap((part) =>
      stretches.flatMap(({ start, beats }) =>
        performance
          .notesOf(part, { from: start, to: start + beats, pass, level }, band)
          .map((note) => ({ ...note, part })),
      ),
    );
}

/** The added notes that sound a semitone, a major seventh, a minor ninth or a tritone against a note of the tune. */
export function clashesIn(notes) {
  const tune = notes.filter(({ part }) => !part.addition && part.role === 'tune');
  const overlap = (a, b) => Math.min(a.beat + a.held, b.beat + b.held) - Math.max(a.beat, b.beat);
  return notes
    .filter(({ part }) => part.addition && !part.isDrums)
    .filter((added) =>
      tune.some(
        (it) => overlap(it, added) > 1e-4 && [1, 6, 11].includes(Math.abs(it.pitch - added.pitch) % 12),
      ),
    )
    .map(({ part, beat, pitch }) => `${part.name}: ${pitch} at ${beat}`);
}
