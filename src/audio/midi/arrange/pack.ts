import type { Part, SoundNeed, WrittenNote } from '../piece.js';
import { mapControls, type Note } from '../sequence.js';
import { toTable } from '../table.js';
import type { PartPlan } from './parts.js';

/** Each pitch at each velocity, once. */
export function distinctNotes(notes: readonly Pick<Note, 'pitch' | 'velocity'>[]): SoundNeed['notes'] {
  return [
    ...new Map(notes.map(({ pitch, velocity }) => [2 * pitch + velocity, { pitch, velocity }])).values(),
  ];
}

/** A part, ready to cross from the worker. An addition is given the file's `tuning`. */
export function packPart(
  { track, notes, ...rules }: PartPlan,
  tuning: number,
): Omit<Part, 'balance' | 'soloists'> {
  const isDrums = track?.isDrums ?? (rules.addition === 'drums' || rules.addition === 'accents');
  const byKey = new Map<number, WrittenNote[]>();
  const rows = notes.map(({ beat, held, pitch, velocity, bank, program }) => {
    const row = { beat, held, pitch, velocity, key: 128 * (isDrums ? pitch : bank) + program };
    if (!byKey.get(row.key)?.push(row)) byKey.set(row.key, [row]);
    return row;
  });
  const tuned = isDrums ? [] : [{ beat: -Infinity, value: tuning }];
  return {
    ...rules,
    isDrums,
    notes: toTable(rows),
    longest: notes.reduce((longest, { held }) => Math.max(longest, held), 0),
    controls: mapControls((control) => toTable(track?.[control] ?? (control === 'bend' ? tuned : []))),
    needs: [...byKey].map(([key, own]) => ({ key, notes: distinctNotes(own) })),
  };
}
