import { signal } from '@preact/signals';
import { type BeatSheet, parseBeatSheet, type PlannedRoom } from 'tension-engine';
import { showProblem } from '../../state/messages.js';
import { readStored, writeStored } from '../../state/storage.js';
import { expectSize } from '../../ui/files.js';
import { shownRecording } from '../shown-recording.js';
import { runJob } from '../work/client.js';
import { EXAMPLE_SHEET } from './example-sheet.js';
import { FIRST_SETTINGS, planOptions, type PlanSettings } from './plan-settings.js';

export interface Named<Content> {
  name: string;
  content: Content;
}

/** What was stored may be from another release, so it is read as warily as a file. */
function restore<Value>(key: string, read: (stored: Value) => Value): Value | undefined {
  try {
    return read(JSON.parse(readStored(key) ?? ''));
  } catch {
    return undefined;
  }
}

export const planSettings = signal(
  restore<PlanSettings>('plan', (stored) => (planOptions(stored), stored)) ?? FIRST_SETTINGS,
);

/** A plan from a file, shown in place of the form's until it is closed. */
export const openedPlan = signal<Named<PlannedRoom[]> | null>(null);

export const EXAMPLE: Named<BeatSheet> = {
  name: 'The drowned crypt',
  content: parseBeatSheet(EXAMPLE_SHEET),
};

export const sheet = signal(
  restore<Named<BeatSheet>>('sheet', ({ name, content }) => ({
    name: name.trim(),
    content: parseBeatSheet(content),
  })) ?? EXAMPLE,
);

/** Throws, and changes nothing, if the result could not be planned. */
export function changePlan(next: PlanSettings): void {
  planOptions(next);
  planSettings.value = next;
  writeStored('plan', JSON.stringify(next));
}

export function showSheet(next: Named<BeatSheet>): void {
  sheet.value = next;
  writeStored('sheet', next === EXAMPLE ? '' : JSON.stringify(next));
}

/** Opens a plan, a beat sheet or a recording, and goes to its section. Returns whether it could. */
export async function openFile(file: File): Promise<boolean> {
  const { name } = file;
  try {
    expectSize(file, 100);
    const subject = await runJob('read', { bytes: new Uint8Array(await file.arrayBuffer()) });
    if (subject.kind === 'plan') openedPlan.value = { name, content: subject.plan };
    else if (subject.kind === 'beat-sheet') showSheet({ name, content: subject.sheet });
    else shownRecording.value = { name, content: subject.recording };
    if (location.hash.startsWith('#/runs')) location.hash = `#/runs/${subject.kind}`;
    return true;
  } catch (error) {
    showProblem(`${name} could not be opened`, error);
    return false;
  }
}
