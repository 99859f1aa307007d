import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { arrangementFor as arrange } from '../../../src/audio/styles/arrangement.js';
import { composeBar, type Note, type Scene } from '../../../src/audio/composer/compose.js';
import { type BarPlan, planBar } from '../../../src/audio/composer/bar-plan.js';
import { hitsIn } from '../../../src/audio/theory/patterns.js';
import { ALL_STYLES } from '../styles/all.js';
import { sampleCurve } from '../../../src/core/curve.js';
import { toValue } from '../../../src/core/levels.js';
import { DEFAULT_SOUND } from '../../../src/core/profile/sound.js';

const styles = ALL_STYLES;
const LEVELS = [1, 2, 3, 4, 5];
const MUSIC = ['pad', 'bass', 'motif', 'arpeggio', 'percussion'] as const;
const count = (length: number) => Array.from({ length }, (_, i) => i);
const spell = (notes: Note[]) => notes.map((note) => `${note.instrument} ${note.step} ${note.pitch}`).join();

function sceneOf(name: string, level: number, more: Partial<Scene> = {}): Scene {
  return { style: styles[name]!, seed: 1, key: 2, roomType: '', level, harmonyLevel: level, ...more };
}

/** The notes of the music that the default profile lets through. */
function heard(bar: number, scene: Scene): Note[] {
  const value = Math.max(toValue(scene.level), scene.style.rooms[scene.roomType]?.minValue ?? 0);
  return composeBar(bar, scene).filter(({ instrument }) => {
    const { layer } = scene.style.instruments[instrument]!;
    return MUSIC.some((music) => music === layer) && sampleCurve(DEFAULT_SOUND.layers[layer], value) > 0;
  });
}

const pitched = (bar: number, scene: Scene) =>
  heard(bar, scene).filter(({ instrument }) => scene.style.instruments[instrument]!.note !== undefined);
const partOf = (instrument: string, bar: number, scene: Scene) =>
  composeBar(bar, scene).filter((note) => note.instrument === instrument);
/** The bass's first note, then the pad's close voices. */
const chordOf = (bar: number, scene: Scene) => {
  const notes = partOf('pad', bar, scene);
  const upper = notes.filter(
    ({ step, pitch }) => step === notes[0]!.step && pitch >= scene.style.instruments.pad!.note! + 12,
  );
  return [partOf('bass', bar, scene)[0]!, ...upper].map(({ pitch }) => pitch);
};

describe('a pattern', () => {
  it('shares a bar among its signs, holds on - and repeats', () => {
    expect(hitsIn('X-.3|o', 2)).toEqual([
      { step: 0, length: 8, sign: 'X' },
      { step: 12, length: 4, sign: '3' },
    ]);
    expect(hitsIn('X-.3|o', 3)).toEqual([{ step: 0, length: 16, sign: 'o' }]);
  });
});

it('brings each layer of the music in at a tension of its own', () => {
  const entries = MUSIC.map((layer) =>
    count(101).find((i) => sampleCurve(DEFAULT_SOUND.layers[layer], i / 100) > 0)!,
  );
  expect(entries[0]).toBe(0);
  entries.slice(1).forEach((entry, i) => expect(entry).toBeGreaterThan(entries[i]!));
});

it('gives each style its own rhythms, progressions and instruments at every level', () => {
  const names = Object.keys(styles);
  const distinct = (of: (name: string) => unknown) => new Set(names.map(of)).size;
  for (const level of LEVELS) {
    expect(distinct((name) => arrange(styles[name]!, level, '').progressions.join())).toBe(3);
    const rhythm = (name: string) =>
      count(4).map((bar) => heard(bar, sceneOf(name, level)).map(({ step }) => step));
    expect(distinct((name) => rhythm(name).join())).toBe(3);
  }
  for (const instrument of ['pad', 'keys', 'bass', 'lead', 'horn', 'arp', 'kick', 'snare', 'hat']) {
    expect(distinct((name) => styles[name]!.instruments[instrument]!.patch)).toBe(3);
  }
});

