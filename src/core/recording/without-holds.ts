import { HOLD_END, HOLD_START } from '../bus/holds.js';
import type { InputTrack, Recording } from './schema.js';

/** The recording as if no tool had held the level: during a hold, the override stays as the game had left it. */
export function withoutHolds(recording: Recording): Recording {
  const marks = recording.events.flatMap((event) =>
    event.type === 'mark' && (event.kind === HOLD_START || event.kind === HOLD_END) ? [event] : [],
  );
  if (marks.length === 0) return recording;

  function leaveOut(track: InputTrack): InputTrack {
    const kept = { ...track, gaps: [] as number[], changes: [] as number[] };
    let [step, units, keptStep, keptUnits, passed] = [0, 0, 0, 0, 0];
    track.gaps.forEach((gap, i) => {
      step += gap;
      units += track.changes[i]!;
      while (passed < marks.length && marks[passed]!.step <= step) passed++;
      if (marks[passed - 1]?.kind === HOLD_START) return;
      kept.gaps.push(step - keptStep);
      kept.changes.push(units - keptUnits);
      [keptStep, keptUnits] = [step, units];
    });
    return kept;
  }

  return {
    ...recording,
    start: marks[0]!.step === 0 ? { ...recording.start, override: null } : recording.start,
    tracks: recording.tracks.map((track) => (track.input === 'override' ? leaveOut(track) : track)),
  };
}
