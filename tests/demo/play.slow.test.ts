import fc from 'fast-check';
import {
  lintPacing,
  planRun,
  type ProfileInput,
  Replay,
  TensionBus,
  toValue,
  traceRecording,
} from 'tension-engine';
import { beforeAll, describe, expect, test } from 'vitest';
import { Run, withBiomes } from '../../demo/play/run.js';
import { Bot } from '../../demo/play/sim/bot.js';
import { Game } from '../../demo/play/sim/game.js';
import { distance } from '../../demo/scene/geometry.js';
import { isWedged } from '../../demo/scene/room/layout.js';
import { BOONS, HERO, STEP, UNPACED } from '../../demo/play/sim/tables.js';
import type { Input } from '../../demo/play/sim/types.js';

const IDLE: Input = { move: { x: 0, y: 0 }, aim: null, dash: false };
const PHONE = { width: 366, height: 640 };
const LONGEST_RUN = 600;

interface Options {
  seed: number;
  skill?: number;
  screen?: typeof PHONE;
  profile?: ProfileInput;
  paced?: boolean;
  until?: (game: Game) => boolean;
}

/** Lets the bot play, and notes what the game and the bus did. */
function play({ seed, skill, screen, profile, paced = true, until }: Options) {
  const bus = new TensionBus({ profile: withBiomes(profile) });
  const errors: Error[] = [];
  const rooms: { type: string; level: number }[] = [];
  const fights: { type: string; level: number; atDoor: number; most: number; joined: number }[] = [];
  const landings: { wait: number; barBefore: number; bar: number; value: number; level: number }[] = [];
  const phasesLeft: number[] = [];
  bus.on('error', (error) => errors.push(error));
  bus.on('room', ({ type, level }) => rooms.push({ type, level }));
  const run = new Run(bus, { seed, screen });
  const { game } = run;
  game.paced = paced;
  game.on('bossPhase', (left) => phasesLeft.push(left));
  const bot = new Bot(game, seed, skill);
  let seen = new Set<object>();
  let filled = -1;
  for (let time = 0; time < LONGEST_RUN && !run.result && !until?.(game); time += STEP) {
    const barBefore = bus.bar();
    run.step(bot.decide());
    if (game.stage !== 'fight') continue;
    const { monsters, room, timeInRoom } = game;
    if (filled !== game.roomIndex) {
      filled = game.roomIndex;
      seen = new Set(monsters);
      fights.push({ type: room.type, level: room.level, atDoor: monsters.length, most: 0, joined: 0 });
      const landing = {
        wait: timeInRoom,
        barBefore,
        bar: bus.bar(),
        value: bus.frame.value,
        level: room.level,
      };
      if (room.type === 'BOSS') landings.push(landing);
    }
    const fight = fights.at(-1)!;
    fight.most = Math.max(fight.most, monsters.length);
    for (const monster of monsters) if (!seen.has(monster)) fight.joined += +!!seen.add(monster);
  }
  return { bus, game, run, errors, rooms, fights, landings, phasesLeft, result: run.result! };
}