describe.each(Object.keys(styles))('the %s score', (name) => {
  const situations: [number, string][] = [
    ...LEVELS.map((level): [number, string] => [level, '']),
    [1, 'SHOP'],
    [3, 'BOSS'],
    [5, 'BOSS'],
  ];
  const anywhere = fc.record({ seed: fc.nat(2 ** 32 - 1), key: fc.nat(11), start: fc.nat(20000) });

  it.each(situations)('repeats no four bars within 64 at level %d %s', (level, roomType) => {
    fc.assert(
      fc.property(anywhere, ({ seed, key, start }) => {
        const bars = count(68).map((i) =>
          spell(pitched(start + i, sceneOf(name, level, { seed, key, roomType }))),
        );
        expect(new Set(count(65).map((i) => bars.slice(i, i + 4).join('|'))).size).toBe(65);
      }),
      { seed: 1, numRuns: 6 },
    );
  });

  it('is the same for one seed, in any order of asking, and differs between seeds', () => {
    const play = (seed: number, bars: number[]) =>
      bars.map((bar) => composeBar(bar, sceneOf(name, 3, { seed })));
    expect(play(7, count(8).reverse()).reverse()).toEqual(play(7, count(8)));
    expect(new Set(count(10).map((seed) => play(seed, count(8)).map(spell).join())).size).toBe(10);
  });

  it('stays in its key, in range and inside the bar', () => {
    fc.assert(
      fc.property(anywhere, fc.constantFrom(...situations), ({ seed, key, start }, [level, roomType]) => {
        const scene = sceneOf(name, level, { seed, key, roomType });
        const { scale } = arrange(scene.style, level, roomType);
        const strays = pitched(start, scene).filter(({ instrument, pitch, step, length, velocity }) => {
          const above = pitch - scene.style.instruments[instrument]!.note!;
          const timed = Number.isInteger(step) && length >= 1 && step + length <= 16;
          return !(
            scale.includes((pitch - key) % 12) &&
            above >= -5 &&
            above <= 30 &&
            timed &&
            velocity <= 1.05
          );
        });
        expect(strays).toEqual([]);
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  it('marks every beat at every level, and plays more notes at each', () => {
    const totals = LEVELS.map((level) => {
      const bars = count(32).map((bar) => heard(bar, sceneOf(name, level)).map(({ step }) => step));
      for (const steps of bars) expect(steps).toEqual(expect.arrayContaining([0, 4, 8, 12]));
      return bars.flatMap((steps) => [...new Set(steps)]).length;
    });
    totals.slice(1).forEach((total, i) => expect(total).toBeGreaterThan(totals[i]!));
  });

  it('darkens from open chords, through minor, to semitones and tritones', () => {
    const intervals = (bar: number, level: number) => {
      const [root, ...upper] = chordOf(bar, sceneOf(name, level, { seed: 0 }));
      return upper.map((pitch) => (pitch - root!) % 12);
    };
    expect(intervals(0, 1)).toEqual([0, 7, 2]);
    expect(intervals(0, 3)).toEqual(expect.arrayContaining([3, 7]));
    expect(intervals(0, 4)).toContain(1);
    expect(intervals(0, 5)).toEqual(expect.arrayContaining([1, 6]));
  });

  it('keeps common tones between chords, and seldom moves a voice beyond a third', () => {
    for (const level of LEVELS) {
      const chords = count(64).map((bar) => chordOf(bar, sceneOf(name, level)).slice(1));
      const moves = chords.slice(1).flatMap((chord, i) =>
        chord.map((pitch) => {
          const common = chords[i]!.find((before) => before % 12 === pitch % 12);
          expect(common ?? pitch).toBe(pitch);
          return Math.min(...chords[i]!.map((before) => Math.abs(before - pitch)));
        }),
      );
      expect(moves.filter((move) => move > 4).length / moves.length).toBeLessThan(0.1);
    }
  });

  it('states a motif, repeats its call, takes it through a sequence and closes on the root', () => {
    for (const seed of count(6)) {
      const scene = sceneOf(name, 4, { seed });
      const tune = (bar: number) => partOf('horn', bar, scene);
      const rhythm = (bar: number) => tune(bar).map(({ step }) => step);
      for (const bar of [4, 8, 9, 10, 12]) expect(rhythm(bar)).toEqual(expect.arrayContaining(rhythm(0)));
      expect(
        new Set(
          [0, 4, 8, 12].map((first) =>
            count(4)
              .map((bar) => spell(tune(first + bar)))
              .join(),
          ),
        ).size,
      ).toBeGreaterThan(2);
      expect(tune(15).at(-1)!.pitch % 12).toBe(chordOf(15, scene)[0]! % 12);
    }
  });

  it.each([3, 4, 5])('ends each phrase with a drum fill at level %d', (level) => {
    const scene = sceneOf(name, level);
    const drums = (bar: number) =>
      [...partOf('tom', bar, scene), ...partOf('snare', bar, scene)].filter(({ step }) => step >= 8).length;
    for (const phrase of count(16)) expect(drums(phrase * 4 + 3)).toBeGreaterThan(drums(phrase * 4 + 1));
  });

  it('has a boss theme and a shop theme that open the same way for every seed', () => {
    for (const [level, roomType, instrument] of [
      [5, 'BOSS', 'horn'],
      [1, 'SHOP', name === 'horror' ? 'bell' : 'lead'],
    ] as const) {
      const opening = (more: Partial<Scene>) =>
        count(4)
          .map((bar) => spell(partOf(instrument, bar, sceneOf(name, level, more))))
          .join();
      expect(opening({ roomType, seed: 1 })).toBe(opening({ roomType, seed: 2 }));
      expect(opening({ roomType })).not.toBe(opening({}));
      expect(heard(0, sceneOf(name, level, { roomType })).map((note) => note.instrument)).toContain(
        instrument,
      );
    }
  });
});

describe('following the game', () => {
  const request = { style: styles.dungeon!, seed: 1, key: 2, level: 1, roomType: 'COMBAT' };
  const chord = (plan: BarPlan) =>
    new Set(plan.notes.filter((note) => note.instrument === 'pad').map((note) => note.pitch % 12));

  it('changes patterns at once, but harmony, key, theme and style only on a bar line', () => {
    const calm = planBar(undefined, 5, request);
    const change = { style: styles.horror!, seed: 1, key: 7, level: 5, roomType: 'BOSS' };
    const midBar = planBar(calm, 5, change);
    expect(midBar.notes.length).toBeGreaterThan(2 * calm.notes.length);
    expect(chord(midBar)).toEqual(chord(calm));
    expect(planBar(midBar, 6, change).scene).toMatchObject({
      style: styles.horror,
      key: 7,
      roomType: 'BOSS',
      harmonyLevel: 5,
    });
  });

  it('starts a theme from its first bar, and plays on through ordinary rooms', () => {
    const before = planBar(undefined, 5, request);
    expect(planBar(before, 6, { ...request, roomType: 'BOSS' })).toMatchObject({ skipped: 10 });
    expect(planBar(before, 6, { ...request, roomType: 'ELITE' })).toMatchObject({ skipped: 0 });
  });
});
