import { type Application, ColorMatrixFilter, Container, Rectangle } from 'pixi.js';
import { TensionBus } from 'tension-engine';
import { attachPixi } from 'tension-engine/pixi';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { cdp } from 'vitest/browser';
import { useClock } from '../support/clock.js';
import { FLAT, flat, paint, type Picture, room } from '../support/pictures.js';
import {
  BACKENDS,
  busAt,
  createApp,
  difference,
  meshOf,
  pixelAt,
  shoot,
  show,
  useApp,
} from '../support/pixi.js';

const GREY = flat(160, 90, FLAT.grey);
/** Not neutral, so the pass runs, yet too slight to change a pixel. */
const FAINT = { brightness: [[0, 0.9999]] } as const;

describe.each(BACKENDS)('on %s', (backend) => {
  let app: Application;
  beforeAll(async () => void (app = await createApp(backend, { background: 0x808080 })));
  beforeEach(() => {
    useClock();
    show(app, GREY);
  });
  afterAll(() => app.destroy());

  it('stays sharp at resolution 2, and antialiased', async () => {
    const fine = await useApp(backend, { width: 80, height: 45, resolution: 2, antialias: true });
    const lines = fine.stage.addChild(meshOf(paint(80, 90, (x) => (x % 2 ? FLAT.white : FLAT.black))));
    lines.scale = 0.5;
    const slanted = fine.stage.addChild(meshOf(flat(20, 20, FLAT.white)));
    slanted.position.set(58, 8);
    slanted.rotation = 0.3;
    const before = await shoot(fine);
    const leftHalf = ({ data }: Picture) => data.filter((_, i) => i % 640 < 320);
    const smoothed = ({ data }: Picture) => data.filter((code) => code > 30 && code < 225).length;
    expect(smoothed(before)).toBeGreaterThan(100);
    const bus = busAt(2, { ...FAINT, cues: { boss: { shockwave: 0.0001 } } });
    attachPixi(bus, fine);
    for (const cue of ['boss', 'none']) {
      const shot = await shoot(fine);
      expect(leftHalf(shot)).toEqual(leftHalf(before));
      // WebGL draws a texture upside down, which moves the samples of an edge.
      expect(smoothed(shot) / smoothed(before)).toBeGreaterThan(0.7);
      bus.cue(cue);
    }
  });

  it("lights the renderer's background like the rest, even with nothing on the stage", async () => {
    attachPixi(busAt(5), app);
    const covered = await shoot(app);
    expect(difference(covered, GREY)).toBeGreaterThan(80);
    app.stage.removeChildren();
    expect(difference(await shoot(app), covered)).toBeLessThanOrEqual(1);
  });

  it('lights the background behind layers that draw nothing, and not over one that draws', async () => {
    const [layer, world] = [new Container({ children: [new Container()] }), new Container()];
    const [grey] = app.stage.removeChildren();
    app.stage.addChild(layer, world);
    attachPixi(busAt(5), app, { container: world });
    expect(difference(await shoot(app), GREY)).toBeGreaterThan(80);
    layer.children[0]!.addChild(grey!);
    expect(difference(await shoot(app), GREY)).toBe(0);
  });

  it('lets additive and multiplied things blend with the background as they did', async () => {
    app.stage.removeChildren();
    app.stage.addChild(meshOf(flat(100, 50, [90, 40, 0]))).blendMode = 'add';
    app.stage.addChild(meshOf(flat(50, 90, [60, 255, 128]))).blendMode = 'multiply';
    const before = await shoot(app);
    attachPixi(busAt(2, FAINT), app);
    expect(difference(await shoot(app), before)).toBeLessThanOrEqual(1);
  });

  it('keeps the vignette on the screen while the world pans, zooms, turns and resizes', async () => {
    const world = new Container({ children: app.stage.removeChildren() });
    app.stage.addChild(world);
    attachPixi(busAt(5), app, { container: world });
    const atRest = await shoot(app);
    for (const [x, scale, rotation] of [
      [-5000, 1, 0],
      [40, 0.01, 0],
      [-300, 12, 1],
    ] as const) {
      world.updateTransform({ x, y: x / 2, scaleX: scale, scaleY: scale, rotation });
      expect(difference(await shoot(app), atRest)).toBeLessThanOrEqual(1);
    }
    app.renderer.resize(70, 200);
    const tall = await shoot(app);
    for (const place of [0, 0.25, 0.5, 1]) {
      expect(Math.abs(pixelAt(tall, place, place)[2]! - pixelAt(atRest, place, place)[2]!)).toBeLessThan(4);
    }
  });

  it('keeps the alpha of a transparent canvas, through a flash and a glow', async () => {
    const clock = useClock();
    const clear = await useApp(backend, { backgroundAlpha: 0 });
    clear.stage.addChild(meshOf(flat(80, 90, FLAT.grey))).alpha = 0.5;
    const before = await shoot(clear);
    const bus = busAt(4, { cues: { own: { flash: 1, bloom: 1, godRays: 1 } } });
    attachPixi(bus, app);
    attachPixi(bus, clear);
    const opaque = pixelAt(await shoot(app), 0.45, 0.5);
    pixelAt(await shoot(clear), 0.45, 0.5).forEach((code, i) =>
      expect(Math.abs(code - opaque[i]! / 2)).toBeLessThan(2),
    );
    bus.cue('own');
    for (let frame = 0; frame < 2; frame++) {
      clock.advance(0.05);
      const { data } = await shoot(clear);
      expect(data.every((code, i) => (i % 4 === 3 ? code === before.data[i] : code <= data[i | 3]!))).toBe(
        true,
      );
    }
  });

  it("leaves the host's filters alone, and lights their result", async () => {
    const negative = new ColorMatrixFilter();
    negative.negative(false);
    const area = new Rectangle(0, 0, 160, 90);
    Object.assign(app.stage, { filters: [negative], filterArea: area });
    onTestFinished(() => void Object.assign(app.stage, { filters: [], filterArea: undefined }));
    show(app, flat(160, 90, FLAT.black));
    const before = await shoot(app);
    const lighting = attachPixi(busAt(4), app);
    const filtered = await shoot(app);
    expect([app.stage.filters, app.stage.filterArea]).toEqual([[negative], area]);

    app.stage.filters = [];
    show(app, flat(160, 90, FLAT.white));
    expect(difference(await shoot(app), filtered)).toBeLessThanOrEqual(1);
    expect(difference(before, filtered)).toBeGreaterThan(80);

    app.stage.filters = [negative];
    show(app, flat(160, 90, FLAT.black));
    lighting.dispose();
    expect(difference(await shoot(app), before)).toBe(0);
  });

  it("keeps the container's mask", async () => {
    app.stage.removeChildren();
    const world = app.stage.addChild(new Container({ children: [meshOf(flat(160, 90, FLAT.white))] }));
    world.mask = app.stage.addChild(meshOf(flat(70, 40, FLAT.white)));
    const before = await shoot(app);
    expect([pixelAt(before, 0.1, 0.1)[0], pixelAt(before, 0.9, 0.9)[0]]).toEqual([255, 128]);
    attachPixi(busAt(2, FAINT), app, { container: world });
    expect(difference(await shoot(app), before)).toBeLessThanOrEqual(1);
    world.mask = null;
  });

  it('lights a chosen container, and neither the HUD over it nor a layer under it', async () => {
    app.stage.removeChildren();
    app.stage.addChild(meshOf(flat(20, 90, FLAT.blue)));
    const world = app.stage.addChild(new Container({ x: 40, children: [meshOf(flat(120, 90, FLAT.grey))] }));
    app.stage.addChild(meshOf(flat(160, 10, FLAT.green)));
    attachPixi(busAt(5), app, { container: world });
    const shot = await shoot(app);
    expect(pixelAt(shot, 0.5, 0)).toEqual([...FLAT.green, 255]);
    expect(pixelAt(shot, 0, 0.5)).toEqual([...FLAT.blue, 255]);
    expect(pixelAt(shot, 0.95, 0.9)[1]).toBeLessThan(40);
  });

  it('does not interfere with a second app', async () => {
    const other = await useApp(backend, { width: 64, height: 64, background: 0x808080 });
    const first = attachPixi(busAt(5), app);
    const alone = await shoot(app);
    attachPixi(busAt(1), other);
    const warm = await shoot(other);
    expect(pixelAt(warm, 0, 0)[0]).toBeGreaterThan(150);
    expect(difference(await shoot(app), alone)).toBe(0);
    first.dispose();
    expect(difference(await shoot(other), warm)).toBe(0);
    attachPixi(busAt(5), app);
    other.destroy();
    expect(difference(await shoot(app), alone)).toBe(0);
  });

  it('comes back after the context is lost', async () => {
    const fragile = await useApp(backend);
    show(fragile, room(160, 90));
    attachPixi(busAt(4, { accents: { bloom: [[0, 1]] } }), fragile);
    const before = await shoot(fragile);
    const contextChange = vi.fn();
    fragile.renderer.runners.contextChange.add({ contextChange });
    if ('gl' in fragile.renderer) fragile.renderer.context.forceContextLoss();
    else if ('gpu' in fragile.renderer) fragile.renderer.gpu.device.destroy();
    fragile.render();
    await expect.poll(() => contextChange.mock.calls.length, { timeout: 10_000 }).toBe(1);
    expect(difference(await shoot(fragile), before)).toBe(0);
  });

  it('ends with its bus, its container or its app, quietly', async () => {
    const warn = vi.spyOn(console, 'warn');
    onTestFinished(() => warn.mockRestore());
    const bus = busAt(5, { cues: { own: { glitch: 1, bloom: 1 } } });
    attachPixi(bus, app);
    await shoot(app);
    bus.dispose();
    expect(difference(await shoot(app), GREY)).toBe(0);

    const world = app.stage.addChild(new Container());
    const lighting = attachPixi(busAt(5), app, { container: world });
    await shoot(app);
    world.destroy();
    expect(difference(await shoot(app), GREY)).toBe(0);
    lighting.dispose();
    expect(app.renderer.runners.prerender.items.some((item) => item.constructor === Object)).toBe(false);
    expect(warn).not.toHaveBeenCalled();
  });
});

