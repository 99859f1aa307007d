import type Phaser from 'phaser';
import type { TensionBus } from '../../core/bus/bus.js';
import { expectThat } from '../../core/errors.js';
import { type Lighting, type LightSettings, Settings } from '../look/settings.js';

const PAUSE_REASON = 'phaser';
const STATE_CHANGES = ['pause', 'resume', 'sleep', 'wake'];

/** The scenes of each game that `connectPhaser` has connected. */
export const connectedGames: WeakMap<Phaser.Game, Scenes> = /* @__PURE__ */ new WeakMap();

export function expectStarted(scene: Phaser.Scene, call: string): void {
  const accepted = 'a Phaser scene that has started (`this` in `create`)';
  expectThat(scene?.sys?.cameras?.main, `${call}: scene`, accepted, scene);
}

/** What a game's scenes have made, whether they are paused, and the player's settings, which outlive them. */
export class Scenes {
  readonly bus: TensionBus;
  readonly settings: Settings;
  readonly #game: Phaser.Game;
  readonly #stops = new Set<() => void>();
  /** One entry for each lighting and binding. Their scenes are the game itself, and not a HUD or a menu. */
  readonly #followed = new Set<{ scene: Phaser.Scene }>();
  /** The own `set` of each lighting. */
  readonly #setters = new Set<Lighting['set']>();
  #paused = false;

  constructor(bus: TensionBus, game: Phaser.Game) {
    this.bus = bus;
    this.#game = game;
    this.settings = new Settings(bus, {}, 'connectPhaser');
  }

  /** Calls `stop` once: when the scene ends, or when the returned function is called. */
  own(scene: Phaser.Scene, stop: () => void): () => void {
    const { events } = scene.sys;
    const end = (): void => {
      if (!this.#stops.delete(end)) return;
      events.off('shutdown', end).off('destroy', end);
      stop();
    };
    this.#stops.add(end);
    events.on('shutdown', end).on('destroy', end);
    return end;
  }

  /** Pauses the bus with a scene, until the returned function is called. `changed` hears it pause, resume, sleep and wake. */
  follow(scene: Phaser.Scene, changed: () => void = () => {}): () => void {
    const { events } = scene.sys;
    const entry = { scene };
    this.#followed.add(entry);
    for (const type of STATE_CHANGES) events.on(type, changed);
    return () => {
      this.#followed.delete(entry);
      for (const type of STATE_CHANGES) events.off(type, changed);
    };
  }

  /** Gives a lighting the player's settings, and makes its `set` hold for the whole game. Returns what lets it go. */
  adopt(scene: Phaser.Scene, lighting: Lighting): () => void {
    const set = lighting.set.bind(lighting);
    set(this.settings.chosen);
    this.#setters.add(set);
    lighting.set = (changes) => this.set(changes, 'lighting.set');
    const unfollow = this.follow(scene);
    return this.own(scene, () => {
      unfollow();
      this.#setters.delete(set);
      lighting.dispose();
    });
  }

  set(changes: Partial<LightSettings>, call: string): void {
    this.settings.set(changes, call);
    for (const set of this.#setters) set(changes);
  }

  /** A scene that runs over a paused one, as a battle does over a map, keeps the bus going. */
  followPause(): void {
    let anyPaused = false;
    let anyActive = false;
    for (const { scene } of this.#followed) {
      anyPaused ||= scene.sys.isPaused();
      anyActive ||= scene.sys.settings.active === true;
    }
    this.#setPaused(this.#game.isPaused || (anyPaused && !anyActive));
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#setPaused(false);
    this.settings.dispose();
  }

  #setPaused(paused: boolean): void {
    if (paused === this.#paused) return;
    this.#paused = paused;
    if (paused) this.bus.pause(PAUSE_REASON);
    else this.bus.resume(PAUSE_REASON);
  }
}
