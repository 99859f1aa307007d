import { parseProfile, type Profile } from 'tension-engine';
import { profileRoots, valueAt, withValueAt } from '../base/path.js';

export const STYLE_SUMMARIES: Record<string, string> = {
  dungeon: 'Dark orchestra',
  synthwave: 'Neon synths',
  horror: 'Eerie drones',
  cozy: 'A cheerful band',
  chiptune: '8-bit console',
  adventure: 'Heroic brass',
};

export const STYLES = Object.keys(STYLE_SUMMARIES);

/** A game may add styles that the workbench does not have. The default plays in their place. */
export function withKnownStyles(profile: Profile): Profile {
  return profileRoots(profile)
    .map((root) => [...root, 'audio', 'style'])
    .filter((path) => ![undefined, ...STYLES].includes(valueAt(profile, path) as string | undefined))
    .reduce((known, path) => parseProfile(withValueAt(known, path, undefined)), profile);
}
