import { TensionBus } from 'tension-engine';
import { renderAudio, type StepEvent, TensionAudio } from 'tension-engine/audio';
import * as Tone from 'tone';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createLimiter } from '../../src/audio/mixer/limiter.js';
import { clicks, rms, slice } from './support/analysis.js';
import { eventually, live } from './support/live.js';
import { ALONE, amplitudeAt, sine, wav } from './support/stems.js';

/** One bar of 4 s whose pitch tells the place in it: 1000 Hz, and 100 Hz more each half second. */
const LADDER = {
  score: {
    version: 1 as const,
    sections: { a: { bpm: 60, layers: [{ src: 'ladder', bars: 1 }] } },
    builtIn: ALONE,
  },
  files: { ladder: wav(4, (time) => sine(1000 + 100 * Math.floor(time * 2))(time)) },
};
const count = (step: StepEvent) => step.bar * 16 + step.step;

function stall(seconds: number): void {
  const end = performance.now() + seconds * 1000;
  while (performance.now() < end);
}

async function ladder(options = {}) {
  const run = await live(options);
  run.audio.stop();
  await run.audio.loadScore(LADDER.score, { files: LADDER.files });
  await run.audio.start();
  return run;
}

describe('TensionAudio', () => {
  it('plays, meters its layers, and supplies the beat that is being heard', async () => {
    const { audio, bus, context, sound, listen, errors } = await live();
    audio.stop();
    await audio.prepare('dungeon');
    const beats: StepEvent[] = [];
    const bars: StepEvent[] = [];
    audio.on('beat', (step) => beats.push(step));
    audio.on('bar', (step) => bars.push(step));
    bus.setTension(5);
    bus.update(0);
    await audio.start();
    expect(audio.state).toBe('running');
    audio.meters();
    const end = await listen(1);
    expect(rms(slice(sound, end - 0.5, end))).toBeGreaterThan(-35);
    expect(audio.bpm).toBeCloseTo(160, 6);
    await eventually(() => audio.meters().percussion).toBeGreaterThan(0);
    expect(bars[0]).toMatchObject({ bar: 0, beat: 0, step: 0 });
    expect(beats[1]!.time - beats[0]!.time).toBeCloseTo(0.375, 6);
    // The count is that of a moment ago, by the output's latency.
    await eventually(() => {
      const lag = context.currentTime - beats[0]!.time - bus.beat() * 0.375;
      return lag > 0.001 && lag < context.baseLatency + context.outputLatency + 0.03;
    }).toBe(true);
    expect(errors).toEqual([]);
  });

  it('schedules far enough ahead to lose no note in 250 ms stalls, and plays no old ones after a longer one', async () => {
    const { audio, bus, context, listen } = await live();
    bus.setTension(5);
    bus.update(0);
    await audio.start();
    const steps: (StepEvent & { early: number })[] = [];
    audio.on('step', (step) => steps.push({ ...step, early: step.time - context.currentTime }));
    // A busy machine stretches some stalls, so it is those of the intended length that are judged.
    for (let judged = 0; judged < 4;) {
      const before = steps.length;
      await eventually(() => steps.length).toBeGreaterThan(before);
      const last = steps.at(-1)!;
      const seen = steps.length;
      stall(0.25);
      await eventually(() => steps.length).toBeGreaterThan(seen);
      const next = steps[seen]!;
      if (next.time - next.early - (last.time - last.early) > 0.34) continue;
      expect(count(next)).toBe(count(last) + 1);
      judged++;
    }
    const seen = steps.length;
    stall(0.8);
    await listen(0.1);
    expect(count(steps[seen]!) - count(steps[seen - 1]!)).toBeGreaterThan(3);
    expect(Math.min(...steps.map((step) => step.early))).toBeGreaterThan(-0.02);
  });

  it('pauses without a click, resumes where it was, and starts over after a stop', async () => {
    const { audio, bus, context, sound, listen } = await ladder();
    const states: string[] = [];
    audio.on('state', (state) => states.push(state));
    await eventually(() => bus.beat()).toBeGreaterThan(0.55);
    const pausedAt = context.currentTime;
    audio.pause();
    const beat = bus.beat();
    const quiet = await listen(0.6);
    expect(rms(slice(sound, quiet - 0.2, quiet))).toBeLessThan(-80);
    expect(clicks(slice(sound, pausedAt, quiet))).toEqual([]);
    expect([bus.beat(), audio.section, audio.meters().pad]).toEqual([beat, null, 0]);
    audio.resume();
    const resumed = await listen(0.15);
    const rung = 1000 + 100 * Math.floor((beat + 0.15) * 2);
    const near = [rung, rung + 100].map((hz) => amplitudeAt(sound, hz, resumed));
    expect(Math.max(...near)).toBeGreaterThan(0.09);
    expect([audio.section, audio.bpm, audio.meters()['a/ladder']]).toEqual(['a', 60, 1]);
    audio.stop();
    audio.resume();
    await audio.start();
    expect(amplitudeAt(sound, 1000, await listen(0.3))).toBeCloseTo(0.2, 1);
    expect(states).toEqual(['paused', 'running', 'stopped', 'running']);
  });

  it("plays into a node of Tone's context, and leaves its transport, handlers and life alone", async () => {
    const context = new Tone.Context();
    onTestFinished(() => void context.dispose());
    const handler = context.rawContext.onstatechange;
    const meter = new Tone.Meter({ context, smoothing: 0 }).toDestination();
    const bus = new TensionBus();
    const audio = new TensionAudio(bus, { context, destination: meter });
    const worklets = vi.spyOn(context, 'createAudioWorkletNode');
    await audio.start();
    await eventually(() => meter.getValue()).toBeGreaterThan(-50);
    expect(worklets).toHaveReturnedTimes(2);
    bus.dispose();
    expect(audio.state).toBe('disposed');
    await eventually(() => meter.getValue()).toBeLessThan(-100);
    expect([context.state, context.transport.state, context.transport.bpm.value]).toEqual([
      'running',
      'stopped',
      120,
    ]);
    expect(context.rawContext.onstatechange).toBe(handler);
    expect(Tone.getContext()).not.toBe(context);
  });

  it('suspends a context of its own while stopped, whatever the gestures, and wakes it on start', async () => {
    const audio = new TensionAudio(new TensionBus());
    onTestFinished(() => audio.dispose());
    await audio.start();
    audio.stop();
    await eventually(() => audio.context.state).toBe('suspended');
    dispatchEvent(new MouseEvent('click'));
    expect(audio.state).toBe('stopped');
    await audio.start();
    expect([audio.state, audio.context.state]).toEqual(['running', 'running']);
  });

  it('refuses options that it does not know', async () => {
    const bus = new TensionBus();
    onTestFinished(() => bus.dispose());
    expect(() => new TensionAudio(bus, { volume: 0.5 } as never)).toThrow('received "volume"');
    const audio = new TensionAudio(bus);
    expect(() => audio.duck(0.3 as never)).toThrow('duck: options: expected an object');
    await expect(audio.loadScore(null, { budget: 1 } as never)).rejects.toThrow('memoryBudget');
    await expect(renderAudio({ duration: 1 }, { rate: 1 } as never)).rejects.toThrow('sampleRate');
  });

  it('says so when a stem turns out to be a web page', async () => {
    const { audio } = await live();
    const score = { version: 1, sections: { a: { bpm: 100, layers: [{ src: 'a.ogg', bars: 1 }] } } } as const;
    const files = { 'a.ogg': new Blob(['<!doctype html>']) };
    await expect(audio.loadScore(score, { files })).rejects.toThrow(/a\.ogg.*got HTML/);
  });

  it('makes no nodes on a context that was closed before the limiter was ready', async () => {
    const context = new AudioContext();
    await context.close();
    expect(await createLimiter({ context })).toEqual([]);
  });

  it('closes a context of its own, and is harmless afterwards', async () => {
    const bus = new TensionBus();
    const audio = new TensionAudio(bus);
    const overtaken = audio.start();
    audio.dispose();
    audio.dispose();
    await Promise.all([overtaken, audio.start(), audio.loadScore('nowhere.json')]);
    await eventually(() => audio.context.state).toBe('closed');
    audio.setVolume('music', 0.5);
    audio.duck()();
    audio.resume();
    bus.cue('hit');
    expect([audio.state, audio.meters(), audio.bpm]).toEqual(['disposed', {}, 60]);
  });

  it('reports a listener that throws and a style that does not exist, and plays on', async () => {
    const { audio, bus, errors } = await live();
    let steps = 0;
    audio.on('step', () => JSON.parse('{'));
    audio.on('step', () => steps++);
    await audio.start();
    bus.setProfile({ audio: { style: 'polka' } });
    await eventually(() => errors).toEqual([
      expect.stringMatching(/listener to step threw/),
      expect.stringMatching(/"polka"/),
    ]);
    const before = steps;
    await eventually(() => steps).toBeGreaterThan(before);
  });

  it('prepares a style that is chosen before the sound starts, and starts in it', async () => {
    const patch = vi.fn(({ context, output }) =>
      new Tone.Oscillator({ context, frequency: 5000 }).connect(output).start(0),
    );
    const whistle = { layer: 'ambientCalm' as const, patch, duration: 0.3, loop: true, decibels: 0 };
    const styles = { mine: { instruments: { whistle }, ambience: { whistle: 'x---------------' } } };
    const { audio, bus, sound, listen } = await live({ styles });
    audio.stop();
    bus.setProfile({ audio: { style: 'mine' } });
    bus.update(0);
    await eventually(() => patch.mock.calls.length).toBe(1);
    // Otherwise the music would begin on its first two instruments.
    await audio.prepare('mine');
    await audio.start();
    expect(amplitudeAt(sound, 5000, await listen(0.2))).toBeGreaterThan(0.01);
  });

  it('can be stopped, started and disposed from its own listeners', async () => {
    const { audio, errors } = await live();
    const calls = [() => audio.stop(), () => (audio.pause(), audio.resume()), () => audio.dispose()];
    audio.on('step', () => calls.shift()?.());
    audio.on('state', (state) => state === 'stopped' && void audio.start());
    await eventually(() => audio.state).toBe('disposed');
    expect(errors).toEqual([]);
  });

  it('refuses mistakes at the call', async () => {
    const { audio, bus, context } = await live();
    const other = new OfflineAudioContext(1, 1, 48000);
    const mistakes: [() => unknown, RegExp][] = [
      [() => new TensionAudio({} as never), /bus: expected a TensionBus/],
      [() => new TensionAudio(bus, { context: other as never }), /context: expected an open AudioContext/],
      [
        () => new TensionAudio(bus, { context, destination: other.destination }),
        /destination: expected a node of/,
      ],
      [() => new TensionAudio(bus, { context, destination: 5 as never }), /destination: expected a node of/],
      [() => new TensionAudio(bus, { seed: NaN }), /seed: expected/],
      [() => new TensionAudio(bus, { whenHidden: 'mute' as never }), /play or pause, received "mute"/],
      [
        () => audio.setVolume('sfx' as never, 1),
        /one of master, soundtrack, music, ambient, heartbeat, stingers/,
      ],
      [() => audio.setVolume('music', 50), /from 0 to 1, received 50/],
      [() => audio.duck({ volume: -6 }), /duck: volume/],
      [() => audio.duck({ channels: 'music' as never }), /duck: channels: expected a list/],
      [() => audio.duck({ channels: ['sfx' as never] }), /channels\[0\]: expected one of/],
      [() => audio.input('ambient' as never), /one of music, effects, dialogue/],
      [() => audio.setMuted('yes' as never), /setMuted: expected true or false/],
      [() => audio.pause(new Event('blur') as never), /pause: reason: expected a name/],
      [() => audio.insert('music', new GainNode(other)), /insert: effect: expected a node of audio.context/],
      [() => audio.insert('music', new OscillatorNode(context)), /insert: effect/],
      [() => audio.insert('music', audio.input('effects')), /not in the mixer yet/],
      [() => audio.playNote('kazoo', { chordTone: 0 }), /one of .*bell.*"kazoo"/],
      [() => audio.playNote('bell', {}), /either chordTone or scaleStep/],
      [() => audio.playNote('bell', { chordTone: 0.5 }), /chordTone: expected a whole number/],
      [() => audio.playNote('bell', { scaleStep: 0, quantize: '4n' as never }), /quantize: expected one of/],
      [() => audio.nextTime('4n' as never), /one of step, beat, bar/],
      [() => audio.syncTransport(), /pass context: Tone.getContext/],
      [() => audio.syncTransport(Tone.getTransport()), /on the same context/],
      [() => new TensionAudio(bus, { audioSession: 'loud' as never }), /audioSession: expected one of/],
      [() => new TensionAudio(bus, { muffledChannels: ['master' as never] }), /muffledChannels\[0\]/],
      [() => audio.on('tick' as never, (() => {}) as never), /one of step, beat, bar, state/],
    ];
    for (const [mistake, message] of mistakes) expect(mistake).toThrow(message);
  });
});
