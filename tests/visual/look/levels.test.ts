import fc from 'fast-check';
import { parseProfile, TensionBus, toLevel } from 'tension-engine';
import { Look, LOOKS } from 'tension-engine/visual';
import { describe, expect, it } from 'vitest';
import { isShaded } from '../../../src/visual/shader/uniforms.js';
import { hostileProfiles } from '../support/hostile.js';
import { FRAME, Stage } from '../support/stage.js';
import { luminance } from '../support/wcag.js';

const LEVELS = [1, 2, 3, 4, 5];
const CALM = { flashes: false };

function apart(a: number[], b: number[]): number {
  return Math.hypot(...a.map((code, i) => code - b[i]!));
}

describe.each(Object.entries(LOOKS))('the %s look', (_, profile) => {
  it('leaves nothing of the look before it', () => {
    const bus = new TensionBus();
    for (const before of Object.values(LOOKS)) bus.setProfile(before);
    bus.setProfile(profile);
    expect(bus.profile).toEqual(new TensionBus({ profile }).profile);
  });

  it('is neutral at level 2 and nowhere else', () => {
    expect(LEVELS.filter((level) => new Stage(level, profile).look.neutral)).toEqual([2]);
  });

  it('is darkest at level 5, where a mid-grey centre keeps a quarter of its luminance through the pulse', () => {
    const kept = LEVELS.map((level) => new Stage(level, profile, CALM).kept());
    expect(kept[4]).toBe(Math.min(...kept));
    const stage = new Stage(5, profile);
    expect(Math.min(...stage.play(2, () => stage.kept()))).toBeGreaterThan(0.25);
  });

  it('has five levels that are far apart in colour', () => {
    const colors = LEVELS.map((level) => new Stage(level, profile, CALM).color(0.4));
    colors.forEach((color, i) =>
      colors.slice(0, i).forEach((other) => expect(apart(color, other)).toBeGreaterThan(20)),
    );
  });
});

it('the colour-safe look keeps its levels apart with red and green seen as one', () => {
  const seen = LEVELS.map((level) => {
    const [red, green, blue] = new Stage(level, LOOKS.colorSafe, CALM).color(0.4);
    return [0.3 * red + 0.7 * green, blue];
  });
  seen.forEach((color, i) =>
    seen.slice(0, i).forEach((other) => expect(apart(color, other)).toBeGreaterThan(28)),
  );
});

describe('following the bus', () => {
  it('arrives exactly, from any level to any other, within a second and a half of the value', () => {
    for (const from of LEVELS) {
      for (const to of LEVELS) {
        const expected = new Stage(to, {}, CALM).look.uniforms;
        const stage = new Stage(from, {}, CALM);
        stage.bus.setTension(to);
        while (stage.bus.frame.value !== stage.bus.frame.target || stage.time === 0) stage.play(FRAME);
        stage.play(1.5);
        expected.forEach((value, i) => isShaded(i) && expect(stage.look.uniforms[i]).toBeCloseTo(value, 5));
        expect(stage.look.neutral).toBe(to === 2);
      }
    }
  });

  it('keeps close behind a slow rise, and never jumps', () => {
    const stage = new Stage(1, {}, CALM);
    stage.bus.bind('threat', () => stage.time / 20);
    const seen = stage.play(20, () => ({ value: stage.bus.frame.value, color: stage.color() }));
    seen.slice(1).forEach(({ color }, i) => expect(apart(color, seen[i]!.color)).toBeLessThan(4));
    for (const { value, color } of seen.filter((_, i) => i % 40 === 0)) {
      expect(apart(color, new Stage(toLevel(value), {}, CALM).color())).toBeLessThan(12);
    }
  });

  it.each([
    [1, 5, 'COMBAT'],
    [5, 1, 'COMBAT'],
    [5, 1, 'SHOP'],
    [2, 4, 'BOSS'],
    [3, 5, 'ELITE'],
  ])('keeps pace with a glide from level %i to %i into a %s room', (from, to, room) => {
    const stage = new Stage(from, {}, CALM);

    stage.bus.setTension(to, room);
    const seen = stage.play(5, () => ({ value: stage.bus.frame.value, color: stage.color(0.4) }));
    const arrival = seen.findIndex(({ value }) => value === seen.at(-1)!.value);
    const behind = seen
      .slice(0, arrival)
      .filter((_, i) => i % 4 === 0)
      .map(({ value, color }) => apart(color, new Stage(toLevel(value), {}, CALM).color(0.4)));
    expect(behind.reduce((sum, distance) => sum + distance) / behind.length).toBeLessThan(34);
    expect(apart(seen[arrival + 48]!.color, seen.at(-1)!.color)).toBeLessThan(8);
  });

  it('settles on the value of a game that is paused in mid-glide', () => {
    const stage = new Stage(1, {}, CALM);
    stage.bus.setTension(5);
    stage.play(0.8);
    for (let frame = 0; frame < 120; frame++) {
      stage.clock.advance(FRAME);
      stage.look.refresh();
    }
    expect(stage.color()).toEqual(new Stage(toLevel(stage.bus.frame.value), {}, CALM).color());
  });

  it('needs only one frame after a long gap', () => {
    const stage = new Stage(1, {}, CALM);
    stage.bus.setTension(2);
    stage.bus.update(3);
    stage.clock.advance(3);
    stage.look.refresh();
    expect(stage.look.neutral).toBe(true);
  });

  it('takes up a new profile', () => {
    const stage = new Stage(2);
    stage.bus.setProfile({ visual: { tint: [[0, '#00ff00']], highlights: [[0, 0]] } });
    stage.play(1.5);
    const [red, green] = stage.color();
    expect(green).toBeGreaterThan(4 * red);
  });

  it('reports a bus that is never updated', () => {
    const { clock } = new Stage(1);
    const bus = new TensionBus();
    const errors: string[] = [];
    bus.on('error', (error) => errors.push(error.message));
    const look = new Look(bus);
    look.refresh();
    clock.advance(5);
    look.refresh();
    expect(errors).toEqual([expect.stringContaining('never updated')]);
  });

  it('gives finite uniforms, and keeps the order of greys, for any valid profile', () => {
    fc.assert(
      fc.property(hostileProfiles(), fc.integer({ min: 10, max: 50 }), (profile, level) => {
        const stage = new Stage(level / 10, profile, CALM);
        expect(stage.look.uniforms.every(Number.isFinite)).toBe(true);
        const greys = [0, 64, 128, 192, 255].map((grey) => luminance(...stage.color(0.3, grey)));
        expect(greys).toEqual(greys.toSorted((a, b) => a - b));
      }),
      { seed: 5, numRuns: 100 },
    );
  });
});

