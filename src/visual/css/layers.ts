import { clamp, lerp } from '../../core/math.js';
import type { Look } from '../look/look.js';
import { LUMA } from '../look/vector.js';
import { sampleLightMap, shadeColor } from '../shade.js';
import { isShaded, POOL_VECTORS, U_POOL_WASH, U_WASH, UNIFORM_VECTORS } from '../shader/uniforms.js';
import { Layer, SIZE } from './layer.js';
import { blendSupport } from './support.js';

/** Where the shader's gains on a pixel's grey, and on its bright colours, begin. Those on its own colour come first. */
const U_GREY = 12;
const U_BRIGHT = 24;
/** One saturation must serve all pixels, so it is that of a pixel with this much light in its brightest channel. */
const TYPICAL_PEAK = 0.5;
/** With no blend modes, a tint is laid over the picture. More than this on black would look like fog. */
const MAX_VEIL = 0.07;

/** How far a full wash turns a pixel's hue toward its own. Fitted to the shader. */
const WASH_HUE = 0.55;

const BLACK = [0, 0, 0];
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

/**
 * The shader in CSS. `hue` stands in for the wash and `saturation` takes out colour. Then `overlay` sets where mid
 * grey goes, `multiply` where white goes and `screen` where black goes. Those three match the shader everywhere, and
 * the shades between them lie on straight lines, so they move as the flash limiter lets those three move.
 *
 * A browser that draws no blend modes gets one plain layer, which darkens as the shader does and adds a faint tint.
 */
export class Layers {
  /** From the bottom up. */
  readonly elements: readonly HTMLElement[];
  readonly #look: Look;
  readonly #layers: readonly Layer[];
  readonly #color: readonly [hue: Layer, saturation: Layer] | undefined;
  readonly #blended: readonly [overlay: Layer, multiply: Layer, screen: Layer] | undefined;
  /** The numbers that the layers were last painted from. */
  readonly #painted = new Float32Array(4 * (UNIFORM_VECTORS + POOL_VECTORS));
  #paintedVersion = Number.NaN;
  readonly #black = new Float64Array(3);
  readonly #grey = new Float64Array(3);
  readonly #white = new Float64Array(3);
  readonly #wash = new Float64Array(3);

  constructor(owner: Document, look: Look) {
    this.#look = look;
    const support = blendSupport();
    // Not a backdrop filter, which Firefox leaves out among blended layers.
    if (support === 'all') this.#color = [new Layer(owner, 'hue'), new Layer(owner, 'saturation')];
    if (support !== 'none')
      this.#blended = [new Layer(owner, 'overlay'), new Layer(owner, 'multiply'), new Layer(owner, 'screen')];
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
    const black = this.#black;
    const grey = this.#grey;
    const white = this.#white;
    shadeColor(uniforms, BLACK, x, y, black, lightMap);
    shadeColor(uniforms, GREY, x, y, grey, lightMap);
    if (!this.#blended) return this.#paintPlain(cell);
    shadeColor(uniforms, WHITE, x, y, white, lightMap);
    for (let c = 0; c < 3; c++) {
      const span = white[c]! - black[c]!;
      grey[c] = span > 1e-4 ? (grey[c]! - black[c]!) / span : 0.5;
      white[c] = span / (1 - black[c]!);
    }
    this.#blended[0].blend(cell, grey, 0.5);
    this.#blended[1].blend(cell, white, 1);
    this.#blended[2].blend(cell, black, 0);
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

  /** Adds as much of the tint as may be, and keeps as much of the picture as then gives mid grey its brightness. */
  #paintPlain(cell: number): void {
    const added = this.#black;
    const grey = this.#grey;
    const least = Math.min(grey[0]!, grey[1]!, grey[2]!);
    const share = MAX_VEIL / Math.max(MAX_VEIL, Math.max(grey[0]!, grey[1]!, grey[2]!) - least);
    let kept = 0;
    for (let c = 0; c < 3; c++) {
      added[c] = Math.max(added[c]!, share * (grey[c]! - least));
      kept += 2 * LUMA[c]! * (grey[c]! - added[c]!);
    }
    this.#layers[0]!.cover(cell, added, Math.max(1 - kept, added[0]!, added[1]!, added[2]!));
  }
}
