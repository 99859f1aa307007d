import { describe, expect, it } from 'vitest';
import { clicks, slice, truePeak } from '../support/analysis.js';
import { amplitudeAt, renderStems, sine, timeline, wav, worstKink } from '../support/stems.js';

const BAR = 240 / 126.25;
const HZ = 836 / BAR;
const loopTone = (time) => 0.4 * Math.sin(2 * Math.PI * HZ * time + 1);
const fixture = async (name: string) => (await fetch(`/tests/fixtures/audio/${name}`)).blob();
/** The limiter's look-ahead, in samples. */
const DELAY = 136;
const levels = (sound, hz, ...times) => times.map((time) => +(amplitudeAt(sound, hz, time) / 0.2).toFixed(1));

describe('a sine loop at 126.25 BPM has no seam', () => {
  it.each([
    ['at 48 kHz', () => wav(BAR, loopTone), 0.0001, 0.025],
    ['from 44.1 kHz', () => wav(BAR, loopTone, 44100), 0.0005, 0.025],
    ['from Ogg', () => fixture('sine.ogg'), 0.002, 0.04],
    ['from an MP3 that declares its padding', () => fixture('sine-gapless.mp3'), 0.002, 0.06],
    ['from an MP3 that does not', () => fixture('sine-padded.mp3'), 0.002, 0.06],
  ])('%s', async (_, file, kink, error) => {
    const sections = { a: { bpm: 126.25, layers: [{ src: 'sine', bars: 1 }] } };
    const sound = await renderStems({ sections }, { sine: await file() }, { duration: 3.2 * BAR });
    // A cut that is one sample off leaves a kink of 0.02.
    expect(worstKink(slice(sound, 0.1), HZ)).toBeLessThan(kink);
    const off = sound
      .getChannelData(0)
      .map((x, i) => (i > 4800 ? Math.abs(x - loopTone((i - DELAY) / 48000)) : 0));
    expect(off.reduce((a, b) => Math.max(a, b))).toBeLessThan(error);
  });
});

