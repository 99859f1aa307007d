import { attachThree } from 'tension-engine/three';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { onTestFinished } from 'vitest';
import { CHART, type GlRig, HEIGHT, readGl, toCanvas, WIDTH } from '../engines/rig.js';

export interface ThreeRig extends GlRig {
  renderer: THREE.WebGLRenderer;
  composer: EffectComposer;
  output: OutputPass;
  scene: THREE.Scene;
  camera: THREE.Camera;
  addScenePass: (scene: THREE.Scene, camera: THREE.Camera) => void;
  material: THREE.MeshBasicMaterial;
}

/** The usual chain, a RenderPass and an OutputPass, looking at a picture. */
export async function threeRig(parameters: THREE.WebGLRendererParameters = {}): Promise<ThreeRig> {
  const renderer = new THREE.WebGLRenderer(parameters);
  renderer.setSize(WIDTH, HEIGHT);
  const map = new THREE.CanvasTexture(toCanvas(CHART));
  Object.assign(map, {
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: false,
    minFilter: THREE.NearestFilter,
  });
  const material = new THREE.MeshBasicMaterial({ map });
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material));
  const composer = new EffectComposer(renderer);
  const output = new OutputPass();
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(output);
  const gl = renderer.getContext();
  onTestFinished(() => {
    renderer.dispose();
    renderer.forceContextLoss();
  });
  return {
    renderer,
    composer,
    output,
    scene,
    camera,
    addScenePass: (other, otherCamera) =>
      composer.insertPass(
        Object.assign(new RenderPass(other, otherCamera), { clear: false }),
        composer.passes.indexOf(output),
      ),
    material,
    gl,
    attach: (bus, options) => attachThree(bus, composer, options),
    show(picture) {
      toCanvas(picture, map.image);
      map.needsUpdate = true;
    },
    render() {
      composer.render();
      return readGl(gl);
    },
  };
}
