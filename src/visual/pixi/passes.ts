import { BufferImageSource, Container, type Filter, type Renderer, RenderTexture } from 'pixi.js';
import type { Accent, LightProfile } from '../../core/profile/light.js';
import type { Look } from '../look/look.js';
import { DifferenceFilter } from './difference.js';
import { type Composition, LightEffect } from './effect.js';
import { Glow } from './glow.js';
import { SCREEN_EFFECT_FILTERS, type ScreenEffectFilter } from './screen-effects.js';
import { LightFilter } from './light-filter.js';

type FilterName = keyof typeof SCREEN_EFFECT_FILTERS;

/** A profile's `visual`, or a mood's part of one. */
export interface AccentUses {
  readonly accents?: Partial<LightProfile['accents']>;
  readonly cues?: Readonly<Record<string, LightProfile['cues'][string] | undefined>>;
}

function uses({ accents, cues = {} }: AccentUses, accent: Accent): boolean {
  return (
    (accents?.[accent] ?? []).some(([, strength]) => strength > 0) ||
    Object.values(cues).some((cue) => (cue?.[accent] ?? 0) > 0)
  );
}

/** The filters of one attachment. It builds those that may be called for, and picks each frame's chain. */
export class Passes {
  /** Whether something has been built, or lost, since the last warm-up. */
  cold = true;
  readonly #look: Look;
  readonly #renderer: Renderer;
  readonly #screenEffects = new Map<FilterName, ScreenEffectFilter>();
  /** By what they draw: 1 for the glow, plus 2 for lights. */
  readonly #variants = new Map<number, LightFilter>();
  readonly #difference = new DifferenceFilter();
  #glow: Glow | undefined;
  #lightMap: BufferImageSource | undefined;
  #uploaded = -1;
  #drawnAt = 0;

  constructor(look: Look, renderer: Renderer) {
    this.#look = look;
    this.#renderer = renderer;
  }

  /** Builds what these need and is not built yet. */
  buildAccents(profiles: readonly AccentUses[]): void {
    if (this.#look.quality === 'low') return;
    const used = (accent: Accent): boolean => profiles.some((profile) => uses(profile, accent));
    for (const name of Object.keys(SCREEN_EFFECT_FILTERS) as FilterName[]) {
      if (this.#screenEffects.has(name) || !used(name)) continue;
      this.#screenEffects.set(name, SCREEN_EFFECT_FILTERS[name]());
      this.cold = true;
    }
    if (this.#glow || !(used('bloom') || used('godRays'))) return;
    this.#glow = new Glow();
    this.cold = true;
  }

  buildLights(): void {
    if (this.#lightMap) return;
    const { pixels, size } = this.#look.lightMap;
    this.#lightMap = new BufferImageSource({
      resource: pixels,
      width: size,
      height: size,
      format: 'rgba8unorm',
      alphaMode: 'no-premultiply-alpha',
      scaleMode: 'linear',
    });
    this.cold = true;
  }

  /** Draws every pass once off screen, so that no shader is compiled in the middle of a fight. */
  warmUp(): void {
    this.cold = false;
    const renderer = this.#renderer;
    // WebGPU makes a pipeline for each target format, sample count and blend mode.
    const { antialias, format } = renderer.view.texture.source;
    const target = RenderTexture.create({ width: 4, height: 4, antialias, format });
    const container = new Container();
    const effect = new LightEffect();
    container.addEffect(effect);
    const draw = (...filters: Filter[]): void => {
      effect.chain = () => filters;
      renderer.render({ container, target });
    };
    if (this.#glow) this.#glow.bloom = this.#glow.godRays = 1;
    const screenEffects = [...this.#screenEffects.values()].map(({ filter }) => filter);
    for (const glows of this.#glow ? [false, true] : [false]) {
      for (const lights of this.#lightMap ? [false, true] : [false]) {
        const light = this.#variant(glows, lights);
        light.blendMode = 'normal';
        draw(light);
        light.blendMode = 'none';
        draw(...screenEffects.splice(0), light);
        this.#difference.chain = [light];
        draw(this.#difference);
      }
    }
    container.removeEffect(effect);
    container.destroy();
    target.destroy(true);
  }

  readonly chain = (composition: Composition): readonly Filter[] => {
    const { accents, handle, lightMap } = this.#look;
    const glows = this.#glow !== undefined && accents.bloom + accents.godRays > 0;
    if (glows) {
      const now = performance.now() / 1000;
      if (handle.settings.motion) this.#glow!.drift(Math.min(now - this.#drawnAt, 0.1));
      this.#drawnAt = now;
      this.#glow!.bloom = accents.bloom;
      this.#glow!.godRays = accents.godRays;
    }
    if (lightMap.active && lightMap.version !== this.#uploaded) {
      this.#uploaded = lightMap.version;
      this.#lightMap!.update();
    }
    const light = this.#variant(glows, lightMap.active);
    light.blendMode = composition === 'over' ? 'normal' : 'none';
    const chain: Filter[] = [light];
    for (const [name, screenEffect] of this.#screenEffects) {
      if (accents[name] === 0) continue;
      screenEffect.update(accents, this.#renderer.screen);
      chain.unshift(screenEffect.filter);
    }
    this.#difference.chain = chain;
    return composition === 'difference' ? [this.#difference] : chain;
  };

  destroy(): void {
    for (const part of [...this.#variants.values(), ...this.#screenEffects.values(), this.#difference])
      part.destroy();
    this.#glow?.destroy();
    this.#lightMap?.destroy();
  }

  #variant(glows: boolean, lights: boolean): LightFilter {
    const key = Number(glows) + 2 * Number(lights);
    let filter = this.#variants.get(key);
    if (!filter) {
      filter = new LightFilter(
        this.#look,
        glows ? this.#glow : undefined,
        lights ? this.#lightMap : undefined,
        'gl' in this.#renderer && this.#renderer.context.webGLVersion === 2,
      );
      this.#variants.set(key, filter);
    }
    return filter;
  }
}
