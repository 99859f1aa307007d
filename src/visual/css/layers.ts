import { clamp, lerp } from '../../core/math.js';
import { LUMA, lumaAt } from '../grade/vector.js';
import type { Look } from '../look/look.js';
import { sampleLightMap, shadeColor } from '../shader/shade.js';
import { isShaded, POOL_VECTORS, U_POOL_WASH, U_WASH, UNIFORM_VECTORS } from '../shader/uniforms.js';
import { Layer, SIZE } from './layer.js';
import { blendSupport } from './support.js';

/** Where the shader's gains on a pixel's grey, and on its bright colours, begin. Those on its own colour come first. */
const U_GREY = 12;
const U_BRIGHT = 24;
/** One saturation must serve all pixels, so it is that of a pixel with this much light in its brightest channel. */
const TYPICAL_PEAK = 0.5;

/** How far a full wash turns a pixel's hue toward its own. Fitted to the shader. */
const WASH_HUE = 0.55;

/** A dark wall: the shade at which the layers match the shader's shadows. */
const DARK_SHADE = 0.14;

const BLACK = [0, 0, 0];
const DARK = [DARK_SHADE, DARK_SHADE, DARK_SHADE];
const GREY = [0.5, 0.5, 0.5];
const WHITE = [1, 1, 1];

/** The share of its colour that the look takes from a typical pixel in the centre. */
function greynessOf(uniforms: Float32Array): number {
  let own = 0;
  let grey = 0;
  for (let c = 0; c < 3; c++) {
    own += LUMA[c]! * (uniforms[c]! + TYPICAL_PEAK * uniforms[U_BRIGHT + c]!);
    grey += LUMA[c]! * uniforms[U_GREY + c]!;
  }
  return own + grey > 0 ? clamp(grey / (own + grey)) : 0;
}

/** How far a white `soft-light` layer raises a shade, by the formula in the Compositing and Blending standard. */
function softLift(shade: number): number {
  return (shade <= 0.25 ? ((16 * shade - 12) * shade + 4) * shade : Math.sqrt(shade)) - shade;
}

/** The strength of the `soft-light` layer that takes mid grey from `lowered` up to `grey`. */
function liftFor(lowered: number, grey: number): number {
  return clamp((grey - lowered) / (softLift(lowered) + 1e-6));
}

function darkShadeAfter(lowered: number, grey: number): number {
  const dark = 2 * DARK_SHADE * lowered;
  return dark + liftFor(lowered, grey) * softLift(dark);
}

/** Where `overlay` must put mid grey, so that lifting it back to `grey` leaves the dark shade as near `dark` as can be. */
function loweredFor(grey: number, dark: number): number {
  // About the lowest from which a full lift still gets back.
  let low = grey * Math.max(grey, 0.25 + 0.38 * grey);
  let high = grey;
  let lowered = grey;
  for (let step = 0; step < 2; step++) {
    const least = darkShadeAfter(high, grey);
    lowered = lerp(high, low, clamp((dark - least) / (darkShadeAfter(low, grey) - least + 1e-6)));
    if (darkShadeAfter(lowered, grey) > dark) low = lowered;
    else high = lowered;
  }
  return lowered;
}

/**
 * The shader in CSS. `hue` stands in for the wash and `saturation` takes out colour. Then `overlay` and `soft-light`
 * together set where a dark shade and mid grey go, and `multiply` where white goes. None of them can lift black. The
 * other shades lie between those, so they move as the flash limiter lets those move.
 *
 * A browser that draws no blend modes gets one black layer, which only darkens: any tint would be a veil.
 */
export class Layers {
  /** From the bottom up. */
  readonly elements: readonly HTMLElement[];
  readonly #look: Look;
  readonly #layers: readonly Layer[];
  readonly #color: readonly [hue: Layer, saturation: Layer] | undefined;
  readonly #blended: readonly [overlay: Layer, softLight: Layer, multiply: Layer] | undefined;
  /** The numbers that the layers were last painted from. */
  readonly #painted = new Float32Array(4 * (UNIFORM_VECTORS + POOL_VECTORS));
  #paintedVersion = Number.NaN;
  readonly #dark = new Float64Array(3);
  readonly #grey = new Float64Array(3);
  readonly #white = new Float64Array(3);
  readonly #wash = new Float64Array(3);

