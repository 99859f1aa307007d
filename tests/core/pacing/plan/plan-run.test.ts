import fc from 'fast-check';
import { lintPacing, planRun, RUN_CURVES, scheduleRelaxation, TensionBus, toValue } from 'tension-engine';
import { describe, expect, test } from 'vitest';

const LENGTHS = { COMBAT: 75, ELITE: 90, BOSS: 140 };
const isFight = ({ type }) => type in LENGTHS;

const curves = fc.oneof(
  fc.constantFrom(undefined, ...RUN_CURVES),
  fc
    .array(fc.double({ min: -1, max: 2, noNaN: true }), { minLength: 1, maxLength: 12 })
    .map((points) => (t) => points[Math.floor(t * (points.length - 1))]),
);
const seeds = fc.oneof(fc.integer(), fc.string());
const lengths = fc.oneof(fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 200 }));
const requests = lengths.chain((rooms) =>
  fc.record({
    rooms: fc.constant(rooms),
    bosses: fc.array(fc.nat(rooms - 1), { maxLength: 12 }),
    curve: curves,
    seed: seeds,
  }),
);

function holds(rule: (plan, bosses: number[]) => boolean): void {
  fc.assert(
    fc.property(requests, (request) => rule(planRun(request), request.bosses)),
    { seed: 1, numRuns: 500 },
  );
}

/** Each unbroken run of fights. */
function fightsOf(plan) {
  const runs = [[]];
  for (const room of plan) {
    if (isFight(room)) runs.at(-1).push(room);
    else runs.push([]);
  }
  return runs;
}

describe('at any length, boss placement, curve and seed', () => {
  test('rooms are numbered, and each has a whole level and its value', () =>
    holds((plan) =>
      plan.every(
        ({ index, level, value }, at) =>
          index === at && [1, 2, 3, 4, 5].includes(level) && value === toValue(level),
      ),
    ));

  test('bosses stand where they were asked for, and nowhere else', () =>
    holds((plan, bosses) => plan.every(({ type, index }) => (type === 'BOSS') === bosses.includes(index))));

  test('the first room is an EVENT, and a boss is followed by REST and then SHOP', () =>
    holds((plan, bosses) =>
      plan.every(({ type, index }) => {
        if (type === 'BOSS') return true;
        if (index === 0) return type === 'EVENT';
        if (bosses.includes(index - 1)) return type === 'REST';
        return !bosses.includes(index - 2) || type === 'SHOP';
      }),
    ));

  test('a TREASURE comes before the final boss, unless a higher rule has that room', () =>
    holds((plan, bosses) => {
      const before = Math.max(...bosses) - 1;
      const isTaken = before <= 0 || [0, 1, 2].some((back) => bosses.includes(before - back));
      return isTaken || plan[before].type === 'TREASURE';
    }));

  test('the final boss is higher than every other room', () =>
    holds((plan, bosses) => {
      const finale = plan[Math.max(...bosses)];
      return !finale || plan.every((room) => room === finale || room.level < finale.level);
    }));

  test('there are at most four fights or seven minutes in a row, unless all are bosses', () =>
    holds((plan) =>
      fightsOf(plan).every(
        (run) =>
          run.every(({ type }) => type === 'BOSS') ||
          (run.length <= 4 && run.reduce((sum, { type }) => sum + LENGTHS[type], 0) <= 420),
      ),
    ));

  test('a boss is two levels above the room before it, with twice its enemies', () => {
    const bus = new TensionBus();
    const enemies = ({ level, type }) => bus.setTension(level, type).enemies;
    holds((plan) =>
      plan.every((room, index) => {
        const before = plan[index - 1];
        if (room.type !== 'BOSS' || !before || before.type === 'BOSS') return true;
        const [boss, other] = [enemies(room), enemies(before)];
        return room.level >= before.level + 2 && boss.min >= 2 * other.min && boss.max >= 2 * other.max;
      }),
    );
  });

  test('no other room is more than one level above the one before', () =>
    holds((plan) =>
      plan.every(({ type, level }, at) => type === 'BOSS' || level <= (plan[at - 1]?.level ?? 1) + 1),
    ));

  test('no three rooms in a row share a level', () =>
    holds((plan) =>
      plan.every(({ level }, at) => level !== plan[at - 1]?.level || level !== plan[at - 2]?.level),
    ));

  test('an ELITE tops both its neighbours, and every four fights have a peak', () =>
    holds(
      (plan) =>
        plan.every(
          ({ type, level }, at) =>
            type !== 'ELITE' || (level > plan[at - 1].level && level > (plan[at + 1]?.level ?? 0)),
        ) && fightsOf(plan).every((run) => run.length < 4 || run.some(({ type }) => type !== 'COMBAT')),
    ));

  test('the bus gives each room the level that was planned', () => {
    const bus = new TensionBus();
    holds((plan) =>
      plan.every(({ level, type }) => (bus.setTension(level, type), bus.update(1).room.level === level)),
    );
  });

  test('scheduleRelaxation gives the same types', () => {
    const same = ({ rooms, bosses, seed, curve }) =>
      scheduleRelaxation(rooms, bosses, { seed }).join() ===
      planRun({ rooms, bosses, seed, curve })
        .map(({ type }) => type)
        .join();
    fc.assert(fc.property(requests, same), { seed: 1 });
  });
});

