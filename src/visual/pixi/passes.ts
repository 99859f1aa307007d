import { Container, type Filter, type Rectangle, type Renderer, RenderTexture } from 'pixi.js';
import type { Accent, LightProfile } from '../../core/profile/light.js';
import type { Look } from '../look/look.js';
import { LightEffect } from './effect.js';
import { Glow } from './glow.js';
import { KICK_FILTERS, type KickFilter } from './kicks.js';
import { LightFilter } from './light-filter.js';

type KickName = keyof typeof KICK_FILTERS;

function uses(profile: LightProfile, accent: Accent): boolean {
  return (
    profile.accents[accent].some(([, strength]) => strength > 0) ||
    Object.values(profile.cues).some((cue) => (cue[accent] ?? 0) > 0)
  );
}

/** The filters of one attachment. It builds those that a profile can call for, and picks each frame's chain. */
export class Passes {
  readonly #look: Look;
  readonly #plain: LightFilter;
  readonly #kicks: { name: KickName; kick: KickFilter }[] = [];
  /** Kept and refilled, so that a frame allocates nothing. */
  readonly #alone: Filter[] = [];
  readonly #afterKick: Filter[] = [];
  #glow: Glow | undefined;
  #glowing: LightFilter | undefined;
  #drawnAt = 0;

  constructor(look: Look) {
    this.#look = look;
    this.#plain = new LightFilter(look);
  }

  /** Builds what the profile needs and is not built yet. Returns whether there was any. */
  build(profile: LightProfile): boolean {
    if (this.#look.quality === 'low') return false;
    const missing = (Object.keys(KICK_FILTERS) as KickName[]).filter(
      (name) => uses(profile, name) && !this.#kicks.some((built) => built.name === name),
    );
    for (const name of missing) this.#kicks.push({ name, kick: KICK_FILTERS[name]() });
    if (this.#glow || !(uses(profile, 'bloom') || uses(profile, 'godRays'))) return missing.length > 0;
    this.#glow = new Glow();
    this.#glowing = new LightFilter(this.#look, this.#glow);
    return true;
  }

  /** Draws every pass once off screen, so that no shader is compiled in the middle of a fight. */
  warmUp(renderer: Renderer): void {
    // WebGPU makes a pipeline for each target format, sample count and blend mode.
    const { antialias, format } = renderer.view.texture.source;
    const target = RenderTexture.create({ width: 4, height: 4, antialias, format });
    const container = new Container();
    const effect = new LightEffect(renderer);
    container.addEffect(effect);
    if (this.#glow) this.#glow.bloom = this.#glow.godRays = 1;
    const kicks = this.#kicks.map(({ kick }) => kick.filter);
    for (const light of this.#glowing ? [this.#plain, this.#glowing] : [this.#plain]) {
      for (const blendMode of ['none', 'normal'] as const) {
        light.blendMode = blendMode;
        effect.filters = [...kicks.splice(0), light];
        renderer.render({ container, target });
      }
    }
    container.removeEffect(effect);
    container.destroy();
    target.destroy(true);
  }

  /** The chain for this frame. With `replace`, it overwrites what is under it instead of blending. */
  chain(screen: Rectangle, replace: boolean): readonly Filter[] {
    const { accents, handle } = this.#look;
    let light = this.#plain;
    if (this.#glow && accents.bloom + accents.godRays > 0) {
      const now = performance.now() / 1000;
      if (handle.settings.motion) this.#glow.drift(Math.min(now - this.#drawnAt, 0.1));
      this.#drawnAt = now;
      this.#glow.bloom = accents.bloom;
      this.#glow.godRays = accents.godRays;
      light = this.#glowing!;
    }
    light.blendMode = replace ? 'none' : 'normal';
    for (let i = 0; i < this.#kicks.length; i++) {
      const { name, kick } = this.#kicks[i]!;
      if (accents[name] === 0) continue;
      kick.update(accents, screen);
      this.#afterKick[0] = kick.filter;
      this.#afterKick[1] = light;
      return this.#afterKick;
    }
    this.#alone[0] = light;
    return this.#alone;
  }

  destroy(): void {
    this.#plain.destroy();
    this.#glowing?.destroy();
    this.#glow?.destroy();
    for (const { kick } of this.#kicks) kick.destroy();
  }
}
