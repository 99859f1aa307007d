import { readStored, writeStored } from './storage.js';

/** The visitor's answer to the photosensitivity notice. The example pages read it too. */
export interface Choice {
  flashes: boolean;
  motion: boolean;
  sound: boolean;
}

/** Null until the notice has been answered. */
export function readChoice(): Choice | null {
  try {
    const { version, flashes, motion, sound } = JSON.parse(readStored('settings') ?? '');
    if (version !== 1 || typeof flashes !== 'boolean') return null;
    return { flashes, motion: motion === true, sound: sound !== false };
  } catch {
    return null;
  }
}

export function saveChoice(choice: Choice): void {
  writeStored('settings', JSON.stringify({ version: 1, ...choice }));
}
