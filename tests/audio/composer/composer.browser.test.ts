import * as Tone from 'tone';
import { describe, expect, it, vi } from 'vitest';
import type { Composer } from '../../../src/audio/composer/composer.js';
import type { Style } from '../../../src/audio/index.js';
import { Group } from '../../../src/audio/sampler/group.js';
import { ALL_STYLES } from '../styles/all.js';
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
import {
  composerOn,
  pitchOf,
  renderComposer as render,
  SINES,
  situationAt,
  solo,
  spanAt,
  STYLES,
} from './rig.js';

const styles = { sines: SINES };
const padOnly = { style: 'sines', layers: solo('pad') };
const allParts = { music: true, ambient: true, heartbeat: true };
const shortContext = () => new OfflineAudioContext(2, 128, 48000);
const withPad = (pad: object, more: Style = {}): Style => ({
  ...SINES,
  instruments: { ...SINES.instruments, pad: { ...SINES.instruments!.pad, ...pad } },
  ...more,
});

function difference(a: Sound, b: Sound): number {
  const other = b.getChannelData(0);
  return rms(soundOf([a.getChannelData(0).map((sample, i) => sample - other[i]!)], a.sampleRate));
}

/** The notes that reach the sampler while `act` runs. */
async function notesOf(act: () => unknown) {
  const play = vi.spyOn(Group.prototype, 'play');
  await act();
  const notes = play.mock.calls.map(([note]) => note);
  play.mockRestore();
  return notes;
}

