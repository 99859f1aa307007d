import { describe, expect, it } from 'vitest';
import { Mixer } from '../../../src/audio/mixer/mixer.js';
import { Random } from '../../../src/core/random.js';
import { slice, truePeak } from '../support/analysis.js';
import { amplitudeAt, sine } from '../support/stems.js';

const RATE = 48000;

/** Plays a signal into a channel. `moves` are done to the mixer at their times. */
async function mix(
  signal,
  { seconds = 1, worklet = true, channel = 'music', moves = [] as [number, (mixer: Mixer) => unknown][] },
) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  if (!worklet) Object.defineProperty(context, 'audioWorklet', { value: undefined });
  const mixer = new Mixer({ context, destination: context.destination });
  await mixer.ready;
  mixer.begin();
  const source = new AudioBufferSourceNode(context, {
    buffer: context.createBuffer(1, seconds * RATE, RATE),
  });
  source.buffer!.getChannelData(0).forEach((_, i, data) => (data[i] = signal(i / RATE)));
  source.connect(mixer.channels[channel]);
  source.start();
  for (const [time, move] of moves) void context.suspend(time).then(() => (move(mixer), context.resume()));
  return context.startRendering();
}

/** All that is not the sine itself, as a share of its amplitude. */
function distortion(sound, hz: number): number {
  const data = slice(sound, 0.5, 1).getChannelData(0);
  const power = data.reduce((sum, x) => sum + x * x, 0) / data.length;
  return Math.sqrt(Math.max(0, power / (amplitudeAt(sound, hz, 0.75, 0.5) ** 2 / 2) - 1));
}

const random = new Random(1);
const noise = () => random.between(-4, 4);
const LOUD = {
  'a sine': sine(1000, 4),
  'a bass note': sine(40, 4),
  'a sine whose peaks fall between the samples': (time) =>
    4 * Math.sin(2 * Math.PI * 12000 * time + Math.PI / 4),
  'white noise': noise,
  'bursts out of silence': (time) => (time % 0.3 > 0.28 ? noise() : 0),
  'lone samples': (time) => (Math.round(time * RATE) % 12799 === 127 ? 4 : 0),
  'a square wave': (time) => 4 * Math.sign(Math.sin(700 * time)),
};

describe('the limiter', () => {
  it.each(Object.entries(LOUD))('holds %s at +12 dBFS under -1 dBTP', async (_, signal) => {
    const peak = truePeak(await mix(signal, {}));
    expect(peak).toBeLessThan(-1);
    expect(peak).toBeGreaterThan(-4);
  });

  it.each(Object.entries(LOUD))(
    'without AudioWorklet keeps %s at +12 dBFS from clipping',
    async (_, signal) => {
      const data = (await mix(signal, { worklet: false })).getChannelData(0);
      expect(data.reduce((peak, x) => Math.max(peak, Math.abs(x)), 0)).toBeLessThan(0.89);
    },
  );

  describe.each([true, false])('(worklet: %s)', (worklet) => {
    it.each([50, 100, 1000])('distorts a +12 dBFS sine of %d Hz by under 1%%', async (hz) => {
      expect(distortion(await mix(sine(hz, 4), { worklet }), hz)).toBeLessThan(0.01);
    });

    it('leaves ordinary sound at its level, and recovers after an overload', async () => {
      const sound = await mix((time) => sine(1000, time > 0.5 && time < 0.6 ? 4 : 0.4)(time), {
        worklet,
        seconds: 2,
      });
      expect(amplitudeAt(sound, 1000, 0.45)).toBeCloseTo(0.4, 2);
      expect(amplitudeAt(sound, 1000, 1.9)).toBeCloseTo(0.4, 2);
    });
  });
});

describe('the mixer', () => {
  const levels = (sound, ...times) => times.map((time) => +(amplitudeAt(sound, 1000, time) / 0.2).toFixed(2));

  it.each(['music', 'ambient', 'heartbeat', 'stingers'] as const)(
    'scales %s by its own volume and the master',
    async (channel) => {
      const others = (mixer) =>
        ['music', 'ambient', 'heartbeat', 'stingers'].forEach((name) =>
          mixer.setVolume(name, +(name === channel)),
        );
      const sound = await mix(sine(1000), {
        channel,
        moves: [
          [0.1, others],
          [0.3, (mixer) => mixer.setVolume(channel, 0.5)],
          [0.6, (mixer) => mixer.setVolume('master', 0.5)],
        ],
      });
      expect(levels(sound, 0.25, 0.5, 0.9)).toEqual([1, 0.5, 0.25]);
    },
  );

  it('ducks to the deepest of overlapping ducks, and comes back after the last', async () => {
    let release = () => {};
    const moves: [number, (mixer: Mixer) => unknown][] = [
      [0.2, (mixer) => (release = mixer.duck({ volume: 0.5, release: 0.1 }))],
      [0.6, (mixer) => mixer.duck({ volume: 0.1, duration: 0.4, release: 0.1 })],
      [1.4, () => release()],
      [1.8, () => release()],
    ];
    const times = [0.1, 0.5, 0.9, 1.3, 1.7, 1.9];
    expect(levels(await mix(sine(1000), { seconds: 2, moves }), ...times)).toEqual([1, 0.5, 0.1, 0.5, 1, 1]);
    expect(levels(await mix(sine(1000), { seconds: 2, moves, channel: 'stingers' }), 0.9)).toEqual([1]);
  });
});
