import { expect, it, onTestFinished, vi } from 'vitest';
import { renderAudio } from '../../../src/audio/index.js';
import { createSample } from '../../../src/audio/sampler/sample.js';
import { Sampler } from '../../../src/audio/sampler/sampler.js';
import { loudness, rms } from '../support/analysis.js';

const wave = Float32Array.from({ length: 8820 }, (_, i) => 0.3 * Math.sin((2 * Math.PI * 440 * i) / 44100));
const instrument = { zones: [{ sample: createSample([wave], 44100, [4410, 8820]), root: 69, attack: 0.01 }] };

function open(seconds: number) {
  const context = new OfflineAudioContext(2, seconds * 48000, 48000);
  const out = context.destination;
  return {
    context,
    sampler: new Sampler({ context, outputs: { music: out, ambient: out, heartbeat: out, stingers: out } }),
  };
}

async function withoutWorklets<Result>(act: () => Promise<Result>): Promise<Result> {
  const refusal = vi.spyOn(AudioWorklet.prototype, 'addModule').mockRejectedValue(new Error('refused'));
  return act().finally(() => refusal.mockRestore());
}

it('plays the built-in music as loud without a worklet, and builds no loop of delay nodes', async () => {
  const render = () => renderAudio({ duration: 3, levels: [[0, 4]] });
  const delays = vi.spyOn(BaseAudioContext.prototype, 'createDelay');
  const [plain, worklet] = [await withoutWorklets(render), await render()];
  expect(Math.abs(loudness(plain) - loudness(worklet))).toBeLessThan(1.5);
  expect(delays).not.toHaveBeenCalled();
  delays.mockRestore();
});

it('sends the notes of one task in one message, with each sample once, and drops a sample that lies idle', async () => {
  const { context, sampler } = open(22);
  await sampler.ready;
  const post = vi.spyOn(MessagePort.prototype, 'postMessage');
  const group = sampler.createGroup('music');
  for (let i = 0; i < 3; i++) group.play({ instrument, pitch: 69, velocity: 1, time: 0, duration: 0.1 });
  await sampler.flush();
  await context.startRendering();
  group.set('gain', 0, 22);
  await Promise.resolve();
  const messages = post.mock.calls.map(([commands]) => commands).filter(Array.isArray);
  post.mockRestore();
  expect(messages.map((commands) => commands.map(({ type }) => type))).toEqual([
    ['group', 'load', 'start', 'start', 'start', 'sync'],
    ['set', 'unload'],
  ]);
});

it('is silent after dispose, whatever is called', async () => {
  const { context, sampler } = open(0.5);
  const group = sampler.createGroup('stingers');
  group.play({ instrument, pitch: 69, velocity: 1, time: 0 });
  await sampler.flush();
  sampler.dispose();
  group.play({ instrument, pitch: 69, velocity: 1, time: 0.1 });
  await sampler.flush();
  expect(rms(await context.startRendering())).toBe(-Infinity);
});

it('replaces a worklet that throws, keeps its groups and held notes, and after three turns to plain nodes', async () => {
  const context = new AudioContext();
  const ear = context.createAnalyser();
  const [nodes, errors] = [[] as AudioWorkletNode[], [] as Error[]];
  const sampler = new Sampler({
    context,
    outputs: { music: ear, ambient: ear, heartbeat: ear, stingers: ear },
    createNode: (name, options) => nodes[nodes.push(new AudioWorkletNode(context, name, options)) - 1]!,
    report: (error) => errors.push(error),
  });
  onTestFinished(() => (sampler.dispose(), context.close()));
  const peak = () => {
    const data = new Float32Array(ear.fftSize);
    ear.getFloatTimeDomainData(data);
    return Math.max(...data).toFixed(2);
  };
  const outer = sampler.createGroup('ambient');
  const group = sampler.createGroup(outer);
  outer.set('gain', 0.5, 0);
  group.play({ instrument, pitch: 69, velocity: 1, time: 0 });
  group.release(group.play({ instrument, pitch: 60, velocity: 1, time: 0 }), 0.01);
  for (const failures of [1, 2, 3]) {
    await sampler.flush();
    nodes.at(-1)!.port.postMessage([null, { type: 'meter' }]);
    await expect.poll(() => errors.length, { timeout: 20_000 }).toBe(failures);
    await sampler.flush();
    const since = context.currentTime;
    await expect.poll(() => context.currentTime > since + 0.15 && peak(), { timeout: 20_000 }).toBe('0.15');
  }
  expect(nodes).toHaveLength(3);
});
