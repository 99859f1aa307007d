import { baseClassOf, type CameraEffect, fragmentShader, type PassInput, programName } from './effect.js';

// The parts of Phaser 3 that are used here. Its own typings cannot be loaded beside those of Phaser 4.

interface Pipeline {
  renderTargets: [{ bind(): void; texture: { webGLTexture: WebGLTexture } }];
  currentRenderTarget: object | null;
  set1i(name: string, value: number): void;
  set4fv(name: string, values: Float32Array): void;
}

export interface Renderer3 {
  game: object;
  gl: WebGLRenderingContext;
  pipelines: {
    UTILITY_PIPELINE: object;
    get(name: string): Pipeline | undefined;
    add(name: string, pipeline: Pipeline): Pipeline;
    set(pipeline: Pipeline): void;
  };
  popFramebuffer(updateScissor: boolean, setViewport: boolean): void;
  restoreStencilMask(): void;
}

export interface Camera3 {
  postPipelines: object[];
  hasPostPipeline: boolean;
  removePostPipeline(pipeline: object): void;
}

const VERTEX_SHADER = `attribute vec2 inPosition;
varying vec2 outFragCoord;
varying vec2 outTexCoord;
void main() {
  outFragCoord = outTexCoord = inPosition * 0.5 + 0.5;
  gl_Position = vec4(inPosition, 0.0, 1.0);
}`;

// A PostFXPipeline compiles its program again for each camera, on its first frame. This one belongs to the game,
// which resizes it, restores it after a lost context and destroys it.
function sharedPipeline({ game, pipelines }: Renderer3, { look }: PassInput, lights: boolean): Pipeline {
  const name = programName(look.quality, lights);
  const WebGLPipeline = baseClassOf<new (config: object) => Pipeline>(pipelines.UTILITY_PIPELINE);
  return (
    pipelines.get(name) ??
    pipelines.add(
      name,
      new WebGLPipeline({
        game,
        vertShader: VERTEX_SHADER,
        fragShader: fragmentShader(look.quality, lights),
        attributes: [{ name: 'inPosition', size: 2 }],
        batchSize: 1,
        vertices: [-1, -1, 3, -1, -1, 3],
        // The one with lights borrows the other's.
        renderTarget: lights ? undefined : [{ autoResize: true }],
      }),
    )
  );
}

/** Phaser 3: a step in the camera's list of post pipelines. */
export function addPipeline(renderer: Renderer3, camera: Camera3, input: PassInput): CameraEffect {
  const plain = sharedPipeline(renderer, input, false);
  let pipeline = plain;
  const [target] = plain.renderTargets;
  // Phaser unbinds a pipeline's current target when the next pipeline takes over, which is just after `preBatch`.
  plain.currentRenderTarget = null;
  const step = {
    name: 'TensionLight',
    active: true,
    preBatch(): void {
      target.bind();
    },
    postBatch(): void {
      const { gl } = renderer;
      renderer.pipelines.set(pipeline);
      pipeline.set4fv('uLook', input.look.uniforms);
      pipeline.set4fv('uView', input.view);
      if (pipeline !== plain) {
        pipeline.set4fv('uPool', input.look.lightMap.uniforms);
        pipeline.set1i('uLightMap', 1);
        const { webGLTexture } = input.lightMap.read();
        gl.activeTexture(gl.TEXTURE1);
        gl.bindTexture(gl.TEXTURE_2D, webGLTexture);
      }
      renderer.popFramebuffer(false, true);
      renderer.restoreStencilMask();
      gl.activeTexture(gl.TEXTURE0);
      gl.bindTexture(gl.TEXTURE_2D, target.texture.webGLTexture);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
    destroy(): void {},
  };
  const enlist = (): void => {
    if (!camera.postPipelines.includes(step)) camera.postPipelines.push(step);
    camera.hasPostPipeline = true;
  };
  enlist();
  return {
    prepare(active, lights) {
      pipeline = lights ? sharedPipeline(renderer, input, true) : plain;
      step.active = active;
      enlist();
    },
    remove() {
      camera.removePostPipeline(step);
    },
  };
}
