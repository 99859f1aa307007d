import { type Application, Container, Sprite } from 'pixi.js';
import { type Profile, type Seconds, TensionBus } from 'tension-engine';
import { attachPixi } from 'tension-engine/pixi';
import { ArtTexture } from '../../preview/art-texture.js';
import type { Art } from '../../preview/art.js';
import { type PlacedLight, PlacedLights } from '../../preview/placed-lights.js';
import { createApp } from '../../scene/app.js';

interface Still {
  bus: TensionBus;
  view: Container;
  lights: PlacedLights;
  context: CanvasRenderingContext2D;
}

/** The flash limiter spreads a change out, so drawing goes on for this long after the last one. */
const SETTLE_SECONDS = 3;

/** Draws the art at each level, through the real lighting: a bus for each, and one small renderer for all. */
export class LookStills {
  readonly #app: Application;
  readonly #texture: ArtTexture;
  readonly #stills: Still[];
  #profile: Profile | undefined;
  #inputs = '';
  #unsettled: Seconds = 0;

  /** `canvases` has one for each level, all of one size. */
  static async create(art: Art, canvases: readonly HTMLCanvasElement[]): Promise<LookStills> {
    return new LookStills(await createApp(), art, canvases);
  }

  private constructor(app: Application, art: Art, canvases: readonly HTMLCanvasElement[]) {
    const { width, height } = canvases[0]!;
    this.#app = app;
    this.#texture = new ArtTexture(art);
    app.renderer.resize(width, height, 1);
    this.#stills = canvases.map((canvas, i) => {
      const bus = new TensionBus({ profile: { glide: { rise: 0, fall: 0 } } });
      bus.override(i + 1);
      bus.update(1);
      const view = new Container();
      view.addChild(new Sprite({ texture: this.#texture.texture, width, height }));
      const lighting = attachPixi(bus, app, {
        container: view,
        quality: 'low',
        flashes: false,
        motion: false,
      });
      return { bus, view, lights: new PlacedLights(lighting), context: canvas.getContext('2d')! };
    });
  }

  /** Follows the profile and the moods of another bus. */
  draw(seconds: Seconds, { profile, frame }: TensionBus, placed: readonly PlacedLight[]): void {
    const inputs = JSON.stringify([frame.moods, placed]);
    const changed = this.#texture.refresh() || profile !== this.#profile || inputs !== this.#inputs;
    this.#inputs = inputs;
    if (changed) this.#unsettled = SETTLE_SECONDS;
    else if (this.#unsettled <= 0) return;
    else this.#unsettled -= seconds;
    for (const { bus, view, lights, context } of this.#stills) {
      if (profile !== this.#profile) bus.replaceProfile(profile);
      for (const [name, weight] of Object.entries(frame.moods))
        if (Object.hasOwn(profile.moods, name) && weight !== bus.frame.moods[name])
          bus.setMood(name, weight, { fade: 0 });
      bus.update(seconds);
      lights.show(placed);
      this.#app.renderer.render({ container: view, clearColor: '#0c0b10' });
      context.drawImage(this.#app.canvas, 0, 0);
    }
    this.#profile = profile;
  }

  dispose(): void {
    for (const { bus } of this.#stills) bus.dispose();
    this.#app.destroy({ removeView: true });
    this.#texture.dispose();
  }
}
