import { batch, type ReadonlySignal, signal } from '@preact/signals';
import { changeChoice, type Choice, currentChoice, readChoice, watchChoice } from './choice.js';
import { sameJson } from '../base/path.js';

const choice = signal(currentChoice());
const answered = signal(readChoice() !== null);

export const settings: ReadonlySignal<Choice> = choice;
export const noticeAnswered: ReadonlySignal<boolean> = answered;

function show(next: Choice): void {
  batch(() => {
    if (!sameJson(next, choice.peek())) choice.value = next;
    answered.value = readChoice() !== null;
  });
}

export function changeSettings(change: Partial<Choice>): void {
  show(changeChoice(change));
}

watchChoice(show);
