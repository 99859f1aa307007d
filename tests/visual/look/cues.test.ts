import fc from 'fast-check';
import { gsap } from 'gsap';
import { LOOKS } from 'tension-engine/visual';
import { describe, expect, it } from 'vitest';
import { FRAME, Stage } from '../support/stage.js';

const FLASH_CUE = { visual: { cues: { own: { flash: 1 } } } };

function gaps(stage: Stage): number[] {
  const times = [0, ...stage.flashes.map(({ time }) => time), stage.time];
  return times.slice(1).map((time, i) => time - times[i]!);
}

describe('level 5', () => {
  it.each(Object.entries(LOOKS))('flashes on a downbeat at least every 8 s in the %s look', (_, profile) => {
    const stage = new Stage(5, profile);
    stage.play(40);
    expect(Math.max(...gaps(stage))).toBeLessThan(8);
    expect(Math.min(...gaps(stage).slice(1, -1))).toBeGreaterThanOrEqual(3);
    for (const { bar } of stage.flashes) expect((bar % 1) * 1.5).toBeLessThan(FRAME * 1.01);
  });

  it.each(['hit', 'reward', 'defeat'])('still does while the value trembles and %s cues pour in', (cue) => {
    const stage = new Stage(4);
    stage.bus.bind('threat', () => 0.85 + 0.15 * Math.sin(stage.time * 5));
    stage.play(40, () => Math.round(stage.time * 60) % 23 === 0 && stage.bus.cue(cue));
    expect(Math.max(...gaps(stage))).toBeLessThan(8);
  });

  it('is the only level that does', () => {
    const stage = new Stage(4);
    stage.play(20);
    expect(stage.flashes).toEqual([]);
  });
});

describe('a cue', () => {
  it('shows on its own frame, follows its GSAP ease, and leaves nothing behind', () => {
    const stage = new Stage(2, {
      visual: { cues: { own: { flash: 1, attack: 0.09, release: 1, ease: 'sine.inOut' } } },
    });
    stage.bus.cue('own');
    const flash = stage.play(1.3, () => stage.flash);
    const top = flash.indexOf(Math.max(...flash));
    expect(flash[0]).toBeGreaterThan(0);
    expect(top * FRAME).toBeLessThanOrEqual(0.1);
    for (const frames of [15, 30, 45]) {
      expect(flash[top + frames]! / flash[top]!).toBeCloseTo(
        1 - gsap.parseEase('sine.inOut')(frames * FRAME),
        2,
      );
    }
    expect(stage.look.neutral).toBe(true);
  });

  it('cannot bounce, whatever its ease', () => {
    const stage = new Stage(2, {
      visual: { cues: { own: { flash: 1, release: 1, ease: 'elastic.out(3, 0.2)' } } },
    });
    stage.bus.cue('own');
    const falling = stage.play(1.2, () => stage.flash).slice(4);
    expect(falling).toEqual(falling.toSorted((a, b) => b - a));
  });

  it.each(['wobble', 'constructor', '__proto__', 'steps(0)', 'back('])(
    'with the ease %s still plays',
    (ease) => {
      const stage = new Stage(2, { visual: { cues: { own: { flash: 1, ease } } } });
      stage.bus.cue('own');
      expect(stage.play(1, () => stage.flash).every(Number.isFinite)).toBe(true);
      expect(stage.flashes).toHaveLength(1);
      if (ease === 'wobble')
        expect(stage.errors[0]!.message).toMatch(/^profile\.visual\.cues\.own\.ease: .*"wobble"/);
    },
  );

  it('that the profile does not map does nothing', () => {
    const stage = new Stage(2);
    for (const name of ['constructor', 'toString', 'nothing']) stage.bus.cue(name);
    expect(stage.play(0.2, () => stage.look.neutral)).not.toContain(false);
  });

  it('is dropped, not queued, when flashes come too fast', () => {
    const stage = new Stage(2, FLASH_CUE);
    stage.play(7, () => stage.bus.cue('own'));
    stage.play(6);
    expect(stage.flashes.map(({ time }) => Math.round(time))).toEqual([0, 3, 6]);
  });

  it('is forgotten when no frame is drawn for a while', () => {
    const stage = new Stage(2, FLASH_CUE);
    stage.bus.cue('own');
    stage.bus.cue('boss');
    stage.clock.advance(5);
    expect(stage.play(0.2, () => stage.look.neutral)).not.toContain(false);
  });

  it('usually finds room to flash while a source is slowly decaying', () => {
    const waits = Array.from({ length: 20 }, (_, i) => 3 + i * 0.7);
    const flashed = waits.filter((wait) => {
      const stage = new Stage(2, FLASH_CUE);
      stage.bus.addSource('wound', 0.6);
      stage.play(wait);
      stage.bus.cue('own');
      stage.play(0.5);
      return stage.flashes.length === 1;
    });
    expect(flashed.length).toBeGreaterThanOrEqual(15);
  });

  it.each(['victory', 'reward'])('as soft as %s always plays, even in the thick of a fight', (cue) => {
    for (let frames = 0; frames < 120; frames += 7) {
      const stage = new Stage(2);
      stage.bus.bind('threat', () => 0.4 + 0.4 * Math.sin(stage.time * 6));
      stage.play(1 + frames * FRAME, () => stage.bus.cue('hit'));
      stage.bus.cue(cue);
      expect(Math.max(...stage.play(1.8, () => stage.look.accents.godRays))).toBeGreaterThan(0.39);
    }
  });
});

