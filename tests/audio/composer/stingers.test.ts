import fc from 'fast-check';
import { expect, it } from 'vitest';
import { planBar } from '../../../src/audio/composer/bar-plan.js';
import { countUp } from '../../../src/audio/theory/pitch.js';
import { stingerPitches } from '../../../src/audio/composer/stingers.js';
import { KEYS } from '../../../src/core/profile/sound.js';
import { ALL_STYLES, resolveStyle } from '../styles/all.js';
import { sceneOf } from './piece.js';

const anywhere = fc
  .record({
    style: fc.constantFrom(...Object.values(ALL_STYLES)),
    seed: fc.nat(),
    key: fc.nat(11),
    level: fc.integer({ min: 1, max: 5 }),
    roomType: fc.constantFrom('', 'BOSS', 'SHOP'),
    bar: fc.nat(200),
  })
  .map(({ bar, style, level, ...more }) => planBar(undefined, bar, sceneOf(style, level, more)));
const classesOf = (notes: { pitch: number }[]) => new Set(notes.map(({ pitch }) => pitch % 12));

it('tells the chord that the pad plays, from its root upward', () => {
  fc.assert(
    fc.property(anywhere, ({ harmony: { chord, scale, key }, notes }) => {
      const chords = notes.filter(({ role }) => role === 'chord');
      expect(chord).toEqual(expect.arrayContaining([...classesOf(chords)]));
      // It may leave the root to the bass, and a note to the tune.
      if (chords.length > 0) expect(classesOf(chords).size).toBeGreaterThanOrEqual(chord.length - 2);
      const bass = notes.find(({ role, step }) => role === 'bass' && step === 0);
      if (bass) expect(chord).toContain(bass.pitch % 12);
      expect(chord.map((_, count) => countUp(chord, count, 60) % 12)).toEqual(chord);
      expect(scale[0]).toBe(KEYS.indexOf(key));
      expect(scale).toEqual(expect.arrayContaining([...chord]));
    }),
    { seed: 1, numRuns: 100 },
  );
});

it('plays only tones of that chord in every built-in stinger', () => {
  fc.assert(
    fc.property(anywhere, ({ scene: { style }, harmony }) => {
      for (const name of ['boss', 'hit', 'victory', 'defeat', 'reward']) {
        const pitched = stingerPitches(style, name, harmony).filter(
          ({ instrument }) => style.instruments[instrument]!.note,
        );
        expect(classesOf(pitched).size).toBeGreaterThan(1);
        expect(harmony.chord).toEqual(expect.arrayContaining([...classesOf(pitched)]));
      }
    }),
    { seed: 2, numRuns: 100 },
  );
});

it("keeps a user's `stingers` in the key as written, even in place of a built-in one, and fits `chordStingers`", async () => {
  const rows = [['bell', 0, 0, 0, 4, 7] as const];
  const style = await resolveStyle({ stingers: { reward: rows }, chordStingers: { door: rows } });
  const gMinor = { key: 'D', scale: [2, 4, 5, 7, 9, 10, 0], chord: [7, 10, 2] } as const;
  expect(stingerPitches(style, 'reward', gMinor).map(({ pitch }) => pitch)).toEqual([74, 78, 81]);
  expect(stingerPitches(style, 'door', gMinor).map(({ pitch }) => pitch)).toEqual([79, 82, 86]);
});
