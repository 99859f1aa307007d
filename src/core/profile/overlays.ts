import type * as v from 'valibot';
import { expectThat } from '../errors.js';
import { LEVEL_NAMES } from '../levels.js';
import { childPath, validate } from '../schema.js';
import { merge } from './merge.js';
import type { Profile } from './types.js';

const PARTS = ['glide', 'bpm', 'mechanics', 'rooms', 'player', 'curves', 'audio', 'visual'] as const;
type Part = (typeof PARTS)[number];

const overlaid = /* @__PURE__ */ new WeakMap<Profile, Map<string, Profile>>();

/** Checks each mood's `profile` as it is over the rest, so that no weight can give a profile that is not valid. */
export function checkOverlays(profile: Profile, schema: { entries: Record<Part, v.GenericSchema> }): void {
  const byMood = new Map<string, Profile>();
  for (const [name, mood] of Object.entries(profile.moods)) {
    const path = `${childPath('profile.moods', name)}.profile`;
    const whole: Record<string, unknown> = { ...profile };
    for (const [part, patch] of Object.entries(mood.profile ?? {}) as [Part, unknown][]) {
      expectThat(PARTS.includes(part), path, `an object with any of ${PARTS.join(', ')}`, part);
      const where = `${path}.${part}`;
      whole[part] = validate(schema.entries[part], merge(profile[part], patch, where), where);
    }
    for (const curve of Object.keys(mood.profile?.curves ?? {})) {
      const known = Object.hasOwn(profile.curves, curve);
      expectThat(known, `${path}.curves`, 'only curves that profile.curves has too', curve);
    }
    byMood.set(name, whole as unknown as Profile);
  }
  overlaid.set(profile, byMood);
}

/** A parsed profile as it is with one mood fully on. */
export function profileUnder(profile: Profile, mood: string): Profile {
  return overlaid.get(profile)!.get(mood)!;
}

/** A message for each mechanic that only some levels have, which a game would read as undefined at the others. */
export function unevenMechanics(profile: Profile): string[] {
  const messages = new Map<string, string>();
  const check = ({ mechanics }: Profile, path: string): void => {
    for (const name of new Set(LEVEL_NAMES.flatMap((level) => Object.keys(mechanics[level])))) {
      const missing = LEVEL_NAMES.filter((level) => !Object.hasOwn(mechanics[level], name));
      if (missing.length === 0 || messages.has(name)) continue;
      const rows = missing.join(', ');
      messages.set(
        name,
        `${path}.mechanics: ${JSON.stringify(name)} is missing from ${rows}. Give it at every level.`,
      );
    }
  };
  check(profile, 'profile');
  for (const [name, mood] of Object.entries(profile.moods)) {
    if (mood.profile?.mechanics)
      check(profileUnder(profile, name), `${childPath('profile.moods', name)}.profile`);
  }
  return [...messages.values()];
}
