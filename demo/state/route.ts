import { signal } from '@preact/signals';
import { diffProfile } from 'tension-engine';
import { decodeLink, encodeLink } from './shared-link.js';
import { showNote, showProblem } from './messages.js';
import { profile, replaceProfile } from './profile.js';

export const VIEWS = { tune: 'Tune', play: 'Play', runs: 'Runs', live: 'Live' } as const;
export type View = keyof typeof VIEWS;

/** `#/runs/recording` is the view `runs` and its section `recording`. Hash routes need nothing of a server. */
export const route = signal<{ view: View; section: string }>({ view: 'tune', section: '' });

async function openSharedProfile(code: string, ready: Promise<void> | undefined): Promise<void> {
  if (ready) await ready;
  try {
    replaceProfile(diffProfile(decodeLink(code)), 'Opened a shared link');
    showNote('Opened the shared profile', 'Undo brings back what you had.');
  } catch (error) {
    showProblem('The shared link could not be opened', error);
  }
}

function readAddress(ready: Promise<void> | undefined): void {
  const [path = '', query] = location.hash.split('?');
  const [, name = '', section = ''] = path.split('/');
  const view = Object.hasOwn(VIEWS, name) ? (name as View) : 'tune';
  if (view !== route.peek().view) scrollTo(0, 0);
  route.value = { view, section };
  document.title = `${VIEWS[view]} · tension-engine`;

  const shared = new URLSearchParams(query).get('profile');
  if (shared === null) return;
  // Left in the address, the link would undo later edits at each reload.
  history.replaceState(null, '', path);
  void openSharedProfile(shared, ready);
}

/** A shared profile waits for `ready`, since the project's file would otherwise take its place. */
export function followAddress(ready?: Promise<void>): void {
  readAddress(ready);
  addEventListener('hashchange', () => readAddress(ready));
}

/** An address that opens this page with the edited profile. Throws if the profile is too large for one. */
export function sharedAddress(): string {
  return new URL(`#/tune?profile=${encodeLink(profile.peek())}`, location.href).href;
}
