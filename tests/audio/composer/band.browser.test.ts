import * as Tone from 'tone';
import { describe, expect, it, vi } from 'vitest';
import { Band } from '../../../src/audio/composer/band.js';
import { createNoise } from '../../../src/audio/styles/patches/noise.js';
import { bake } from '../../../src/audio/sampler/bake.js';
import { recordKit } from '../../../src/audio/sampler/record.js';
import { builtInStyles } from '../../../src/audio/styles/resolve.js';
import type { Style } from '../../../src/audio/index.js';
import { DEFAULT_SOUND } from '../../../src/core/profile/sound.js';
import {
  brightness,
  clicks,
  loudness,
  rms,
  slice,
  type Sound,
  soundOf,
  truePeak,
} from '../support/analysis.js';
import { perform, pitchOf, sinePatch, SINES, solo, STYLES } from './perform.js';

const styles = { sines: SINES };
const padOnly = { style: 'sines', layers: solo('pad') };
const parts = { music: true, ambient: true, heartbeat: true };

function difference(a: Sound, b: Sound): number {
  const other = b.getChannelData(0);
  return rms(soundOf([a.getChannelData(0).map((sample, i) => sample - other[i]!)], a.sampleRate));
}

function bandOn(context: BaseAudioContext, own?: Record<string, Style>): Band {
  const out = context.destination;
  return new Band({
    context,
    outputs: { music: out, ambient: out, heartbeat: out, stingers: out },
    seed: 1,
    styles: own,
  });
}

