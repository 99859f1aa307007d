import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { TensionBus } from 'tension-engine';
import { Look } from 'tension-engine/visual';
import { describe, expect, it } from 'vitest';
import { FRAME, Stage } from '../support/stage.js';
import { luminance } from '../support/wcag.js';

const CALM = { flashes: false };
const NO_LIGHTNING = { visual: { flash: { strength: [[0, 0]] } } } as const;
const at = (place: number) => ({ x: place, y: place });
const byte = fc.integer({ min: 0, max: 255 });

function lit(level: number, options: object = {}, place = at(0.15), profile = {}) {
  const stage = new Stage(level, profile, CALM);
  const light = stage.look.handle.addLight(place, { radius: 0.3, ...options });
  stage.play(0.3);
  return { stage, light };
}

describe('a light', () => {
  it.each(['#ffffff', '#ffc890', '#ff0000', 0x0000ff])(
    'of %s keeps 0.8 of the luminance in its middle at level 5',
    (color) => {
      const stage = new Stage(5, NO_LIGHTNING);
      stage.look.handle.addLight(at(0.05), { radius: 0.15, color, flicker: 0.5 });
      stage.play(0.3);
      const kept = stage.play(2, () => Math.min(...[60, 128, 255].map((grey) => stage.kept(0.05, grey))));
      expect(Math.min(...kept)).toBeGreaterThanOrEqual(0.8);
    },
  );

  it('is round, soft and coloured, and ends at its radius', () => {
    const even = { visual: { vignette: [[0, 0]], highlights: [[0, 0]] } } as const;
    const unlit = new Stage(5, even, CALM);
    const { stage } = lit(5, { color: '#ff8020' }, at(0.5), even);
    const grey = [128, 128, 128];
    const steps = [0, 0.06, 0.12, 0.18, 0.24, 0.31];
    const down = steps.map((step) => stage.shade(grey, 0.5, 0.5 + step));
    steps.forEach((step, i) =>
      expect(Math.abs(stage.shade(grey, 0.5 + (step * 9) / 16)[0] - down[i]![0])).toBeLessThan(3),
    );
    expect(down.map(([red]) => red)).toEqual(down.map(([red]) => red).toSorted((a, b) => b - a));
    expect(down[2]![0] - down[2]![2]).toBeGreaterThan(15);
    expect(down[5]).toEqual(unlit.shade(grey, 0.5, 0.81));
  });

  it('gives back what the dark took and no more, however many overlap', () => {
    const stages = [3, 4, 5].map((level) => {
      const { stage } = lit(level, { radius: 1 });
      for (let i = 0; i < 5; i++) stage.look.handle.addLight(at(0.15), { radius: 1, color: '#ff8020' });
      stage.play(0.6);
      return stage;
    });
    fc.assert(
      fc.property(fc.tuple(byte, byte, byte), (color) => {
        for (const stage of stages) expect(stage.shade(color, 0.15, 0.15)).toEqual(color);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it('leaves level 2 with no pass, and does not darken level 1 or a flash', () => {
    expect(lit(2, { flicker: 1 }).stage.look.neutral).toBe(true);
    const { stage } = lit(1);
    expect(stage.kept(0.15) / new Stage(1).kept(0.15)).toBeCloseTo(1, 2);
    const stormy = new Stage(5);
    stormy.look.handle.addLight(at(0.15), { radius: 0.3 });
    expect(Math.max(...stormy.play(6, () => stormy.kept(0.15)))).toBeGreaterThan(1.2);
  });

  it('takes new options, and fades out when it is disposed', () => {
    const { stage, light } = lit(5);
    light.set({ intensity: 0.5 });
    stage.play(0.6);
    expect(stage.kept(0.15)).toBeCloseTo(0.5, 1);
    light.dispose();
    stage.play(1.2);
    light.set({ intensity: 1 });
    stage.play(1);
    expect(stage.look.lightMap.active).toBe(false);
  });

  it('is shrunk by the curve in a stored profile', () => {
    const profile = JSON.parse(readFileSync('tests/fixtures/v1-additions/profile-lights.json', 'utf8'));
    const { stage } = lit(3, {}, at(0.15), profile);
    stage.bus.setTension(5);
    stage.play(4);
    expect(stage.kept(0.19)).toBeCloseTo(lit(5, { radius: 0.12 }).stage.kept(0.19), 2);
    expect(stage.kept(0.19)).toBeLessThan(0.5 * lit(5).stage.kept(0.19));
  });

  it('flickers visibly, unless the player has turned motion off', () => {
    const spread = (options: object) => {
      const stage = new Stage(5, { visual: { ...NO_LIGHTNING.visual, pulse: [[0, 0]] } }, options);
      stage.look.handle.addLight(at(0.15), { radius: 0.3, flicker: 1 });
      stage.play(0.3);
      const seen = stage.play(2, () => luminance(...stage.color(0.2, 90)));
      return Math.max(...seen) / Math.min(...seen);
    };
    expect(spread({})).toBeGreaterThan(1.1);
    expect(spread({ motion: false })).toBe(1);
  });

  it('is ignored while its place is not a number', () => {
    const place = at(0.15);
    const { stage } = lit(5, {}, place);
    stage.look.handle.focus(place);
    for (const x of [Number.NaN, Infinity]) {
      place.x = x;
      stage.play(1);
      expect(stage.look.lightMap.active).toBe(false);
    }
    place.x = 0.15;
    stage.play(1);
    expect(stage.kept(0.15)).toBe(1);
  });
});

describe('a light that the game moves', () => {
  it('is followed on the very frame, round corners and onto the screen', () => {
    const place = { x: -0.5, y: 0.2 };
    const { stage } = lit(5, {}, place);
    for (let frame = 0; frame < 150; frame++) {
      place.x += frame < 100 ? 0.012 : -0.012;
      place.y += Math.floor(frame / 30) % 2 ? -0.01 : 0.01;
      stage.play(FRAME);
      if (place.x > 0)
        expect(stage.shade([128, 128, 128], place.x, place.y)[1], `frame ${frame}`).toBeGreaterThan(126);
    }
  });

  it('keeps up with a camera that shakes as it pans', () => {
    const place = at(0.1);
    const { stage } = lit(5, {}, place);
    for (let frame = 0; frame < 90; frame++) {
      place.x = 0.1 + frame * 0.008 + (frame % 2 ? 0.008 : -0.008);
      stage.play(FRAME);
      expect(stage.shade([128, 128, 128], place.x, 0.1)[1], `frame ${frame}`).toBeGreaterThan(115);
    }
  });

  it('fades across when it jumps, and lights nothing on the way', () => {
    const place = at(0.05);
    const { stage } = lit(5, { radius: 0.2 }, place);
    const between = stage.kept(0.5);
    Object.assign(place, at(0.95));
    expect(new Set(stage.play(0.6, () => stage.kept(0.5)))).toEqual(new Set([between]));
    expect([stage.kept(0.05) < 0.1, stage.kept(0.95)]).toEqual([true, 1]);
  });
});

describe('many lights', () => {
  it('off the screen cost no shader and no painting', () => {
    const stage = new Stage(5);
    stage.play(FRAME);
    const { version } = stage.look.lightMap;
    for (let i = 0; i < 500; i++)
      stage.look.handle.addLight({ x: 1.2 + i, y: 0.5 }, { radius: 0.3, flicker: 1 });
    stage.play(0.3);
    expect(stage.look.lightMap).toMatchObject({ active: false, version });
  });

  it('are drawn up to 32, and the weakest and smallest are left out', () => {
    const stage = new Stage(5, {}, CALM);
    const places = Array.from({ length: 40 }, (_, i) => ({
      x: ((i % 8) + 0.5) / 8,
      y: (Math.floor(i / 8) + 0.5) / 5,
    }));
    places.forEach((place, i) => stage.look.handle.addLight(place, { radius: i % 5 ? 0.1 : 0.09 }));
    stage.play(0.3);
    const shown = places.map(({ x, y }) => stage.shade([128, 128, 128], x, y)[1] > 120);
    expect(shown).toEqual(places.map((_, i) => i % 5 > 0));
  });

  it('that come and go in a fight show within about a second, and stop neither the look nor the lightning', () => {
    const stage = new Stage(3);
    stage.bus.setTension(5);
    stage.bus.bind('threat', () => 0.5 + 0.5 * Math.sin(stage.time * 3));
    const waits = [];
    while (stage.time < 30) {
      const place = { x: waits.length % 2 ? 0.1 : 0.9, y: 0.1 };
      const light = stage.look.handle.addLight(place, { radius: 0.2 });
      const start = stage.time;
      const given = () => stage.look.lightMap.pixels[(9 * 96 + Math.floor(place.x * 96)) * 4]!;
      do stage.play(FRAME);
      while (given() < 250);
      waits.push(stage.time - start);
      light.dispose();
    }
    expect(waits.toSorted((a, b) => a - b)[waits.length >> 1]).toBeLessThan(0.8);
    expect(Math.max(...waits)).toBeLessThan(2.5);
    expect(stage.flashes.length).toBeGreaterThanOrEqual(5);
  });
});

describe('the focus', () => {
  it('takes the centre of the vignette along, and null gives it back', () => {
    const stage = new Stage(5, {}, CALM);
    const [centre, corner] = [stage.color(), stage.color(0.15)];
    const hero = at(0.15);
    stage.look.handle.focus(hero);
    stage.play(0.3);
    expect([stage.color(0.15), stage.color()]).toEqual([centre, corner]);
    stage.play(0.5, () => Object.assign(hero, at(hero.x + 0.01)));
    stage.play(FRAME);
    expect(stage.color(hero.x)).toEqual(centre);
    stage.look.handle.focus(null);
    stage.play(1);
    expect([stage.color(), stage.look.lightMap.active]).toEqual([centre, false]);
  });

  it('stops at the edge when its target leaves the screen', () => {
    const stage = new Stage(5, {}, CALM);
    const centre = stage.color();
    stage.look.handle.focus(at(-9));
    stage.play(0.3);
    expect(stage.color(0)).toEqual(centre);
  });
});

describe('mistakes', () => {
  it.each([
    [[null, { radius: 1 }], 'addLight: target: expected an object of the engine, or a point'],
    [[{ x: '0', y: 0 }, { radius: 1 }], 'addLight: target'],
    [[at(0)], 'addLight: options: expected an object with any of radius, color, intensity, flicker'],
    [[at(0), {}], 'addLight: radius: expected a number from 0 to 4, received undefined'],
    [[at(0), { radius: 120 }], 'addLight: radius: expected a number from 0 to 4, received 120'],
    [[at(0), { radius: 1, colour: '#ffffff' }], 'received "colour"'],
    [
      [at(0), { radius: 1, color: 'orange' }],
      'addLight: color: expected a colour such as "#ff8800" or 0xff8800',
    ],
    [[at(0), { radius: 1, color: 2 ** 32 }], 'addLight: color'],
  ])('addLight(...%j) throws and adds nothing', (call, message) => {
    const stage = new Stage(5);
    expect(() => stage.look.handle.addLight(...(call as [never, never]))).toThrow(message);
    stage.play(0.3);
    expect(stage.look.lightMap.used).toBe(false);
  });

  it('a bad change or focus throws and changes nothing', () => {
    const { stage, light } = lit(5);
    expect(() => light.set({ radius: 0, flicker: 2 })).toThrow('light.set: flicker');
    expect(() => stage.look.handle.focus(undefined as never)).toThrow('focus: target');
    stage.play(1);
    expect(stage.kept(0.15)).toBe(1);
  });

  it.each(['addLight', 'focus'] as const)(
    '%s reports a point in pixels once, but not one off the screen',
    (call) => {
      const stage = new Stage(5);
      const give = (point) => {
        stage.look.handle[call](point, { radius: 0.3 });
        stage.play(0.1);
      };
      give({ x: -3, y: 2 });
      expect(stage.errors).toEqual([]);
      give({ x: 0, y: 120 });
      give({ x: 300, y: 120 });
      expect(stage.errors.map(({ message }) => message)).toEqual([
        expect.stringContaining(`${call}: the point looks like pixels`),
      ]);
    },
  );

  it('an adapter that draws no lights says so, and the game goes on', () => {
    const bus = new TensionBus();
    const errors: string[] = [];
    bus.on('error', ({ message }) => errors.push(message));
    const look = new Look(bus, {}, { name: 'attachMine' });
    look.handle.addLight({ isObject3D: true }, { radius: 0.3 }).dispose();
    look.handle.focus(at(0));
    look.refresh();
    bus.update(FRAME);
    expect(errors).toEqual(['attachMine: this adapter draws no lights and no focus.']);
  });
});

it('a light follows what a function returns, and is off for null and while the function throws', () => {
  const stage = new Stage(5, { visual: { pulse: [[0, 0]], flash: { strength: [[0, 0]] } } });
  const errors: string[] = [];
  stage.bus.on('error', ({ message }) => errors.push(message));
  let read = (): object | null => null;
  stage.look.handle.addLight(() => read(), { radius: 0.3 });
  const isLit = (next: typeof read) => ((read = next), stage.play(2), stage.color(0.2, 128)[1] > 110);
  const there = () => ({ x: 0.2, y: 0.2 });
  const reads = [read, there, () => null, there, () => JSON.parse(''), there, () => ({ x: 400, y: 300 })];
  expect(reads.map(isLit)).toEqual([false, true, false, true, false, true, false]);
  expect(errors).toEqual([expect.stringContaining('threw'), expect.stringContaining('looks like pixels')]);
});
