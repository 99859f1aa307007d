import { isGameKey } from './controls.js';
import type { Session } from './session.js';

const CONTROLS = 'a, button, input, select, textarea, summary, pre';

/**
 * Gives the keyboard to a run wherever the focus is, so that no click can leave the hero standing in a fight. The
 * rest of the page stays within reach: Tab pauses the game, and a paused game leaves a focused control its keys.
 */
export function listenToKeyboard(session: Session, focusGame: () => void, signal: AbortSignal): void {
  const { controls } = session;
  const options = { signal, capture: true };
  const hasKeyboard = (): boolean =>
    session.mode.peek() !== 'attract' && !document.querySelector('dialog[open]');

  function onKeyDown(event: KeyboardEvent): void {
    const { code, repeat } = event;
    if (!hasKeyboard() || event.ctrlKey || event.metaKey || event.altKey) return;
    const playing = session.playing.peek();
    const onControl = (event.composedPath()[0] as Element).matches(CONTROLS);
    if (playing) controls.press(code);
    // Space and the arrows would scroll the game away, and one held since the fight would press a button.
    if (isGameKey(code) && (playing || repeat || !onControl)) event.preventDefault();
    if (repeat) return;
    if (code === 'Tab' && playing) session.pause(true);
    if (code === 'KeyO') session.engineOn.value = !session.engineOn.peek();
    if (code !== 'KeyP' && code !== 'Escape') return;
    session.pause(!session.paused.peek());
    focusGame();
  }

  /** A switch that was clicked keeps the focus, and the next Space would flip it back. */
  function onClick({ detail }: MouseEvent): void {
    const byPointer = detail > 0;
    // After the click has been handled, since a label moves the focus only then.
    if (byPointer) setTimeout(() => !signal.aborted && hasKeyboard() && focusGame());
  }

  addEventListener('keydown', onKeyDown, options);
  addEventListener('keyup', ({ code }) => controls.release(code), options);
  addEventListener('click', onClick, options);
  addEventListener('blur', () => session.playing.peek() && session.pause(true), { signal });
}
