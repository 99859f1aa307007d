import { parseProfile, planRun } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { type Path, withValueAt } from '../../demo/base/path.js';
import { nameFields, pathIn } from '../../demo/base/field-names.js';

function messageOf(act: () => unknown): string {
  try {
    return `accepted ${JSON.stringify(act())}`;
  } catch (error) {
    return (error as Error).message;
  }
}

function leaves(value: unknown, path: Path = []): Path[] {
  if (typeof value !== 'object' || value === null) return [path];
  return Object.entries(value).flatMap(([key, item]) =>
    leaves(item, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

describe('a message', () => {
  it.each([
    [
      {
        bpm: [
          [0, 60],
          [1, 999],
        ],
      },
      'Tempo, point 2',
    ],
    [{ audio: { brightness: [[7, 1]] } }, 'Treble, tension of point 1'],
    [{ mechanics: { tense: { enemies: { min: -1 } } } }, 'Enemies when tense, min'],
    [{ rooms: { ELITE: { ceiling: 2 } } }, 'Elite rooms, ceiling'],
    [{ visual: { cues: { 'door "$1" slam': { shake: 2 } } } }, 'Cue door "$1" slam, shake'],
  ])('about %j names %s', (profile, name) => {
    expect(nameFields(messageOf(() => parseProfile(profile))).split(': expected')[0]).toBe(name);
  });

  it("names a plan's fields", () => {
    const message = messageOf(() => planRun({ rooms: 12, bosses: [5, 40] }));
    expect(nameFields(message)).toMatch(/^Bosses in rooms, entry 2: expected .* received 40/);
  });

  it('has no path left in it, whichever field of a profile is wrong', () => {
    const defaults = parseProfile();
    for (const path of leaves(defaults)) {
      const message = messageOf(() => parseProfile(withValueAt(defaults, path, [])));
      expect(nameFields(message)).toMatch(/^[A-Z][^.[]*: /);
      expect(pathIn(message)).toMatch(/^profile\./);
    }
  });

  it('is left alone where it only looks like a path', () => {
    for (const text of [
      'Could not load score.json (HTTP 404)',
      'profile.json: not found',
      'my score.wav: clips',
    ])
      expect(nameFields(text)).toBe(text);
  });
});
