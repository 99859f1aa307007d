import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import * as Tone from 'tone';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { eventually, live } from '../support/live.js';
import { ALONE, amplitudeAt, renderStems, sine, timeline, wav } from '../support/stems.js';
import { centsOff, DELAY, drum, FOLLOW, lateBy, renderFollowing, worst } from './stretched.js';

const RATE = 16000;
const tone = (hz) => wav(2, sine(hz, 0.1), RATE);
const gain = (sound, hz, time) => +(amplitudeAt(sound, hz, time, 0.1) / 0.1).toFixed(1);

afterEach(() => vi.restoreAllMocks());

describe('stems that follow', () => {
  it('keep their pitch within 10 cents and their hits within 10 ms, through glides from 0.75 to 1.34', async () => {
    const files = { low: tone(110), high: tone(441), snare: drum(2500, RATE), hat: drum(5000, RATE) };
    const layers = Object.keys(files).map((src) => ({ src, bars: 1 }));
    const levels = [
      [1, 1],
      [3, 5],
      [4, 5],
      [6, 1],
      [8, 1],
      [8.1, 5],
    ];
    const { sound, steps, beats } = await renderFollowing({ layers }, files, { duration: 11, levels }, RATE);
    const ratios = steps.map(({ bpm }) => bpm / 120);
    expect([Math.min(...ratios), Math.max(...ratios)]).toEqual([0.75, expect.closeTo(1.34, 2)]);
    const cents = [110, 441].map((hz) => worst(beats.slice(1).map((beat) => centsOff(sound, hz, beat))));
    const late = [2500, 5000].map((hz) => worst(beats.map((beat) => lateBy(sound, hz, beat))));
    expect(worst(cents)).toBeLessThan(10);
    expect(worst(late)).toBeLessThan(0.01);
  });

  it('fade by level, on their own channels, and cross into another section on its downbeat', async () => {
    const layers = [
      { src: 'a', bars: 1 },
      { src: 'up', bars: 1, from: 2 },
      { src: 'wind', bars: 1, channel: 'ambient' as const },
    ];
    const sections = {
      a: { bpm: 120, follow: FOLLOW, levels: [1, 2], layers },
      b: { bpm: 100, follow: FOLLOW, layers: [{ src: 'b', bars: 1 }] },
    };
    const files = { a: tone(400), up: tone(700), wind: tone(1100), b: wav(2.4, sine(1500, 0.1), RATE) };
    const onUpdate = timeline(...[0, 1, 2].map((time) => [time, (bus) => bus.setTension(time + 1)]));
    let change;
    const onStep = ({ section, time }) => section === 'b' && (change ??= time);
    const score = { sections, transitions: [{ fade: 1 }] };
    const script = { duration: 4.5, onUpdate };
    const sound = await renderStems(score, files, script, {
      sampleRate: RATE,
      onStep,
      volumes: { ambient: 0.5 },
    });
    const heard = [0.8, 1.8, change + 0.5, change + 1.2].map((time) =>
      [400, 700, 1100, 1500].map((hz) => gain(sound, hz, time)),
    );
    expect(heard).toEqual([
      [1, 0, 0.5, 0],
      [1, 1, 0.5, 0],
      [0.7, 0.7, expect.closeTo(0.35, 0.5), 0.7],
      [0, 0, 0, 1],
    ]);
  });

  const score = {
    version: 1 as const,
    builtIn: ALONE,
    sections: { a: { bpm: 120, follow: FOLLOW, layers: [{ src: 'a', bars: 1 }] } },
  };

  it("play on Tone's context", async () => {
    const context = new Tone.Context();
    const meter = new Tone.Meter({ context, normalRange: true, smoothing: 0 });
    const bus = new TensionBus();
    bus.update(0);
    const audio = new TensionAudio(bus, { context, destination: meter });
    onTestFinished(() => void (bus.dispose(), context.dispose()));
    await audio.loadScore(score, { files: { a: tone(400) } });
    await eventually(() => [audio.section, audio.bpm]).toEqual(['a', 90]);
    await eventually(() => Math.SQRT2 * Number(meter.getValue())).toBeCloseTo(0.1, 2);
  });

  it('play live, and go on after a pause', async () => {
    const { audio, sound, listen, errors } = await live();
    audio.stop();
    await audio.loadScore(score, { files: { a: tone(400) } });
    await audio.start();
    expect(gain(sound, 400, (await listen(0.6)) - 0.05)).toBe(1);
    expect(audio.bpm).toBe(90);
    audio.pause();
    expect(gain(sound, 400, (await listen(0.4)) - 0.05)).toBe(0);
    audio.resume();
    expect(gain(sound, 400, (await listen(0.6)) - 0.05)).toBe(1);
    expect(errors).toEqual([]);
  });

  it('live, hit the beats of the steps, and play on through a stall', async () => {
    const { audio, context, sound, listen } = await live();
    const beats: number[] = [];
    audio.on('beat', ({ time }) => beats.push(time + DELAY / 48000));
    const layers = [
      { src: 'a', bars: 0.25 },
      { src: 'snare', bars: 0.25 },
    ];
    audio.stop();
    const files = { a: tone(400), snare: drum(2500, RATE) };
    await audio.loadScore({ ...score, sections: { a: { ...score.sections.a, layers } } }, { files });
    await audio.start();
    const start = await listen(0.4);
    for (const end = performance.now() + 800; performance.now() < end;);
    const end = await listen(0.5);
    expect(context.currentTime - start).toBeGreaterThan(1);
    for (let time = start; time < end - 0.05; time += 0.1)
      expect(gain(sound, 400, time)).toBeGreaterThan(0.8);
    const late = [1, 2].map((count) => lateBy(sound, 2500, beats[0]! + (count * 60) / 90));
    expect(worst(late)).toBeLessThan(0.01);
  });

  it('play at their own tempo where the stretcher cannot run, which is reported once', async () => {
    vi.spyOn(WebAssembly, 'compile').mockRejectedValue(new WebAssembly.CompileError('Refused'));
    const { audio, sound, listen, errors } = await live();
    audio.stop();
    await audio.loadScore(score, { files: { a: tone(400) } });
    await audio.loadScore(
      { ...score, sections: { a: score.sections.a, b: score.sections.a } },
      { files: { a: tone(400) } },
    );
    await audio.start();
    expect(gain(sound, 400, (await listen(0.4)) - 0.05)).toBe(1);
    expect(audio.bpm).toBe(120);
    await eventually(() => errors).toEqual([
      expect.stringMatching(/cannot follow the tempo.*wasm-unsafe-eval/),
    ]);
  });
});
