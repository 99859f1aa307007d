import { clamp } from '../../core/math.js';
import { LUMA } from '../look/vector.js';
import { shadeColor } from '../shade.js';
import { isShaded, U_LIFT, UNIFORM_VECTORS } from '../shader/uniforms.js';

/** The layers are tiny pictures that the browser stretches: cheaper than new gradients to parse on each frame. */
const SIZE = 48;
/** Where the shader's gains on a pixel's grey, and on its bright colours, begin. Those on its own colour come first. */
const U_GREY = 12;
const U_BRIGHT = 24;
/** One saturation must serve all pixels, so it is that of a pixel with this much light in its brightest channel. */
const TYPICAL_PEAK = 0.5;

const BLACK = [0, 0, 0];
const GREY = [0.5, 0.5, 0.5];
const WHITE = [1, 1, 1];

class BlendLayer {
  readonly canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #image: ImageData;

  constructor(page: Document, mode: string) {
    this.canvas = page.createElement('canvas');
    this.canvas.width = this.canvas.height = SIZE;
    this.canvas.style.mixBlendMode = mode;
    this.#context = this.canvas.getContext('2d')!;
    this.#image = this.#context.createImageData(SIZE, SIZE);
    this.#image.data.fill(255);
  }

  /** Sets one channel of a cell to a byte, and of its mirror images in the other three quarters. */
  set(column: number, row: number, channel: number, byte: number): void {
    const { data } = this.#image;
    const left = column * 4 + channel;
    const right = (SIZE - 1 - column) * 4 + channel;
    const top = row * SIZE * 4;
    const bottom = (SIZE - 1 - row) * SIZE * 4;
    data[top + left] = data[top + right] = data[bottom + left] = data[bottom + right] = byte;
  }

  setOpacity(byte: number): void {
    const { data } = this.#image;
    for (let i = 3; i < data.length; i += 4) data[i] = byte;
  }

  show(): void {
    this.#context.putImageData(this.#image, 0, 0);
  }
}

/**
 * The shader in CSS. `saturation` takes out colour, and then `overlay` sets where mid grey goes, `multiply` where
 * white goes and `screen` where black goes. Those three match the shader everywhere, and the shades between
 * them lie on straight lines, so they move as the flash limiter lets those three move.
 */
export class Layers {
  /** From the bottom up. */
  readonly elements: readonly HTMLElement[];
  readonly #saturation: BlendLayer;
  readonly #middle: BlendLayer;
  readonly #light: BlendLayer;
  readonly #haze: BlendLayer;
  readonly #painted = new Float32Array(UNIFORM_VECTORS * 4).fill(Number.NaN);
  readonly #black = new Float64Array(3);
  readonly #grey = new Float64Array(3);
  readonly #white = new Float64Array(3);
  /** Frozen, so that V8 keeps these fractions boxed and makes no new box for each call that takes one. */
  readonly #centers = Object.freeze(Array.from({ length: SIZE / 2 }, (_, cell) => (cell + 0.5) / SIZE));
  #greyness = -1;

  constructor(page: Document) {
    // Not a backdrop filter, which Firefox leaves out among blended layers.
    this.#saturation = new BlendLayer(page, 'saturation');
    this.#middle = new BlendLayer(page, 'overlay');
    this.#light = new BlendLayer(page, 'multiply');
    this.#haze = new BlendLayer(page, 'screen');
    this.elements = [this.#saturation.canvas, this.#middle.canvas, this.#light.canvas, this.#haze.canvas];
  }

  paint(uniforms: Float32Array): void {
    let changed = false;
    for (let i = 0; i < uniforms.length; i++) {
      changed ||= isShaded(i) && this.#painted[i] !== uniforms[i];
      this.#painted[i] = uniforms[i]!;
    }
    if (!changed) return;
    this.#saturate(uniforms);
    for (let row = 0; row < SIZE / 2; row++) {
      for (let column = 0; column <= row; column++) this.#paintCell(uniforms, column, row);
    }
    this.#middle.show();
    this.#light.show();
    const clear = uniforms[U_LIFT]! + uniforms[U_LIFT + 1]! + uniforms[U_LIFT + 2]! < 1e-6;
    if (this.#haze.canvas.hidden !== clear) this.#haze.canvas.hidden = clear;
    if (!clear) this.#haze.show();
  }

  /** Paints the cell across the diagonal too: the light depends only on the distance from the centre. */
  #paintCell(uniforms: Float32Array, column: number, row: number): void {
    const x = this.#centers[column]!;
    const y = this.#centers[row]!;
    shadeColor(uniforms, BLACK, x, y, this.#black);
    shadeColor(uniforms, GREY, x, y, this.#grey);
    shadeColor(uniforms, WHITE, x, y, this.#white);
    for (let c = 0; c < 3; c++) {
      const black = this.#black[c]!;
      const span = this.#white[c]! - black;
      const middle = span > 1e-4 ? Math.round((255 * (this.#grey[c]! - black)) / span) : 128;
      const light = Math.round((255 * span) / (1 - black));
      const haze = Math.round(255 * black);
      this.#middle.set(column, row, c, middle);
      this.#middle.set(row, column, c, middle);
      this.#light.set(column, row, c, light);
      this.#light.set(row, column, c, light);
      this.#haze.set(column, row, c, haze);
      this.#haze.set(row, column, c, haze);
    }
  }

  #saturate(uniforms: Float32Array): void {
    let own = 0;
    let grey = 0;
    for (let c = 0; c < 3; c++) {
      own += LUMA[c]! * (uniforms[c]! + TYPICAL_PEAK * uniforms[U_BRIGHT + c]!);
      grey += LUMA[c]! * uniforms[U_GREY + c]!;
    }
    const greyness = own + grey > 0 ? Math.round(255 * clamp(grey / (own + grey))) : 0;
    if (greyness === this.#greyness) return;
    this.#greyness = greyness;
    this.#saturation.setOpacity(greyness);
    this.#saturation.show();
    this.#saturation.canvas.hidden = greyness === 0;
  }
}
