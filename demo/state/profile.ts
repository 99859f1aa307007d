import { computed } from '@preact/signals';
import { diffProfile, parseProfile, type Profile } from 'tension-engine';
import { History } from './history.js';
import { showProblem } from './messages.js';
import { type Path, sameJson, withValueAt } from './path.js';
import { readStored, writeStored } from './storage.js';

export const defaults: Profile = parseProfile();

function restore(key: string): Profile | undefined {
  const stored = readStored(key);
  try {
    return stored === null ? undefined : parseProfile(stored);
  } catch (error) {
    // The next edit overwrites the slot, and a later release may still be able to read this.
    writeStored(`${key}-unread`, stored!);
    if (key === 'profile') showProblem('The saved profile could not be opened', error);
    return undefined;
  }
}

/** Work that a link, an import or a reset replaced is one undo away, even after a reload. */
function restoreHistory(): History<Profile> {
  const [replaced, latest = defaults] = [restore('profile-replaced'), restore('profile')];
  const history = new History(replaced ?? latest);
  if (replaced && !sameJson(replaced, latest)) history.push(latest);
  return history;
}

export const edits = restoreHistory();

/** The profile being edited, which every view plays. Always valid. */
export const profile = edits.present;

/** Only what differs from the defaults: what is saved, exported and shared. */
export const changes = computed(() => diffProfile(profile.value));

function countFields(value: unknown): number {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return 1;
  return Object.values(value).reduce((sum: number, item) => sum + countFields(item), 0);
}

/** How many mappings and settings differ. The version is always there and is not one of them. */
export const changeCount = computed(() => countFields(changes.value) - 1);

/** Replaces the whole profile as one step that can be undone. Throws on a bad one, and then changes nothing. */
export function replaceProfile(input: unknown): void {
  const next = parseProfile(input);
  if (sameJson(next, profile.peek())) return;
  if (changeCount.peek() > 0) writeStored('profile-replaced', JSON.stringify(changes.peek()));
  edits.push(next);
}

/** Changes one place in the profile. A value that the engine refuses is reported, and false is returned. */
export function editProfile(path: Path, value: unknown, gesture?: string): boolean {
  try {
    const next = parseProfile(withValueAt(profile.peek(), path, value));
    if (!sameJson(next, profile.peek())) edits.push(next, gesture);
    return true;
  } catch (error) {
    showProblem('That change was not made', error);
    return false;
  }
}

/** Saves every change from now on. Returns the way to stop. */
export function keepProfileSaved(): () => void {
  const opened = changes.peek();
  let warned = false;
  return changes.subscribe((now) => {
    if (now === opened || writeStored('profile', JSON.stringify(now)) || warned) return;
    warned = true;
    showProblem(
      'Changes will not survive a reload',
      'This browser refuses to store them. Export the profile to keep it.',
    );
  });
}