describe('accents', () => {
  it("a boss room's entry fires a shockwave, however restless the light was", () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 120 }), (frames) => {
        const stage = new Stage(2);
        const unbind = stage.bus.bind('threat', () => 0.4 + 0.4 * Math.sin(stage.time * 6));
        stage.play(1 + frames * FRAME);
        unbind();
        stage.bus.setTension(4, 'BOSS');
        const wave = stage.play(2, () => stage.look.accents.shockwave);
        expect(wave.indexOf(1) * FRAME).toBeLessThan(0.6);
        expect(wave.filter(Boolean).length * FRAME).toBeCloseTo(1.06, 1);
      }),
      { seed: 3, numRuns: 25 },
    );
  });

  it('of two cues in one tick, the longer plays, from its point', () => {
    const stage = new Stage(2);
    stage.bus.cue('hit');
    stage.bus.cue('boss', { x: 0.2, y: 0.9 });
    stage.bus.cue('hit');
    stage.play(0.1);
    expect(stage.look.accents).toMatchObject({ shockwave: 1, shake: 0, x: 0.2, y: 0.9 });
  });

  it('rise once and fall once, however the intensity is lowered under them', () => {
    const stage = new Stage(2, { visual: { cues: { own: { shake: 1, attack: 1 } } } });
    stage.bus.cue('own');
    const shake = stage.play(2, () => {
      stage.look.handle.set({ intensity: 1 - Math.floor(stage.time * 5) / 11 });
      return stage.look.accents.shake;
    });
    const falling = shake.slice(shake.findIndex((level, i) => level < shake[i - 1]!));
    expect(falling).toEqual(falling.toSorted((a, b) => b - a));
  });

  it('are skipped where the adapter cannot draw them, for the next strongest', () => {
    const stage = new Stage(
      2,
      { visual: { cues: { boss: { shake: 0.5 } }, accents: { bloom: [[0, 1]] } } },
      {},
      ['shake'],
    );
    expect(stage.look.neutral).toBe(true);
    stage.bus.cue('boss');
    stage.play(0.1);
    expect(stage.look.accents.shockwave).toBe(0);
    expect(stage.look.accents.shake).toBeGreaterThan(0.4);
  });

  it('are held over their range of tension: glows stay, and screen effects repeat on downbeats', () => {
    const curve = [
      [0.6, 0],
      [0.8, 0.5],
    ] as const;
    const stage = new Stage(4, { visual: { accents: { bloom: curve, glitch: curve } } });
    const seen = stage.play(7, () => ({ ...stage.look.accents, bar: stage.bus.bar() }));
    expect(seen.every(({ bloom }) => bloom === 0.5)).toBe(true);
    const glitching = seen.filter(({ glitch }) => glitch > 0);
    expect(new Set(glitching.map(({ bar }) => Math.floor(bar))).size).toBeGreaterThanOrEqual(4);
    expect(glitching.every(({ bar }) => bar % 1 < 0.25)).toBe(true);
    stage.bus.setTension(3);
    stage.play(3);
    expect(Math.max(...stage.play(4, () => stage.look.accents.bloom + stage.look.accents.glitch))).toBe(0);
  });
});

