import { signal } from '@preact/signals';
import { nameFields, pathIn } from '../base/field-names.js';
import { sameJson } from '../base/path.js';

export interface Message {
  kind: 'note' | 'problem';
  title: string;
  detail?: string;
  /** Where the problem is in a JSON file. */
  path?: string;
}

const MOST_SHOWN = 4;
const NOTE_MILLISECONDS = 4000;

export const messages = signal<readonly Message[]>([]);

/** The messages shown since `asOneAct` began. */
let ofThisAct: Set<Message> | undefined;

export function dismiss(message: Message): void {
  messages.value = messages.peek().filter((other) => other !== message);
}

/** Takes away the problems that are on show, once something has worked that makes them out of date. */
export function dismissProblems(): void {
  messages.value = messages.peek().filter((message) => message.kind !== 'problem' || ofThisAct?.has(message));
}

/** Runs several steps, of which one that works leaves the problems of the others on show. */
export async function asOneAct(steps: () => Promise<void>): Promise<void> {
  ofThisAct = new Set();
  await steps().finally(() => (ofThisAct = undefined));
}

function show(message: Message): Message {
  const others = messages.peek().filter((other) => !sameJson(other, message));
  // A note gives way before a problem does.
  const oldest = others.find(({ kind }) => kind === 'note') ?? others[0];
  messages.value = [...others.filter((other) => others.length < MOST_SHOWN || other !== oldest), message];
  ofThisAct?.add(message);
  return message;
}

/** Confirms that something worked, and goes away by itself. */
export function showNote(title: string, detail?: string): void {
  const message = show({ kind: 'note', title, detail });
  setTimeout(() => dismiss(message), NOTE_MILLISECONDS);
}

function textOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

/** Says what went wrong, with fields named as on screen, and stays until it is dismissed. */
export function showProblem(title: string, cause: unknown): Message {
  return show({ kind: 'problem', title, detail: nameFields(textOf(cause)) });
}

/** The same for a problem in a JSON file, whose path is given too. */
export function showFileProblem(title: string, cause: unknown): Message {
  return show({ kind: 'problem', title, detail: nameFields(textOf(cause)), path: pathIn(textOf(cause)) });
}
