import { ColorManagement, SRGBTransfer, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { FullScreenQuad, type Pass } from 'three/addons/postprocessing/Pass.js';
import type { Look } from '../look/look.js';
import { lightMaterial, type LightMaterial } from './material.js';

type AnyPass = Pass & { isOutputPass?: boolean; material?: { name?: string } };

/** Whether a pass turns linear light into display colours. */
function encodes(pass: AnyPass): boolean {
  return pass.isOutputPass === true || pass.material?.name === 'GammaCorrectionShader';
}

/** Draws a look, and finds out on each frame what the passes around it mean for its colours. */
export class LightPass implements Pass {
  readonly isPass = true;
  needsSwap = true;
  clear = false;
  renderToScreen = false;
  readonly #look: Look;
  readonly #composer: EffectComposer;
  readonly #material: LightMaterial;
  readonly #quad: FullScreenQuad;
  readonly #output = new OutputPass();
  #wanted = true;
  #needed = true;
  #decidedAt = NaN;
  /** False until a frame has been drawn, which compiles the program. */
  #warm = false;

  constructor(look: Look, composer: EffectComposer) {
    this.#look = look;
    this.#composer = composer;
    this.#material = lightMaterial(look);
    this.#quad = new FullScreenQuad(this.#material);
    composer.renderer.domElement.addEventListener('webglcontextrestored', this.#cool);
  }

  // Every earlier pass asks this to learn whether it draws to the screen, so the answer must hold for a whole frame.
  get enabled(): boolean {
    const frame = this.#composer.timer.getElapsed();
    if (frame !== this.#decidedAt) {
      this.#decidedAt = frame;
      this.#look.refresh();
      this.#needed = !this.#look.neutral || !this.#warm || !this.#canStandAside();
    }
    return this.#wanted && this.#needed;
  }

  set enabled(wanted: boolean) {
    this.#wanted = wanted;
  }

  render(renderer: WebGLRenderer, writeBuffer: WebGLRenderTarget, readBuffer: WebGLRenderTarget): void {
    let picture = readBuffer;
    let encoded = this.#followsEncoder();
    if (!encoded && this.renderToScreen) {
      // With no OutputPass, the tone mapping and encoding that the scene had on the screen fall to this pass.
      this.#output.render(renderer, writeBuffer, readBuffer, 0, false);
      picture = writeBuffer;
      encoded = true;
    }
    const { uPicture, uLinear } = this.#material.uniforms;
    uPicture.value = picture.texture;
    uLinear.value = !encoded && ColorManagement.getTransfer(renderer.outputColorSpace) === SRGBTransfer;
    renderer.setRenderTarget(this.renderToScreen ? null : writeBuffer);
    this.#quad.render(renderer);
    this.#warm = true;
  }

  setSize(): void {}

  /** For games that dispose every pass of their composer. */
  dispose(): void {
    this.#look.handle.dispose();
  }

  detach(): void {
    this.#wanted = false;
    // The composer, or the game, may be in the middle of a loop over the passes.
    queueMicrotask(() => this.#composer.removePass(this));
    this.#composer.renderer.domElement.removeEventListener('webglcontextrestored', this.#cool);
    this.#material.dispose();
    this.#output.material.dispose();
  }

  readonly #cool = (): void => {
    this.#warm = false;
  };

  #followsEncoder(): boolean {
    const { passes } = this.#composer;
    for (let i = passes.indexOf(this) - 1; i >= 0; i--) {
      if (encodes(passes[i]!) && passes[i]!.enabled) return true;
    }
    return false;
  }

  /**
   * Standing aside hands the screen to the pass before. Unless that is an OutputPass, three.js would then compile
   * its materials anew, and for a RenderPass those are all the materials of the scene.
   */
  #canStandAside(): boolean {
    const { passes, renderToScreen } = this.#composer;
    const index = passes.indexOf(this);
    if (!renderToScreen || !this.#composer.isLastEnabledPass(index)) return true;
    for (let i = index - 1; i >= 0; i--) {
      if (passes[i]!.enabled) return (passes[i] as AnyPass).isOutputPass === true;
    }
    return false;
  }
}