it('set-up mistakes throw and attach nothing', async () => {
  const app = await useApp('webgl');
  const bus = new TensionBus();
  expect(() => attachPixi(bus, { stage: new Container() } as never)).toThrow('after `await app.init()`');
  expect(() => attachPixi(app as never, bus as never)).toThrow('attachPixi: bus: expected a TensionBus');
  expect(() => attachPixi(bus, app, { container: {} as never })).toThrow('attachPixi: container');
  expect(() => attachPixi(bus, app, { intensity: 7 })).toThrow('attachPixi: intensity');
  expect(app.stage.effects).toEqual([]);
});

it("Pixi's canvas renderer is reported, and the game goes on", async () => {
  const app = await useApp('canvas' as never);
  const bus = busAt(5);
  const errors: Error[] = [];
  bus.on('error', (error) => errors.push(error));
  attachPixi(bus, app);
  app.render();
  bus.update(0.01);
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('attachCss')]);
});

it('prefers-reduced-motion is honoured, live, until the player chooses', async () => {
  const prefer = (value: string) =>
    cdp().send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-reduced-motion', value }] });
  onTestFinished(async () => {
    await prefer('no-preference');
  });
  const lighting = attachPixi(busAt(5), await useApp('webgl'));
  expect(lighting.settings).toMatchObject({ flashes: true, motion: true });
  await prefer('reduce');
  await expect
    .poll(() => lighting.settings, { timeout: 10_000 })
    .toMatchObject({ flashes: false, motion: false });
  lighting.set({ flashes: true });
  expect(lighting.settings).toMatchObject({ flashes: true, motion: false });
});

it('reports a lit container that is cached as a texture', async () => {
  const app = await useApp('webgl', {});
  const world = app.stage.addChild(new Container({ children: [meshOf(GREY)] }));
  const bus = busAt(3);
  const errors: string[] = [];
  bus.on('error', ({ message }) => errors.push(message));
  attachPixi(bus, app, { container: world });
  world.cacheAsTexture(true);
  await shoot(app);
  expect(errors).toEqual([expect.stringContaining('Cache a child')]);
});
