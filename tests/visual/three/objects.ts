import * as THREE from 'three';
import { expect, it } from 'vitest';
import { play } from '../engines/contract.js';
import { busAt, CHART, distance, HEIGHT, model, WIDTH } from '../engines/rig.js';
import { BOX, itKeepsObjectsUnlit } from '../engines/unlit.js';
import { useClock } from '../support/clock.js';

/** Lights and unlit objects, under either composer. A rig's `addScenePass` draws one more scene over the first. */
export function itFindsObjects(createRig): void {
  itKeepsObjectsUnlit(async () => {
    const rig = await createRig();
    let depth = 0;
    const addBox = (x: number, color: number) => {
      const geometry = new THREE.PlaneGeometry((2 * BOX) / WIDTH, (2 * BOX) / HEIGHT);
      const object = new THREE.Group().add(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color })));
      const moveTo = (to: number) => void (object.position.x = (2 * to + BOX) / WIDTH - 1);
      object.position.set(0, 1 - BOX / HEIGHT, (depth += 0.1));
      moveTo(x);
      rig.scene.add(object);
      return { object, moveTo, destroy: () => object.removeFromParent() };
    };
    return { ...rig, addBox };
  });

  it('puts a light where the camera that draws its target shows it', async () => {
    const rig = await createRig();
    const clock = useClock();
    const bus = busAt(5, { pulse: [[0, 0]], flash: { strength: [[0, 0]] } });
    const cameraAt = (x: number) => new THREE.OrthographicCamera(x - 1, x + 1, 1, -1, -1, 1);
    const ghost = (scene, layer = 0) => {
      const mesh = new THREE.Mesh(new THREE.BufferGeometry());
      mesh.layers.set(layer);
      const group = new THREE.Group().add(mesh);
      scene.add(group);
      return group;
    };
    const [overlay, split] = [new THREE.Scene(), new THREE.Scene()];
    const layerCamera = cameraAt(-0.5);
    layerCamera.layers.set(1);
    const halves = [9, 0].map((x, side) =>
      Object.assign(cameraAt(x), { viewport: new THREE.Vector4((side * WIDTH) / 2, 0, WIDTH / 2, HEIGHT) }),
    );
    rig.addScenePass(overlay, cameraAt(0.5));
    rig.addScenePass(rig.scene, layerCamera);
    rig.addScenePass(split, new THREE.ArrayCamera(halves));
    const lighting = rig.attach(bus);
    const unlit = ghost(rig.scene, 1);
    lighting.unlit(unlit);
    for (const [name, target, x] of [
      ['first scene', ghost(rig.scene), 0.5],
      ['second scene', ghost(overlay), 0.25],
      ["second camera's layer", ghost(rig.scene, 1), 0.75],
      ["no camera's layer", ghost(rig.scene, 2), 5],
      ['unlit', unlit, 0.75],
      ['a scene that is not drawn', ghost(new THREE.Scene()), 5],
      ['split screen', ghost(split), 0.75],
    ]) {
      const light = lighting.addLight(target, { radius: 0.4 });
      const expected = model(bus, CHART, {}, WIDTH, (each) => each.addLight({ x, y: 0.5 }, { radius: 0.4 }));
      expect(distance(play(rig, bus, clock, 1.5), expected), name).toBeLessThanOrEqual(2);
      light.dispose();
    }
  });
}
