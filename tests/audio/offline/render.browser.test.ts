import { Recorder, TensionBus } from 'tension-engine';
import { encodeWav, renderAudio, type StepEvent } from 'tension-engine/audio';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { clicks, rms, slice, soundOf } from '../support/analysis.js';
import { amplitudeAt, renderStems, sine, timeline, wav, worstKink } from '../support/stems.js';

const sampleRate = 16000;

function difference(a: AudioBuffer, b: AudioBuffer) {
  const other = b.getChannelData(0);
  return soundOf([a.getChannelData(0).map((x, i) => x - other[i]!)], a.sampleRate);
}

/** As in Firefox. */
function removeSuspend(): void {
  const { prototype } = OfflineAudioContext;
  const suspend = Object.getOwnPropertyDescriptor(prototype, 'suspend')!;
  Reflect.deleteProperty(prototype, 'suspend');
  onTestFinished(() => void Object.defineProperty(prototype, 'suspend', suspend));
}

/** A game whose beat was counting before the recording began, so that a replay's bars are not its bars. */
function record(cancelAt = Infinity) {
  const bus = new TensionBus();
  bus.setTension(2);
  for (let i = 0; i < 130; i++) bus.update(1 / 60);
  const recorder = new Recorder(bus);
  const began = bus.frame.time;
  let landed = NaN;
  let cancel = () => {};
  for (let i = 0; i < 540; i++) {
    if (i === 30)
      cancel = bus.anticipate(5, 'BOSS', { bars: 1, onLand: (frame) => (landed = frame.time - began) });
    if (i / 60 >= cancelAt) cancel();
    bus.update(1 / 60);
  }
  return { recording: recorder.recording(), landed };
}

