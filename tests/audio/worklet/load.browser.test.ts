import { expect, it, onTestFinished, vi } from 'vitest';
import { Mixer } from '../../../src/audio/mixer/mixer.js';
import { rms } from '../support/analysis.js';
import { eventually } from '../support/live.js';

/** Makes the first few processors of each name throw in their second block. */
const sabotage = (times: number) => `
const register = registerProcessor;
globalThis.registerProcessor = (name, Processor) => {
  let made = 0;
  register(name, class extends Processor {
    blocksLeft = ++made <= ${times} ? 1 : Infinity;
    process(...args) {
      if (this.blocksLeft-- <= 0) throw new Error('out of order');
      return super.process(...args);
    }
  });
};`;

it.each([
  ['once', 1, 1, 0],
  ['every time', Infinity, 3, 1],
])('reports a limiter that throws %s, and the sound comes back', async (_, times, reports, fallbacks) => {
  const context = new AudioContext();
  onTestFinished(() => context.close());
  await context.audioWorklet.addModule(
    URL.createObjectURL(new Blob([sabotage(times)], { type: 'text/javascript' })),
  );
  const compressors = vi.spyOn(context, 'createDynamicsCompressor');
  const analyser = new AnalyserNode(context);
  analyser.connect(context.destination);
  const errors: string[] = [];
  const mixer = new Mixer({ context, destination: analyser, report: ({ message }) => errors.push(message) });
  const tone = new OscillatorNode(context);
  tone.connect(new GainNode(context, { gain: 0.2 })).connect(mixer.input('effects'));
  tone.start();
  await eventually(() => errors).toHaveLength(reports);
  expect(errors[0]).toMatch(/tension-engine-limiter failed/);
  const heard = context.createBuffer(1, analyser.fftSize, context.sampleRate);
  await eventually(() => (analyser.getFloatTimeDomainData(heard.getChannelData(0)), rms(heard))).toBeCloseTo(
    -17,
    0,
  );
  expect(compressors).toHaveBeenCalledTimes(fallbacks);
});
