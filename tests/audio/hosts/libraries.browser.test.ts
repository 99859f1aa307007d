import { sound } from '@pixi/sound';
import { Howl, Howler } from 'howler';
import { TensionBus } from 'tension-engine';
import { connectHowler, connectPixiSound } from 'tension-engine/audio';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, runGame } from '../support/live.js';
import { effectFile, listenTo, playTone } from './speakers.js';

async function start(connect, host, context) {
  const bus = new TensionBus();
  onTestFinished(() => bus.dispose());
  runGame(bus);
  const { node, heard } = listenTo(context);
  const audio = connect(bus, host, { destination: node });
  await playTone(audio);
  return { audio, heard };
}

it("plays with @pixi/sound, obeys its mute, volume and pause, and keeps the game's pause through a blur", async () => {
  const context = sound.context.audioContext;
  const { audio, heard } = await start(connectPixiSound, sound, context);
  // Pixi's compressor adds about 4 dB.
  void sound
    .add('coin', await context.decodeAudioData(await effectFile.arrayBuffer()))
    .play({ loop: true, volume: 0.66 });
  await eventually(heard).toEqual([1, 1]);
  sound.muteAll();
  await eventually(heard).toEqual([0, 0]);
  sound.unmuteAll().volumeAll = 0.5;
  await eventually(heard).toEqual([0.5, 0.5]);
  audio.setVolume('effects', 0);
  await eventually(heard).toEqual([0.5, 0]);
  expect(audio.volumes).toMatchObject({ master: 1, soundtrack: 1 });

  sound.pauseAll();
  dispatchEvent(new KeyboardEvent('keydown'));
  expect(audio.state).toBe('paused');
  await eventually(() => context.state).toBe('suspended');
  audio.pause();
  sound.resumeAll();
  await eventually(() => context.state).toBe('running');
  for (const type of ['blur', 'focus']) dispatchEvent(new Event(type));
  expect(audio.state).toBe('paused');
  await context.resume();
  audio.resume();
  await eventually(() => audio.state).toBe('running');
  sound.close();
});

it('plays with Howler, obeys its mute and volume, outlasts its unloading, and leaves it as it was', async () => {
  Howler.volume();
  const { ctx } = Howler;
  const unload = Reflect.get(Howler, 'unload');
  const { audio, heard } = await start(connectHowler, Howler, ctx);
  const coin = () => new Howl({ src: [URL.createObjectURL(effectFile)], format: ['wav'], loop: true }).play();
  coin();
  await eventually(heard).toEqual([1, 1]);
  Howler.mute(true);
  await eventually(heard).toEqual([0, 0]);
  expect(Howler.mute(false).volume(0.5).volume()).toBe(0.5);
  await eventually(heard).toEqual([0.5, 0.5]);
  audio.pause('ad');
  await eventually(heard).toEqual([0, 0]);
  audio.resume('ad');
  Howler.volume(1).unload();
  await eventually(heard).toEqual([1, 0]);
  coin();
  await eventually(heard).toEqual([1, 1]);
  expect([Howler.ctx === ctx, Howler.autoSuspend]).toEqual([true, false]);
  audio.dispose();
  expect([Howler.unload === unload, Howler.autoSuspend]).toEqual([true, true]);
  Howler.unload();
});

it('names what is not the library, and a context among the options', () => {
  const bus = new TensionBus();
  expect(() => connectHowler(bus, Howl)).toThrow(/connectHowler: howler: expected `Howler`/);
  expect(() => connectPixiSound(bus, undefined)).toThrow(/connectPixiSound: sound: expected `sound`/);
  expect(() => connectHowler(bus, Howler, { context: Howler.ctx })).toThrow(/with no context/);
});
