import fc from 'fast-check';
import { expect, it } from 'vitest';
import { useClock } from '../support/clock.js';
import { type HostileScript, hostileScripts, runHostile, steady } from '../support/hostile.js';
import { bands, room, stripes } from '../support/pictures.js';
import { HEIGHT, type Rig, WIDTH } from './rig.js';

/** A longer search: `VITE_HOSTILE_RUNS=100 npx vitest run --project browser tests/visual -t hostile`. */
const RUNS = Number(import.meta.env.VITE_HOSTILE_RUNS ?? 1);
const SECONDS = RUNS > 1 ? 3 : 2;

/** Swings from level 1 to 5 and back six times a second, under a flash, a dimming and a shake on every frame. */
const STROBE: HostileScript = {
  ...steady(30),
  acts: [
    { kind: 'slam', levels: [1, 5], period: 0.08, start: 0 },
    { kind: 'cue', names: ['victory', 'hit', 'defeat', 'boss'], period: 0, start: 0 },
  ],
};

/** The flash limit, checked on the pixels that come out of one adapter. `seed` gives each adapter other scripts. */
export function itLimitsFlashes(createRig: () => Promise<Rig>, seed: number): void {
  async function start() {
    const rig = await createRig();
    const clock = useClock();
    const target = { width: WIDTH, height: HEIGHT, attach: rig.attach, draw: rig.render };
    return {
      rig,
      run: (script: HostileScript, seconds: number) => runHostile(script, target, clock, seconds),
    };
  }

  it('keeps white, grey, black and saturated pixels to 4 transitions a second under hostile input', async () => {
    const { rig, run } = await start();
    rig.show(bands(WIDTH, HEIGHT).data);
    const strobe = await run(STROBE, 2);
    expect(strobe.anyPixel).toBeGreaterThan(0);
    expect(strobe.anyPixel).toBeLessThanOrEqual(4);
    for (const rates of [
      [30, 50, 60],
      [90, 144, 240],
    ]) {
      const property = fc.asyncProperty(hostileScripts(rates), async (script) => {
        expect((await run(script, SECONDS)).anyPixel).toBeLessThanOrEqual(4);
      });
      await fc.assert(property, { seed, numRuns: RUNS, endOnFailure: true });
    }
  });

  it('keeps to 4 when the lighting is attached anew every 0.13 s, with a light that comes and goes', async () => {
    const { rig, run } = await start();
    rig.show(bands(WIDTH, HEIGHT).data);
    for (const gap of [false, true]) {
      const acts: HostileScript['acts'] = [
        { kind: 'reattach', levels: gap ? [5] : [1, 5], gap, early: false, period: 0.13, start: 0 },
        {
          kind: 'light',
          how: 'blink',
          places: [{ x: 0.6, y: 0.1 }],
          styles: [{ radius: 0.5 }],
          period: 0.1,
          start: 0,
        },
      ];
      const { anyPixel } = await run({ ...steady(30), acts }, 1.5);
      expect(anyPixel).toBeGreaterThan(1);
      expect(anyPixel).toBeLessThanOrEqual(4);
    }
  });

  it("keeps stripes and a scene to 4 over WCAG's area under hostile input", async () => {
    const { rig, run } = await start();
    for (const [index, picture] of [stripes, room].entries()) {
      rig.show(picture(WIDTH, HEIGHT).data);
      const property = fc.asyncProperty(hostileScripts([30, 60]), async (script) => {
        expect((await run(script, SECONDS)).overArea).toBeLessThanOrEqual(4);
      });
      await fc.assert(property, { seed: seed + index + 100, numRuns: RUNS, endOnFailure: true });
    }
  });

  it('flashes at a steady level 5, but never for long enough to count as prolonged', async () => {
    const { rig, run } = await start();
    rig.show(bands(WIDTH, HEIGHT).data);
    const report = await run(steady(30), 6);
    expect(report.anyPixel).toBeGreaterThan(0);
    expect(report.anyPixel).toBeLessThan(4);
    expect(report.prolonged).toBe(false);
  });
}
