import { describe, expect, it } from 'vitest';
import { Mixer } from '../../../src/audio/mixer/mixer.js';
import { Random } from '../../../src/core/random.js';
import { clicks, slice, truePeak } from '../support/analysis.js';
import { amplitudeAt, sine } from '../support/stems.js';

const RATE = 48000;
const CHANNELS = ['music', 'ambient', 'heartbeat', 'stingers', 'effects', 'dialogue'] as const;

type Move = [number, (mixer: Mixer, context: OfflineAudioContext) => unknown];

/** Plays a signal into a channel, and `others` into theirs. `moves` are done to the mixer at their times. */
async function mix(
  signal,
  {
    seconds = 1,
    worklet = true,
    channel = 'music',
    moves = [] as Move[],
    others = {},
    muffled = undefined as never,
    rate = RATE,
  },
) {
  const context = new OfflineAudioContext(2, seconds * rate, rate);
  if (!worklet) Object.defineProperty(context, 'audioWorklet', { value: undefined });
  const mixer = new Mixer({ context, destination: context.destination }, muffled);
  await mixer.ready;
  mixer.begin();
  for (const [name, sample] of Object.entries({ [channel]: signal, ...others })) {
    const source = new AudioBufferSourceNode(context, {
      buffer: context.createBuffer(1, seconds * rate, rate),
    });
    source.buffer!.getChannelData(0).forEach((_, i, data) => (data[i] = sample(i / rate)));
    source.connect(mixer.channels[name] ?? mixer.input(name as never));
    source.start();
  }
  for (const [time, move] of moves)
    void context.suspend(time).then(() => (move(mixer, context), context.resume()));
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

  it.each(CHANNELS)('scales %s by its own volume and the master', async (channel) => {
    const others = (mixer) => CHANNELS.forEach((name) => mixer.setVolume(name, +(name === channel)));
    const sound = await mix(sine(1000), {
      channel,
      moves: [
        [0.1, others],
        [0.3, (mixer) => mixer.setVolume(channel, 0.5)],
        [0.6, (mixer) => mixer.setVolume('master', 0.5)],
      ],
    });
    expect(levels(sound, 0.25, 0.5, 0.9)).toEqual([1, 0.5, 0.25]);
  });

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

  it('ducks only the channels that are named, stingers included, and keeps the volume under it', async () => {
    const moves: Move[] = [
      [
        0.1,
        (mixer) =>
          mixer.duck({ volume: 0.5, duration: 0.5, release: 0.1, channels: ['stingers', 'effects'] }),
      ],
      [0.35, (mixer) => mixer.setVolume('stingers', 0.4)],
    ];
    const ducked = async (channel) => levels(await mix(sine(1000), { channel, moves }), 0.3, 0.5, 0.9);
    expect(await ducked('stingers')).toEqual([0.5, 0.2, 0.4]);
    expect(await ducked('effects')).toEqual([0.5, 0.5, 1]);
    expect(await ducked('music')).toEqual([1, 1, 1]);
  });

  it("limits the game's own sounds too", async () => {
    expect(truePeak(await mix(sine(1000, 4), { channel: 'effects' }))).toBeLessThan(-1);
  });

  it.each(['music', 'stingers', 'effects'])(
    'ducks %s while dialogue sounds, also between its words',
    async (channel) => {
      const speaks = (time) => time > 0.3 && time < 1.3 && !(time > 0.7 && time < 0.85);
      const others = { dialogue: (time) => (speaks(time) ? sine(300, 0.05)(time) : 0) };
      const sound = await mix(sine(1000), { seconds: 2.5, channel, others });
      expect(levels(sound, 0.25, 0.42, 0.84, 1.25, 2.45)).toEqual([1, 0.35, 0.35, 0.35, 1]);
      expect(amplitudeAt(sound, 300, 1.2)).toBeCloseTo(0.05, 3);
    },
  );

  it('does not duck under dialogue that the player has turned off, or under its noise floor', async () => {
    const moves: Move[] = [[0, (mixer) => mixer.setVolume('dialogue', 0)]];
    expect(
      levels(await mix(sine(1000), { seconds: 2, others: { dialogue: sine(300) }, moves }), 1.9),
    ).toEqual([1]);
    expect(levels(await mix(sine(1000), { others: { dialogue: sine(300, 0.003) } }), 0.9)).toEqual([1]);
  });

  it('puts effects on a channel in order, before its volume, and takes out any of them', async () => {
    const remove: (() => void)[] = [];
    const clipper = (context) => new WaveShaperNode(context, { curve: [-0.1, -0.1, -0.1, 0, 0.1, 0.1, 0.1] });
    const moves: Move[] = [
      [0.05, (mixer) => mixer.setVolume('music', 0.5)],
      [0.2, (mixer, context) => remove.push(mixer.insert('music', new GainNode(context, { gain: 0.5 })))],
      [0.4, (mixer, context) => remove.push(mixer.insert('music', clipper(context)))],
      [0.6, () => (remove[0]!(), remove[0]!())],
      [0.8, () => remove[1]!()],
    ];
    expect(levels(await mix(sine(1000), { moves }), 0.15, 0.3, 0.5, 0.7, 0.9)).toEqual([
      0.5, 0.25, 0.07, 0.15, 0.5,
    ]);
    expect(levels(await mix(sine(1000), { moves, channel: 'ambient' }), 0.5)).toEqual([1]);
  });

  it.each(CHANNELS)("takes %s down with the soundtrack only if it is not the game's own", async (channel) => {
    const moves: Move[] = [
      [0.2, (mixer) => mixer.setVolume('soundtrack', 0.5)],
      [0.4, (mixer) => mixer.modify({ muffle: 0.01, volume: {} }, 0.4)],
      [0.6, (mixer) => mixer.setVolume('soundtrack', 0)],
    ];
    const sound = await mix(sine(1000), { channel, moves });
    const spared = channel === 'effects' || channel === 'dialogue';
    expect(levels(sound, 0.15, 0.35, 0.55, 0.9)).toEqual(spared ? [1, 1, 1, 1] : [1, 0.5, 0.5, 0]);
    expect(clicks(slice(sound, 0.1, 0.95))).toEqual([]);
  });

  it('is muted until every reason has ended, and comes back at the volume set meanwhile', async () => {
    const moves: Move[] = [
      [0.2, (mixer) => (mixer.setMuted(true, 'player'), mixer.setMuted(true, 'portal'))],
      [0.4, (mixer) => (mixer.setMuted(false, 'player'), mixer.setVolume('master', 0.5))],
      [0.6, (mixer) => mixer.setMuted(false, 'portal')],
    ];
    const sound = await mix(sine(1000), { channel: 'effects', moves });
    expect(levels(sound, 0.15, 0.35, 0.55, 0.9)).toEqual([1, 0, 0, 0.5]);
  });

  describe('under a mood', () => {
    const moves: Move[] = [
      [0.2, (mixer) => mixer.modify({ muffle: 0.8, volume: { music: 0.5 } }, 0.2)],
      [0.6, (mixer) => mixer.modify({ muffle: 0, volume: {} }, 0.6)],
    ];
    const highs = async (channel, muffled?) => {
      const sound = await mix(sine(5000), { channel, moves, muffled });
      return [0.15, 0.55, 0.95].map((time) => +(amplitudeAt(sound, 5000, time) / 0.2).toFixed(1));
    };

    it.each(CHANNELS)("muffles %s only if it is not the game's own, or if asked", async (channel) => {
      const spared = channel === 'effects' || channel === 'dialogue';
      expect(await highs(channel)).toEqual([1, +spared, 1]);
      expect(await highs(channel, ['music', 'effects', 'dialogue'])).toEqual([
        1,
        +(!spared && channel !== 'music'),
        1,
      ]);
    });

    it.each([8000, 16000, 22050, 48000])(
      'does not whistle as a muffle comes and goes at %i Hz',
      async (rate) => {
        const amounts = [0.05, 0.3, 1, 0.6, 0.3, 0.2, 0.1, 0.05, 0, 0.02, 1, 0];
        const moves = amounts.map((muffle, i): Move => {
          const time = 0.2 + i / 5;
          return [time, (mixer) => mixer.modify({ muffle, volume: {} }, time)];
        });
        const data = (await mix(sine(60), { moves, rate, seconds: 3 })).getChannelData(0).subarray(rate / 10);
        const highest = data.reduce(
          (most, x, i) => (i < 2 ? 0 : Math.max(most, Math.abs(x - 2 * data[i - 1]! + data[i - 2]!) / 4)),
          0,
        );
        expect(20 * Math.log10(highest)).toBeLessThan(-50);
      },
    );

    it('keeps the lows, scales a volume, and does not click', async () => {
      const sound = await mix(sine(100), { moves });
      expect(amplitudeAt(sound, 100, 0.55) / 0.2).toBeCloseTo(0.5, 2);
      expect(clicks(slice(sound, 0.1, 0.95))).toEqual([]);
    });
  });
});