describe('with the default bosses', () => {
  test('one stands about midway and one in the last room', () => {
    const bossesOf = (rooms) =>
      planRun({ rooms }).flatMap(({ type, index }) => (type === 'BOSS' ? index : []));
    expect([1, 6, 7, 20, 101].map(bossesOf)).toEqual([[0], [5], [3, 6], [9, 19], [50, 100]]);
  });

  test('the lint finds nothing', () => {
    fc.assert(
      fc.property(fc.record({ rooms: lengths, curve: curves, seed: seeds }), (request) => {
        expect(lintPacing(planRun(request))).toEqual([]);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test('a long run has a break every five to seven minutes, and no more often', () => {
  const runs = fightsOf(planRun({ rooms: 500, bosses: [] })).filter((run) => run.length > 0);
  const minutes = runs.map((run) => run.reduce((sum, { type }) => sum + LENGTHS[type], 0) / 60);
  expect(minutes.filter((length) => length < 5).length).toBeLessThanOrEqual(4);
});

test('the same seed gives the same plan, and other seeds give others', () => {
  expect(planRun({ rooms: 30, seed: 7 })).toEqual(planRun({ rooms: 30, seed: '7' }));
  const plans = Array.from({ length: 50 }, (_, seed) => JSON.stringify(planRun({ rooms: 30, seed })));
  expect(new Set(plans).size).toBe(50);
});

test('the curve shapes the fights', () => {
  const thirds = (curve) => {
    const fights = planRun({ rooms: 150, bosses: [], curve }).filter(isFight);
    return [0, 1, 2].map((third) => {
      const part = fights.filter(({ index }) => Math.floor(index / 50) === third);
      return part.reduce((sum, { level }) => sum + level, 0) / part.length;
    });
  };
  const [rising, falling, mountain] = [thirds(undefined), thirds((t) => 1 - t), thirds('mountain')];
  expect(rising[2] - rising[0]).toBeGreaterThan(0.5);
  expect(falling[0] - falling[2]).toBeGreaterThan(0.5);
  expect(mountain[1]).toBeGreaterThan(Math.max(mountain[0], mountain[2]));
});

test('options change the limits', () => {
  const longest = (options) =>
    Math.max(...fightsOf(planRun({ rooms: 60, ...options })).map((run) => run.length));
  expect(longest({ maxFights: 2 })).toBe(2);
  expect(longest({ maxFights: 6, maxReliefGap: 600 })).toBe(6);
  expect(longest({ roomLengths: { COMBAT: 140 } })).toBe(3);
  expect(planRun({ rooms: 12, bossRise: 3 })[4].level).toBe(1);
  const rises = planRun({ rooms: 60, bosses: [], maxRise: 3, curve: () => 1 }).map(
    ({ level }, at, plan) => level - (plan[at - 1]?.level ?? 1),
  );
  expect(Math.max(...rises)).toBeGreaterThan(1);
});

test.each([
  [{ rooms: 10, bosses: [4, 12] }, /bosses\[1\].*0 to 9, received 12/],
  [{ rooms: 10, bosses: [-1] }, /bosses\[0\].*received -1/],
  [{ rooms: 10, bosses: [2.5] }, /received 2.5/],
  [{ rooms: 10, bosses: 4 }, /bosses: expected a list/],
  [{ rooms: 0 }, /rooms.*1 to 100000, received 0/],
  [{ rooms: 1e9 }, /rooms.*1 to 100000/],
  [{}, /rooms.*received undefined/],
  [{ rooms: 10, curve: 'zigzag' }, /curve.*"zigzag"/],
  [{ rooms: 10, curve: () => NaN }, /curve\(0\).*NaN/],
  [{ rooms: 10, seed: NaN }, /seed/],
  [{ rooms: 10, boses: [] }, /received "boses"/],
  [20, /options: expected an object .*received 20/],
])('%o is refused by name', (options, message) => expect(() => planRun(options)).toThrow(message));
