/** The layers are tiny pictures that the browser stretches: cheaper than new gradients to parse on each frame. */
export const SIZE = 48;

/** One small canvas with a blend mode. */
export class Layer {
  readonly canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  readonly #image: ImageData;
  /** One number for each cell, to copy it by. */
  readonly #cells: Uint32Array;

  constructor(owner: Document, mode: string) {
    this.canvas = owner.createElement('canvas');
    this.canvas.width = this.canvas.height = SIZE;
    this.canvas.style.mixBlendMode = mode;
    this.#context = this.canvas.getContext('2d')!;
    this.#image = this.#context.createImageData(SIZE, SIZE);
    this.#cells = new Uint32Array(this.#image.data.buffer);
  }

  /**
   * Makes a cell act as the opaque colour `rgb` would, where `neutral` is the shade that changes nothing in this
   * blend mode. It is as transparent as it can be, so a browser that ignores the mode still shows the game.
   */
  blend(cell: number, rgb: ArrayLike<number>, neutral: number): void {
    const farthest = Math.max(
      Math.abs(rgb[0]! - neutral),
      Math.abs(rgb[1]! - neutral),
      Math.abs(rgb[2]! - neutral),
    );
    const alpha = Math.min(1, farthest / Math.max(neutral, 1 - neutral));
    const { data } = this.#image;
    for (let c = 0; c < 3; c++) data[cell * 4 + c] = 255 * (neutral + (rgb[c]! - neutral) / alpha);
    data[cell * 4 + 3] = 255 * alpha;
  }

  /** Sets a cell to a premultiplied colour. */
  cover(cell: number, rgb: ArrayLike<number>, alpha: number): void {
    const { data } = this.#image;
    for (let c = 0; c < 3; c++) data[cell * 4 + c] = (255 * rgb[c]!) / alpha;
    data[cell * 4 + 3] = 255 * alpha;
  }

  /** Fills the picture from the eighth of it where `column <= row < SIZE / 2`. */
  mirror(): void {
    const cells = this.#cells;
    for (let row = 0; row < SIZE; row++) {
      const down = Math.min(row, SIZE - 1 - row);
      for (let column = 0; column < SIZE; column++) {
        const across = Math.min(column, SIZE - 1 - column);
        cells[row * SIZE + column] = cells[Math.max(across, down) * SIZE + Math.min(across, down)]!;
      }
    }
  }

  /** A layer that is clear all over is hidden, which spares the browser a blend. */
  show(): void {
    const { data } = this.#image;
    let clear = true;
    for (let i = 3; clear && i < data.length; i += 4) clear = data[i] === 0;
    if (this.canvas.hidden !== clear) this.canvas.hidden = clear;
    if (!clear) this.#context.putImageData(this.#image, 0, 0);
  }
}
