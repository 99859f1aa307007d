import type { SectionRules } from './types.js';

/** What a section is chosen by. */
export interface Conditions {
  readonly level: number;
  readonly roomType: string;
  readonly activeMoods: readonly string[];
}

export function fits(
  { spec }: { spec?: SectionRules },
  { level, roomType, activeMoods }: Conditions,
): boolean {
  const { levels: [low, high] = [1, 5], rooms, moods = [] } = spec ?? {};
  return (
    level >= low! &&
    level <= high! &&
    (rooms?.some((room) => room.toUpperCase() === roomType) ?? true) &&
    moods.every((mood) => activeMoods.includes(mood))
  );
}

/** Naming rooms counts one, and so does each mood. */
export function specificity({ spec }: { spec?: SectionRules }): number {
  return (spec?.rooms ? 1 : 0) + (spec?.moods?.length ?? 0);
}
