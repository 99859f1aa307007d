import { type PlanOptions, planRun, type RUN_CURVES } from 'tension-engine';

export type CurveName = (typeof RUN_CURVES)[number];

/** The form's fields, as typed. */
export interface PlanSettings {
  rooms: number;
  bosses: string;
  curve: CurveName | null;
  seed: number;
}

export const MOST_PLANNED_ROOMS = 200;
export const FIRST_SETTINGS: PlanSettings = { rooms: 24, bosses: '', curve: null, seed: 1 };

function readBosses(text: string): number[] | undefined {
  const entries = text.split(/[\s,;]+/).filter(Boolean);
  if (entries.length === 0) return undefined;
  if (entries.join().toLowerCase() === 'none') return [];
  const bad = entries.find((entry) => !/^\d+$/.test(entry));
  if (bad)
    throw new TypeError(
      `Bosses in rooms: expected room numbers such as 11, 23, or none, received "${bad.slice(0, 40)}"`,
    );
  return entries.map(Number);
}

/** Throws for anything that `planRun` would refuse. */
export function planOptions({ rooms, bosses, curve, seed }: PlanSettings): PlanOptions {
  if (rooms > MOST_PLANNED_ROOMS) {
    throw new RangeError(
      `Rooms: expected at most ${MOST_PLANNED_ROOMS}, received ${rooms}. The tension-engine command plans longer runs.`,
    );
  }
  const options = { rooms, bosses: readBosses(bosses), curve: curve ?? undefined, seed };
  planRun(options);
  return options;
}
