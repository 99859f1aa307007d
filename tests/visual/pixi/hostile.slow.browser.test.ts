import fc from 'fast-check';
import type { Application } from 'pixi.js';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createPreviewScene } from '../../../demo/scene/index.js';
import { ACCENTS } from '../../../src/core/profile/light.js';
import { useClock } from '../support/clock.js';
import { type HostileScript, hostileScripts, runHostile, steady } from '../support/hostile.js';
import { bands, FLAT, flat, type Picture, room, stripes } from '../support/pictures.js';
import { busAt, createApp, pixiRig, shoot, useApp } from '../support/pixi.js';

/** VITE_FLASH_RUNS=100 turns this into a long search. */
const RUNS = Number(import.meta.env.VITE_FLASH_RUNS ?? 1);

let app: Application;
beforeAll(async () => void (app = await createApp('webgl')));
afterAll(() => app.destroy());

const PICTURES: [string, Picture, 'anyPixel' | 'overArea'][] = [
  ...(['white', 'grey', 'black', 'red'] as const).map((name): [string, Picture, 'anyPixel'] => [
    name,
    flat(32, 18, FLAT[name]),
    'anyPixel',
  ]),
  ['bands of saturated colours', bands(48, 27), 'overArea'],
  ['stripes', stripes(88, 50), 'overArea'],
  ['a room', room(88, 50), 'overArea'],
];

it.each(PICTURES)(
  'hostile input over %s makes at most 4 transitions a second',
  { timeout: RUNS * 60_000 },
  async (name, picture, measure) => {
    const clock = useClock();
    await fc.assert(
      fc.asyncProperty(hostileScripts([30, 60]), async (script) => {
        const report = await runHostile(script, pixiRig(app, picture), clock, 3.5);
        expect(report[measure], JSON.stringify(report)).toBeLessThanOrEqual(4);
      }),
      { seed: name.length * 31 + picture.width, numRuns: RUNS, endOnFailure: true },
    );
  },
);

it("hostile input over the demo's dungeon stays within 4", { timeout: RUNS * 120_000 }, async () => {
  const painter = await useApp('webgl', { width: 128, height: 72 });
  const scene = createPreviewScene(painter);
  painter.stage.addChild(scene.view);
  scene.update(0.1, busAt(5).frame);
  const dungeon = await shoot(painter);
  scene.destroy();
  expect(new Set(dungeon.data).size).toBeGreaterThan(150);
  const clock = useClock();
  await fc.assert(
    fc.asyncProperty(hostileScripts([30]), async (script) => {
      expect((await runHostile(script, pixiRig(app, dungeon), clock, 3.5)).overArea).toBeLessThanOrEqual(4);
    }),
    { seed: 72, numRuns: RUNS, endOnFailure: true },
  );
});

it('every accent, spammed with flashes over stripes, stays within 4', async () => {
  const clock = useClock();
  for (const accent of ACCENTS) {
    const script: HostileScript = {
      ...steady(30),
      profile: {
        glide: { rise: 0, fall: 0 },
        visual: { cues: { own: { [accent]: 1, flash: 1, attack: 0.05, release: 0.3 } } },
      },
      acts: [
        { kind: 'cue', names: ['own'], period: 0, start: 0.05 },
        { kind: 'slam', levels: [5, 1], period: 0.3, start: 0.3 },
      ],
    };
    const { overArea } = await runHostile(script, pixiRig(app, stripes(88, 50)), clock, 2.2);
    expect(overArea, accent).toBeLessThanOrEqual(4);
    expect(overArea, accent).toBeGreaterThanOrEqual(1);
  }
});

it.each([
  ['webgl', 240],
  ['webgpu', 30],
] as const)('levels 1 and 5 on alternate frames are tamed on %s at %i Hz', async (backend, hz) => {
  const script: HostileScript = {
    ...steady(hz),
    acts: [{ kind: 'slam', levels: [1, 5], period: 0, start: 0 }],
  };
  const rig = pixiRig(backend === 'webgl' ? app : await useApp(backend), bands(24, 14));
  const { anyPixel } = await runHostile(script, rig, useClock(), 1.5);
  expect(anyPixel).toBeGreaterThan(0);
  expect(anyPixel).toBeLessThanOrEqual(4);
});

it('steady level 5 flashes, and is never prolonged flashing', async () => {
  const report = await runHostile(steady(30), pixiRig(app, bands(48, 27)), useClock(), 11);
  expect(report).toMatchObject({ general: 2, prolonged: false });
});
