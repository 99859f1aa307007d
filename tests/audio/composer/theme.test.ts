import { describe, expect, it } from 'vitest';
import type { BarPlan } from '../../../src/audio/composer/bar-plan.js';
import { composeTune, SONG } from '../../../src/audio/composer/theme.js';
import { ALL_STYLES } from '../styles/all.js';
import { count, heard, nameOf, passagesOf, sceneOf, stay } from './piece.js';

const mean = (numbers: number[]) => numbers.reduce((a, b) => a + b) / numbers.length;
const tuneIn = (plan: BarPlan) => {
  const notes = heard(plan).filter(({ role }) => role === 'tune');
  return notes.filter(({ instrument }) => instrument === notes[0]!.instrument);
};

/** The scale degrees that are heard in a bar's tune, without repeated notes. */
function degreesIn(plan: BarPlan): number[] {
  const degrees = tuneIn(plan).map(({ pitch }) => plan.harmony.scale.indexOf(pitch % 12));
  return degrees.filter((degree, i) => degree !== degrees[i - 1]);
}

describe.each(Object.entries(ALL_STYLES))('the theme of %s', (_, style) => {
  const themes = count(40).map((seed) => composeTune(style.theme ?? SONG, `${seed}`, ''));

  it('states a motif, brings it back, and repeats its rhythm on other notes', () => {
    const rhythm = (bar) => bar.map(({ step }) => step).join();
    for (const bars of themes) {
      expect(bars[4]).toEqual(bars[0]);
      expect(bars.filter((bar) => rhythm(bar) === rhythm(bars[0])).length).toBeGreaterThan(2);
    }
  });

  it('moves mostly by step within a tenth, has one high point, and steps down or up to the key note', () => {
    for (const bars of themes) {
      const line = bars.flat().map(({ degree }) => degree);
      const moves = line.slice(1).map((degree, i) => Math.abs(degree - line[i]!));
      const top = Math.max(...line);
      expect(moves.filter((move) => move <= 1).length / moves.length).toBeGreaterThanOrEqual(0.5);
      expect(top - Math.min(...line)).toBeLessThanOrEqual(9);
      expect(line.filter((degree) => degree === top)).toHaveLength(1);
      expect(bars[5]!.map(({ degree }) => degree)).toContain(top);
      expect([line.at(-1)! % 7, moves.at(-1)]).toEqual([0, 1]);
    }
  });

  it('is not shared by two seeds, in either half', () => {
    for (const from of [0, 4])
      expect(new Set(themes.map((bars) => JSON.stringify(bars.slice(from, from + 4)))).size).toBe(
        themes.length,
      );
  });

  it('opens with two bars that few other seeds have, and ends on a downbeat', () => {
    expect(new Set(themes.map((bars) => JSON.stringify(bars.slice(0, 2)))).size).toBeGreaterThan(38);
    for (const bars of themes) expect(bars[7]).toMatchObject([{ step: 0 }]);
  });

  it('is the same tune at every level, and in the rooms that open and close a run', () => {
    for (const seed of count(2)) {
      // A tender delivery leaves out the sixteenths.
      const theme = themes[seed]!.map((bar) =>
        bar.filter(({ length }) => length >= 2).map(({ degree }) => (degree + 7) % 7),
      );
      const places = [
        ...[1, 2, 3, 4, 5].map((level) => [level, ''] as const),
        [1, 'TITLE'],
        [1, 'VICTORY'],
        [5, 'BOSS'],
        [1, 'DEFEAT'],
      ] as const;
      for (const [level, roomType] of places) {
        const passages = passagesOf(stay(sceneOf(style, level, { seed, roomType }), 16));
        const told = passages.find(([first]) =>
          /theme|ending/.test(first!.progress.place.passage.tune ?? ''),
        )!;
        const bars = told.filter(({ progress }) => !progress.ended);
        const kept = bars.flatMap((plan, bar) =>
          theme.at(bar - bars.length)!.map((degree) => +degreesIn(plan).includes(degree)),
        );
        expect(mean(kept), `level ${level} ${roomType}`).toBeGreaterThan(0.75);
      }
    }
  });
});

it('quotes the tune that a round began with, so that the theme rests in the next', () => {
  const passages = passagesOf(stay(sceneOf(ALL_STYLES.dungeon!, 3), 112));
  const openings = (name: string) =>
    passages.filter(([first]) => nameOf(first!) === name).map(([first]) => first!.sheet.melody[0]);
  const [theme, second] = openings('statement');
  expect(second).not.toEqual(theme);
  expect(openings('thinning')).toEqual([theme, second]);
});

it('is tender at level 1, driven at 4, and slow and low for the boss', () => {
  const told = (level: number, roomType = '') =>
    count(6).flatMap((seed) => {
      const plans = stay(sceneOf(ALL_STYLES.dungeon!, level, { seed, roomType }), 10);
      return passagesOf(plans)
        .find(([first]) => first!.progress.place.passage.tune)!
        .flatMap(tuneIn);
    });
  const [tender, plain, driven, dark] = [told(1), told(3), told(4), told(5, 'BOSS')];
  const offBeat = (notes) => notes.filter(({ step }) => step % 4).length;
  expect(tender.filter(({ length }) => length < 2)).toEqual([]);
  expect(offBeat(driven)).toBeGreaterThan(1.5 * offBeat(plain));
  expect(mean(dark.map(({ length }) => length))).toBeGreaterThan(
    1.5 * mean(plain.map(({ length }) => length)),
  );
  expect(mean(dark.map(({ pitch }) => pitch))).toBeLessThan(mean(tender.map(({ pitch }) => pitch)) - 10);
});
