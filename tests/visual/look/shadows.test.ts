import fc from 'fast-check';
import { TensionBus } from 'tension-engine';
import { Look, LOOKS } from 'tension-engine/visual';
import { describe, expect, it } from 'vitest';
import { shadeColor } from '../../../src/visual/shader/shade.js';
import { useClock } from '../support/clock.js';
import { hostileProfiles } from '../support/hostile.js';
import { flatView } from '../support/model.js';
import { oklabDistance } from '../support/oklab.js';
import { FRAME, Stage } from '../support/stage.js';

// oxfmt-ignore
const MID_TONES = [[128, 128, 128], [70, 130, 220], [40, 160, 60], [200, 40, 40], [160, 120, 80], [245, 200, 215]];

const byte = fc.oneof(fc.constantFrom(0, 255), fc.integer({ min: 0, max: 255 }), fc.nat(60));
const color = fc.tuple(byte, byte, byte);
const luma = ([red, green, blue]: number[]) => 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;

function shade({ uniforms, lightMap }: Look, codes: number[], place: number, lights = true): number[] {
  const out = [0, 0, 0];
  const shares = codes.map((code) => code / 255);
  shadeColor(uniforms, shares, place, place, out, lights ? lightMap : undefined);
  return out.map((share) => share * 255);
}

/** On each frame of seven seconds, the share that a dark wall keeps of its difference from the floor. */
function differencesAt(level: number, profile: object): number[] {
  const clock = useClock();
  const bus = new TensionBus({ profile });
  bus.setTension(level);
  bus.update(5);
  const look = new Look(bus);
  return Array.from({ length: 7 / FRAME }, () => {
    clock.advance(FRAME);
    bus.update(FRAME);
    look.refresh();
    return (luma(shade(look, [36, 36, 36], 0.47)) - luma(shade(look, [10, 10, 10], 0.47))) / 26;
  });
}

describe.each(Object.entries(LOOKS))('the %s look', (name, profile) => {
  it('keeps a dark wall apart from a darker floor, through the pulse', () => {
    for (const level of [1, 2, 3, 4, 5])
      expect(Math.min(...differencesAt(level, profile)), `level ${level}`).toBeGreaterThan(
        level < 5 ? 0.75 : 0.6,
      );
  });

  // The cozy look is pale on purpose: a puzzle's pieces have to keep their colours.
  const apart = name === 'cozy' ? 0.02 : 0.05;
  it(`gives mid-tone art five looks, ${apart} apart in Oklab`, () => {
    const looks = [1, 2, 3, 4, 5].map((level) => {
      const bus = new TensionBus({ profile });
      bus.setTension(level);
      bus.update(5);
      const look = new Look(bus, { flashes: false });
      look.refresh();
      return look;
    });
    for (const surface of MID_TONES) {
      const shown = looks.map((look) => shade(look, surface, 0.35).map(Math.round));
      const distances = shown.flatMap((one, i) =>
        shown.slice(0, i).map((other) => oklabDistance(one, other)),
      );
      expect(Math.min(...distances), surface.join()).toBeGreaterThanOrEqual(apart);
    }
  });

  it('shows that wall half as clearly again under lightning', () => {
    expect(Math.max(...differencesAt(5, profile))).toBeGreaterThan(1.5);
  });
});

it('black stays black under any profile, light and flash', () => {
  fc.assert(
    fc.property(hostileProfiles(), fc.integer({ min: 1, max: 5 }), (profile, level) => {
      const stage = new Stage(level, profile);
      stage.look.handle.addLight({ x: 0.2, y: 0.2 }, { radius: 0.4, color: '#ff8020', flicker: 1 });
      stage.bus.cue('victory');
      expect(
        Math.max(...stage.play(0.5, () => [0, 0.2, 0.5].flatMap((at) => stage.color(at, 0))).flat()),
      ).toBe(0);
    }),
    { seed: 22, numRuns: 30 },
  );
});

it.each(Object.entries(LOOKS))(
  '%s: a pool is never darker than the same surface without it, whatever the colour of either',
  (_, profile) => {
    const scenes = fc.record({
      level: fc.oneof(
        fc.integer({ min: 1, max: 5 }),
        fc.integer({ min: 10, max: 50 }).map((tenths) => tenths / 10),
      ),
      mood: fc.constantFrom(null, null, 'underwater', 'lowHealth'),
      settings: fc.constantFrom({}, {}, { intensity: 0.5 }, { minBrightness: 0.6 }),
      light: fc.constantFrom('#ffffff', '#ffc890', '#ff8020', '#ff0000', '#00ff00', '#2040ff'),
      place: fc.constantFrom(0.5, 0.3, 0.1),
      surfaces: fc.array(color, { minLength: 40, maxLength: 40 }),
    });
    const light = (codes: number[]) => Math.sqrt(luma(codes.map((code) => code ** 2)));
    fc.assert(
      fc.property(scenes, ({ level, mood, settings, light: lightColor, place, surfaces }) => {
        const bus = new TensionBus({ profile });
        bus.setTension(level);
        if (mood) bus.setMood(mood);
        bus.update(5);
        const look = new Look(bus, settings, { view: flatView(1) });
        look.handle.addLight({ x: place, y: place }, { radius: 0.3, color: lightColor, flicker: 1 });
        look.refresh();
        for (const surface of surfaces) {
          for (const at of [place, place + 0.07, place + 0.13]) {
            const outside = light(shade(look, surface, at, false));
            expect(light(shade(look, surface, at)), surface.join()).toBeGreaterThan(outside - 1);
          }
        }
      }),
      { seed: 22, numRuns: 20, endOnFailure: true },
    );
  },
);

it("a mood's dimming reaches the shadows, so that a pause shows in a dark game", () => {
  const stage = new Stage(2);
  stage.bus.pause();
  stage.play(2);
  expect(stage.color(0.5, 24)[1]).toBe(18);
});
