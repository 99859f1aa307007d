import { Engine } from '../../../src/audio/sampler/dsp/engine.js';
import { Group, type GroupHost } from '../../../src/audio/sampler/group.js';
import { kernelBinary } from '../../../src/audio/sampler/kernel-binary.js';
import { soundOf } from '../support/analysis-signal.js';

/** The worklet's engine with one group, and no browser. Each render goes on from the last. */
export function engineRig(sampleRate = 48000) {
  const engine = new Engine(kernelBinary(), sampleRate, () => {});
  let [lastId, frame] = [0, 0];
  const host: GroupHost = {
    send: (command) => engine.apply(command),
    nextId: () => ++lastId,
    load: (sample) => (engine.apply({ type: 'load', id: ++lastId, sample }), lastId),
    levelOf: () => 0,
  };
  return {
    engine,
    group: new Group(host, 'music'),
    now: () => frame / sampleRate,
    render: (seconds: number, size = 128) => {
      const channels = [0, 1].map(() => new Float32Array(size * Math.ceil((seconds * sampleRate) / size)));
      for (let at = 0; at < channels[0]!.length; at += size, frame += size)
        engine.render([channels.map((data) => data.subarray(at, at + size))], frame);
      return soundOf(channels, sampleRate);
    },
  };
}
