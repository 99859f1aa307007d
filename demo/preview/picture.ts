import { type Application, Container, RenderTexture, Sprite, Texture } from 'pixi.js';
import type { Seconds, TensionBus } from 'tension-engine';
import { attachPixi } from 'tension-engine/pixi';
import type { Lighting, LightOptions } from 'tension-engine/visual';
import { createApp } from '../scene/app.js';
import { createPreviewScene } from '../scene/index.js';
import { ArtTexture } from './art-texture.js';
import type { Art } from './art.js';
import { type PlacedLight, PlacedLights } from './placed-lights.js';

/** The preview scene, or the visitor's own art, on a canvas, lit by a bus, with an optional unlit share on the left to compare. */
export class Picture {
  readonly #app: Application;
  readonly #scene: ReturnType<typeof createPreviewScene>;
  readonly #lit = new Container();
  readonly #unlitTexture: RenderTexture;
  readonly #unlit: Sprite;
  #lighting: Lighting | undefined;
  #bus: TensionBus | undefined;
  #placed: PlacedLights | undefined;
  #art: ArtTexture | undefined;
  readonly #artView = new Sprite();
  /** The scene or the art, whichever is on show. */
  readonly #subject = new Container();

  static async create(): Promise<Picture> {
    return new Picture(await createApp());
  }

  private constructor(app: Application) {
    this.#app = app;
    this.#scene = createPreviewScene(app);
    this.#unlitTexture = RenderTexture.create({
      width: 1,
      height: 1,
      resolution: app.renderer.resolution,
      dynamic: true,
    });
    this.#unlit = new Sprite(this.#unlitTexture);
    this.#subject.addChild(this.#scene.view, this.#artView);
    this.#lit.addChild(this.#subject);
    app.stage.addChild(this.#lit, this.#unlit);
  }

  get canvas(): HTMLCanvasElement {
    return this.#app.canvas;
  }

  /** Lights the visitor's art, or the dungeon for null. */
  light(bus: TensionBus, options: LightOptions, art: Art | null): void {
    this.#lighting?.dispose();
    this.#bus = bus;
    this.#lighting = attachPixi(bus, this.#app, { ...options, container: this.#lit });
    if (!art) this.#scene.addLights(this.#lighting);
    this.#placed = new PlacedLights(this.#lighting);
    const before = this.#art;
    this.#art = art ? new ArtTexture(art) : undefined;
    this.#artView.texture = this.#art?.texture ?? Texture.EMPTY;
    before?.dispose();
    this.#artView.visible = art !== null;
    this.#scene.view.visible = art === null;
  }

  place(lights: readonly PlacedLight[]): void {
    this.#placed?.show(lights);
  }

  allow({ flashes, motion }: { flashes: boolean; motion: boolean }): void {
    this.#lighting?.set({ flashes, motion });
  }

  draw(seconds: Seconds, size: { width: number; height: number }, unlitShare: number): void {
    const { renderer, screen } = this.#app;
    if (!this.#bus || size.width < 1 || size.height < 1) return;
    // Resized here and not as the page reflows, because a resize leaves the canvas blank until the next draw.
    if (screen.width !== size.width || screen.height !== size.height)
      renderer.resize(size.width, size.height);
    if (this.#art) {
      this.#art.refresh();
      this.#artView.setSize(size.width, size.height);
    } else this.#scene.update(this.#bus.paused ? 0 : seconds, this.#bus.frame);

    const unlitWidth = Math.round(size.width * unlitShare);
    this.#unlit.visible = unlitWidth > 0;
    if (unlitWidth > 0) {
      this.#unlitTexture.resize(unlitWidth, size.height);
      renderer.render({ container: this.#subject, target: this.#unlitTexture, clearColor: '#0c0b10' });
    }
    this.#app.render();
  }

  dispose(): void {
    this.#lighting?.dispose();
    // The renderer goes first, or Pixi warns of each texture that is destroyed while a shader still holds it.
    this.#app.destroy({ removeView: true });
    this.#scene.destroy();
    this.#art?.dispose();
    this.#unlitTexture.destroy(true);
  }
}
