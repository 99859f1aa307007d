import { type Application, Container, RenderTexture, Sprite } from 'pixi.js';
import type { Seconds, TensionBus } from 'tension-engine';
import { attachPixi } from 'tension-engine/pixi';
import type { Lighting, LightOptions } from 'tension-engine/visual';
import { createApp } from '../scene/app.js';
import { createPreviewScene } from '../scene/index.js';

/** The preview scene on a canvas, lit by a bus, with an optional unlit share on the left to compare. */
export class Picture {
  readonly #app: Application;
  readonly #scene: ReturnType<typeof createPreviewScene>;
  readonly #lit = new Container();
  readonly #unlitTexture: RenderTexture;
  readonly #unlit: Sprite;
  #lighting: Lighting | undefined;
  #bus: TensionBus | undefined;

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
    this.#lit.addChild(this.#scene.view);
    app.stage.addChild(this.#lit, this.#unlit);
  }

  get canvas(): HTMLCanvasElement {
    return this.#app.canvas;
  }

  light(bus: TensionBus, options: LightOptions): void {
    this.#lighting?.dispose();
    this.#bus = bus;
    this.#lighting = attachPixi(bus, this.#app, { ...options, container: this.#lit });
    this.#scene.addLights(this.#lighting);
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
    this.#scene.update(seconds, this.#bus.frame);

    const unlitWidth = Math.round(size.width * unlitShare);
    this.#unlit.visible = unlitWidth > 0;
    if (unlitWidth > 0) {
      this.#unlitTexture.resize(unlitWidth, size.height);
      renderer.render({ container: this.#scene.view, target: this.#unlitTexture, clearColor: '#0c0b10' });
    }
    this.#app.render();
  }

  dispose(): void {
    this.#lighting?.dispose();
    // The renderer goes first, or Pixi warns of each texture that is destroyed while a shader still holds it.
    this.#app.destroy({ removeView: true });
    this.#scene.destroy();
    this.#unlitTexture.destroy(true);
  }
}
