import * as Phaser4 from 'phaser';
import * as Phaser3 from 'phaser3';
import { describe, expect, it } from 'vitest';
import { play } from '../engines/contract.js';
import { busAt, CHART, crop, distance, model, paint } from '../engines/rig.js';
import { BOX, itKeepsObjectsUnlit } from '../engines/unlit.js';
import { useClock } from '../support/clock.js';
import { phaserRig } from './rig.js';

const STILL = { pulse: [[0, 0]], flash: { strength: [[0, 0]] } };

describe.each([
  [3, Phaser3 as typeof Phaser4],
  [4, Phaser4],
])('the objects of Phaser %i', (version, Engine) => {
  itKeepsObjectsUnlit(async () => {
    const rig = await phaserRig(Engine);
    const addBox = (x: number, color: number) => {
      const object = rig.scene.add.rectangle(x, 0, BOX, BOX, color).setOrigin(0);
      // One in a Container, one in a Layer, and one on the display list.
      if (x < 8) rig.scene.add.container(0, 0, [object]);
      else if (x < 14) rig.scene.add.layer([object]);
      return { object, moveTo: (to: number) => object.setX(to), destroy: () => object.destroy() };
    };
    return { ...rig, addBox };
  });

  it("keeps an unlit object's masks, its input and the camera's fade", async () => {
    const { scene, ...rig } = await phaserRig(Engine);
    useClock();
    const button = scene.add.rectangle(0, 0, 20, 20, 0x30d040).setOrigin(0).setInteractive();
    const sibling = scene.add.rectangle(0, 20, 20, 10, 0xe03020).setOrigin(0);
    const panel = scene.add.container(0, 0, [button, sibling]);
    const cover = scene.add.rectangle(0, 0, 6, 6, 0x4060f0).setOrigin(0).setInteractive();
    const hole = scene.make.graphics().fillStyle(0xffffff).fillRect(0, 0, 10, 36);
    if (version === 3) panel.setMask(hole.createGeometryMask());
    else panel.enableFilters().filters!.external.addMask(hole);
    const plain = rig.render();
    const bus = busAt(5, STILL);
    rig.attach(bus).unlit(button);
    const lit = model(bus, plain);
    const expected = paint((x, y) => (x < 10 && y < 20 ? [0x30, 0xd0, 0x40] : [...crop(lit, [x, y, 1, 1])]));
    expect(distance(rig.render(), expected)).toBeLessThanOrEqual(2);

    const pointer = Object.assign(scene.input.activePointer, { x: 3, y: 3 });
    const hits = scene.input.hitTestPointer(pointer);
    expect(scene.input.sortGameObjects(hits, pointer).map((hit) => [button, cover].indexOf(hit))).toEqual([
      0, 1,
    ]);

    const camera = scene.cameras.main.fadeOut(1000);
    camera.fadeEffect.update(0, 484);
    const half = expected.map((byte, i) => (i % 4 === 3 ? 255 : byte / 2));
    expect(distance(rig.render(), half)).toBeLessThanOrEqual(3);
  });

  it('has a light only where its target is drawn, and follows a Light', async () => {
    const { scene, ...rig } = await phaserRig(Engine);
    const clock = useClock();
    const bus = busAt(5, STILL);
    const camera = scene.cameras.main;
    const dark = model(bus, CHART);
    const pool = model(bus, CHART, {}, 64, (lighting) =>
      lighting.addLight({ x: 0.25, y: 0.5 }, { radius: 0.4 }),
    );
    const torch = () => scene.add.zone(16, 18, 1, 1);
    const inLayer = (change) => {
      const target = torch();
      change(scene.add.layer([target]));
      return target;
    };
    const removed = scene.lights.addLight(16, 18);
    scene.lights.removeLight(removed);
    const lighting = rig.attach(bus);
    const unlit = torch();
    lighting.unlit(unlit);
    for (const [name, target, expected] of [
      ['in a layer', inLayer(() => {}), pool],
      ['hidden layer', inLayer((layer) => layer.setVisible(false)), dark],
      ['ignored layer', inLayer((layer) => camera.ignore(layer)), dark],
      ['off the list', torch().removeFromDisplayList(), dark],
      ['unlit', unlit, pool],
      ['light', scene.lights.addLight(16, 18), pool],
      ['hidden light', scene.lights.addLight(16, 18).setVisible(false), dark],
      ['removed light', removed, dark],
    ]) {
      const light = lighting.addLight(target, { radius: 0.4 });
      expect(distance(play(rig, bus, clock, 1.5), expected), name).toBeLessThanOrEqual(2);
      light.dispose();
    }
  });
});
