import type { Application } from 'pixi.js';
import type { TensionBus } from 'tension-engine';
import { attachPixi } from 'tension-engine/pixi';
import type { Lighting } from 'tension-engine/visual';
import { clamp, type Point, type Size } from '../../scene/geometry.js';
import { Sprites } from '../../scene/sprites.js';
import type { Game } from '../sim/game.js';
import { wireLights } from '../wiring.js';
import { GameView } from './game-view.js';

/** The canvas. The engine lights all of it: the HUD is HTML on top, so it is never filtered. */
export class Stage {
  readonly app: Application;
  readonly lighting: Lighting;
  readonly picture: GameView;
  readonly #bus: TensionBus;
  readonly #sprites: Sprites;

  constructor(app: Application, bus: TensionBus) {
    this.app = app;
    this.#bus = bus;
    this.#sprites = new Sprites(app.renderer.resolution > 1 ? 3 : 2);
    this.picture = new GameView(this.#sprites);
    app.stage.addChild(this.picture.view);
    this.lighting = attachPixi(bus, app, { flashes: false });
    wireLights(this.lighting, this.picture.room);
  }

  /** From a place in the room to pixels of the canvas. */
  toPixel(place: Point): Point {
    return this.picture.view.toGlobal(place);
  }

  /** Fast-forwarded, rooms do not fade and the camera does not shake: both would flicker. */
  draw(game: Game, seconds: number, blend: number, screen: Size, realTime: boolean): void {
    const { renderer } = this.app;
    if (screen.width < 1 || screen.height < 1) return;
    if (renderer.screen.width !== screen.width || renderer.screen.height !== screen.height) {
      renderer.resize(screen.width, screen.height);
    }
    const pending = this.#bus.anticipation;
    const buildUp = pending
      ? clamp((this.#bus.bar() - pending.startBar) / (pending.landBar - pending.startBar), 0, 1)
      : 0;
    const shakes = realTime && this.lighting.settings.motion;
    this.picture.draw(game, {
      seconds,
      blend,
      buildUp,
      screen,
      resolution: renderer.resolution,
      shakes,
      fades: realTime,
    });
    this.app.render();
    // One drawing a frame, so that no monster's first appearance, least of all a boss's, waits on a bake.
    for (const { source } of this.#sprites.bakeAhead()) renderer.texture.initSource(source);
  }

  dispose(): void {
    this.lighting.dispose();
    this.picture.destroy();
    this.#sprites.destroy();
    this.app.destroy({ removeView: true }, { children: true });
  }
}
