import fc from 'fast-check';
import { TensionBus } from 'tension-engine';
import { Look, lookShader } from 'tension-engine/visual';
import { describe, expect, it, vi } from 'vitest';
import { hostileProfiles } from '../support/hostile.js';
import { Stage } from '../support/stage.js';

describe('at run time', () => {
  it('intensity scales the look, down to no pass at all', () => {
    const stage = new Stage(5);
    const full = stage.kept();
    stage.look.handle.set({ intensity: 0.5 });
    stage.play(1.5);
    expect(stage.kept()).toBeGreaterThan(full + 0.2);
    stage.look.handle.set({ intensity: 0 });
    stage.play(1.5);
    stage.bus.cue('boss');
    stage.bus.cue('victory');
    expect(stage.play(10, () => stage.look.neutral)).not.toContain(false);
  });

  it('no flashes means none from level 5, a cue or a landing, and no pulse', () => {
    const stage = new Stage(5, { visual: { cues: { own: { flash: 1, dim: 1, attack: 0.05 } } } });
    stage.look.handle.set({ flashes: false });
    stage.bus.cue('own');
    const white = stage.play(3, () => stage.kept(0.3, 255));
    white.slice(1).forEach((kept, i) => expect(Math.abs(kept - white[i]!)).toBeLessThan(0.015));
    stage.bus.anticipate(5, 'BOSS');
    expect(Math.max(...stage.play(15, () => stage.flash + stage.pulse))).toBe(0);
  });

  it('no motion stops a screen effect that is playing, the pulse and the grain, and leaves the flashes', () => {
    const stage = new Stage(5);
    stage.bus.cue('boss');
    stage.play(0.2);
    stage.look.handle.set({ motion: false });
    stage.play(0.05);
    const still = [...stage.look.uniforms];
    stage.bus.cue('hit');
    stage.play(2, () => expect([...stage.look.uniforms]).toEqual(still));
    expect(stage.look.accents.shockwave).toBe(0);
    stage.play(6);
    expect(stage.flashes).not.toEqual([]);
  });

  it('minimum brightness holds everywhere, under any profile', () => {
    fc.assert(
      fc.property(hostileProfiles(), fc.constantFrom(0.3, 0.6, 1), (profile, minBrightness) => {
        const stage = new Stage(5, profile);
        stage.look.handle.set({ minBrightness });
        stage.play(2.5);
        stage.bus.cue('defeat');
        const least = Math.min(
          ...stage.play(1.5, () => Math.min(stage.kept(0), stage.kept(0.3), stage.kept(0.5, 255))),
        );
        expect(least ** (1 / 2.2)).toBeGreaterThan(minBrightness - 0.04);
      }),
      { seed: 8, numRuns: 40 },
    );
  });
});

describe('mistakes', () => {
  it.each([
    [{ intensity: 2 }, 'lighting.set: intensity: expected a number from 0 to 1, received 2'],
    [
      { intensity: 0.5, latency: 200 },
      'lighting.set: latency: expected a number from -0.25 to 1, received 200',
    ],
    [{ flashes: 'no' }, 'lighting.set: flashes: expected true or false, received "no"'],
    [{ flash: false }, 'any of intensity, flashes, motion, minBrightness, latency, received "flash"'],
    [null, 'lighting.set: options: expected an object'],
  ])('set(%j) throws and changes nothing', (settings, message) => {
    const { handle } = new Look(new TensionBus(), { minBrightness: 0.2 });
    expect(() => handle.set(settings as never)).toThrow(message);
    expect(handle.settings).toEqual({
      intensity: 1,
      flashes: true,
      motion: true,
      minBrightness: 0.2,
      latency: 0,
    });
  });

  it('at set-up name the adapter', () => {
    const adapter = { name: 'attachMine' };
    expect(() => new Look({} as never, {}, adapter)).toThrow('attachMine: bus: expected a TensionBus');
    expect(() => new Look(new TensionBus(), { quality: 'ultra' as never }, adapter)).toThrow(
      'attachMine: quality: expected low, medium or high, received "ultra"',
    );
    expect(() => lookShader('ultra' as never)).toThrow('lookShader: quality');
  });
});

describe('disposal', () => {
  it.each(['handle', 'bus'])('by the %s tells the adapter once, and later calls are harmless', (by) => {
    const bus = new TensionBus();
    const onDispose = vi.fn();
    const look = new Look(bus, {}, { onDispose });
    look.refresh();
    expect(look.neutral).toBe(false);
    (by === 'bus' ? bus : look.handle).dispose();
    expect(onDispose).toHaveBeenCalledTimes(1);
    look.handle.dispose();
    bus.dispose();
    look.handle.set({ intensity: 0.5 });
    look.refresh();
    expect(onDispose).toHaveBeenCalledTimes(1);
    expect(look.neutral).toBe(true);
  });

  it('follows at once for a bus that is already gone', async () => {
    const bus = new TensionBus();
    bus.dispose();
    const onDispose = vi.fn();
    const look = new Look(bus, {}, { onDispose });
    look.refresh();
    await Promise.resolve();
    expect(look.neutral).toBe(true);
    expect(onDispose).toHaveBeenCalledTimes(1);
  });
});
