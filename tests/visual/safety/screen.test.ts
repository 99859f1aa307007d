import { TensionBus } from 'tension-engine';
import { Look, type LookAdapter } from 'tension-engine/visual';
import { describe, expect, it } from 'vitest';
import { shadeColor } from '../../../src/visual/shader/shade.js';
import { useClock } from '../support/clock.js';
import { flatView } from '../support/model.js';
import { FlashChecker } from '../support/wcag.js';

const CALM = { flashes: false };

function busAt(level: number) {
  const bus = new TensionBus({ profile: { glide: { rise: 0, fall: 0 } } });
  const errors: string[] = [];
  bus.on('error', ({ message }) => errors.push(message));
  bus.override(level);
  bus.update(0.1);
  return Object.assign(bus, { errors });
}

/** Draws a frame, and returns a white pixel near a corner. */
function draw(look: Look): number[] {
  look.refresh();
  const out = [1, 1, 1, 1];
  if (!look.neutral) shadeColor(look.uniforms, [1, 1, 1], 0.1, 0.1, out, look.lightMap);
  return out.map((share) => Math.round(255 * share));
}

const alone = (level: number) => draw(new Look(busAt(level), CALM));

describe('changing scenes', () => {
  it('cuts straight to the new look and its lights, while that is safe', () => {
    const clock = useClock();
    const adapter = { screen: {}, view: flatView() };
    for (const level of [5, 1, 4, 3, 5]) {
      const look = new Look(busAt(level), CALM, adapter);
      expect(draw(look)).toEqual(alone(level));
      clock.advance(0.6);
      look.handle.dispose();
    }
    const look = new Look(busAt(5), CALM, adapter);
    look.handle.addLight({ x: 0.1, y: 0.1 }, { radius: 0.3 });
    expect(draw(look)).toEqual([255, 255, 255, 255]);
  });

  it('spends nothing while the look stays the same', () => {
    const clock = useClock();
    const bus = busAt(5);
    const adapter = { screen: {} };
    for (let scene = 0; scene < 20; scene++) {
      if (scene === 19) bus.override(1);
      bus.update(0.02);
      const look = new Look(bus, CALM, adapter);
      expect(draw(look)).toEqual(alone(scene === 19 ? 1 : 5));
      clock.advance(0.02);
      look.handle.dispose();
    }
  });

  const shared = busAt(1);
  it.each<[string, (level: number, screen: object) => [TensionBus, LookAdapter]]>([
    ['a new bus for each', (level, screen) => [busAt(level), { screen }]],
    [
      'an adapter that names no screen',
      (level) => (shared.override(level), shared.update(0.1), [shared, {}]),
    ],
  ])('is limited with %s, and still arrives', (_, scene) => {
    const clock = useClock();
    const screen = {};
    const checker = new FlashChecker(1, 1);
    let look: Look | undefined;
    for (let frame = 0; frame < 300; frame++) {
      if (frame % 8 === 0 && frame < 180) {
        look?.handle.dispose();
        const [bus, adapter] = scene(frame % 16 ? 1 : 5, screen);
        look = new Look(bus, CALM, adapter);
      }
      clock.advance(1 / 60);
      checker.add(clock.now, draw(look!));
    }
    expect(checker.report.anyPixel).toBe(3);
    expect(draw(look!)).toEqual(alone(5));
  });

  it('is limited between scenes that take turns to sleep', () => {
    const clock = useClock();
    const screen = {};
    let awake = 0;
    const looks = [1, 5].map(
      (level, i) =>
        new Look(busAt(level), CALM, {
          screen,
          view: { ...flatView(), picture: {}, isVisible: () => awake === i },
        }),
    );
    const checker = new FlashChecker(1, 1);
    for (let frame = 0; frame < 200; frame++) {
      awake = Math.floor(frame / 6) % 2;
      clock.advance(1 / 60);
      checker.add(clock.now, draw(looks[awake]!));
    }
    expect(checker.report.anyPixel).toBe(3);
  });
});

describe('two looks on one screen', () => {
  it('light one picture once: the newer is drawn, the older is reported and comes back after it', () => {
    const clock = useClock();
    const adapter = { name: 'attachMine', screen: {} };
    const bus = busAt(5);
    const older = new Look(bus, CALM, adapter);
    draw(older);
    const newer = new Look(busAt(4), CALM, adapter);
    expect([draw(newer), draw(older)]).toEqual([alone(4), [255, 255, 255, 255]]);
    bus.update(0.1);
    expect(bus.errors).toEqual([expect.stringMatching(/^attachMine: one picture is lit twice/)]);
    clock.advance(0.5);
    newer.handle.dispose();
    expect(draw(older)).toEqual(alone(5));
  });

  it('leave each other alone when each has a picture of its own', () => {
    const clock = useClock();
    const screen = {};
    const buses = [1, 3, 4, 5, 1].map(busAt);
    const looks = buses.map((bus) => new Look(bus, CALM, { screen, view: { ...flatView(), picture: {} } }));
    expect(looks.map(draw)).toEqual([1, 3, 4, 5, 1].map(alone));
    looks.pop()!.handle.dispose();
    clock.advance(0.02);
    expect(looks.map(draw)).toEqual([1, 3, 4, 5].map(alone));
    for (const bus of buses) bus.update(0.1);
    expect(buses.flatMap(({ errors }) => errors)).toEqual([]);
  });
});
