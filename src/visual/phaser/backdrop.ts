import type Phaser from 'phaser';

type Camera = Phaser.Cameras.Scene2D.Camera;
type Color = Phaser.Display.Color;

function overlap(a: Camera, b: Camera): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Whether no earlier camera, of this scene or another, can have drawn where this one does. */
function isLowest(camera: Camera, game: Phaser.Game): boolean {
  const { scenes } = game.scene;
  for (let i = 0; i < scenes.length; i++) {
    const { settings, cameras, displayList } = scenes[i]!.sys;
    if (!settings.visible) continue;
    for (let j = 0; j < cameras.cameras.length; j++) {
      const other = cameras.cameras[j]!;
      if (other === camera) return true;
      const draws = displayList.list.length > 0 || other.backgroundColor.alphaGL > 0;
      if (draws && other.visible && overlap(camera, other)) return false;
    }
  }
  return true;
}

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
    const { backgroundColor: under, clearBeforeRender } = this.#game.config;
    if (own.alphaGL === 1 || under.alphaGL < 1 || !clearBeforeRender) return;
    if (!isLowest(this.#camera, this.#game)) return;
    const red = mix(own.red, under.red, own.alphaGL);
    const green = mix(own.green, under.green, own.alphaGL);
    const blue = mix(own.blue, under.blue, own.alphaGL);
    const color = this.#color;
    // Setting a colour builds a string, so only on a change.
    if (color.red !== red || color.green !== green || color.blue !== blue || color.alpha !== 255)
      color.setTo(red, green, blue, 255);
    this.#own = own;
    this.#camera.backgroundColor = color;
  }

  takeBack(): void {
    // The game may have set another colour while the camera drew.
    if (this.#own && this.#camera.backgroundColor === this.#color) this.#camera.backgroundColor = this.#own;
    this.#own = null;
  }
}
