import { TensionBus } from 'tension-engine';
import { type StepEvent, TensionAudio } from 'tension-engine/audio';
import * as Tone from 'tone';
import { describe, expect, it, onTestFinished } from 'vitest';
import { rms, slice } from '../support/analysis.js';
import { eventually, live, runGame } from '../support/live.js';
import { ALONE, amplitudeAt, INSTANT, sine, strengthAt, wav } from '../support/stems.js';

/** A bar of 1 s with a low tone and a high one, and a boss stinger of a third pitch. */
const TONES = {
  version: 1 as const,
  sections: { a: { bpm: 240, layers: [{ src: 'tones', bars: 1 }] } },
  stingers: { boss: { src: 'boss' } },
  builtIn: { ...ALONE, riser: false },
};
const files = { tones: wav(1, (time) => sine(100)(time) + sine(5000)(time)), boss: wav(0.3, sine(300)) };

async function tones(options = {}) {
  const run = await live(options);
  run.audio.stop();
  await run.audio.loadScore(TONES, { files });
  await run.audio.start();
  return run;
}

describe('a paused game', () => {
  it('plays on muffled with no updates, and spares its own effects', async () => {
    const { audio, bus, context, sound, listen, errors } = await tones();
    const beep = new OscillatorNode(context, { frequency: 7000 });
    beep.connect(new GainNode(context, { gain: 0.1 })).connect(audio.input('effects'));
    beep.start();
    const heard = (time) => [100, 5000, 7000].map((hz) => +amplitudeAt(sound, hz, time).toFixed(2));
    expect(heard(await listen(0.3))).toEqual([0.2, 0.2, 0.1]);
    bus.pause();
    expect(heard(await listen(0.9))).toEqual([0.14, 0.01, 0.1]);
    bus.resume();
    runGame(bus);
    expect(heard(await listen(0.9))).toEqual([0.2, 0.2, 0.1]);
    expect(errors).toEqual([]);
  });

  it('takes back a hit that was already scheduled, and plays it when the bus lands', async () => {
    const { audio, bus, sound, listen } = await tones();
    runGame(bus);
    const landings: number[] = [];
    bus.anticipate(5, 'BOSS', { bars: 1, onLand: () => landings.push(bus.bar()) });
    const { landBar } = bus.anticipation!;
    const downbeats = new Map<number, number>();
    audio.on('bar', ({ bar, time }) => {
      downbeats.set(bar, time);
      // Once this tick is over, the hit is on its way.
      if (bar === landBar) queueMicrotask(() => bus.pause());
    });
    await eventually(() => bus.paused).toBe(true);
    await listen(0.7);
    expect(landings).toEqual([]);
    expect(amplitudeAt(sound, 300, downbeats.get(landBar)! + 0.1)).toBeLessThan(0.002);
    bus.resume();
    await eventually(() => landings.length).toBe(1);
    await listen(0.3);
    const downbeat = downbeats.get(Math.floor(landings[0]!))!;
    expect([-0.03, 0.03].map((by) => amplitudeAt(sound, 300, downbeat + by) > 0.1)).toEqual([false, true]);
  });
});

it("keeps a score's tempo on the bus after stop", async () => {
  const { audio, bus } = await tones();
  audio.stop();
  const beat = bus.beat();
  bus.update(1);
  expect([bus.beat() - beat, bus.tempo(), audio.bpm]).toEqual([expect.closeTo(4, 6), 240, 240]);
});

it('starts a game of stems without waiting for an instrument', async () => {
  const never = () => new Promise(() => {});
  const styles = { stuck: { instruments: { pad: { patch: never }, air: { patch: never } } } };
  const { audio, sound, listen } = await live({ styles }, { audio: { style: 'stuck' } });
  await audio.loadScore(TONES, { files });
  await audio.start();
  expect(amplitudeAt(sound, 5000, await listen(0.2))).toBeCloseTo(0.2, 1);
});

