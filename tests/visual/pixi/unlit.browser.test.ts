import { Container, EventBoundary, Graphics, RenderLayer } from 'pixi.js';
import { attachPixi } from 'tension-engine/pixi';
import { describe, expect, it } from 'vitest';
import { whyUnsupported } from '../../../src/visual/pixi/support.js';
import { busAt, CHART, crop, distance, HEIGHT, model, paint, readGl, WIDTH } from '../engines/rig.js';
import { BOX, itKeepsObjectsUnlit } from '../engines/unlit.js';
import { useClock } from '../support/clock.js';
import { meshOf, NO_CUES, useApp } from '../support/pixi.js';

async function createRig(parentOptions = {}) {
  const app = await useApp('webgl', { width: WIDTH, height: HEIGHT });
  const world = app.stage.addChild(new Container());
  world.addChild(meshOf({ width: WIDTH, height: HEIGHT, data: CHART }));
  return {
    app,
    world,
    show: () => {},
    attach: (bus) =>
      attachPixi(bus, app, { container: parentOptions.isRenderGroup ? app.stage : world, quality: 'low' }),
    render: () => (app.render(), readGl(app.renderer.gl)),
    addBox: (x: number, color: number) => {
      const object = new Graphics({ x: x - 5 }).rect(0, 0, BOX, BOX).fill(color);
      const inner = new Container({ ...parentOptions, x: 3, children: [object] });
      world.addChild(new Container({ ...parentOptions, x: 2, children: [inner] }));
      return { object, moveTo: (to: number) => void (object.x = to - 5), destroy: () => object.destroy() };
    },
  };
}

describe.each([{}, { isRenderGroup: true }])('in containers with %j', (options) => {
  itKeepsObjectsUnlit(() => createRig(options));

  it("keeps a parent's mask as it moves, the order of zIndex and of a layer, and input", async () => {
    const { app, world, ...rig } = await createRig(options);
    useClock();
    const square = (color: number, y = 0) => new Graphics().rect(0, y, 20, 10).fill(color);
    const [top, under, lit, layered] = [
      square(0x30d040),
      square(0xe03020),
      square(0x4060f0, 10),
      square(0xf0f020, 20),
    ];
    const panel = world.addChild(new Container({ ...options, children: [top, under, lit] }));
    top.zIndex = 1;
    top.eventMode = 'static';
    const mask = (panel.mask = world.addChild(new Graphics().rect(0, 0, 10, HEIGHT).fill(0xffffff)));
    world.addChild(new RenderLayer()).attach(world.addChild(layered));
    const plain = [0, 4].map((x) => ((mask.x = x), rig.render()));
    const bus = busAt(5, { pulse: [[0, 0]], cues: NO_CUES });
    rig.attach(bus).unlit((object) => [top, under, layered].includes(object));
    for (const [index, left] of [0, 4].entries()) {
      mask.x = left;
      const dark = model(bus, plain[index]);
      const isUnlit = (x, y) => (y < 10 && x >= left && x < left + 10) || (y >= 20 && y < 30 && x < 20);
      const expected = paint((x, y) => [...crop(isUnlit(x, y) ? plain[index] : dark, [x, y, 1, 1])]);
      expect(distance(rig.render(), expected), `mask at ${left}`).toBeLessThanOrEqual(2);
    }
    expect(new EventBoundary(app.stage).hitTest(6, 4) === top).toBe(true);
  });
});

it('keeps a render group in its place when a blend mode has the container drawn twice', async () => {
  const { app, world, addBox, render } = await createRig({ isRenderGroup: true });
  useClock();
  app.stage.addChildAt(new Graphics().rect(0, 0, WIDTH, HEIGHT).fill(0), 0);
  world.addChild(new Graphics({ blendMode: 'add' }).rect(60, 30, 2, 2).fill(0x202020));
  addBox(20, 0xffffff);
  const bus = busAt(4, { pulse: [[0, 0]], cues: NO_CUES });
  const expected = model(bus, render());
  attachPixi(bus, app, { container: world, quality: 'low' });
  const around = [10, 0, 26, BOX];
  expect(distance(crop(render(), around), crop(expected, around))).toBeLessThanOrEqual(12);
});

it('names the Pixi versions whose WebGPU renderer cannot draw the lighting', () => {
  expect(whyUnsupported('webgpu', '8.22.1')).toMatch(/needs Pixi 8.23 or later, and this is 8.22.1/);
  expect(whyUnsupported('webgpu', '8.9.0')).toBeDefined();
  for (const [renderer, version] of [
    ['webgpu', '8.23.0'],
    ['webgpu', '9.0.0'],
    ['webgl', '8.10.0'],
  ])
    expect(whyUnsupported(renderer, version)).toBeUndefined();
});