describe('a run by a skilled bot', () => {
  let played: ReturnType<typeof play>;
  beforeAll(() => {
    played = play({ seed: 1, skill: 0.9 });
  });

  test('is won in about five minutes, with nothing reported by the bus', () => {
    expect(played.result.outcome).toBe('victory');
    expect(played.result.summary.duration).toBeGreaterThan(240);
    expect(played.result.summary.duration).toBeLessThan(390);
    expect(played.errors).toEqual([]);
  });

  test('sets the tension at each door of its plan, which has every kind of room', () => {
    const plan = planRun({ rooms: played.result.rooms, seed: 1 });
    const entered = played.rooms.filter(({ type }) => type !== 'APPROACH').slice(0, plan.length);
    expect(entered).toEqual(plan.map(({ type, level }) => ({ type, level })));
    expect(new Set(entered.map(({ type }) => type))).toEqual(
      new Set(['EVENT', 'COMBAT', 'ELITE', 'BOSS', 'REST', 'SHOP', 'TREASURE']),
    );
  });

  test("fills each fight from the room's mechanics, and the director tops it up within them", () => {
    const fights = played.fights.filter(({ type }) => type !== 'BOSS');
    expect(fights.length).toBeGreaterThan(4);
    for (const { level, atDoor, most } of fights) {
      const { min, max } = new TensionBus().setTension(level).enemies;
      expect(atDoor).toBeGreaterThanOrEqual(min);
      expect(most).toBeLessThanOrEqual(max);
    }
    expect(fights.filter(({ joined }) => joined > 0).length).toBeGreaterThan(fights.length / 2);
  });

  test('brings each boss in on a downbeat, after a build-up, at its full tension', () => {
    expect(played.landings).toHaveLength(2);
    for (const { wait, barBefore, bar, value, level } of played.landings) {
      expect(wait).toBeGreaterThan(3);
      expect(Math.floor(bar + 1e-6)).toBe(Math.floor(barBefore + 1e-6) + 1);
      expect(value).toBeGreaterThanOrEqual(toValue(level));
    }
  });

  test('takes the first boss through two phases and the last through three, for its crown', () => {
    expect(played.phasesLeft).toEqual([1, 0, 2, 1, 0]);
    expect(played.game.hero.crowned).toBe(true);
  });

  test('goes down into the caves for the first boss, with other music, and comes up again', () => {
    const replay = new Replay(played.result.recording);
    const biomes = traceRecording(played.result.recording, { step: 5 }).rooms.map(({ type, end }) => {
      replay.seek(end - 0.1);
      const { keep, caves } = replay.bus.frame.moods;
      return { type, biome: caves! > keep! ? 'caves' : 'keep' };
    });
    expect(biomes.filter(({ type }) => type === 'BOSS').map(({ biome }) => biome)).toEqual(['caves', 'keep']);
    expect(biomes[0]!.biome).toBe('keep');
    const { moods, audio } = played.bus.profile;
    expect(moods.caves!.profile!.audio!.style).not.toBe(audio.style);
  });

  test('has three peaks, and pays the coins times the multiplier of the highest', () => {
    const { summary, coins, payout } = played.result;
    expect(summary.peaks).toHaveLength(3);
    expect(summary.peaks).toContainEqual(
      expect.objectContaining({ context: 'The Throne Room', intensity: 1 }),
    );
    expect(payout).toBe(Math.round(coins * 1.3));
  });

  test('leaves a recording that lints clean, in which at least three sources stir', () => {
    const { recording } = played.result;
    expect(lintPacing(recording)).toEqual([]);
    const trace = traceRecording(recording, { step: 0.5 });
    const stirred = trace.sourceNames.filter((source) =>
      trace.samples.some(({ sources }) =>
        sources.some(({ name, amount }) => name === source && amount > 0.02),
      ),
    );
    expect(stirred.length).toBeGreaterThanOrEqual(3);
  });
});

