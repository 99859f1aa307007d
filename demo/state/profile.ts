import { computed } from '@preact/signals';
import { diffProfile, parseProfile, type Profile } from 'tension-engine';
import { fieldName } from '../base/field-names.js';
import { count } from '../base/format.js';
import { openDocument } from './document.js';
import { showProblem } from './messages.js';
import { type Path, withValueAt } from '../base/path.js';
import { withKnownStyles } from './styles.js';

export const defaults: Profile = parseProfile();

function countFields(value: unknown): number {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return 1;
  return Object.values(value).reduce((sum: number, item) => sum + Math.max(1, countFields(item)), 0);
}

/** How many mappings and settings differ from the defaults. The version is always there and is not one of them. */
export function describeProfile(described: Profile): string {
  const changed = countFields(diffProfile(described)) - 1;
  return changed > 0 ? count(changed, 'change') : 'As it ships';
}

export const profileDocument = openDocument<Profile>({
  key: 'profile',
  title: 'profile',
  initial: defaults,
  read: parseProfile,
  write: diffProfile,
  describe: describeProfile,
});

/** The profile being edited, which every view plays. Always valid. */
export const profile = profileDocument.value;

/** The same for a bus that is heard here: a style that only the visitor's game has gives way to the default. */
export const playableProfile = computed(() => withKnownStyles(profile.value));

/** Only what differs from the defaults: what is saved, exported and shared. */
export const changes = computed(() => diffProfile(profile.value));

export const isChanged = computed(() => Object.keys(changes.value).length > 1);

/** Replaces the whole profile as one step that can be undone. Throws on a bad one, and then changes nothing. */
export function replaceProfile(input: unknown, label: string): void {
  profileDocument.replace(label, parseProfile(input));
}

/** Makes one step of any change. A result that the engine refuses is reported, and false is returned. */
export function changeProfile(
  label: string,
  change: (before: Profile) => unknown,
  gesture?: string,
): boolean {
  try {
    profileDocument.edit(label, (before) => parseProfile(change(before)), gesture);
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
