import { parseProfile, type Profile, type ProfileInput } from '../core/profile/index.js';
import { linearEase, readEase } from '../visual/safety/envelope.js';

/** A profile with nothing left out, and with nothing in it that needs a library to read. */
export interface BankProfile extends Profile {
  /** Each ease that the profile names, as evenly spaced points from 0 to 1. */
  eases: Record<string, number[]>;
}

export function bankProfile(input?: ProfileInput): BankProfile {
  const profile = parseProfile(input);
  const looks = [profile.visual, ...Object.values(profile.moods).map((mood) => mood.profile?.visual)];
  const names = looks
    .flatMap((look) => [look?.flash, ...Object.values(look?.cues ?? {})])
    .flatMap((cue) => cue?.ease ?? []);
  const pointsOf = (name: string): number[] =>
    Array.from(readEase(name) ?? linearEase(), (share) => Number(share.toFixed(4)));
  return { ...profile, eases: Object.fromEntries(names.map((name) => [name, pointsOf(name)])) };
}

/** JSON with each list of numbers on one line, so that a bank makes a readable diff. */
export function formatJson(data: unknown): string {
  const text = JSON.stringify(data, null, '\t');
  return `${text.replace(/\[\n[^[\]{}]*?\n\t*\]/g, (list) => list.replace(/,\n\t*/g, ', ').replace(/\n\t*/g, ''))}\n`;
}
