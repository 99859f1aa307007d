import { signal } from '@preact/signals';
import { sameJson } from './path.js';

export interface Message {
  kind: 'note' | 'problem';
  title: string;
  detail?: string;
}

const NOTE_MILLISECONDS = 4000;

export const messages = signal<readonly Message[]>([]);

export function dismiss(message: Message): void {
  messages.value = messages.peek().filter((other) => other !== message);
}

function show(message: Message): Message {
  messages.value = [...messages.peek().filter((other) => !sameJson(other, message)), message].slice(-3);
  return message;
}

/** Confirms that something worked, and goes away by itself. */
export function showNote(title: string, detail?: string): void {
  const message = show({ kind: 'note', title, detail });
  setTimeout(() => dismiss(message), NOTE_MILLISECONDS);
}

/** Says what went wrong, and stays until it is dismissed. */
export function showProblem(title: string, cause: unknown): void {
  show({ kind: 'problem', title, detail: cause instanceof Error ? cause.message : String(cause) });
}