describe('an offline render', () => {
  it('has the length asked for, reports rising progress, and is the same for the same seed', async () => {
    const progress: number[] = [];
    const script = {
      duration: 3.03,
      levels: [
        [0, 'tense'],
        [3, 5],
      ] as const,
    };
    const first = await renderAudio(script, {
      sampleRate,
      seed: 1,
      onProgress: (share) => progress.push(share),
    });
    expect([first.length, first.numberOfChannels]).toEqual([48480, 2]);
    expect(progress.length).toBeGreaterThan(2);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);
    expect(rms(first)).toBeGreaterThan(-35);
    expect(rms(difference(first, await renderAudio(script, { sampleRate, seed: 1 })))).toBeLessThan(-100);
    expect(rms(difference(first, await renderAudio(script, { sampleRate, seed: 2 })))).toBeGreaterThan(-50);
  });

  it.each([true, false])('can be aborted, and lets the page run meanwhile (suspend: %s)', async (suspend) => {
    if (!suspend) removeSuspend();
    const controller = new AbortController();
    let reached = 0;
    const onUpdate = (_, time) => {
      if (reached < 1 && time >= 1) setTimeout(() => controller.abort());
      reached = time;
    };
    const rendering = renderAudio(
      { duration: 200, onUpdate },
      { sampleRate: 8000, signal: controller.signal },
    );
    await expect(rendering).rejects.toMatchObject({ name: 'AbortError' });
    expect(reached).toBeLessThan(100);
  });

  it.each([
    [{ duration: NaN }, {}, /duration: expected a finite number/],
    [{ duration: 1e5 }, {}, /duration: .* to 3600/],
    [{ duration: 1, levels: [[0, 0.5]] }, {}, /levels\[0\]: expected a level/],
    [
      {
        duration: 1,
        levels: [
          [2, 1],
          [1, 1],
        ],
      },
      {},
      /levels\[1\]\[0\]: .* 2 or more/,
    ],
    [{ version: 2 }, {}, /version 2 is newer/],
    [null, {}, /expected a recording, or a script/],
    [{ duration: 1 }, { volumes: { drums: 1 } }, /one of master, soundtrack, music/],
    [{ duration: 1 }, { profile: { audio: { style: 'polka' } } }, /profile.audio.style: .*"polka"/],
  ])('refuses bad input (%#)', async (input, options, message) => {
    await expect(renderAudio(input as never, options as never)).rejects.toThrow(message);
  });

  it("puts a recording's landing on a downbeat at its recorded time", async () => {
    const { recording, landed } = record();
    const steps: StepEvent[] = [];
    const sound = await renderAudio(recording, { sampleRate, onStep: (step) => steps.push(step) });
    const downbeat = steps.find((step) => step.bpm > 159)!;
    expect(downbeat.step).toBe(0);
    expect(Math.abs(downbeat.time - landed)).toBeLessThan(0.02);
    expect(rms(slice(sound, landed, landed + 0.3))).toBeGreaterThan(rms(slice(sound, 0, 0.5)) + 6);
  });

  it("has a mood's tempo, muffle and volume, in proportion to its weight", async () => {
    const steps: StepEvent[] = [];
    const moods = { deep: { fade: 0, modify: { muffle: 1, tempo: 0.5, volume: { music: 0.5 } } } };
    const onUpdate = timeline(
      [1, (bus) => bus.setMood('deep', 0.5)],
      [2, (bus) => bus.setMood('deep')],
      [3, (bus) => bus.setMood('deep', 0)],
    );
    const sections = { a: { bpm: 60, layers: [{ src: 'tones', bars: 1 }] } };
    const files = { tones: wav(4, (time) => sine(100)(time) + sine(5000)(time)) };
    const sound = await renderStems({ sections }, files, { duration: 4, onUpdate }, { profile: { moods } });
    const heard = (hz) => [0.9, 1.9, 2.9, 3.9].map((time) => amplitudeAt(sound, hz, time) / 0.2);
    expect(heard(100)).toEqual([1, 0.75, 0.5, 1].map((gain) => expect.closeTo(gain, 1)));
    expect(heard(5000)).toEqual([1, 0.2, 0, 1].map((gain) => expect.closeTo(gain, 1)));
    const script = { duration: 2, onUpdate: (bus) => bus.setMood('deep', 0.5) };
    await renderAudio(script, { sampleRate: 8000, profile: { moods }, onStep: (step) => steps.push(step) });
    expect(steps.at(-1)!.bpm).toBeCloseTo(45, 6);
  });

  it.each([Infinity, 3])(
    'plays its hit once, and only if it landed (cancelled at %d s)',
    async (cancelAt) => {
      const { recording, landed } = record(cancelAt);
      const score = {
        version: 1 as const,
        sections: { a: { bpm: 200, layers: [{ src: 'rest', bars: 1 }] } },
        stingers: { boss: { src: 'hit' } },
      };
      const files = { rest: wav(1.2, () => 0), hit: wav(0.2, sine(6000)) };
      const sound = await renderAudio(recording, { sampleRate, score, files });
      const times = Array.from({ length: 440 }, (_, i) => 0.1 + i * 0.02);
      const heard = times.filter((time) => amplitudeAt(sound, 6000, time) > 0.1);
      if (cancelAt < Infinity) return expect(heard).toEqual([]);
      expect(Math.abs(heard[0]! - landed)).toBeLessThan(0.05);
      expect(heard.at(-1)! - heard[0]!).toBeLessThan(0.21);
      expect(amplitudeAt(sound, 6000, landed + 0.1)).toBeCloseTo(0.2, 1);
    },
  );

  it.each([true, false])(
    'cuts a riser when it was cancelled and not before (suspend: %s)',
    async (suspend) => {
      if (!suspend) removeSuspend();
      const sound = await renderAudio(record(2.45).recording, {
        sampleRate,
        volumes: { music: 0, ambient: 0 },
      });
      const level = (time) => rms(slice(sound, time - 0.2, time));
      expect(level(2.45)).toBeGreaterThan(level(1.5));
      expect(level(4)).toBeLessThan(level(2.45) - 20);
    },
  );

  it('gives the same music where contexts cannot be suspended', async () => {
    const script = () => ({
      duration: 33,
      levels: [[0, 2]] as const,
      onUpdate: timeline([24, (bus) => bus.anticipate(3, 'BOSS')], [29.5, (bus) => bus.cue('reward')]),
    });
    const options = { sampleRate: 8000, volumes: { ambient: 0 } };
    const expected = await renderAudio(script(), options);
    removeSuspend();
    const spliced = await renderAudio(script(), options);
    expect(rms(slice(difference(spliced, expected), 29))).toBeLessThan(rms(slice(expected, 29)) - 30);
    expect(clicks(slice(spliced, 29.8, 30.3))).toEqual([]);
    const sections = { a: { bpm: 24, layers: [{ src: 'long', bars: 4 }] } };
    const stem = await renderStems(
      { sections },
      { long: wav(40, sine(440), 8000) },
      { duration: 31 },
      options,
    );
    expect(worstKink(slice(stem, 1), 440)).toBeLessThan(1e-4);
    expect(rms(slice(stem, 30.1))).toBeCloseTo(-17, 0);
  });
});

it('a WAV decodes to the samples that went in, clipped at full scale', async () => {
  const context = new OfflineAudioContext(2, 1, 44100);
  const buffer = context.createBuffer(2, 300_001, 44100);
  [0.5, 2].forEach((gain, channel) =>
    buffer.getChannelData(channel).forEach((_, i, data) => (data[i] = gain * Math.sin(i / 9))),
  );
  const file = await encodeWav(buffer);
  expect([file.type, file.size]).toEqual(['audio/wav', 44 + 300_001 * 4]);
  const decoded = await context.decodeAudioData(await file.arrayBuffer());
  expect(decoded.length).toBe(buffer.length);
  for (const channel of [0, 1]) {
    const given = buffer.getChannelData(channel);
    const errors = decoded
      .getChannelData(channel)
      .map((x, i) => Math.abs(x - Math.max(-1, Math.min(1, given[i]!))));
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-4);
  }
});

it('reports an option that was put in the script, where it does nothing', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await renderAudio({ duration: 0.1, profile: { audio: { style: 'horror' } } });
  expect(warn.mock.calls.join()).toMatch(/"profile" is ignored in the script/);
});
