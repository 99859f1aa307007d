import { signal } from '@preact/signals';

/** Each tab has its own choice, which lasts through its reloads and the game's. */
interface Choice {
  key?: string;
  name?: string;
  /** The games that this tab has met. */
  met: string[];
}

const SLOT = 'tension-engine:chosen-game';
const MOST_MET = 50;

function readChoice(): Choice {
  try {
    const { key, name, met } = JSON.parse(sessionStorage.getItem(SLOT) ?? '') as Choice;
    return { key, name, met: [...met] };
  } catch {
    return { met: [] };
  }
}

export const choice = signal(readChoice());

export function changeChoice(change: Partial<Choice>): void {
  const next = { ...choice.peek(), ...change };
  choice.value = { ...next, met: next.met.slice(-MOST_MET) };
  try {
    sessionStorage.setItem(SLOT, JSON.stringify(choice.peek()));
  } catch {
    // The choice then lasts as long as the page.
  }
}
