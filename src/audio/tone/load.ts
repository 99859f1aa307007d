import type { Context } from 'tone';
import { importScript } from '../assets/scripts.js';
import type * as Classes from './classes.js';

/** The parts of Tone that the library uses. */
export type Tone = typeof Classes;

/** Tone reads this global once, when its module first runs. */
const READ_ON_IMPORT = 'TONE_SILENCE_LOGGING';

let loading: Promise<Tone> | undefined;

/** Suspends a context and stops its worker, until somebody calls `Tone.start()`. */
async function suspendUntilStarted(context: Context): Promise<void> {
  const { clockSource } = context;
  await (context.rawContext as AudioContext).suspend();
  if (context.state === 'running') return;
  context.clockSource = 'offline';
  const restore = (): void => {
    if (context.state !== 'running') return;
    context.off('statechange', restore);
    context.clockSource = clockSource;
  };
  context.on('statechange', restore);
}

async function importTone(): Promise<Tone> {
  const setting = Object.getOwnPropertyDescriptor(globalThis, READ_ON_IMPORT);
  let importedByUs = false;
  const watched = Reflect.defineProperty(globalThis, READ_ON_IMPORT, {
    configurable: true,
    get: () => (importedByUs = true),
  });
  try {
    const tone = await importScript(() => import('./classes.js'));
    if (importedByUs) suspendUntilStarted(tone.getContext() as Context).catch(() => {});
    return tone;
  } finally {
    if (watched) Reflect.deleteProperty(globalThis, READ_ON_IMPORT);
    if (setting) Reflect.defineProperty(globalThis, READ_ON_IMPORT, setting);
  }
}

/**
 * Loads Tone on demand. Importing it opens a global context and a worker, which we never use. If the page had not
 * imported Tone before, they are put to sleep. If it had, they are the page's own and are left alone.
 */
export function loadTone(): Promise<Tone> {
  return (loading ??= importTone().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}
