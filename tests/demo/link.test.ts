import fc from 'fast-check';
import { gzipSync, strToU8 } from 'fflate';
import { diffProfile, parseProfile } from 'tension-engine';
import { LOOKS } from 'tension-engine/visual';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodeLink, encodeLink, MOST_LINK_CHARACTERS } from '../../demo/state/shared-link.js';
import { checkReader, damagedText, hostileJson } from '../support/hostile.js';

const EDITS = {
  version: 1,
  bpm: [
    [0, 72],
    [0.5, 100],
    [1, 180],
  ],
  mechanics: { extreme: { banner: '<b>危険</b> 🔥' } },
  audio: { key: 'F#' },
  visual: {
    tint: [
      [0, '#ffeedd'],
      [1, '#203040'],
    ],
  },
};
const edited = parseProfile(EDITS);

function linkOf(text: string): string {
  return Buffer.from(gzipSync(strToU8(text))).toString('base64url');
}

describe('a shared link', () => {
  it('carries a profile there and back, in characters that survive an address bar', () => {
    const code = encodeLink(edited);
    expect(code).toMatch(/^[\w-]+$/);
    expect(diffProfile(decodeLink(code))).toEqual(EDITS);
  });

  it('has room to spare for a whole look', () => {
    const profile = parseProfile(LOOKS.synthwave);
    expect(decodeLink(encodeLink(profile))).toEqual(profile);
    expect(encodeLink(profile).length).toBeLessThan(MOST_LINK_CHARACTERS / 10);
  });

  it('opens one made by version 1', () => {
    const code = readFileSync(new URL('../fixtures/v1/link.txt', import.meta.url), 'utf8').trim();
    expect(decodeLink(code)).toEqual(edited);
  });

  it('refuses a newer version, and names the place of a bad value', () => {
    expect(() => decodeLink(linkOf('{"version":2}'))).toThrow(/version 2 is newer/);
    expect(() => decodeLink(linkOf('{"bpm":[[0,9]]}'))).toThrow(/^profile\.bpm\[0\]\[1\]: expected/);
  });

  it('gives a valid profile or a clear error, whatever JSON is inside', () => {
    checkReader(hostileJson(EDITS).map(linkOf), decodeLink, {
      onResult: (profile) => expect(parseProfile(JSON.stringify(profile))).toEqual(profile),
    });
  });

  it('never opens as a different profile after being cut short or mistyped', () => {
    const code = encodeLink(edited);
    const mistyped = fc
      .tuple(fc.nat(code.length - 1), fc.constantFrom('A', 'b', '7', '-', '_'))
      .map(([at, character]) => code.slice(0, at) + character + code.slice(at + 1));
    checkReader(fc.oneof(mistyped, damagedText(code), fc.string()), decodeLink, {
      runs: 1000,
      onResult: (profile) => expect(profile).toEqual(edited),
    });
  });

  it('refuses one that is too long, and a short one that swells to megabytes', () => {
    expect(() => decodeLink('A'.repeat(MOST_LINK_CHARACTERS + 4))).toThrow(/at most 16000 characters/);
    const swelling = linkOf(`{"version":1${' '.repeat(8_000_000)}}`);
    expect(swelling.length).toBeLessThan(MOST_LINK_CHARACTERS);
    expect(() => decodeLink(swelling)).toThrow(/at most 256000 bytes/);
  });

  it('is not made when it could not be opened', () => {
    const withNote = (note: unknown) => parseProfile({ mechanics: { tense: { note } } });
    const noise = fc.sample(fc.integer(), { seed: 1, numRuns: 8000 });
    expect(() => encodeLink(withNote(noise))).toThrow(/Export the profile as a file/);
    expect(() => encodeLink(withNote('x'.repeat(300_000)))).toThrow(/Export it as a file/);
  });
});