describe('the band', () => {
  it('sounds the same for one seed, even when recorded afresh, and different for another', async () => {
    // New functions miss the cache.
    const instruments = Object.fromEntries(
      Object.entries(builtInStyles().dungeon!.instruments)
        .filter(([name]) => ['lead', 'snare', 'roar'].includes(name))
        .map(([name, { patch }]) => [name, { patch: patch.bind(null) }]),
    );
    const play = (seed: number, own = {}) => perform({ seconds: 2, value: 1, seed, styles: own });
    const first = await play(1);
    expect(difference(first, await play(1, { dungeon: { instruments } }))).toBeLessThan(-100);
    expect(difference(first, await play(2))).toBeGreaterThan(-45);
  });

  it.each([
    ['D', 146.83],
    ['A', 110],
    ['F#', 185],
  ] as const)('is in tune in %s at 44.1 kHz', async (key, hz) => {
    const sound = await perform({
      seconds: 1.5,
      value: 0,
      sound: { ...padOnly, key },
      styles,
      sampleRate: 44100,
    });
    expect(Math.abs(1200 * Math.log2(pitchOf(slice(sound, 0.5)) / hz))).toBeLessThan(1);
  });

  it.each([
    ['short notes', 'X.......', 0.02, 0.17],
    ['fast chords', 'X', 0.3, 1.4],
  ])('bakes %s in tune, at their level and with no click', async (_, pad, from, to) => {
    const instruments = { pad: { ...SINES.instruments!.pad, duration: 3, attack: 0.05 } };
    const own = { sines: { ...SINES, instruments, levels: [{ ...SINES.levels![0], parts: { pad } }] } };
    const sound = { ...padOnly, dynamics: [[0, 1]] as const };
    // The tempo drops in the second bar, which then outlasts what was baked for it.
    const fast = await perform({ seconds: 5, value: (time) => (time < 1.6 ? 1 : 0), sound, styles: own });
    const slow = await perform({ seconds: 0.5, value: 0, sound, styles: own });
    expect(pitchOf(slice(fast, from, to))).toBeCloseTo(146.83, 1);
    expect(Math.abs(truePeak(slice(fast, from, to)) - truePeak(slow))).toBeLessThan(1.2);
    expect(clicks(fast)).toEqual([]);
  });

  it('keeps a bounded number of baked notes', () => {
    const sample = { buffer: createNoise(0.01, 0), pitch: 0, loopStart: 0, baked: new Map() };
    const notes = Array.from({ length: 500 }, (_, i) => bake(sample, [1 + i / 500, 1, 0, 1, 0]));
    expect(sample.baked.size).toBe(40);
    expect(bake(sample, [1 + 499 / 500, 1, 0, 1, 0])).toBe(notes[499]);
  });

  it('loops a held note at a steady level', async () => {
    const sound = await perform({ seconds: 3, value: 0, sound: padOnly, styles });
    const levels = Array.from({ length: 20 }, (_, i) => truePeak(slice(sound, 0.5 + i / 10, 0.6 + i / 10)));
    expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(0.2);
  });

  it('changes style on the bar line after it is prepared, and keeps it if the next fails', async () => {
    const higher = {
      ...SINES,
      instruments: { ...SINES.instruments, pad: { ...SINES.instruments!.pad, note: 55 } },
    };
    const sound = await perform({
      seconds: 3,
      value: 1,
      sound: padOnly,
      styles: { ...styles, higher },
      async onChunk(band, time) {
        if (time === 0.5) await band.prepare({ ...DEFAULT_SOUND, style: 'higher' });
        if (time === 1)
          await expect(band.prepare({ ...DEFAULT_SOUND, style: 'polka' })).rejects.toThrow(
            /profile\.audio\.style: expected one of dungeon, .*higher, received "polka"/,
          );
      },
    });
    expect(pitchOf(slice(sound, 1.2, 1.49))).toBeCloseTo(146.8, 0);
    expect(pitchOf(slice(sound, 1.7, 2.9))).toBeCloseTo(293.7, 0);
    expect(clicks(sound)).toEqual([]);
  });

  it('is heard at once when it comes in mid-bar, and falls silent when released', async () => {
    const mood = { value: 0, roomType: 'COMBAT', sound: { ...DEFAULT_SOUND, ...padOnly } };
    const onChunk = (band: Band, time: number) => {
      if (time > 0) return;
      band.setMood(mood, 0);
      band.playStep({ step: 37, time: 0, duration: 0.25, mood, parts });
      band.release(0.5);
    };
    const sound = await perform({ seconds: 1, sound: padOnly, styles, onChunk });
    expect(rms(slice(sound, 0.05, 0.1))).toBeGreaterThan(-40);
    expect(rms(slice(sound, 0.8))).toBeLessThan(-100);
  });

  it('makes no voice for a silent layer or a part that is off, and no automation for a steady mood', async () => {
    const context = new OfflineAudioContext(2, 128, 48000);
    const band = bandOn(context);
    await band.prepare(DEFAULT_SOUND);
    const sources = vi.spyOn(context, 'createBufferSource');
    const moves = vi.spyOn(AudioParam.prototype, 'setTargetAtTime');
    const mood = { value: 1, roomType: 'COMBAT', sound: { ...DEFAULT_SOUND, layers: solo('heartbeat') } };
    for (let step = 0; step < 64; step++) {
      band.setMood({ ...mood }, step / 10);
      band.playStep({ step, time: step / 10, duration: 0.1, mood, parts: { ...parts, heartbeat: step < 4 } });
    }
    expect(sources).toHaveBeenCalledTimes(2);
    expect(moves).not.toHaveBeenCalled();
    moves.mockRestore();
  });

  it('meters what each layer is playing', async () => {
    let meters: Record<string, number> = {};
    const sound = await perform({
      seconds: 1.2,
      value: 0,
      sound: padOnly,
      styles,
      onChunk: (band) => (meters = band.meters()),
    });
    const { pad, ...others } = meters;
    expect(20 * Math.log10(pad!)).toBeCloseTo(rms(slice(sound, 0.9, 1)), 0);
    expect(Object.values(others)).toEqual(Array(8).fill(0));
  });

  it('is silent after dispose, whatever is called', async () => {
    const onChunk = async (band: Band, time: number) => {
      if (time < 0.5) return band.playStinger('boss', 0, 1);
      band.dispose();
      await band.prepare(DEFAULT_SOUND);
      band.playStinger('hit', time, 1)(time);
      band.playRiser(time, time + 1);
    };
    const sound = await perform({ seconds: 1.5, value: 1, onChunk });
    expect(rms(slice(sound, 0, 0.5))).toBeGreaterThan(-30);
    expect(rms(slice(sound, 0.51))).toBe(-Infinity);
  });

  it('plays on a context that Tone has wrapped', async () => {
    const context = new Tone.OfflineContext(2, 1, 48000);
    const band = bandOn(context.rawContext);
    await band.prepare(DEFAULT_SOUND);
    const mood = { value: 1, roomType: 'COMBAT', sound: DEFAULT_SOUND };
    band.setMood(mood, 0);
    for (let step = 0; step < 8; step++) band.playStep({ step, time: step / 10, duration: 0.1, mood, parts });
    band.playRiser(0, 0.5);
    band.playStinger('hit', 0.5, 1);
    expect(rms((await context.render()).get()!)).toBeGreaterThan(-25);
  });
});

