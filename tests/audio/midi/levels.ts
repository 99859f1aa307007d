import { Notes } from '../../../src/audio/midi/play/notes.js';
import { layerGain } from '../../../src/audio/score/fades.js';
import { toValue } from '../../../src/core/levels.js';

/** Every note that one pass of a piece plays at a level, each with its `part`. */
export function notesAt(piece, style, level) {
  const notes = new Notes(piece);
  const stretches = [{ start: -piece.sequence.pickup, beats: piece.sequence.pickup }, ...piece.sequence.bars];
  return piece.parts
    .filter((part) => layerGain(part, { value: toValue(level), moods: {} }) > 0)
    .flatMap((part) =>
      stretches.flatMap(({ start, beats }) =>
        notes.of(part, start, start + beats, style, level).map((note) => ({ ...note, part })),
      ),
    );
}

/** The added notes that sound a semitone, a major seventh, a minor ninth or a tritone against a note of the tune. */
export function clashesIn(notes) {
  const tune = notes.filter(({ part }) => part.track && part.role === 'tune');
  const overlap = (a, b) => Math.min(a.beat + a.held, b.beat + b.held) - Math.max(a.beat, b.beat);
  return notes
    .filter(({ part }) => part.addition && part.addition !== 'drums')
    .filter((added) =>
      tune.some(
        (it) => overlap(it, added) > 1e-4 && [1, 6, 11].includes(Math.abs(it.pitch - added.pitch) % 12),
      ),
    )
    .map(({ part, beat, pitch }) => `${part.name}: ${pitch} at ${beat}`);
}
