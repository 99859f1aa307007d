import { signal } from '@preact/signals';
import { parseRecording, type Recording } from 'tension-engine';
import { withDatabase } from './database.js';

const LAST_GAME = 'Your last game';
const SLOT = 'recording';
const WHAT = 'the recording';

/** The latest game from the Play view. */
export const lastGame = signal<Recording | null>(null);

/** What the Recording section shows. It is kept through a reload, unless it is the example. */
export const shownRecording = signal<{ name: string; content: Recording; isExample?: true } | null>(null);

let restoring: Promise<void> | undefined;

/** Brings back the recording that was open at the last visit, unless another has been opened since. */
export function restoreRecording(): Promise<void> {
  return (restoring ??= withDatabase(WHAT, async (database) => {
    const file = await database.get('files', SLOT);
    if (!(file instanceof File)) return;
    const content = parseRecording(await file.text());
    shownRecording.value ??= { name: file.name, content };
  }));
}

export function showRecording(name: string, content: Recording): void {
  shownRecording.value = { name, content };
  void withDatabase(WHAT, (database) =>
    database.put('files', new File([JSON.stringify(content)], name), SLOT),
  );
}

export function showGame(content: Recording): void {
  showRecording(LAST_GAME, content);
}

/** Takes a game from Play. It is shown at once, unless that would close a recording that the visitor has opened. */
export async function keepGame(content: Recording): Promise<void> {
  lastGame.value = content;
  await restoreRecording();
  const shown = shownRecording.peek();
  if (!shown || shown.isExample || shown.name === LAST_GAME) showGame(content);
}