describe('the game', () => {
  test('can be finished in the tall rooms of a phone', () => {
    const { result } = play({ seed: 2, skill: 0.9, screen: PHONE });
    expect(result.outcome).toBe('victory');
    expect(lintPacing(result.recording)).toEqual([]);
  });

  test('beats a clumsy bot more often than not, and each defeat gives a consolation and a hint', () => {
    const results = [1, 2, 3, 4, 5].map((seed) => play({ seed, skill: 0 }).result);
    const defeats = results.filter(({ outcome }) => outcome === 'defeat');
    expect(defeats.length).toBeGreaterThanOrEqual(3);
    for (const { payout, coins, summary, recording } of defeats) {
      expect(payout).toBeGreaterThan(coins);
      expect(summary.rewards.hint).toBeTruthy();
      expect(lintPacing(recording).map(({ rule }) => rule)).not.toContain('failed-ending');
    }
  });

  test('plays the same from the same seed, and differently from another', () => {
    const opening = (seed: number) => play({ seed, until: (game) => game.roomIndex === 3 }).run.finish();
    expect(opening(5)).toEqual(opening(5));
    expect(opening(5).recording).not.toEqual(opening(6).recording);
  });

  test('with the engine off, fills every room alike and gives a boss no build-up', () => {
    const { fights, landings } = play({
      seed: 1,
      skill: 0.9,
      paced: false,
      until: (game) => game.room.type === 'SHOP',
    });
    const rabble = fights.filter(({ type }) => type !== 'BOSS');
    expect(new Set(rabble.map(({ level }) => level)).size).toBeGreaterThan(1);
    for (const { atDoor, most } of rabble)
      expect([atDoor, most]).toEqual(Array(2).fill(UNPACED.mechanics.enemies.max));
    expect(landings.map(({ wait }) => wait)).toEqual([0]);
  });

  test('paused during a build-up, holds the boss back until it goes on', () => {
    const { game, run, bus } = play({ seed: 1, skill: 0.9, until: ({ stage }) => stage === 'waiting' });
    run.pause(true);
    for (let i = 0; i < 30; i++) bus.update(1);
    expect([bus.paused, game.champion]).toEqual([true, undefined]);
    run.pause(false);
    while (bus.anticipation) run.step(IDLE);
    expect(game.champion?.kind).toBe('watcher');
  });

  test('switched off during a build-up, brings the boss at once and only once', () => {
    const { game, run, bus } = play({ seed: 1, skill: 0.9, until: ({ stage }) => stage === 'waiting' });
    game.paced = false;
    run.step(IDLE);
    expect(game.champion?.kind).toBe('watcher');
    game.hero.shielded = Infinity;
    while (bus.anticipation) run.step(IDLE);
    expect(game.monsters.filter(({ kind }) => kind === 'watcher')).toHaveLength(1);
  });

  test.each([
    [0, 0],
    [500, 30],
  ])('follows an edited profile that asks for %i enemies with %i', (asked, given) => {
    const row = { enemies: { min: asked, max: asked }, difficulty: 'a word of my own' };
    const profile = { mechanics: { relaxed: row, normal: row, tense: row } };
    const { game } = play({ seed: 1, profile, until: ({ room }) => room.type === 'COMBAT' });
    expect(game.monsters).toHaveLength(given);
    expect(game.pace).toBe(1);
  });

  test('leaves nothing bound to the bus when a run is given up', () => {
    const { bus, run } = play({ seed: 1, until: ({ roomIndex }) => roomIndex === 1 });
    expect(bus.explain().sources.length).toBeGreaterThanOrEqual(3);
    expect(run.finish().outcome).toBe('quit');
    expect(bus.explain().sources).toEqual([]);
  });

  test('keeps the hero on the floor with sound vitals, whatever is pressed and whatever the screen', () => {
    const unit = fc.double({ min: -0.7, max: 0.7, noNaN: true });
    const aim = fc.oneof(
      fc.constantFrom(null, 'nearest' as const),
      fc.double({ min: -7, max: 7, noNaN: true }),
    );
    const input = fc.record({ move: fc.record({ x: unit, y: unit }), aim, dash: fc.boolean() });
    const screen = fc.record({ width: fc.nat(4000), height: fc.nat(4000) });
    const type = fc.constantFrom('COMBAT', 'ELITE', 'BOSS', 'SHOP', 'TREASURE', 'REST', 'EVENT');
    const holds = fc.property(
      fc.nat(),
      screen,
      type,
      fc.array(input, { minLength: 20 }),
      (seed, size, kind, inputs) => {
        const game = new Game(seed, size);
        game.paced = false;
        game.start([
          { type: kind, level: 3 },
          { type: 'COMBAT', level: 3 },
        ]);
        for (const held of inputs) {
          for (let i = 0; i < 30; i++) game.step(held);
          const {
            hero,
            layout: { floor },
          } = game;
          expect(
            hero.x > floor.left && hero.x < floor.right && hero.y > floor.top && hero.y < floor.bottom,
          ).toBe(true);
          expect(hero.health >= 0 && hero.health <= hero.maxHealth && hero.mana >= 0 && hero.coins >= 0).toBe(
            true,
          );
        }
      },
    );
    fc.assert(holds, { seed: 1, numRuns: 40 });
  });
});

