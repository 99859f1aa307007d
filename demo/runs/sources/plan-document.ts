import { formatPlan, parsePlan, type PlannedRoom, planRun } from 'tension-engine';
import { openDocument } from '../../state/document.js';
import { count } from '../../base/format.js';
import { FIRST_SETTINGS, planOptions, type PlanSettings } from './plan-settings.js';

interface StoredPlan extends PlanSettings {
  /** A plan from a file. While `shown`, it takes the place of the one that the settings give. */
  opened?: { name: string; rooms: PlannedRoom[]; shown: boolean };
}

function readStored({ rooms, bosses, curve, seed, opened }: StoredPlan): StoredPlan {
  const settings = { rooms, bosses, curve, seed };
  planOptions(settings);
  if (!opened) return settings;
  if (typeof opened.name !== 'string') throw new TypeError('expected the name of the opened plan');
  return { ...settings, opened: { name: opened.name, rooms: parsePlan(opened.rooms), shown: opened.shown } };
}

export function shownPlan(stored: StoredPlan): PlannedRoom[] {
  return stored.opened?.shown ? stored.opened.rooms : planRun(planOptions(stored));
}

export const planDocument = openDocument<StoredPlan>({
  key: 'plan',
  title: 'plan',
  initial: FIRST_SETTINGS,
  read: readStored,
  toFile: (stored) => ({ name: 'plan.json', text: formatPlan(shownPlan(stored)) }),
  describe: ({ rooms, seed, opened }) =>
    opened?.shown
      ? `${opened.name}, ${count(opened.rooms.length, 'room')}`
      : `${count(rooms, 'room')}, seed ${seed}`,
});

/** Throws, and changes nothing, if the result could not be planned. */
export function changePlan(change: Partial<PlanSettings>): void {
  planDocument.edit('Changed the plan', (stored) => {
    const next = { ...stored, ...change };
    planOptions(next);
    return next;
  });
}

export function openPlan(name: string, rooms: PlannedRoom[]): void {
  planDocument.replace(`Opened ${name}`, {
    ...planDocument.value.peek(),
    opened: { name, rooms, shown: true },
  });
}

export function showOpenedPlan(shown: boolean): void {
  planDocument.edit(shown ? 'Went back to the opened plan' : 'Went back to planning', (stored) => ({
    ...stored,
    opened: stored.opened && { ...stored.opened, shown },
  }));
}