describe('recording instruments', () => {
  it("plays a user's Tone synth, once for the page, and leaves Tone's global context alone", async () => {
    const global = Tone.getContext();
    const patch = vi.fn<typeof sinePatch>(({ context, output, frequency }) => {
      expect(Tone.getContext()).toBe(global);
      new Tone.Synth({ context, oscillator: { type: 'sine' } }).connect(output).triggerAttack(frequency, 0);
    });
    const mine: Style = {
      instruments: { flute: { layer: 'pad', patch, note: 72, duration: 1 } },
      levels: [{ ...SINES.levels![0], parts: { flute: 'X' } }],
      reverb: 0,
    };
    const play = () =>
      perform({ seconds: 0.6, value: 0, sound: { ...padOnly, style: 'mine' }, styles: { mine } });
    expect(pitchOf(slice(await play(), 0.1))).toBeCloseTo(587.3, 0);
    await play();
    expect(patch).toHaveBeenCalledTimes(2);
    expect(Tone.getContext()).toBe(global);
  });

  it.each([
    [() => {}, /"lead": its patch made no sound/],
    [() => Promise.reject(new Error('no sample')), /"lead": no sample/],
  ])('names the instrument whose patch fails', async (patch, message) => {
    const band = bandOn(new OfflineAudioContext(2, 128, 48000), {
      mine: { instruments: { lead: { patch } } },
    });
    await expect(band.prepare({ ...DEFAULT_SOUND, style: 'mine' })).rejects.toThrow(message);
  });
});

describe.each(STYLES)('the sounds of %s', (style) => {
  it('start and end at rest, or loop with no seam', async () => {
    const kit = await recordKit(builtInStyles()[style]!);
    for (const [name, samples] of Object.entries(kit.samples)) {
      for (const { buffer, loopStart } of samples) {
        const data = buffer.getChannelData(0);
        const { loop, attack } = kit.style.instruments[name]!;
        const last = loop ? data[Math.round(loopStart * buffer.sampleRate) - 1]! : 0;
        expect(Math.abs(data.at(-1)! - last), name).toBeLessThan(1e-3);
        if (!attack) expect(Math.abs(data[0]!), name).toBeLessThan(1e-3);
      }
    }
  });

  it('include five different stingers that speak within 15 ms and leave headroom', async () => {
    const sounds: Sound[] = [];
    for (const name of ['boss', 'hit', 'victory', 'defeat', 'reward']) {
      const sound = await perform({
        seconds: 1.2,
        sound: { style },
        onChunk: (band, time) => time || band.playStinger(name, 0.1, 1),
      });
      expect(rms(slice(sound, 0, 0.099)), name).toBe(-Infinity);
      expect(rms(slice(sound, 0.1, 0.115)), name).toBeGreaterThan(-35);
      expect(loudness(sound), name).toBeGreaterThan(-28);
      expect(truePeak(sound), name).toBeLessThan(-3);
      for (const other of sounds) expect(difference(sound, other)).toBeGreaterThan(-35);
      sounds.push(sound);
    }
  });
});

describe('moments', () => {
  it('has a riser that grows louder and brighter until it lands', async () => {
    const sound = await perform({ seconds: 3.5, onChunk: (band, time) => time || band.playRiser(0, 3) });
    const seconds = [0, 1, 2].map((from) => slice(sound, from, from + 0.95));
    for (const i of [1, 2]) {
      expect(rms(seconds[i]!)).toBeGreaterThan(rms(seconds[i - 1]!) + 3);
      expect(brightness(seconds[i]!)).toBeGreaterThan(brightness(seconds[i - 1]!) * 1.3);
    }
    expect(rms(slice(sound, 3.02, 3.3))).toBeLessThan(rms(slice(sound, 2.7, 2.95)) - 6);
  });

  it('plays nothing of a stinger or a riser that is cancelled before it starts', async () => {
    const onChunk = (band: Band, time: number) => {
      if (time === 0)
        for (const cancel of [band.playStinger('victory', 0.2, 1), band.playRiser(0.2, 2)]) cancel(0.1);
    };
    expect(rms(await perform({ seconds: 1.5, onChunk }))).toBe(-Infinity);
  });

  it('turns the chords down under a long stinger, and brings them back when it is cancelled', async () => {
    // Its one note comes after the render has ended, so that only the dip is heard.
    const own = { sines: { ...SINES, stingers: { long: [['bell', 9, 0, 0] as const] } } };
    let cancel = (_time: number) => {};
    const onChunk = (band: Band, time: number) => {
      if (time === 1) cancel = band.playStinger('long', 1, 1);
      if (time === 2) cancel(2);
    };
    const sound = await perform({ seconds: 3, value: 0, sound: padOnly, styles: own, onChunk });
    const [before, under, after] = [0.6, 1.6, 2.6].map((from) => rms(slice(sound, from, from + 0.3)));
    expect(under! - before!).toBeCloseTo(-9, 0);
    expect(after).toBeCloseTo(before!, 0);
  });
});
