import { expect, it, vi } from 'vitest';
import { renderAudio } from '../../../src/audio/index.js';
import { createSample } from '../../../src/audio/sampler/sample.js';
import { Sampler } from '../../../src/audio/sampler/sampler.js';
import { pitchOf } from '../composer/rig.js';
import { loudness, rms, slice } from '../support/analysis.js';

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

async function renderPhrase(): Promise<AudioBuffer> {
  const { context, sampler } = open(2);
  const group = sampler.createGroup(sampler.createGroup('music'));
  group.play({ instrument, pitch: 69, velocity: 1, time: 0, duration: 0.3 });
  group.release(group.play({ instrument, pitch: 60, velocity: 1, time: 0.45 }), 0.4);
  group.play({ instrument, pitch: 76, velocity: 0.5, time: 0.6, pan: -1 });
  group.set('bend', 5, 1);
  group.set('gain', 0.5, 1);
  group.stop(1.5, 0.05);
  await sampler.flush();
  return context.startRendering();
}

it.each([
  ['the worklet', renderPhrase],
  ['the nodes that stand in for it', () => withoutWorklets(renderPhrase)],
])('%s plays, bends, pans and takes back notes', async (_, render) => {
  const sound = await render();
  const parts = [0.1, 0.7, 1.2].map((from) => slice(sound, from, from + 0.15));
  expect(parts.map((part) => Math.round(pitchOf(part)))).toEqual([440, 659, 880]);
  expect(parts.map((part) => Math.round(rms(part)))).toEqual([-13, -19, -26]);
  expect(Math.max(...parts[1]!.getChannelData(1))).toBeLessThan(1e-6);
  for (const from of [0.45, 1.7]) expect(rms(slice(sound, from, from + 0.1))).toBeLessThan(-90);
});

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
