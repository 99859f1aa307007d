import { describe, expect, it } from 'vitest';
import { type BarPlan, barsPerRound, planBar } from '../../../src/audio/composer/bar-plan.js';
import { ALL_STYLES } from '../styles/all.js';
import { count, heard, nameOf, passagesOf, perform, playersIn, sceneOf, spell, stay } from './piece.js';

const dungeon = ALL_STYLES.dungeon!;
const at = (level: number, roomType = '') => sceneOf(dungeon, level, { roomType });
const namesOf = (plans: BarPlan[]) => passagesOf(plans).map(([first]) => nameOf(first!));

describe.each(Object.entries(ALL_STYLES))('a rise in %s', (_, style) => {
  it.each([1, 2, 3, 4])(
    'from level %d is answered within any beat of any bar, by more than was playing',
    (level) => {
      for (const plan of stay(sceneOf(style, level), barsPerRound(style, level))) {
        const risen = heard(planBar(plan, plan.bar, sceneOf(style, level + 1)));
        const before = heard(plan).map((note) => spell([note]));
        const fresh = risen.filter((note) => !before.includes(spell([note])));
        for (const beat of [0, 4, 8, 12]) {
          const answer = fresh.filter(({ step }) => step >= beat && step < beat + 4);
          expect(answer.length, `${nameOf(plan)}, bar ${plan.bar}, step ${beat}`).toBeGreaterThan(0);
        }
      }
    },
  );
});

describe('following the game', () => {
  it('changes patterns at once, but harmony, key, theme and style only on a bar line', () => {
    const calm = stay(at(1), 6).at(-1)!;
    const change = sceneOf(ALL_STYLES.horror!, 5, { key: 7, roomType: 'BOSS' });
    const midBar = planBar(calm, 5, change);
    expect(heard(midBar).length).toBeGreaterThan(2 * heard(calm).length);
    expect(midBar.harmony).toBe(calm.harmony);
    expect(midBar.sheet).toBe(calm.sheet);
    expect(planBar(midBar, 6, change)).toMatchObject({ scene: change, harmony: { key: 'G' } });
  });

  it('fills the rest of the bar on a rise, and lands on a crash and a tune, even out of a rest', () => {
    const resting = stay(at(2), 48).find((plan) => heard(plan).length === 0)!;
    const rising = planBar(resting, resting.bar, at(4));
    const snares = (plan: BarPlan) => heard(plan).filter(({ instrument }) => instrument === 'snare').length;
    expect(snares(rising)).toBeGreaterThan(snares(stay(at(4), 1)[0]!) + 2);
    const [landed] = stay(at(4), 1, rising);
    expect(playersIn([landed!])).toContain('crash');
    expect(playersIn([landed!], 'tune')).not.toEqual([]);
  });

  it('has drums and a tune for the first four bars of a fight, wherever it begins', () => {
    for (const plan of stay(at(2), barsPerRound(dungeon, 2))) {
      const fight = stay(at(4), 4, planBar(plan, plan.bar, at(4)));
      const lacking = fight.filter((bar) =>
        [playersIn([bar], 'drum'), playersIn([bar], 'tune')].some(({ length }) => !length),
      );
      expect(lacking.map(nameOf), `from bar ${plan.bar}`).toEqual([]);
    }
  });

  it('sweeps up the harp where there are no drums to fill', () => {
    const resting = stay(at(1), 40).find((plan) => heard(plan).length === 0)!;
    const sweep = heard(planBar(resting, resting.bar, at(2))).filter(
      ({ instrument }) => instrument === 'keys',
    );
    expect(sweep).toHaveLength(16);
    expect(sweep[15]!.pitch).toBeGreaterThan(sweep[0]!.pitch + 12);
    expect(sweep[12]!.velocity).toBeGreaterThan(sweep[0]!.velocity);
  });

  it('resolves a fight with a cadence, thins out, and goes on with the next passage', () => {
    const fight = stay(at(4), 11);
    const after = stay(at(1), 8, fight.at(-1));
    expect(namesOf([...fight, ...after])).toEqual(['statement', 'answer', 'cadence', 'afterglow', 'middle']);
    expect(after.slice(0, 2).map(({ harmony }) => harmony.chord[0])).toEqual([expect.toBeOneOf([0, 9]), 2]);
    expect(playersIn(after.slice(0, 2)).length).toBeGreaterThan(2);
    expect(playersIn(after.slice(2, 4))).toHaveLength(1);
  });

  it('has no cadence for a scare of two bars', () => {
    expect(namesOf(perform([1, 1, 4, 4, 1, 1, 1].map((level) => at(level))))).not.toContain('cadence');
  });

  it.each([1, 2, 3, 4])('carries on through its passages while the level wobbles above %d', (level) => {
    const plans = perform(count(44).map((bar) => at(level + (bar % 3 === 1 ? 1 : 0))));
    const names = namesOf(plans);
    expect(names.slice(0, 5)).toEqual([...new Set(names.slice(0, 5))]);
    expect(names).toEqual(expect.arrayContaining(['statement', 'answer', 'middle', 'thinning']));
    expect(names).not.toContain('cadence');
    expect(plans.filter(({ progress }) => progress.rise === 'new')).toHaveLength(1);
  });

  it('starts a room from the top of its own form, plays on through ordinary rooms, and comes back further on', () => {
    const before = stay(at(3), 11).at(-1)!;
    expect(stay(at(3, 'ELITE'), 1, before)[0]!.progress.place).toMatchObject({ index: 1, bar: 3 });
    const shop = stay(at(1, 'SHOP'), 3, before);
    expect(shop[0]!.progress).toMatchObject({ within: 'SHOP', place: { index: 0, bar: 0 } });
    const [back] = stay(at(1), 1, shop.at(-1));
    expect(nameOf(back!)).toBe('middle');
    expect(stay(at(1, 'SHOP'), 1, back)[0]!.sheet.melody).not.toEqual(shop[0]!.sheet.melody);
  });

  it('stays silent after a defeat whatever the level does, until the next room', () => {
    const over = stay(at(1, 'DEFEAT'), 6, stay(at(5), 8).at(-1)).at(-1)!;
    expect(heard(planBar(over, over.bar, at(4, 'DEFEAT')))).toEqual([]);
    expect(over.notes.map(({ instrument }) => instrument)).toContain('air');
    expect(heard(stay(at(1, 'COMBAT'), 1, over)[0]!)).not.toEqual([]);
  });

  it('plays a bar again as if a landing that was called off had never been', () => {
    const plans = stay(at(2), 6);
    const landed = planBar(plans[4], 5, at(5, 'BOSS'));
    expect(planBar(landed, 5, at(2), true).notes).toEqual(plans[5]!.notes);
    expect(planBar(landed, 4, at(2), true).notes).toEqual(plans[4]!.notes);
  });
});