describe('the composer', () => {
  it('sounds the same for one seed, even when recorded afresh, and different for another', async () => {
    // New functions miss the cache.
    const instruments = Object.fromEntries(
      Object.entries(ALL_STYLES.dungeon!.instruments)
        .filter(([name]) => ['horn', 'snare', 'roar'].includes(name))
        .map(([name, instrument]) => [name, { ...instrument, patch: instrument.patch.bind(null) }]),
    );
    const play = (seed: number, own = {}) => render({ seconds: 2, value: 1, seed, styles: own });
    const first = await play(1);
    expect(difference(first, await play(1, { dungeon: { instruments } }))).toBeLessThan(-90);
    expect(difference(first, await play(2))).toBeGreaterThan(-45);
  });

  it.each([
    ['D', 146.83],
    ['A', 110],
    ['F#', 185],
  ] as const)('is in tune in %s at 44.1 kHz', async (key, hz) => {
    const sound = await render({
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
  ])('plays %s in tune, at their level and with no click', async (_, pad, from, to) => {
    const own = { sines: withPad({ attack: 0.05 }, { levels: [{ ...SINES.levels![0], parts: { pad } }] }) };
    const sound = { ...padOnly, dynamics: [[0, 1]] as const };
    const fast = await render({ seconds: 3, value: (time) => (time < 1.6 ? 1 : 0), sound, styles: own });
    const slow = await render({ seconds: 0.5, value: 0, sound, styles: own });
    expect(pitchOf(slice(fast, from, to))).toBeCloseTo(146.83, 1);
    expect(Math.abs(truePeak(slice(fast, from, to)) - truePeak(slow))).toBeLessThan(1.2);
    expect(clicks(fast)).toEqual([]);
  });

  it('holds a common tone at a steady level, through its loop and across the bar line', async () => {
    const sound = await render({ seconds: 3, value: 1, sound: padOnly, styles });
    const levels = Array.from({ length: 20 }, (_, i) => truePeak(slice(sound, 0.5 + i / 10, 0.6 + i / 10)));
    expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(0.2);
  });

  it.each([
    ['style', { style: 'higher' }, 293.7],
    ['key', { key: 'F#' }, 185],
  ] as const)('crossfades to a new %s on the next beat', async (_, change, hz) => {
    const sound = await render({
      seconds: 2,
      value: 1,
      sound: (time) => ({ ...padOnly, ...(time > 0.55 && change) }),
      styles: { ...styles, higher: withPad({ note: 55 }) },
      onChunk: (composer, time) => time || composer.prepare('higher'),
    });
    // The beats fall at 0.375 and 0.75 s, and the bar line at 1.5 s.
    expect(pitchOf(slice(sound, 0.5, 0.74))).toBeCloseTo(146.8, 0);
    expect(pitchOf(slice(sound, 1.56))).toBeCloseTo(hz, 0);
    const before = rms(slice(sound, 0.5, 0.7));
    for (let from = 0.7; from < 1.6; from += 0.1)
      expect(Math.abs(rms(slice(sound, from, from + 0.1)) - before)).toBeLessThan(3);
    expect(clicks(sound)).toEqual([]);
  });

  it('keeps its style when the next is unknown', async () => {
    const sound = await render({
      seconds: 1.2,
      value: 1,
      sound: (time) => ({ ...padOnly, ...(time > 0.3 && { style: 'polka' }) }),
      styles,
      onChunk: (composer) =>
        expect(composer.prepare('polka')).rejects.toThrow(
          /profile\.audio\.style: expected one of dungeon, .*sines, received "polka"/,
        ),
    });
    expect(pitchOf(slice(sound, 0.8))).toBeCloseTo(146.8, 0);
  });

  it('is heard at once when it comes in mid-bar, and falls silent when stopped', async () => {
    const onChunk = (composer: Composer, time: number) => {
      if (time > 0) return;
      composer.play(spanAt(37, 0, situationAt(0, padOnly), true));
      composer.stop(0.5);
    };
    const sound = await render({ seconds: 1, sound: padOnly, styles, onChunk });
    expect(rms(slice(sound, 0.05, 0.1))).toBeGreaterThan(-40);
    expect(rms(slice(sound, 0.8))).toBeLessThan(-100);
  });

  it('sends no note for a silent layer or a part that is off, and no move while nothing changes', async () => {
    const { composer } = composerOn({ context: shortContext() });
    await composer.prepare('dungeon');
    const inputs = situationAt(1, { layers: solo('heartbeat') });
    composer.follow(inputs, 0);
    composer.play(spanAt(3, 0, inputs));
    const moves = vi.spyOn(Group.prototype, 'set');
    const notes = await notesOf(() => {
      for (let step = 4; step < 64; step++) {
        if (step === 8) composer.setParts({ ...allParts, heartbeat: false }, 0.8, 0);
        composer.follow({ ...inputs }, step / 10);
        composer.play(spanAt(step, step / 10, inputs));
      }
    });
    expect(notes).toHaveLength(2);
    expect(moves.mock.calls.map(([param]) => param)).toEqual(['fade']);
    moves.mockRestore();
  });

  it('varies the timing, strength and pitch of a drum a little, and not at all at humanize 0', async () => {
    const drumAt = async (humanize: number) => {
      const levels = [{ ...SINES.levels![0], parts: { snare: 'xxxx xxxx xxxx xxxx' } }];
      const { composer } = composerOn({ context: shortContext() }, { mine: { levels, humanize, form: {} } });
      await composer.prepare('mine');
      const inputs = situationAt(1, { style: 'mine', layers: solo('percussion') });
      return notesOf(() =>
        Array.from({ length: 32 }, (_, step) => composer.play(spanAt(step, step, inputs))),
      );
    };
    expect(
      (await drumAt(0)).map(({ time, velocity, pitch }, step) => [time - step, velocity, Math.abs(pitch)]),
    ).toEqual(Array(32).fill([0, 0.7, 0]));
    const notes = await drumAt(1);
    for (const field of ['velocity', 'pitch'] as const)
      expect(new Set(notes.map((note) => note[field])).size).toBe(32);
    const late = notes.map(({ time }, step) => time - step);
    expect(Math.max(...late)).toBeGreaterThan(0.005);
    expect(late.filter((by, step) => by < 0 || by > (step % 4 ? 0.012 : 0.004))).toEqual([]);
  });

  it('meters what each layer is playing', async () => {
    let meters: Record<string, number> = {};
    const onChunk = async (composer: Composer) => {
      composer.meters();
      // The levels come back in a message.
      await new Promise((resolve) => setTimeout(resolve, 30));
      meters = composer.meters();
    };
    const sound = await render({ seconds: 1.2, value: 0, sound: padOnly, styles, onChunk });
    const { pad, ...others } = meters;
    expect(20 * Math.log10(pad!)).toBeCloseTo(rms(slice(sound, 0.9, 1)), 0);
    expect(Object.values(others)).toEqual(Array(8).fill(0));
  });

  it('plays on a context that Tone has wrapped', async () => {
    const context = new Tone.OfflineContext(2, 1, 48000);
    const createNode = (name, options) => context.createAudioWorkletNode(name, options);
    const { composer, sampler } = composerOn({ context: context.rawContext, createNode });
    await composer.prepare('dungeon');
    composer.follow(situationAt(1), 0);
    for (let step = 0; step < 8; step++) composer.play(spanAt(step, step / 10, situationAt(1)));
    await sampler.ready;
    await new Promise((resolve) => setTimeout(resolve));
    expect(rms((await context.render()).get()!)).toBeGreaterThan(-25);
  });
});

describe('preparing a style', () => {
  function counted(): [Style, Set<string>] {
    const rendered = new Set<string>();
    const { patch } = SINES.instruments!.pad!;
    const names = ['pad', 'bass', 'arp', 'kick', 'air', 'heart', 'piano'];
    const instruments = names.map((name) => [
      name,
      { duration: 0.1, patch: (options) => (rendered.add(name), patch!(options)) },
    ]);
    return [
      {
        ...SINES,
        levels: [{ ...SINES.levels![0], parts: { pad: 'X', bass: 'X', arp: '1', kick: 'X' } }],
        instruments: Object.fromEntries(instruments),
      },
      rendered,
    ];
  }

  it('waits only for what the music opens with, renders the rest afterwards, and leaves what only MIDI uses', async () => {
    const [mine, rendered] = counted();
    const { composer } = composerOn({ context: shortContext() }, { mine });
    await composer.prepare('mine', { inputs: situationAt(0), parts: allParts });
    expect([...rendered]).toEqual(['pad']);
    await vi.waitFor(
      () => expect([...rendered].sort()).toEqual(['air', 'arp', 'bass', 'heart', 'kick', 'pad']),
      60_000,
    );
  });

  it('waits for nothing under a score that turns every part off', async () => {
    const [mine, rendered] = counted();
    const { composer } = composerOn({ context: shortContext() }, { mine });
    await composer.prepare('mine', {
      inputs: situationAt(1),
      parts: { music: false, ambient: false, heartbeat: false },
    });
    expect([...rendered]).toEqual([]);
    composer.dispose();
  });

  it.each([
    [() => {}, /"lead": its patch made no sound/],
    [() => Promise.reject(new Error('no sample')), /"lead": no sample/],
  ])(
    'names the instrument whose patch fails, and reports it once if that is in the background',
    async (patch, message) => {
      const { composer, errors } = composerOn(
        { context: shortContext() },
        { mine: { instruments: { lead: { patch } } } },
      );
      await expect(composer.prepare('mine')).rejects.toThrow(message);
      await composer.prepare('mine', { inputs: situationAt(0), parts: allParts });
      for (let step = 0; step < 16; step++)
        composer.play(spanAt(step, step, situationAt(0.3, { style: 'mine' })));
      await vi.waitFor(
        () => expect(errors).toEqual([expect.objectContaining({ message: expect.stringMatching(message) })]),
        60_000,
      );
    },
  );
});

describe('stingers and the riser', () => {
  it.each(STYLES)(
    '%s has five different stingers that speak within 15 ms and leave headroom',
    async (style) => {
      const sounds: Sound[] = [];
      for (const name of ['boss', 'hit', 'victory', 'defeat', 'reward']) {
        const onChunk = (composer: Composer, time: number) =>
          time || composer.playStinger(name, 0.1, 1, null);
        const sound = await render({ seconds: 1.2, sound: { style }, onChunk });
        expect(rms(slice(sound, 0, 0.099)), name).toBe(-Infinity);
        expect(rms(slice(sound, 0.1, 0.115)), name).toBeGreaterThan(-35);
        expect(loudness(sound), name).toBeGreaterThan(-28);
        expect(truePeak(sound), name).toBeLessThan(-3);
        for (const other of sounds) expect(difference(sound, other)).toBeGreaterThan(-35);
        sounds.push(sound);
      }
    },
  );

  it('has a riser that grows louder and brighter until it lands', async () => {
    const sound = await render({
      seconds: 3.5,
      onChunk: (composer, time) => time || composer.playRiser(0, 3, null),
    });
    const seconds = [0, 1, 2].map((from) => slice(sound, from, from + 0.95));
    for (const i of [1, 2]) {
      expect(rms(seconds[i]!)).toBeGreaterThan(rms(seconds[i - 1]!) + 3);
      expect(brightness(seconds[i]!)).toBeGreaterThan(brightness(seconds[i - 1]!) * 1.3);
    }
    expect(rms(slice(sound, 3.02, 3.3))).toBeLessThan(rms(slice(sound, 2.7, 2.95)) - 6);
  });

  it('plays nothing of a stinger or a riser that is taken back before it starts', async () => {
    const onChunk = (composer: Composer, time: number) => {
      if (time > 0) return;
      for (const cancel of [composer.playStinger('victory', 0.2, 1, null), composer.playRiser(0.2, 2, null)])
        cancel(0.1);
    };
    expect(rms(await render({ seconds: 1.5, onChunk }))).toBe(-Infinity);
  });

  it('turns the chords down under a long stinger, and brings them back when it is taken back', async () => {
    // Its one note comes after the render has ended, so that only the dip is heard.
    const own = { sines: { ...SINES, stingers: { long: [['bell', 9, 0, 0] as const] } } };
    let cancel = (_time: number) => {};
    const onChunk = (composer: Composer, time: number) => {
      if (time === 1) cancel = composer.playStinger('long', 1, 1, null);
      if (time === 2) cancel(2.01);
    };
    const sound = await render({ seconds: 3, value: 0, sound: padOnly, styles: own, onChunk });
    const [before, under, after] = [0.6, 1.6, 2.6].map((from) => rms(slice(sound, from, from + 0.3)));
    expect(under! - before!).toBeCloseTo(-9, 0);
    expect(after).toBeCloseTo(before!, 0);
  });

  it('counts playNote upward through the chord or the scale', async () => {
    const { composer } = composerOn({ context: shortContext() });
    await composer.prepare('dungeon');
    const harmony = { key: 'D', scale: [2, 4, 5, 7, 9, 10, 0], chord: [10, 2, 5] } as const;
    const notes = await notesOf(() => {
      for (const chordTone of [0, 1, 2, 3, -1, 3000]) composer.playNote('bell', { chordTone }, harmony, 0, 1);
      for (const scaleStep of [0, 6, 7]) composer.playNote('bell', { scaleStep }, harmony, 0, 1);
    });
    expect(notes.map(({ pitch }) => pitch)).toEqual([70, 74, 77, 82, 65, 106, 74, 84, 86]);
    expect(() => composer.playNote('gong', { chordTone: 0 }, harmony, 0, 1)).toThrow(
      /playNote: instrument: .*bell.*"gong"/,
    );
  });
});
