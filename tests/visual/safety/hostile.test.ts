import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { FlashLimiter } from '../../../src/visual/safety/flash-limiter.js';
import { useClock } from '../support/clock.js';
import { type HostileScript, hostileScripts, runHostile, steady } from '../support/hostile.js';
import { modelRig } from '../support/model.js';

/** FLASH_RUNS=20000 turns this into a long search. */
const RUNS = Number(process.env.FLASH_RUNS ?? 30);

function squareWave(period: number, hz: number, levels = [1, 5]): HostileScript {
  return { ...steady(hz), acts: [{ kind: 'slam', levels, period, start: 0 }] };
}

describe('on the model of the shader, no pixel makes more than 4 transitions in a second', () => {
  it('under hostile input of every kind', { timeout: RUNS * 10_000 }, async () => {
    const clock = useClock();
    let lively = 0;
    await fc.assert(
      fc.asyncProperty(hostileScripts(), async (script) => {
        const report = await runHostile(script, modelRig(), clock, 6);
        expect(report.anyPixel, JSON.stringify(report)).toBeLessThanOrEqual(4);
        if (report.anyPixel >= 2) lively++;
      }),
      { seed: 2311, numRuns: RUNS, endOnFailure: true },
    );
    // A light that never moved would pass too.
    expect(lively).toBeGreaterThan(RUNS / 3);
  });

  it.each([30, 60, 240])('under square waves of every period at %i Hz', async (hz) => {
    const clock = useClock();
    for (let frames = 1; frames < hz * 1.2; frames = Math.ceil(frames * 1.2)) {
      for (const levels of [
        [1, 5],
        [3, 4],
      ]) {
        const { anyPixel } = await runHostile(squareWave(frames / hz, hz, levels), modelRig(), clock, 3);
        expect(anyPixel, `${frames} frames, levels ${levels.join(' and ')}`).toBeLessThanOrEqual(4);
      }
    }
  });

  it('which the same input breaks once the flash limiter is taken out', async () => {
    const follow = vi.spyOn(FlashLimiter.prototype, 'follow').mockImplementation(function (
      this: FlashLimiter,
      target,
    ) {
      this.jump(target);
    });
    const { anyPixel, prolonged } = await runHostile(squareWave(0, 60), modelRig(), useClock(), 6);
    follow.mockRestore();
    expect(anyPixel).toBeGreaterThan(6);
    expect(prolonged).toBe(true);
  });
});

it.each([1, 30])(
  'steady level 5 at %i times speed is one flash at a time, never prolonged flashing',
  async (speed) => {
    const report = await runHostile({ ...steady(), speed }, modelRig(), useClock(), 30);
    expect(report).toMatchObject({ general: 2, prolonged: false });
    expect(report.anyPixel).toBeLessThanOrEqual(3);
  },
);
