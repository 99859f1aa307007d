import { LOOKS } from 'tension-engine/visual';
import { expect, it } from 'vitest';
import { useClock } from '../support/clock.js';
import { play } from './contract.js';
import { busAt, paint, type Pixels, type Rig, WIDTH } from './rig.js';

/** The look spares the shadows, in one adapter's pixels. `tolerance` is in 255ths. */
export function itSparesTheShadows(createRig: () => Promise<Rig>, tolerance = 1): void {
  const start = async () => ({ rig: await createRig(), clock: useClock() });

  it.each(Object.keys(LOOKS))(
    '%s: black stays black, a dark wall stays apart from its floor, and lightning shows it',
    async (name) => {
      const { rig, clock } = await start();
      rig.show(paint((x) => Array(3).fill([0, 10, 36, 0][x % 4])));
      const wallOf = (frame: Pixels): number => {
        expect(Math.max(...frame.filter((_, i) => i % 16 < 3))).toBeLessThanOrEqual(2);
        const luma = (x: number) =>
          [0.2126, 0.7152, 0.0722].reduce(
            (sum, share, c) => sum + share * frame[(18 * WIDTH + x) * 4 + c]!,
            0,
          );
        return (luma(30) - luma(33)) / 26;
      };
      for (const level of [1, 3, 4, 5]) {
        const { visual } = LOOKS[name];
        const bolt = { flash: visual.flash.strength.at(-1)[1] };
        const bus = busAt(level, {
          ...visual,
          grain: [[0, 1]],
          flash: { ...visual.flash, strength: [[0, 0]] },
          cues: { bolt },
        });
        rig.attach(bus);
        clock.advance(2);
        expect(wallOf(rig.render()), `level ${level}`).toBeGreaterThanOrEqual(level < 5 ? 0.75 : 0.6);
        clock.advance(2);
        rig.render();
        bus.cue('bolt');
        clock.advance(0.001);
        rig.render();
        clock.advance(visual.flash.attack);
        const flashed = wallOf(rig.render());
        if (level === 5) expect(flashed, 'lightning').toBeGreaterThanOrEqual(1.5 - (tolerance - 1) / 52);
        bus.dispose();
      }
    },
  );

  it('never draws a pool darker than the same surface without it', async () => {
    const { rig, clock } = await start();
    rig.show(
      paint(
        (x, y) =>
          [
            [10, 10, 10],
            [36, 36, 36],
            [20, 28, 60],
            [90, 60, 30],
            [128, 128, 128],
            [240, 230, 250],
          ][(x + y) % 6]!,
      ),
    );
    const lights = (frame: Pixels) =>
      Array.from({ length: frame.length / 4 }, (_, i) =>
        Math.sqrt(
          [0.2126, 0.7152, 0.0722].reduce((sum, share, c) => sum + share * frame[4 * i + c]! ** 2, 0),
        ),
      );
    for (const level of [1, 3, 4, 5]) {
      const bus = busAt(level);
      const lighting = rig.attach(bus, { flashes: false });
      clock.advance(2);
      const outside = lights(rig.render());
      lighting.addLight({ x: 0.3, y: 0.5 }, { radius: 0.7, color: '#ff9040' });
      const gains = lights(play(rig, bus, clock, 1.5)).map((light, i) => light - outside[i]!);
      expect(Math.min(...gains), `level ${level}`).toBeGreaterThan(-1 - tolerance);
      bus.dispose();
    }
  });
}