describe('the pulse', () => {
  const NO_FLASH = { visual: { flash: { strength: [[0, 0]] } } } as const;

  /** The beat count on each frame at which the pulse is at its deepest. */
  function peaks(stage: Stage, seconds: number): number[] {
    const seen = stage.play(seconds, () => ({ pulse: stage.pulse, beat: stage.bus.beat() }));
    return seen.flatMap(({ pulse, beat }, i) =>
      pulse > (seen[i - 1]?.pulse ?? 1) && pulse >= (seen[i + 1]?.pulse ?? 1) ? beat : [],
    );
  }

  it('is off up to level 3', () => {
    const stage = new Stage(3);
    expect(Math.max(...stage.play(2, () => stage.pulse))).toBe(0);
  });

  it('only darkens, by at most 0.04, and most at the edge', () => {
    const profile = { visual: { pulse: [[0, 1]] } } as const;
    const stage = new Stage(2, profile);
    const seen = stage.play(4, () => ({
      white: stage.kept(0, 255),
      edge: stage.kept(0, 60),
      centre: stage.kept(0.5, 60),
    }));
    expect(Math.max(...seen.map(({ white }) => white))).toBe(1);
    expect(Math.min(...seen.map(({ white }) => white))).toBeGreaterThan(0.96);
    expect(Math.min(...seen.map(({ edge }) => edge))).toBeLessThan(0.8);
    expect(Math.min(...seen.map(({ centre }) => centre))).toBeGreaterThan(0.9);
  });

  it.each([0, 0.2, 1, -0.1])('comes once a beat, within a frame of it, at a latency of %f s', (latency) => {
    const stage = new Stage(5, NO_FLASH, { latency });
    stage.play(1.5);
    const beats = peaks(stage, 6).map((beat) => beat - (latency * 160) / 60);
    expect(beats.length).toBeGreaterThanOrEqual(15);
    beats.forEach((beat, i) =>
      expect(Math.abs(beat - Math.round(beats[0]!) - i) * (60 / 160)).toBeLessThan(FRAME),
    );
  });

  it('keeps its latency through a tempo glide', () => {
    const profile = { visual: { ...NO_FLASH.visual, pulse: [[0, 1]] } } as const;
    const [prompt, late] = [0, 0.25].map((latency) => {
      const stage = new Stage(1, profile, { latency });
      stage.bus.setTension(5);
      return stage.play(3, () => stage.pulse);
    });
    late!.slice(15).forEach((pulse, i) => expect(pulse).toBeCloseTo(prompt![i]!, 3));
  });
});

it.each([
  [{ tint: [[0, 'red']] }, 'profile.visual.tint[0][1]: expected a colour such as "#ff8800", received "red"'],
  [
    { brightness: [[0, 9]] },
    'profile.visual.brightness[0][1]: expected a number from 0.2 to 1.4, received 9',
  ],
  [{ flash: { every: 0.1 } }, 'profile.visual.flash.every: expected a number from 3 to 600, received 0.1'],
  [{ cues: { own: { strobe: 1 } } }, 'profile.visual.cues.own.strobe: unknown field'],
  [{ limiter: false }, 'profile.visual.limiter: unknown field'],
])('a profile with %j is refused by its path', (visual, message) => {
  expect(() => parseProfile({ visual } as never)).toThrow(message);
});