describe('anticipation', () => {
  it('draws the light in, then lands flash, shockwave and level on one frame', () => {
    const stage = new Stage(3);
    const [edge, centre] = [stage.kept(0.15), stage.kept()];
    let landed = 0;
    stage.bus.anticipate(5, 'BOSS', { onLand: () => (landed = stage.time) });
    const seen = [];
    while (!landed) seen.push(...stage.play(FRAME, () => ({ edge: stage.kept(0.15), centre: stage.kept() })));
    const edges = seen.slice(0, -1).map((frame) => frame.edge);
    expect(edges).toEqual(edges.toSorted((a, b) => b - a));
    expect(edges.at(-1)! / edge).toBeLessThan(0.35);
    expect(seen.at(-2)!.centre / centre).toBeGreaterThan(0.55);
    expect(stage.flashes.map(({ time }) => time)).toEqual([landed]);
    expect(stage.look.accents.shockwave).toBe(1);
    stage.play(1);
    expect(stage.kept()).toBeCloseTo(new Stage(5).kept(), 1);
  });

  it('keeps its flash free, whatever else is asked of the light meanwhile', () => {
    const cues = fc.constantFrom('hit', 'boss', 'victory', 'defeat', 'reward', 'own');
    const noise = fc.record({
      level: fc.integer({ min: 1, max: 5 }),
      cue: cues,
      every: fc.integer({ min: 1, max: 50 }),
    });
    fc.assert(
      fc.property(
        noise,
        fc.integer({ min: 0, max: 300 }),
        fc.constantFrom(1, 2),
        ({ level, cue, every }, wait, bars) => {
          const stage = new Stage(level, FLASH_CUE);
          stage.bus.bind('threat', () => 0.5 + 0.5 * Math.sin(stage.time * 7));
          const pester = () => Math.round(stage.time * 60) % every === 0 && stage.bus.cue(cue);
          stage.play(wait * FRAME, pester);
          let landed = false;
          let before = 0;
          stage.bus.anticipate(5, 'BOSS', { bars, onLand: () => (landed = true) });
          while (!landed) {
            before = stage.flash;
            stage.play(FRAME, pester);
          }
          expect(stage.flash - before).toBeGreaterThan(0.005);
        },
      ),
      { seed: 11, numRuns: 150 },
    );
  });

  it('lands its flash late by the latency, with the sound', () => {
    const stage = new Stage(3, {}, { latency: 0.2 });
    let landed = 0;
    stage.bus.anticipate(5, 'BOSS', { bars: 1, onLand: () => (landed = stage.time) });
    stage.play(5);
    expect(Math.abs(stage.flashes[0]!.time - landed - 0.2)).toBeLessThan(FRAME * 1.01);
  });

  it('lets go when it is cancelled', () => {
    const stage = new Stage(2);
    const cancel = stage.bus.anticipate(5, 'BOSS');
    stage.play(3);
    expect(stage.look.neutral).toBe(false);
    cancel();
    stage.play(1.5);
    expect(stage.look.neutral).toBe(true);
    stage.play(6);
    expect(stage.flashes).toEqual([]);
  });
});
