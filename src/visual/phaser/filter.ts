import type Phaser from 'phaser';
import { baseClassOf, type CameraEffect, fragmentShader, type PassInput, programName } from './effect.js';

type Controller = Phaser.Filters.Controller & { input: PassInput };
type FilterShader = typeof Phaser.Renderer.WebGL.RenderNodes.BaseFilterShader;

function registerNode(
  renderer: Phaser.Renderer.WebGL.WebGLRenderer,
  { look }: PassInput,
  lights: boolean,
): string {
  const name = programName(look.quality, lights);
  const nodes = renderer.renderNodes;
  if (nodes.hasNode(name)) return name;
  const BaseFilterShader = baseClassOf<FilterShader>(nodes.getNode('FilterColorMatrix')!);
  const node = new BaseFilterShader(name, nodes, undefined, fragmentShader(look.quality, lights));
  node.setupUniforms = ({ input }: Controller): void => {
    node.programManager.setUniform('uLook[0]', input.look.uniforms);
    node.programManager.setUniform('uView[0]', input.view);
    if (!lights) return;
    node.programManager.setUniform('uPool[0]', input.look.lightMap.uniforms);
    node.programManager.setUniform('uLightMap', 1);
  };
  if (lights)
    node.setupTextures = ({ input }: Controller, textures): void => void textures.push(input.lightMap.read());
  node.programManager.getCurrentProgramSuite();
  nodes.addNode(name, node);
  return name;
}

/** Phaser 4: an external filter, because the last of those draws straight to the canvas and saves a copy. */
export function addFilter(
  renderer: Phaser.Renderer.WebGL.WebGLRenderer,
  camera: Phaser.Cameras.Scene2D.Camera,
  input: PassInput,
): CameraEffect {
  const filters = camera.filters.external;
  const sample = filters.addColorMatrix();
  filters.remove(sample);
  const Base = baseClassOf<typeof Phaser.Filters.Controller>(sample);
  const controller: Controller = Object.assign(new Base(camera, registerNode(renderer, input, false)), {
    input,
  });
  controller.ignoreDestroy = true;
  filters.add(controller);
  return {
    prepare(active, lights) {
      controller.renderNode = registerNode(renderer, input, lights);
      controller.active = active;
      if (!filters.list.includes(controller)) filters.add(controller);
    },
    remove() {
      filters.remove(controller, true);
    },
  };
}
