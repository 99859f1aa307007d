import type Phaser from 'phaser';
import type { Camera } from './objects.js';

type Color = Phaser.Display.Color;

function mix(top: number, bottom: number, topShare: number): number {
  return Math.round(bottom + (top - bottom) * topShare);
}

/**
 * Phaser clears the canvas to the game's background colour, out of reach of any camera effect, so it would stay
 * bright in the dark. While a lit camera draws, this lends it that colour as its own background.
 */
export class Backdrop {
  readonly #camera: Camera;
  readonly #game: Phaser.Game;
  readonly #color: Color;
  #own: Color | null = null;

  constructor(camera: Camera, game: Phaser.Game) {
    this.#camera = camera;
    this.#game = game;
    this.#color = camera.backgroundColor.clone();
  }

  lend(): void {
    const own = this.#camera.backgroundColor;
    const under = this.#game.config.backgroundColor;
    if (own.alphaGL === 1 || under.alphaGL < 1) return;
    const red = mix(own.red, under.red, own.alphaGL);
    const green = mix(own.green, under.green, own.alphaGL);
    const blue = mix(own.blue, under.blue, own.alphaGL);
    this.#own = own;
    this.#camera.backgroundColor = this.#color.setTo(red, green, blue, 255);
  }

  takeBack(): void {
    // The game may have set another colour while the camera drew.
    if (this.#own && this.#camera.backgroundColor === this.#color) this.#camera.backgroundColor = this.#own;
    this.#own = null;
  }
}