describe('recorded music', () => {
  it('places the downbeat of each of 200 loops on its sample, at full strength', async () => {
    const beat = 60 / 126.25;
    const sections = { a: { bpm: 126.25, beatsPerBar: 1, layers: [{ src: 'tick', bars: 1 }] } };
    const tick = wav(beat + 0.04, (time) => (time === 0 ? 0.5 : 0), 8000);
    const sound = await renderStems({ sections }, { tick }, { duration: 200 * beat }, { sampleRate: 8000 });
    const found = [...sound.getChannelData(0).entries()].filter(([, x]) => x > 0.45).map(([i]) => i - DELAY);
    expect(found).toEqual(Array.from({ length: 200 }, (_, loop) => Math.round(loop * beat * 8000)));
  });

  it('fades layers in and out with the level, on their own channels', async () => {
    const layers = [
      { src: 'low', bars: 1, to: 2 },
      { src: 'high', bars: 2, from: 4 },
      { src: 'wind', bars: 1, channel: 'ambient' as const },
    ];
    const files = { low: wav(1, sine(400)), high: wav(2, sine(900)), wind: wav(1, sine(1500)) };
    const script = {
      duration: 4,
      levels: [
        [1, 1],
        [2, 5],
        [2.5, 5],
        [3.2, 1],
      ] as const,
    };
    const sound = await renderStems({ sections: { a: { bpm: 240, layers } } }, files, script, {
      volumes: { ambient: 0.5 },
    });
    expect(levels(sound, 400, 0.5, 2.4, 3.8)).toEqual([1, 0, 1]);
    expect(levels(sound, 900, 0.5, 2.4, 3.8)).toEqual([0, 1, 0]);
    expect(levels(sound, 1500, 0.5, 2.4)).toEqual([0.5, 0.5]);
    expect(clicks(slice(sound, 0.1))).toEqual([]);
  });

  it('plays a pickup before each bar one, and lets a tail ring over the loop point and past the exit', async () => {
    // A beat of pickup, a bar of 1 s, and half a second of tail, each at its own pitch.
    const phrase = wav(1.75, (time) => sine(time < 0.25 ? 600 : time < 1.25 ? 1000 : 1400)(time));
    const sections = {
      a: { bpm: 240, levels: [3, 5], layers: [{ src: 'phrase', bars: 1, pickupBeats: 1, tail: true }] },
    };
    const onUpdate = timeline([0, (bus) => bus.setTension(3)], [1.5, (bus) => bus.setTension(1)]);
    const sound = await renderStems(
      { sections, transitions: [{ at: 'end' }] },
      { phrase },
      { duration: 3.2, onUpdate },
    );
    const times = [0.1, 0.5, 1.1, 1.5, 1.9, 2.2, 2.7, 3];
    expect(levels(sound, 600, ...times)).toEqual([1, 0, 1, 0, 0, 0, 0, 0]);
    expect(levels(sound, 1000, ...times)).toEqual([0, 1, 1, 1, 1, 1, 0, 0]);
    expect(levels(sound, 1400, ...times)).toEqual([0, 0, 0, 1, 0, 0, 1, 0]);
  });

  const sections = {
    a: { bpm: 120, levels: [1, 2], layers: [{ src: 'a', bars: 1 }] },
    b: { bpm: 160, levels: [3, 5], layers: [{ src: 'b', bars: 1 }] },
  };
  const files = { a: wav(2, sine(400)), b: wav(1.5, sine(1000)) };

  it('changes tempo by an equal-power crossfade, with no change of pitch', async () => {
    const onUpdate = timeline([1, (bus) => bus.setTension(3)]);
    const sound = await renderStems({ sections, transitions: [{ fade: 1 }] }, files, {
      duration: 4,
      onUpdate,
    });
    expect(levels(sound, 400, 1.9, 2.5, 3.1)).toEqual([1, 0.7, 0]);
    expect(levels(sound, 1000, 1.9, 2.5, 3.1)).toEqual([0, 0.7, 1]);
  });

  it('survives a game that keeps changing its mind, with no click and nothing left playing', async () => {
    const onUpdate = (bus, time) => bus.setBaseline(time < 5 && time % 0.9 > 0.4 ? 4 : 1);
    const sound = await renderStems({ sections, transitions: [{ at: 'beat', fade: 1 }] }, files, {
      duration: 8,
      onUpdate,
    });
    expect(clicks(slice(sound, 0.1))).toEqual([]);
    expect(Math.max(...levels(sound, 1000, 2, 3, 4))).toBeGreaterThan(0.3);
    expect([...levels(sound, 400, 7.8), ...levels(sound, 1000, 7.8)]).toEqual([1, 0]);
  });

  it('takes the built-in heartbeat along at its own tempo, and replaces a stinger', async () => {
    const score = {
      sections: { a: { bpm: 100, layers: [{ src: 'rest', bars: 1 }] } },
      stingers: { reward: { src: 'ding', quantize: 'bar' as const, gain: 0.5 } },
      builtIn: { ambient: false },
    };
    const script = {
      duration: 3,
      levels: [[0, 5]] as const,
      onUpdate: timeline([0.5, (bus) => bus.cue('reward')]),
    };
    const sound = await renderStems(score, { rest: wav(2.4, () => 0), ding: wav(0.3, sine(5000)) }, script);
    const peak = (time) => truePeak(slice(sound, time, time + 0.06));
    for (const beat of [0.6, 1.2, 1.8]) expect(peak(beat) - peak(beat - 0.06)).toBeGreaterThan(12);
    expect(levels(sound, 5000, 0.6, 2.38, 2.42)).toEqual([0, 0, 0.5]);
  });

  it('hands over to the built-in score where no section fits, if asked', async () => {
    const onUpdate = timeline([0, (bus) => bus.setTension(2)], [2, (bus) => bus.setTension(3)]);
    const score = { sections: { b: sections.b }, builtIn: { music: true, ambient: false } };
    const sound = await renderStems(score, files, { duration: 4.5, onUpdate });
    expect(truePeak(slice(sound, 1, 2))).toBeGreaterThan(-30);
    expect(worstKink(slice(sound, 3.5), 1000)).toBeLessThan(1e-4);
    expect(levels(sound, 1000, 4)).toEqual([1]);
  });

  it('at +12 dBFS comes out under -1 dBTP', async () => {
    const loud = { a: wav(2, (time) => sine(400, 2)(time) + sine(7300, 2)(time)) };
    const peak = truePeak(await renderStems({ sections: { a: sections.a } }, loud, { duration: 2.5 }));
    expect(peak).toBeLessThan(-1);
    expect(peak).toBeGreaterThan(-3);
  });
});