test('nobody can be wedged behind a prop, by running or dashing along any wall of any room', () => {
  const diagonals = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ] as const;
  let deepest = 0;
  for (const screen of [PHONE, { width: 16, height: 9 }]) {
    for (const type of ['COMBAT', 'ELITE', 'BOSS', 'EVENT', 'TREASURE', 'REST', 'SHOP']) {
      const game = new Game(1, screen);
      game.start([{ type, level: 1 }]);
      game.stage = 'waiting';
      for (const [x, y] of [...diagonals, ...diagonals.toReversed()]) {
        for (let i = 0; i < 360; i++) {
          game.step({ move: { x: x * 0.7, y: y * 0.7 }, aim: null, dash: true });
          for (const prop of game.layout.props.filter(({ radius }) => radius > 0)) {
            deepest = Math.max(deepest, prop.radius + HERO.radius - distance(prop, game.hero));
          }
        }
      }
    }
  }
  expect(deepest).toBeLessThanOrEqual(1);
});

test('a room that is turned in mid-fight takes the new shape, and everyone stays on its floor, clear of the props', () => {
  for (const roomIndex of [1, 3]) {
    const { game } = play({
      seed: 1,
      skill: 0.9,
      screen: PHONE,
      until: (now) => now.roomIndex >= roomIndex && now.monsters.length > 0 && now.timeInRoom > 5,
    });
    const before = structuredClone([game.monsters.length, game.layout.props.map(({ name }) => name)]);
    game.fit({ width: PHONE.width, height: PHONE.height - 56 });
    expect(game.layout.width / game.layout.height).toBeCloseTo(PHONE.width / PHONE.height, 1);
    game.fit({ width: 750, height: 290 });
    const { width, height, floor, props } = game.layout;
    expect(width / height).toBeCloseTo(750 / 290, 1);
    expect([game.monsters.length, props.map(({ name }) => name)]).toEqual(before);
    for (const { x, y } of [game.hero, ...game.monsters])
      expect(x > floor.left && x < floor.right && y > floor.top && y < floor.bottom).toBe(true);
    expect(isWedged(game.hero, HERO.radius, props)).toBe(false);
  }
});

describe('the quiet rooms', () => {
  function standAt(type: string, prop: string, seconds: number, hero: Partial<Game['hero']>): Game {
    const game = new Game(1);
    game.start([
      { type, level: 1 },
      { type: 'BOSS', level: 5 },
    ]);
    const { x, y } = game.layout.props.find(({ name }) => name === prop)!;
    Object.assign(game.hero, { x, y: y + 10 }, hero);
    for (let time = 0; time < seconds; time += STEP) game.step(IDLE);
    return game;
  }

  test('a campfire mends every wound', () => {
    const { hero } = standAt('REST', 'campfire', 5, { health: 1 });
    expect(hero.health).toBe(hero.maxHealth);
  });

  test('a chest gives coins and one boon, once', () => {
    const { hero } = standAt('TREASURE', 'chest', 8, {});
    expect(hero.boons).toHaveLength(1);
    expect(hero.coins).toBe(18);
  });

  test('a shop sells to one who waits and can pay, and to nobody else', () => {
    const { hero } = standAt('SHOP', 'pedestal', 2, { coins: 100 });
    expect(hero.coins).toBe(100 - BOONS[hero.boons[0]!].price);
    expect(standAt('SHOP', 'pedestal', 0.3, { coins: 100 }).hero.boons).toEqual([]);
    expect(standAt('SHOP', 'pedestal', 2, { coins: 5 }).hero.boons).toEqual([]);
  });
});
