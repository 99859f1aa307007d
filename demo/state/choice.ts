import { readStored, watchStored, writeStored } from './storage.js';

/** The visitor's answer to the photosensitivity notice. It holds on every page and in every tab. */
export interface Choice {
  flashes: boolean;
  motion: boolean;
  sound: boolean;
}

/** The latest choice, while the browser refuses to store it. */
let unsaved: Choice | undefined;

/** Null until the notice has been answered. */
export function readChoice(): Choice | null {
  if (unsaved) return unsaved;
  try {
    const { version, flashes, motion, sound } = JSON.parse(readStored('settings') ?? '');
    if (version !== 1 || typeof flashes !== 'boolean') return null;
    return { flashes, motion: motion === true, sound: sound !== false };
  } catch {
    return null;
  }
}

/** Flashes stay off until the visitor has allowed them. */
export function currentChoice(): Choice {
  const motion = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  return readChoice() ?? { flashes: false, motion, sound: true };
}

/** Changes only the given switches, so that a tab that is behind cannot turn another's flashes back on. */
export function changeChoice(change: Partial<Choice>): Choice {
  const choice = { ...currentChoice(), ...change };
  unsaved = writeStored('settings', JSON.stringify({ version: 1, ...choice })) ? undefined : choice;
  return choice;
}

/** Calls back when the choice may have been changed in another tab or page. */
export function watchChoice(listener: (choice: Choice) => void): void {
  watchStored(
    () => 'settings',
    () => listener(currentChoice()),
  );
}
