import type Phaser from 'phaser';
import type { BindOptions } from '../../core/bus/bindings.js';
import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import type { BusEvents } from '../../core/bus/types.js';
import { expectOptions, expectThat } from '../../core/errors.js';
import type { LightSettings } from '../look/settings.js';
import { connectedGames, expectStarted, Scenes } from './scenes.js';
import { type GameAudio, shareSound } from './sound.js';

/** The options of `connectPhaser`. */
export interface ConnectPhaserOptions<Audio, AudioOptions> {
  /** The `TensionAudio` class. Without it there is no music, and the game downloads none of that code. */
  audio?: new (bus: TensionBus, options?: AudioOptions) => Audio;
  /** Its options. The context and the destination are Phaser's. */
  audioOptions?: NoInfer<Omit<AudioOptions, 'context' | 'destination'>>;
  /** False for a game that calls `bus.update` on a clock of its own. Default true. */
  update?: boolean;
}

/** What `connectPhaser` returns. */
export interface PhaserConnection<Audio = undefined> {
  /** The `TensionAudio`, if the options named the class. */
  readonly audio: Audio;
  /** The player's settings for the lighting of every scene. */
  readonly settings: Readonly<LightSettings>;
  /** Changes some of them, now and for later scenes. So does `set` on any scene's lighting. */
  set(settings: Partial<LightSettings>): void;
  /** `bus.bind`, until the scene ends. It is not read while the scene sleeps. Returns the function that unbinds it. */
  bind(scene: Phaser.Scene, name: string, read: () => number, options?: BindOptions): () => void;
  /** `bus.on`, until the scene ends. Returns the function that unsubscribes. */
  on<Type extends keyof BusEvents>(scene: Phaser.Scene, type: Type, listener: BusEvents[Type]): () => void;
  /** Ends something with the scene: a function that stops it, or an object with `dispose`. Returns what it was given. */
  own<Part extends (() => void) | { dispose(): void }>(scene: Phaser.Scene, part: Part): Part;
  /** Ends the audio and all that the scenes made. Destroying the game or disposing the bus does so too. */
  dispose(): void;
}

function bindInScene(scenes: Scenes, scene: Phaser.Scene, bind: () => () => void): () => void {
  let unbind = bind();
  const unfollow = scenes.follow(scene, () => {
    if (scene.sys.isSleeping()) unbind();
    // Also after a pause, in which another scene may have taken the name.
    else if (scene.sys.isActive()) unbind = bind();
  });
  return scenes.own(scene, () => {
    unfollow();
    unbind();
  });
}

/**
 * Runs a bus with a Phaser 3 or 4 game: it updates and pauses the bus, plays the music with Phaser's sounds, and ends
 * what a scene made with that scene. Call it once, after `new Phaser.Game`.
 */
export function connectPhaser<Audio extends GameAudio | undefined = undefined, AudioOptions = object>(
  bus: TensionBus,
  game: Phaser.Game,
  options: ConnectPhaserOptions<Audio, AudioOptions> = {},
): PhaserConnection<Audio> {
  const call = 'connectPhaser';
  const port = portOf(bus, call);
  expectThat(game?.loop && game.scene?.game, `${call}: game`, 'a Phaser.Game that is not destroyed', game);
  expectThat(!connectedGames.has(game), `${call}: game`, 'a game that is not connected yet', game);
  expectOptions(options, call, ['audio', 'audioOptions', 'update']);
  const { audio: AudioClass, audioOptions, update = true } = options;
  const isClass = typeof AudioClass === 'function' || (AudioClass === undefined && !audioOptions);
  expectThat(isClass, `${call}: audio`, 'the TensionAudio class itself, without `new`', AudioClass);
  expectThat(typeof update === 'boolean', `${call}: update`, 'true or false', update);

  const audio =
    AudioClass &&
    shareSound(game.sound, (output) => new AudioClass(bus, { ...audioOptions, ...output } as AudioOptions)!);
  const scenes = new Scenes(bus, game);
  let updatedTo = bus.frame.time;
  const followPause = (): void => scenes.followPause();
  const step = (_time: number, milliseconds: number): void => {
    followPause();
    // If a scene has updated the bus itself, time would pass twice.
    if (update && bus.frame.time === updatedTo) bus.update(milliseconds / 1000);
    updatedTo = bus.frame.time;
  };
  const listeners = Object.entries({ poststep: step, pause: followPause, destroy: dispose });
  for (const [type, listener] of listeners) game.events.on(type, listener);
  connectedGames.set(game, scenes);
  const withdraw = port.onDispose(dispose);
  if (port.disposed) dispose();

  function dispose(): void {
    if (connectedGames.get(game) !== scenes) return;
    connectedGames.delete(game);
    for (const [type, listener] of listeners) game.events.off(type, listener);
    withdraw();
    scenes.dispose();
    audio?.dispose();
  }

  return {
    audio: audio as Audio,
    get settings() {
      return scenes.settings.current;
    },
    set: (changes) => scenes.set(changes, 'set'),
    bind(scene, name, read, bindOptions) {
      expectStarted(scene, 'bind');
      return bindInScene(scenes, scene, () => bus.bind(name, read, bindOptions));
    },
    on(scene, type, listener) {
      expectStarted(scene, 'on');
      return scenes.own(scene, bus.on(type, listener));
    },
    own(scene, part) {
      expectStarted(scene, 'own');
      const stop: unknown = typeof part === 'function' ? part : part?.dispose?.bind(part);
      expectThat(typeof stop === 'function', 'own: part', 'a function, or an object with dispose', part);
      scenes.own(scene, stop as () => void);
      return part;
    },
    dispose,
  };
}
