import { BlendFunction, Effect, type EffectComposer } from 'postprocessing';
import { type Object3D, Uniform, type WebGLRenderer } from 'three';
import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import { expectThat } from '../../core/errors.js';
import { Look } from '../look/look.js';
import type { Lighting, LightOptions } from '../look/settings.js';
import { lookShader } from '../shader/glsl.js';
import { type Composer, isObject3D } from '../three/composer.js';
import { LightMapTexture } from '../three/light-map.js';
import { LINEAR_LIGHT } from '../three/material.js';
import { drawUnlitAfter } from '../three/unlit.js';
import { ThreeView } from '../three/view.js';

// A merged effect has only its own pixel, so it cannot shake. The pass renames each effect's functions and uniforms,
// but not its macros and variables.
function fragmentShader(quality: Look['quality'], lights: boolean): string {
  return `
${lights ? '#define TENSION_LIGHTS' : ''}
#ifndef TENSION_INPUT
#define TENSION_INPUT
vec4 tensionInput;
#endif
uniform bool uDrawn;
vec4 tensionSource(vec2 place) {
  return tensionInput;
}
${lookShader(quality)}
${LINEAR_LIGHT}
void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
  outputColor = inputColor;
  if (!uDrawn) return;
  float headroom = tensionHeadroom(inputColor);
  tensionInput = tensionEncode(inputColor, headroom);
  outputColor = tensionDecode(tensionLight(vec2(vUv.x, 1.0 - vUv.y)), headroom);
}
#undef TENSION_GAIN
#undef TENSION_LIGHTS
`;
}

/** The lighting as an effect of `postprocessing`, which merges with the others of its EffectPass. Put it last. */
export class TensionEffect extends Effect {
  /** The handle that the other adapters return. Disposing it, the effect or the bus ends the lighting. */
  readonly lighting: Lighting<Object3D>;
  readonly #look: Look;
  readonly #lightMap: LightMapTexture;
  readonly #drawn = new Uniform(false);
  #hasLights = false;

  constructor(bus: TensionBus, composer: EffectComposer, options: LightOptions = {}) {
    const name = 'TensionEffect';
    portOf(bus, name);
    const renderer: WebGLRenderer | undefined = composer?.getRenderer?.();
    expectThat(renderer, `${name}: composer`, "an EffectComposer from 'postprocessing'", composer);
    super(name, '', { blendFunction: BlendFunction.SRC });
    // Its typings hide the members that it shares with the composer of three.js.
    const host = composer as unknown as Composer;
    const look = (this.#look = new Look(bus, options, {
      name,
      accents: [],
      screen: renderer.domElement,
      view: new ThreeView(host),
      canBeUnlit: isObject3D,
      onDispose: () => {
        stopUnlit();
        this.#lightMap.dispose();
      },
    }));
    const stopUnlit = drawUnlitAfter(host, look.unlit, () => null);
    this.lighting = look.handle;
    this.#lightMap = new LightMapTexture(look.lightMap);
    this.uniforms
      .set('uDrawn', this.#drawn)
      .set('uLook', new Uniform(look.uniforms))
      .set('uPool', new Uniform(look.lightMap.uniforms))
      .set('uLightMap', new Uniform(this.#lightMap));
    this.setFragmentShader(fragmentShader(look.quality, false));
  }

  /** The pass calls this on each frame. */
  override update(): void {
    const look = this.#look;
    look.refresh();
    this.#drawn.value = !look.neutral;
    if (!look.lightMap.used) return;
    if (!this.#hasLights) this.setFragmentShader(fragmentShader(look.quality, true));
    this.#hasLights = true;
    this.#lightMap.refresh();
  }

  /** Ends the lighting. */
  override dispose(): void {
    this.lighting.dispose();
  }
}
