import type { Parts } from '../transport/types.js';
import type { SectionForm, SectionMusic } from './music.js';
import type { ScoreMidiSection, ScoreSection } from './types.js';

/** A section of a score, or a stretch in which none plays. Only the latter has no `name` and no `spec`. */
export interface Section {
  readonly name: string | null;
  readonly spec?: ScoreSection | ScoreMidiSection;
  /** Set if it is not looped: a bridge plays to its end whatever happens, and `once` can be left early. */
  readonly ends?: 'bridge' | 'once';
  /** The built-in sounds that play with it. */
  readonly parts: Parts;
  /** That of stems is known from the start, and that of MIDI once it has been read. */
  form?: SectionForm;
  /** Set while it is in memory. */
  music?: SectionMusic;
}

export const BUILT_IN: Section = { name: null, parts: { music: true, ambient: true, heartbeat: true } };

/** What a section is chosen by. */
export interface Conditions {
  readonly level: number;
  readonly roomType: string;
  readonly activeMoods: readonly string[];
}

export function fits({ spec }: Section, { level, roomType, activeMoods }: Conditions): boolean {
  const { levels: [low, high] = [1, 5], rooms, moods = [] } = spec ?? {};
  return (
    level >= low! &&
    level <= high! &&
    (rooms?.some((room) => room.toUpperCase() === roomType) ?? true) &&
    moods.every((mood) => activeMoods.includes(mood))
  );
}

/** Naming rooms counts one, and so does each mood. */
export function specificity({ spec }: Section): number {
  return (spec?.rooms ? 1 : 0) + (spec?.moods?.length ?? 0);
}
