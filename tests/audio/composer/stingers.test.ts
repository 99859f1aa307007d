import fc from 'fast-check';
import { expect, it } from 'vitest';
import { composeBar, harmonyOf } from '../../../src/audio/composer/compose.js';
import { countUp } from '../../../src/audio/theory/pitch.js';
import { stingerPitches } from '../../../src/audio/composer/stingers.js';
import { ALL_STYLES, resolveStyle } from '../styles/all.js';

const anywhere = fc
  .record({
    style: fc.constantFrom(...Object.values(ALL_STYLES)),
    seed: fc.nat(),
    key: fc.nat(11),
    level: fc.integer({ min: 1, max: 5 }),
    roomType: fc.constantFrom('', 'BOSS', 'SHOP'),
    bar: fc.nat(500),
  })
  .map(({ bar, ...scene }) => ({ bar, scene: { ...scene, harmonyLevel: scene.level } }));
const classesOf = (notes: { pitch: number }[]) => new Set(notes.map(({ pitch }) => pitch % 12));

it('tells the chord that the pad plays, from its root upward', () => {
  fc.assert(
    fc.property(anywhere, ({ bar, scene }) => {
      const { chord, scale } = harmonyOf(bar, scene);
      const part = (name: string) => composeBar(bar, scene).filter(({ instrument }) => instrument === name);
      if (part('pad').length > 0) expect(classesOf(part('pad'))).toEqual(new Set(chord));
      expect(part('bass')[0]!.pitch % 12).toBe(chord[0]);
      expect(chord.map((_, count) => countUp(chord, count, 60) % 12)).toEqual(chord);
      expect(scale[0]).toBe(scene.key);
      expect(scale).toEqual(expect.arrayContaining([...chord]));
    }),
    { seed: 1, numRuns: 100 },
  );
});

it('plays only tones of that chord in every built-in stinger', () => {
  fc.assert(
    fc.property(anywhere, ({ bar, scene }) => {
      const { style } = scene;
      const harmony = harmonyOf(bar, scene);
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