  constructor(owner: Document, look: Look) {
    this.#look = look;
    const support = blendSupport();
    // Not a backdrop filter, which Firefox leaves out among blended layers.
    if (support === 'all') this.#color = [new Layer(owner, 'hue'), new Layer(owner, 'saturation')];
    if (support !== 'none')
      this.#blended = [
        new Layer(owner, 'overlay'),
        new Layer(owner, 'soft-light'),
        new Layer(owner, 'multiply'),
      ];
    this.#layers = [this.#color ?? [], this.#blended ?? new Layer(owner, 'normal')].flat();
    this.elements = this.#layers.map(({ canvas }) => canvas);
  }

  paint(): void {
    if (!this.#changed()) return;
    const greyness = greynessOf(this.#look.uniforms);
    // With no lights and no focus, the look depends only on the distance from the centre.
    const symmetric = !this.#look.lightMap.active;
    for (let row = 0; row < (symmetric ? SIZE / 2 : SIZE); row++) {
      for (let column = 0; column < (symmetric ? row + 1 : SIZE); column++)
        this.#paintCell(column, row, greyness);
    }
    for (const layer of this.#layers) {
      if (symmetric) layer.mirror();
      layer.show();
    }
  }

  #changed(): boolean {
    const { uniforms, lightMap } = this.#look;
    const painted = this.#painted;
    const version = lightMap.active ? lightMap.version : -1;
    let changed = version !== this.#paintedVersion;
    for (let i = 0; i < uniforms.length; i++) changed ||= isShaded(i) && painted[i] !== uniforms[i];
    for (let i = uniforms.length; i < painted.length; i++)
      changed ||= painted[i] !== lightMap.uniforms[i - uniforms.length];
    painted.set(uniforms);
    painted.set(lightMap.uniforms, uniforms.length);
    this.#paintedVersion = version;
    return changed;
  }

  #paintCell(column: number, row: number, greyness: number): void {
    const { uniforms, lightMap } = this.#look;
    const cell = row * SIZE + column;
    const x = (column + 0.5) / SIZE;
    const y = (row + 0.5) / SIZE;
    const dark = this.#dark;
    const grey = this.#grey;
    const white = this.#white;
    shadeColor(uniforms, GREY, x, y, grey, lightMap);
    if (!this.#blended) return this.#layers[0]!.cover(cell, BLACK, 1 - 2 * lumaAt(grey));
    shadeColor(uniforms, DARK, x, y, dark, lightMap);
    shadeColor(uniforms, WHITE, x, y, white, lightMap);
    for (let c = 0; c < 3; c++) {
      const wanted = white[c]! > 1e-4 ? clamp(grey[c]! / white[c]!) : 0.5;
      grey[c] = loweredFor(wanted, dark[c]! / (white[c]! + 1e-6));
      dark[c] = 0.5 + liftFor(grey[c]!, wanted) / 2;
    }
    this.#blended[0].blend(cell, grey, 0.5);
    this.#blended[1].blend(cell, dark, 0.5);
    this.#blended[2].blend(cell, white, 1);
    if (!this.#color) return;

    const wash = this.#wash;
    const given = lightMap.active ? sampleLightMap(lightMap, x, y, 1) ** 2 : 0;
    for (let c = 0; c < 3; c++) {
      const strength = lerp(uniforms[U_WASH + 4 * c]!, lightMap.uniforms[U_POOL_WASH + 4 * c]!, given);
      wash[c] = WASH_HUE * strength;
    }
    this.#color[0].blend(cell, wash, 0);
    this.#color[1].cover(cell, BLACK, greyness * (1 - given));
  }
}
