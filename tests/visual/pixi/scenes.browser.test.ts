import fc from 'fast-check';
import { AlphaFilter, type Application, ColorMatrixFilter, Container, RenderLayer } from 'pixi.js';
import 'pixi.js/advanced-blend-modes';
import { attachPixi } from 'tension-engine/pixi';
import { describe, expect, it } from 'vitest';
import { useClock } from '../support/clock.js';
import { flat, type Rgb } from '../support/pictures.js';
import { BACKENDS, busAt, difference, meshOf, pixelAt, shoot, useApp } from '../support/pixi.js';

/** VITE_SCENE_RUNS=300 turns this into a long search. */
const RUNS = Number(import.meta.env.VITE_SCENE_RUNS ?? 12);
const SIZE = { width: 32, height: 24 };

const byte = fc.constantFrom(40, 128, 192, 255);
const box = fc.record({
  x: fc.integer({ min: -4, max: 20 }),
  y: fc.integer({ min: -4, max: 14 }),
  width: fc.integer({ min: 8, max: 32 }),
  height: fc.integer({ min: 8, max: 24 }),
  color: fc.tuple(byte, byte, byte),
});
const rarely = <Value>(...values: Value[]) =>
  fc.option(fc.constantFrom(...values), { freq: 2, nil: undefined });
const traits = fc.record({
  blendMode: rarely('multiply', 'multiply', 'add', 'screen', 'erase', 'overlay'),
  alpha: fc.constantFrom(1, 1, 0.5),
  filter: fc.constantFrom(null, null, null, null, 'sepia', 'multiply'),
  mask: fc.oneof({ weight: 4, arbitrary: fc.constant(null) }, box),
  renderGroup: fc.constantFrom(false, false, true),
  layered: fc.constantFrom(false, false, false, true),
});
const things = fc.array(fc.record({ box, traits }), { maxLength: 2 });
/** The stage holds `before`, a parent and `after`. The parent holds `beside` and the lit world, which holds `inside`. */
const scenes = fc.record({
  before: things,
  beside: fc.oneof(fc.constant([]), things),
  inside: fc.array(fc.record({ box, traits }), { minLength: 1, maxLength: 3 }),
  after: things,
  parent: fc.option(traits, { freq: 2 }),
  world: fc.option(traits, { freq: 2 }),
  layerIndex: fc.nat(4),
  lights: fc.boolean(),
});

function meshAt({ x, y, width, height, color }) {
  return Object.assign(meshOf(flat(width, height, color as Rgb)), { x, y });
}

function build(app: Application, scene): Container {
  const layer = new RenderLayer();
  let layerOwner: Container | undefined;
  const dress = (node: Container, look): Container => {
    if (!look) return node;
    Object.assign(node, { alpha: look.alpha, blendMode: look.blendMode ?? 'inherit' });
    if (look.filter === 'multiply')
      node.filters = [Object.assign(new AlphaFilter({ alpha: 0.8 }), { blendMode: 'multiply' })];
    if (look.filter === 'sepia') (node.filters = [new ColorMatrixFilter()])[0]!.sepia(false);
    if (look.mask) node.mask = app.stage.addChild(meshAt(look.mask));
    // Pixi's layers do not reach across render groups, so a scene has one or the other.
    if (look.layered && layerOwner !== app.stage) layer.attach((layerOwner = node));
    else if (look.renderGroup && !layerOwner) {
      node.isRenderGroup = true;
      layerOwner = app.stage;
    }
    return node;
  };
  const add = (parent: Container, list) =>
    list.forEach((thing) => dress(parent.addChild(meshAt(thing.box)), thing.traits));
  add(app.stage, scene.before);
  const parent = dress(app.stage.addChild(new Container()), scene.parent);
  add(parent, scene.beside);
  const world = dress(parent.addChild(new Container()), scene.world);
  add(world, scene.inside);
  add(app.stage, scene.after);
  app.stage.addChildAt(layer, Math.min(scene.layerIndex, app.stage.children.length));
  return world;
}

describe.each(BACKENDS)('on %s', (backend) => {
  it('a faint look leaves any small scene as it was', { timeout: RUNS * 10_000 }, async () => {
    const clock = useClock();
    const app = await useApp(backend, { ...SIZE, background: 0x80a0c0, useBackBuffer: true });
    await fc.assert(
      fc.asyncProperty(scenes, async (scene) => {
        clock.advance(2);
        app.stage = new Container();
        const container = build(app, scene);
        const before = await shoot(app);
        // With its back buffer, Pixi shows earlier frames through what is erased, so such a scene never holds still.
        fc.pre(difference(await shoot(app), before) === 0);
        const lighting = attachPixi(busAt(5), app, { container, intensity: 0.003, quality: 'low' });
        if (scene.lights) lighting.addLight({ x: 0.2, y: 0.2 }, { radius: 0.5 });
        const after = await shoot(app);
        lighting.dispose();
        expect(difference(after, before)).toBeLessThanOrEqual(4);
      }),
      { seed: backend.length, numRuns: RUNS },
    );
  });

  it('a world with a multiplied shadow over an earlier sky is lit in full, and the sky is not', async () => {
    const clock = useClock();
    const app = await useApp(backend, SIZE);
    const grey = [192, 192, 192];
    app.stage.addChild(meshAt({ x: 0, y: 0, ...SIZE, color: grey }));
    const world = app.stage.addChild(new Container());
    world.addChild(meshAt({ x: 16, y: 0, width: 16, height: 24, color: grey }));
    const bus = busAt(4, { cues: { boss: { shockwave: 1 } } });
    attachPixi(bus, app, { container: world });
    const plain = await shoot(app);
    world.addChild(meshAt({ x: 0, y: 0, width: 32, height: 8, color: grey })).blendMode = 'multiply';
    bus.cue('boss', { x: 0, y: 1 });
    for (let frame = 0; frame < 2; frame++) {
      const shot = await shoot(app);
      expect([pixelAt(shot, 0.2, 0.1)[0], pixelAt(shot, 0.2, 0.6)[0]]).toEqual([145, 192]);
      pixelAt(shot, 0.8, 0.7).forEach((code, i) =>
        expect(Math.abs(code - pixelAt(plain, 0.8, 0.7)[i]!)).toBeLessThan(4),
      );
      clock.advance(2);
    }
  });
});
