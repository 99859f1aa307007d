import { computed, signal } from '@preact/signals';
import { diffProfile, parseProfile, type Profile, type ProfileInput } from 'tension-engine';
import { merge } from '../../src/live/changes.js';
import { fieldName } from '../base/field-names.js';
import { count } from '../base/format.js';
import { isServedByCommand } from '../base/mode.js';
import { openDocument, type StoredDocument } from './document.js';
import { showProblem } from './messages.js';
import { type Path, withValueAt } from '../base/path.js';
import { readStored } from './storage.js';
import { withKnownStyles } from './styles.js';
import { playedProfile, readTuned, tunedFor } from './tuned.js';

export const defaults: Profile = parseProfile();

function countFields(value: unknown): number {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return 1;
  return Object.values(value).reduce((sum: number, item) => sum + Math.max(1, countFields(item)), 0);
}

/** How many mappings and settings differ from the defaults. The version is always there and is not one of them. */
export function describeProfile(described: ProfileInput): string {
  const changed = countFields(diffProfile(described)) - 1;
  return changed > 0 ? count(changed, 'change') : 'As it ships';
}

/** A document for what has been tuned, as a profile file holds it. */
export function openProfileDocument(project?: string): StoredDocument<ProfileInput> {
  return openDocument<ProfileInput>({
    key: 'profile',
    title: 'profile',
    initial: { version: 1 },
    project,
    read: readTuned,
    fromRelease: diffProfile,
    describe: describeProfile,
  });
}

export const LAST_PROJECT = 'project';

export const profileDocument = openProfileDocument(
  (isServedByCommand && readStored(LAST_PROJECT)) || undefined,
);

/** What the chosen game's own code sets. */
export const gameProfile = signal<ProfileInput>({});

/** The profile being edited, which every view plays. Always valid. */
export const profile = computed(() => playedProfile(gameProfile.value, profileDocument.value.value));

/** The same for a bus that is heard here: a style that only the visitor's game has gives way to the default. */
export const playableProfile = computed(() => withKnownStyles(profile.value));

/** What is exported: all that differs from the defaults, and any default that was chosen over the game's own value. */
export const changes = computed(() =>
  merge(diffProfile(profile.value), profileDocument.value.value, 'profile'),
);

export const isChanged = computed(() => Object.keys(profileDocument.value.value).length > 1);

/** Replaces the whole profile as one step that can be undone. Throws on a bad one, and then changes nothing. */
export function replaceProfile(input: unknown, label: string): void {
  const own = gameProfile.peek();
  profileDocument.replace(label, tunedFor(playedProfile(own, readTuned(input)), own, { version: 1 }));
}

/** Makes one step of any change. A result that the engine refuses is reported, and false is returned. */
export function changeProfile(
  label: string,
  change: (before: Profile) => unknown,
  gesture?: string,
): boolean {
  try {
    const own = gameProfile.peek();
    profileDocument.edit(
      label,
      (tuned) => tunedFor(parseProfile(change(playedProfile(own, tuned))), own, tuned),
      gesture,
    );
    return true;
  } catch (error) {
    showProblem('That change was not made', error);
    return false;
  }
}

/** Changes one place in the profile. Undefined takes a field away, or back to its default. */
export function editProfile(path: Path, value: unknown, gesture?: string): boolean {
  const label = `Changed ${fieldName(['profile', ...path])}`;
  return changeProfile(label, (before) => withValueAt(before, path, value), gesture);
}
