import * as Phaser4 from 'phaser';
import * as Phaser3 from 'phaser3';
import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { attachPhaser, connectPhaser } from 'tension-engine/phaser';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { effectFile, listenTo, playTone } from '../../audio/hosts/speakers.js';
import { eventually } from '../../audio/support/live.js';
import { phaserRig } from './rig.js';

describe.each([
  [3, Phaser3 as typeof Phaser4],
  [4, Phaser4],
])('connectPhaser on Phaser %i', (version, Engine) => {
  async function start(config = {}) {
    const rig = await phaserRig(Engine, { type: Engine.HEADLESS, ...config });
    const bus = new TensionBus();
    onTestFinished(() => bus.dispose());
    const addScene = (key: string) => {
      rig.game.scene.add(key, new Engine.Scene(key), true);
      rig.step();
      return rig.game.scene.getScene(key);
    };
    const sources = () => (rig.step(), bus.explain().sources.map(({ name }) => name));
    return { ...rig, bus, addScene, sources };
  }

  it('updates the bus once a step, also when a scene does so itself', async () => {
    const { bus, game, scene, step } = await start();
    const tension = connectPhaser(bus, game);
    const passed = () => +(-bus.frame.time + (step(), step(), bus.frame.time)).toFixed(3);
    expect(passed()).toBe(0.032);
    scene.events.on('update', () => bus.update(0.01));
    expect(passed()).toBe(0.02);
    scene.events.off('update');
    tension.dispose();
    connectPhaser(bus, game, { update: false });
    expect(passed()).toBe(0);
  });

  it("pauses with the game and its lit scene, but not with a HUD, and leaves the game's own reasons", async () => {
    const { bus, game, scene, step, addScene } = await start();
    const tension = connectPhaser(bus, game);
    const paused = () => (step(), bus.paused);
    attachPhaser(bus, scene);
    const hud = addScene('hud');
    tension.on(hud, 'level', () => {});
    hud.scene.pause();
    expect(paused()).toBe(false);
    hud.scene.resume();
    scene.scene.pause();
    expect(paused()).toBe(true);
    const battle = addScene('battle');
    tension.bind(battle, 'foes', () => 1);
    expect(paused()).toBe(false);
    battle.scene.stop();
    expect(paused()).toBe(true);
    bus.pause('ad');
    scene.scene.restart();
    expect(paused()).toBe(true);
    bus.resume('ad');
    expect(paused()).toBe(false);
    game.pause();
    expect(paused()).toBe(true);
    game.resume();
    expect(paused()).toBe(false);
  });

  it('ends what a scene made with that scene, and lifts its bindings while it sleeps', async () => {
    const { bus, game, scene, step, addScene, sources } = await start();
    const tension = connectPhaser(bus, game);
    const [heard, stopped, disposed] = [vi.fn(), vi.fn(), vi.fn()];
    const listeners = scene.events.listenerCount('pause');
    bus.bind('global', () => 0.1);
    tension.bind(scene, 'health', () => 0.2);
    tension.on(scene, 'cue', heard);
    tension.own(scene, stopped);
    tension.own(scene, { dispose: disposed });
    scene.scene.sleep();
    expect(sources()).toEqual(['global']);
    scene.scene.wake();
    expect(sources().toSorted()).toEqual(['global', 'health']);

    scene.scene.pause();
    const battle = addScene('battle');
    tension.bind(battle, 'health', () => 0.5);
    game.scene.remove('battle');
    scene.scene.resume();
    expect(sources().toSorted()).toEqual(['global', 'health']);

    scene.scene.restart();
    expect(sources()).toEqual(['global']);
    bus.cue('hit');
    scene.scene.restart();
    step();
    expect([heard, stopped, disposed].map(({ mock }) => mock.calls.length)).toEqual([0, 1, 1]);
    expect(scene.events.listenerCount('pause')).toBe(listeners);
  });

  it("carries the player's settings to every scene, over a scene's own options", async () => {
    const { bus, game, scene, step, addScene } = await start();
    const tension = connectPhaser(bus, game);
    tension.set({ flashes: false });
    const first = attachPhaser(bus, scene, { minBrightness: 0.2 });
    const other = attachPhaser(bus, addScene('other'));
    first.set({ intensity: 0.5 });
    expect(() => tension.set({ intensity: 2 })).toThrow(/intensity/);
    scene.scene.restart();
    step();
    const next = attachPhaser(bus, scene, { intensity: 1 });
    for (const { settings } of [tension, other, next])
      expect(settings).toMatchObject({ flashes: false, intensity: 0.5, minBrightness: 0 });
  });

  it("plays with Phaser's sounds, under its mute, volume and blur, and ends with the game", async () => {
    const { bus, game, step } = await start({ audio: {} });
    const sound = game.sound as Phaser4.Sound.WebAudioSoundManager;
    const { node, heard } = listenTo(sound.context);
    sound.masterVolumeNode.connect(node);
    game.cache.audio.add('coin', await sound.context.decodeAudioData(await effectFile.arrayBuffer()));
    await sound.context.resume();
    sound.locked = false;
    // Phaser 3 sends every sound through a panner, which takes 3 dB.
    const config = { loop: true, volume: version === 3 ? Math.SQRT2 : 1 };
    const early = sound.add('coin', config);
    early.play();
    const { audio } = connectPhaser(bus, game, { audio: TensionAudio, audioOptions: { seed: 1 } });
    const playing = () => (step(), heard());
    await playTone(audio);
    await eventually(playing).toEqual([1, 1]);
    audio.pause('ad');
    await eventually(playing).toEqual([0, 0]);
    early.destroy();
    sound.play('coin', config);
    game.events.emit('blur');
    await eventually(() => sound.context.state).toBe('suspended');
    game.events.emit('focus');
    await eventually(() => sound.context.state).toBe('running');
    expect([audio.state, playing()]).toEqual(['paused', [0, 0]]);
    audio.resume('ad');
    sound.volume = 0.5;
    await eventually(playing).toEqual([0.5, 0.5]);
    sound.mute = true;
    await eventually(playing).toEqual([0, 0]);
    sound.mute = false;
    audio.setVolume('effects', 0);
    await eventually(playing).toEqual([0.5, 0]);
    game.events.emit('blur');
    await eventually(() => audio.state).toBe('paused');
    game.events.emit('focus');
    audio.dispose();
    await eventually(playing).toEqual([0, 0.5]);
  });

  it('frees the bus and the audio with the game, and names a mistake', async () => {
    const { bus, game, scene, step } = await start({ audio: {} });
    // Phaser leaves its own resume() unhandled if the game ends while that is pending.
    await game.sound.context.resume();
    expect(() => connectPhaser(bus, scene as never)).toThrow(/game: expected a Phaser.Game/);
    expect(() => connectPhaser(bus, game, { audio: {} as never })).toThrow(/without `new`/);
    const tension = connectPhaser(bus, game, { audio: TensionAudio });
    expect(() => connectPhaser(bus, game)).toThrow(/not connected yet/);
    expect(() => tension.bind('health' as never, 'health', () => 1)).toThrow(/bind: scene/);
    tension.bind(scene, 'health', () => 1);
    scene.scene.pause();
    step();
    game.destroy(true);
    step();
    expect([tension.audio.state, bus.paused, bus.explain().sources]).toEqual(['disposed', false, []]);
  });
});
