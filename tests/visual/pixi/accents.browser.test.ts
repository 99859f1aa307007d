import type { Application } from 'pixi.js';
import { attachPixi } from 'tension-engine/pixi';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ACCENTS } from '../../../src/core/profile/light.js';
import { useClock } from '../support/clock.js';
import { FLAT, paint, type Picture, room } from '../support/pictures.js';
import {
  type Backend,
  BACKENDS,
  busAt,
  createApp,
  difference,
  NO_CUES,
  pixelAt,
  shoot,
  show,
} from '../support/pixi.js';

const ROOM = room(160, 90);
const CUES = Object.fromEntries(
  ACCENTS.map((accent) => [accent, { [accent]: 1, attack: 0.1, release: 0.6 }]),
);

const apps = {} as Record<Backend, Application>;
beforeAll(async () => {
  for (const backend of BACKENDS) apps[backend] = await createApp(backend);
});
afterAll(() => BACKENDS.forEach((backend) => apps[backend].destroy()));

/** Counts the calls that reach the graphics API. */
function count(...methods: [object, string][]): () => number {
  const spies = methods.map(([prototype, name]) => vi.spyOn(prototype as Record<string, () => void>, name));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  let counted = 0;
  return () => -counted + (counted = spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0));
}

const countDraws = () =>
  count([WebGL2RenderingContext.prototype, 'drawElements'], [GPURenderPassEncoder.prototype, 'drawIndexed']);
const countCompiles = () =>
  count(
    [WebGL2RenderingContext.prototype, 'linkProgram'],
    [GPUDevice.prototype, 'createShaderModule'],
    [GPUDevice.prototype, 'createRenderPipeline'],
  );

describe.each(BACKENDS)('on %s', (backend) => {
  beforeEach(() => show(apps[backend], ROOM));

  it('each accent shows while it plays, costs nothing before and after, and compiles nothing', async () => {
    const clock = useClock();
    const app = apps[backend];
    const bus = busAt(2, { cues: CUES });
    // On WebGPU the scene's own shader needs a pipeline for drawing off screen. That one is the host's.
    const plain = attachPixi(busAt(1), app, { quality: 'low' });
    await shoot(app);
    plain.dispose();
    const compiles = countCompiles();
    attachPixi(bus, app);
    await shoot(app);
    expect(compiles()).toBeGreaterThan(0);
    const draws = countDraws();
    for (const accent of ACCENTS) {
      bus.cue(accent);
      await shoot(app);
      clock.advance(0.1);
      expect(difference(await shoot(app), ROOM), accent).toBeGreaterThan(12);
      clock.advance(2);
      await shoot(app);
      clock.advance(2);
      draws();
      expect(difference(await shoot(app), ROOM), accent).toBe(0);
      expect(draws(), accent).toBe(1);
    }
    expect(compiles()).toBe(0);
  });

  it("level 5 is one extra draw, and a boss's shockwave one more while it lasts", async () => {
    const clock = useClock();
    const app = apps[backend];
    const bus = busAt(5, { cues: {} });
    attachPixi(bus, app);
    const draws = countDraws();
    const drawsAfter = async (seconds: number): Promise<number> => {
      clock.advance(seconds);
      bus.update(seconds);
      await shoot(app);
      return draws();
    };
    expect(await drawsAfter(0.1)).toBe(2);
    bus.setTension(5, 'BOSS');
    expect([await drawsAfter(0.1), await drawsAfter(0.9), await drawsAfter(0.3)]).toEqual([3, 3, 2]);
  });

  it('a shockwave spreads from the point of its cue', async () => {
    const clock = useClock();
    const app = apps[backend];
    const bus = busAt(2, { cues: { ...NO_CUES, boss: { shockwave: 1, ease: 'none' } } });
    attachPixi(bus, app);
    bus.cue('boss', { x: 0.2, y: 0.8 });
    await shoot(app);
    const reach = ({ data }: Picture): number[] => {
      const moved = [...data.keys()].filter((i) => Math.abs(data[i]! - ROOM.data[i]!) > 3);
      const distances = moved.map((i) => Math.hypot(((i >> 2) % 160) - 32, Math.floor(i / 640) - 72));
      return [Math.min(...distances), Math.max(...distances)];
    };
    clock.advance(0.15);
    const [, early] = reach(await shoot(app));
    clock.advance(0.3);
    const [inner, outer] = reach(await shoot(app));
    expect(early).toBeLessThan(40);
    expect(inner).toBeGreaterThan(early!);
    expect(outer! - inner!).toBeLessThan(30);
  });

  it('a bloom that a new profile holds spreads light from bright things only', async () => {
    const clock = useClock();
    const app = apps[backend];
    show(
      app,
      paint(160, 90, (x, y) =>
        y > 10 && y < 30 && x % 80 > 30 && x % 80 < 50
          ? x < 80
            ? FLAT.white
            : FLAT.grey
          : y < 10
            ? FLAT.black
            : [24, 24, 24],
      ),
    );
    const bus = busAt(2);
    attachPixi(bus, app);
    await shoot(app);
    bus.setProfile({ visual: { accents: { bloom: [[0, 1]] }, cues: NO_CUES } });
    clock.advance(2);
    const shot = await shoot(app);
    expect(pixelAt(shot, 0.25, 32 / 90)[0]).toBeGreaterThan(50);
    expect(pixelAt(shot, 0.75, 32 / 90)[0]).toBe(24);
    expect(pixelAt(shot, 0.25, 58 / 90)[0]).toBe(24);
    // A letterbox bar takes no glow.
    expect(pixelAt(shot, 0.25, 8 / 90)[0]).toBe(0);
  });

  it('low quality draws no accent but shake', async () => {
    const app = apps[backend];
    const bus = busAt(2, { cues: CUES, accents: { bloom: [[0, 1]] } });
    attachPixi(bus, app, { quality: 'low' });
    const draws = countDraws();
    bus.cue('shockwave');
    await shoot(app);
    expect(draws()).toBe(1);
    bus.cue('shake');
    await shoot(app);
    expect(draws()).toBe(2);
  });
});