describe('a change of style', () => {
  const whistling = (frequency) => {
    const patch = ({ context, output }) =>
      new Tone.Oscillator({ context, frequency }).connect(output).start(0);
    const whistle = { layer: 'pad' as const, patch, duration: 0.3, loop: true, attack: 0.05, decibels: 0 };
    const level = {
      scale: [0, 2, 3, 5, 7, 8, 10],
      voicing: [0, 2, 4],
      progressions: ['1111'],
      parts: { whistle: 'x' },
    };
    // Dry, or the old style's reverb would be measured in place of its fade.
    return { instruments: { whistle }, levels: [level], reverb: 0 };
  };

  it.each(['prepare', 'a mood'])('that %s made ready is heard within two beats, crossfaded', async (by) => {
    const [low, high] = [1000, 1500].map(whistling);
    let rendered = false;
    const { patch } = high.instruments.whistle;
    high.instruments.whistle.patch = (options) => ((rendered = true), patch(options));
    const moods = by === 'a mood' ? { cave: { fade: 0, profile: { audio: { style: 'high' } } } } : {};
    const profile = { ...INSTANT, moods, audio: { style: 'low' } };
    const { audio, bus, context, sound, listen, errors } = await live({ styles: { low, high } }, profile);
    audio.setVolume('ambient', 0);
    bus.setTension(3);
    runGame(bus);
    await audio.start();
    if (by === 'prepare') await audio.prepare('high');
    await eventually(() => rendered).toBe(true);
    await listen(1.5);
    expect(audio.style).toBe('low');
    const asked = context.currentTime;
    if (by === 'prepare') bus.setProfile({ ...profile, audio: { style: 'high' } });
    else bus.setMood('cave');
    await listen(2.2);
    const times = Array.from({ length: 100 }, (_, i) => asked + i * 0.02);
    const level = (hz, time) => strengthAt(sound, hz, time, 0.04);
    const change = times.find((time) => level(1500, time) > level(1000, asked) / 10)!;
    expect(change - asked).toBeLessThan(1);
    expect(level(1000, change)).toBeGreaterThan(level(1000, asked) / 2);
    expect(level(1000, change + 1)).toBeLessThan(level(1500, change + 1) / 100);
    expect([audio.style, errors]).toEqual(['high', []]);
  });

  it('to one that does not exist is refused by prepare', async () => {
    const { audio } = await live();
    await expect(audio.prepare('polka')).rejects.toThrow(/one of dungeon, synthwave, horror.*"polka"/);
  });
});

it('plays notes of the chord and the scale that are being heard, on the beat', async () => {
  const patch = ({ context, output, frequency }) =>
    new Tone.Oscillator({ context, frequency }).connect(output).start(0);
  const styles = {
    mine: { instruments: { beep: { layer: 'motif' as const, patch, duration: 0.3, note: 84, reverb: 0 } } },
  };
  const { audio, bus, sound, listen } = await live(
    { styles },
    { ...INSTANT, audio: { style: 'mine', key: 'F' } },
  );
  for (const channel of ['music', 'ambient', 'heartbeat'] as const) audio.setVolume(channel, 0);
  expect([audio.harmony, audio.volumes]).toMatchObject([null, { master: 1, music: 0, dialogue: 1 }]);
  bus.setTension(3);
  runGame(bus);
  const steps: StepEvent[] = [];
  audio.on('step', (step) => steps.push(step));
  await audio.start();
  audio.playNote('beep', { chordTone: 0, gain: 0 });
  await listen(1);
  expect(audio.harmony).toMatchObject({ key: 'F', scale: { 0: 5, length: 7 } });
  for (const [kind, tones] of [
    ['chordTone', 'chord'],
    ['scaleStep', 'scale'],
  ]) {
    await new Promise((resolve) => audio.on('beat', resolve));
    const time = audio.nextTime('beat');
    audio.playNote('beep', { [kind]: 1, quantize: 'beat' });
    await listen(0.9);
    const step = steps.find((each) => each.time === time)!;
    const loudness = (pitch) => amplitudeAt(sound, 440 * 2 ** ((pitch - 69) / 12), time + 0.06, 0.08);
    const pitch = Array.from({ length: 30 }, (_, i) => 80 + i).reduce((a, b) =>
      loudness(b) > loudness(a) ? b : a,
    );
    expect([step.step % 4, pitch % 12]).toEqual([0, step.harmony![tones][1]]);
    expect(rms(slice(sound, time, time + 0.05))).toBeGreaterThan(rms(slice(sound, time - 0.05, time)) + 10);
  }
});

it("runs a Tone effect and a Tone Loop on the game's Tone context", async () => {
  const context = new Tone.Context();
  onTestFinished(() => void context.dispose());
  const meter = new Tone.Meter({ context, smoothing: 0 }).toDestination();
  const bus = new TensionBus({ profile: INSTANT });
  onTestFinished(() => bus.dispose());
  const audio = new TensionAudio(bus, { context, destination: meter });
  audio.stop();
  await audio.prepare('dungeon');
  const beats: number[] = [];
  const loops: number[] = [];
  audio.on('beat', ({ time }) => beats.push(time));
  new Tone.Loop({ context, interval: '4n', callback: (time) => loops.push(time) }).start(0);
  const stopSync = audio.syncTransport();
  bus.setTension(5);
  runGame(bus);
  await audio.start();
  await eventually(() => loops.length).toBeGreaterThan(3);
  audio.pause();
  await eventually(() => context.transport.state).toBe('stopped');
  const before = loops.splice(0);
  audio.resume();
  await eventually(() => loops.length).toBeGreaterThan(3);
  const offBeat = (time) => Math.min(...beats.map((beat) => Math.abs(beat - time)));
  expect(Math.max(...[...before, ...loops].map(offBeat))).toBeLessThan(0.005);
  stopSync();
  await eventually(() => context.transport.state).toBe('stopped');

  const remove = audio.insert('master', new Tone.Channel({ context, volume: -90 }));
  await eventually(() => meter.getValue()).toBeLessThan(-90);
  remove();
  await eventually(() => meter.getValue()).toBeGreaterThan(-40);
});
