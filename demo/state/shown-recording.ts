import { signal } from '@preact/signals';
import type { Recording } from 'tension-engine';
import { lastGame } from './recording.js';

/** What the Recording section shows. */
export const shownRecording = signal<{ name: string; content: Recording } | null>(null);

/** Goes to Runs, with this recording ready to lint and scrub. */
export function showRecording(name: string, content: Recording): void {
  shownRecording.value = { name, content };
  location.hash = '#/runs/recording';
}

export function chooseLastGame(): void {
  const content = lastGame.peek();
  if (content) shownRecording.value = { name: 'Your last game', content };
}

// A game that has just been played is what the visitor has come to see.
lastGame.subscribe(chooseLastGame);
