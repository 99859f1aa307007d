import { computed, signal } from '@preact/signals';
import { type Choice, readChoice, saveChoice } from './choice.js';

const choice = signal(readChoice());
const unanswered: Choice = {
  flashes: false,
  motion: !matchMedia('(prefers-reduced-motion: reduce)').matches,
  sound: true,
};

export const noticeAnswered = computed(() => choice.value !== null);

/** Flashes stay off until the visitor has read the notice and allowed them. */
export const settings = computed(() => choice.value ?? unanswered);

export function changeSettings(change: Partial<Choice>): void {
  choice.value = { ...settings.peek(), ...change };
  saveChoice(choice.value);
}
