import {
  ColorManagement,
  FramebufferTexture,
  LinearFilter,
  SRGBTransfer,
  type Texture,
  Vector2,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { FullScreenQuad, type Pass } from 'three/addons/postprocessing/Pass.js';
import type { Look } from '../look/look.js';
import { LightMapTexture } from './light-map.js';
import { lightMaterial, type LightMaterial } from './material.js';

type AnyPass = Pass & { isOutputPass?: boolean; material?: { name?: string } };

/**
 * The composer runs every pass whose `enabled` is not `false`, and gives the screen to the last one whose `enabled`
 * is truthy. With this value the pass runs, and the one before it still draws to the screen.
 */
const AFTER_THE_SCREEN = undefined as unknown as boolean;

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
  readonly #lightMap: LightMapTexture;
  readonly #plain: LightMaterial;
  readonly #withLights: LightMaterial;
  /** The materials that have been drawn with, which compiles them. */
  readonly #warm = new Set<LightMaterial>();
  readonly #quad = new FullScreenQuad();
  readonly #size = new Vector2();
  #screenCopy: FramebufferTexture | undefined;
  #wanted = true;
  #needed = true;
  #decidedAt = NaN;

  constructor(look: Look, composer: EffectComposer) {
    this.#look = look;
    this.#composer = composer;
    this.#lightMap = new LightMapTexture(look.lightMap);
    this.#plain = lightMaterial(look);
    this.#withLights = lightMaterial(look, this.#lightMap);
    composer.renderer.domElement.addEventListener('webglcontextrestored', this.#cool);
  }

  // Every earlier pass asks this to learn whether it draws to the screen, so the answer must hold for a whole frame.
  get enabled(): boolean {
    const frame = this.#composer.timer.getElapsed();
    if (frame !== this.#decidedAt) {
      this.#decidedAt = frame;
      this.#look.refresh();
      this.#needed = !this.#look.neutral || this.#coldMaterial() !== undefined;
    }
    return this.#wanted && this.#needed && (this.#readsScreen() ? AFTER_THE_SCREEN : true);
  }

  set enabled(wanted: boolean) {
    this.#wanted = wanted;
  }

  render(renderer: WebGLRenderer, writeBuffer: WebGLRenderTarget, readBuffer: WebGLRenderTarget): void {
    const { lightMap } = this.#look;
    const readsScreen = this.#readsScreen();
    const picture = readsScreen ? this.#copyScreen(renderer) : readBuffer.texture;
    const isSrgb = ColorManagement.getTransfer(renderer.outputColorSpace) === SRGBTransfer;
    const linear = isSrgb && !readsScreen && !this.#earlierPasses().some(encodes);
    // The passes before have already swapped the buffers as they would without this one.
    this.needsSwap = !readsScreen;
    this.#lightMap.refresh();
    renderer.setRenderTarget(this.renderToScreen ? null : writeBuffer);
    const draw = (material: LightMaterial): void => {
      material.uniforms.uPicture.value = picture;
      material.uniforms.uLinear.value = linear;
      this.#quad.material = material;
      this.#quad.render(renderer);
      this.#warm.add(material);
    };
    const material = lightMap.active ? this.#withLights : this.#plain;
    this.#warm.add(material);
    const cold = this.#coldMaterial();
    if (cold) draw(cold);
    draw(material);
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
    for (const part of [this.#plain, this.#withLights, this.#lightMap, this.#screenCopy]) part?.dispose();
  }

  readonly #cool = (): void => this.#warm.clear();

  #coldMaterial(): LightMaterial | undefined {
    if (!this.#warm.has(this.#plain)) return this.#plain;
    return this.#look.lightMap.used && !this.#warm.has(this.#withLights) ? this.#withLights : undefined;
  }

  #earlierPasses(): AnyPass[] {
    const { passes } = this.#composer;
    return passes
      .slice(0, passes.indexOf(this))
      .filter((pass) => !(pass instanceof LightPass) && pass.enabled);
  }

  /**
   * Only an OutputPass draws the same picture into a buffer as on the screen. A RenderPass would blend and tone-map
   * otherwise, and any other pass would compile anew. So after those, this pass lights a copy of the screen.
   */
  #readsScreen(): boolean {
    const composer = this.#composer;
    const last = composer.renderToScreen && composer.isLastEnabledPass(composer.passes.indexOf(this));
    return last && this.#earlierPasses().at(-1)?.isOutputPass !== true;
  }

  #copyScreen(renderer: WebGLRenderer): Texture {
    const { width, height } = renderer.getDrawingBufferSize(this.#size);
    if (this.#screenCopy?.image.width !== width || this.#screenCopy.image.height !== height) {
      this.#screenCopy?.dispose();
      this.#screenCopy = new FramebufferTexture(width, height);
      this.#screenCopy.magFilter = this.#screenCopy.minFilter = LinearFilter;
    }
    renderer.setRenderTarget(null);
    renderer.copyFramebufferToTexture(this.#screenCopy);
    return this.#screenCopy;
  }
}
