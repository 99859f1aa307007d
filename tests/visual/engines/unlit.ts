import { expect, it } from 'vitest';
import { useClock } from '../support/clock.js';
import { busAt, CHART, distance, model, paint, type Rig, WIDTH } from './rig.js';

export interface Box {
  object: object;
  moveTo(x: number): void;
  destroy(): void;
}

export interface UnlitRig extends Rig {
  /** A square of 12 pixels at the top, inside a parent of its own, drawn over all earlier ones. */
  addBox(x: number, color: number): Box;
}

export const BOX = 12;
const bytesOf = (color: number) => [color >> 16, (color >> 8) & 255, color & 255];

/** A picture with squares drawn on it, in order. */
export function withBoxes(picture, ...boxes: [x: number, color: number][]) {
  return paint((x, y) => {
    const top = boxes.findLast(([left]) => y < BOX && x >= left && x < left + BOX);
    return top ? bytesOf(top[1]) : [...picture.subarray((y * WIDTH + x) * 4, (y * WIDTH + x) * 4 + 3)];
  });
}

export function itKeepsObjectsUnlit(createRig: () => Promise<UnlitRig>): void {
  it('draws unlit objects as they are, above the rest and in their own order, until that is undone', async () => {
    const rig = await createRig();
    useClock();
    rig.show(CHART);
    const bus = busAt(5, { pulse: [[0, 0]] });
    const errors: string[] = [];
    bus.on('error', ({ message }) => errors.push(message));
    const lighting = rig.attach(bus);
    const [red, green, blue] = [0xe03020, 0x30d040, 0x4060f0];
    const [first, second] = [rig.addBox(2, red), rig.addBox(8, green), rig.addBox(14, blue)];
    const expectFrame = (lit: [number, number][], unlit: [number, number][], step: string) =>
      expect(
        distance(rig.render(), withBoxes(model(bus, withBoxes(CHART, ...lit)), ...unlit)),
        step,
      ).toBeLessThanOrEqual(2);

    let picks = true;
    lighting.unlit((object) => picks && object === second!.object);
    const undo = lighting.unlit(first!.object);
    expectFrame(
      [[14, blue]],
      [
        [2, red],
        [8, green],
      ],
      'both',
    );
    first!.moveTo(40);
    expectFrame(
      [[14, blue]],
      [
        [40, red],
        [8, green],
      ],
      'moved',
    );
    picks = false;
    expectFrame(
      [
        [8, green],
        [14, blue],
      ],
      [[40, red]],
      'no longer picked',
    );
    const undoAgain = lighting.unlit(first!.object);
    undo();
    undo();
    expectFrame(
      [
        [8, green],
        [14, blue],
      ],
      [[40, red]],
      'held twice',
    );
    undoAgain();
    picks = true;
    expectFrame(
      [
        [40, red],
        [14, blue],
      ],
      [[8, green]],
      'undone',
    );
    second!.destroy();
    expectFrame(
      [
        [40, red],
        [14, blue],
      ],
      [],
      'destroyed',
    );

    expect(() => lighting.unlit({ x: 0, y: 0 })).toThrow(/unlit: target: expected an object of the engine/);
    lighting.unlit(first!.object);
    lighting.unlit((object) => object.no.such);
    expectFrame([[14, blue]], [[40, red]], 'a function that throws');
    expect(errors).toEqual([expect.stringContaining('unlit: the function threw')]);
    lighting.dispose();
    expect(distance(rig.render(), withBoxes(CHART, [40, red], [14, blue]))).toBeLessThanOrEqual(1);
  });
}
