import { describe, expect, it, vi } from 'vitest';
import { MAX_VOICES } from '../../../src/audio/sampler/commands.js';
import { channelsOf, createSample } from '../../../src/audio/sampler/sample.js';
import { Sampler } from '../../../src/audio/sampler/sampler.js';
import type { NoteEvent, Zone } from '../../../src/audio/sampler/types.js';
import { clicks, rms, slice, stereoWidth } from '../support/analysis.js';
import { fit, RATE, semitonesAt, sine, wave } from './signals.js';

const A = sine();
const decibels = (sound, hz: number, time: number) =>
  20 * Math.log10(fit(slice(sound, time - 0.01, time + 0.01), hz).amplitude / 0.5);
const expectNear = (values: number[], expected: number[], within: number) =>
  expect(values.map((value, i) => (Math.abs(value - expected[i]!) <= within ? expected[i] : value))).toEqual(
    expected,
  );

describe.each([
  ['in WebAssembly', false],
  ['on plain nodes, where WebAssembly is refused', true],
])('the sampler %s', (_, refuses) => {
  function rig(seconds: number) {
    const context = new OfflineAudioContext(2, seconds * RATE, RATE);
    const out = context.destination;
    const sources = vi.spyOn(context, 'createConvolver');
    if (refuses) vi.spyOn(WebAssembly, 'compile').mockRejectedValueOnce(new WebAssembly.CompileError());
    const sampler = new Sampler({
      context,
      outputs: { music: out, ambient: out, heartbeat: out, stingers: out },
    });
    const group = sampler.createGroup('music');
    return {
      sampler,
      group,
      inside: () => sampler.createGroup(group),
      play: (zones: Zone[], note: Partial<NoteEvent> = {}, into = group) =>
        into.play({ instrument: { zones }, pitch: 69, velocity: 1, time: 0, ...note }),
      render: async () => {
        await sampler.flush();
        expect(sources.mock.calls.length > 0).toBe(refuses);
        return context.startRendering().finally(() => sampler.dispose());
      },
    };
  }

  function renderNote(seconds: number, zone: Zone, note: Partial<NoteEvent> = {}) {
    const { play, render } = rig(seconds);
    play([zone], note);
    return render();
  }

  describe('a note', () => {
    it.each([
      [1000, 44100, 3, false],
      [1000, 48000, -30, false],
      [440, 24000, 5, true],
    ])(
      'of %d Hz recorded at %d plays %d semitones away in tune, through its loop',
      async (hz, rate, by, halfRate) => {
        const sound = await renderNote(0.6, sine(hz, rate, { halfRate }), { pitch: 69 + by });
        const { amplitude, error } = fit(slice(sound, 0.05), hz * 2 ** (by / 12));
        expect(amplitude).toBeCloseTo(0.5, 2);
        expect(error).toBeLessThan(-50);
      },
    );

    it('starts on its exact frame, and keeps left and right apart', async () => {
      const { play, render } = rig(0.03);
      const sample = createSample([new Float32Array(99).fill(0.5), new Float32Array(99).fill(-0.25)], RATE);
      play([{ sample, root: 69 }], { time: 1001 / RATE });
      const sound = await render();
      expect(sound.getChannelData(0).findIndex(Boolean)).toBe(1001);
      expect([0, 1].map((side) => sound.getChannelData(side)[1050]!.toFixed(3))).toEqual(['0.500', '-0.250']);
      expect(channelsOf(sample).map((data) => data[7]!.toFixed(3))).toEqual(['0.500', '-0.250']);
    });

    it('plays every zone that its key and velocity fall in', async () => {
      const { play, render } = rig(0.2);
      const zones = [
        sine(300, RATE, { keys: [0, 68] }),
        sine(500, RATE, { keys: [69, 127], velocities: [0, 0.5] }),
        sine(700, RATE, { keys: [69, 127], velocities: [0.51, 1] }),
        sine(900, RATE, { gain: 0.5 }),
      ];
      play(zones, { velocity: 0.4 });
      const sound = await render();
      expect([300, 500, 700, 900].map((hz) => fit(sound, hz).amplitude.toFixed(2))).toEqual([
        '0.00',
        '0.20',
        '0.00',
        '0.10',
      ]);
    });

    it('follows its envelope', async () => {
      const { play, render } = rig(1);
      play([sine(1000, RATE, { attack: 0.1, hold: 0.1, decay: 0.6, sustain: 0.1, release: 0.3 })], {
        duration: 0.6,
      });
      const sound = await render();
      const at = (time: number) =>
        rms(slice(sound, time - 0.005, time + 0.005)) - rms(slice(sound, 0.12, 0.18));
      expect(at(0.01)).toBeLessThan(-9);
      expect([0.3, 0.55, 0.65].map((time) => Math.round(at(time)))).toEqual([-10, -20, -30]);
      expect(at(0.95)).toBe(-Infinity);
    });

    it('with a linear envelope waits out its delay, and is released from where it had got to', async () => {
      const zone = sine(1000, RATE, { delay: 0.1, attack: 0.4, release: 0.6, linear: true });
      const sound = await renderNote(0.5, zone, { duration: 0.3 });
      expect(rms(slice(sound, 0, 0.1))).toBe(-Infinity);
      expectNear(
        [0.2, 0.28, 0.4].map((time) => decibels(sound, 1000, time)),
        [-12, -6.9, -16],
        0.3,
      );
    });

    it('is duller when it is soft, if its zone says so, or when it or its group is told', async () => {
      const { play, group, render } = rig(0.8);
      const touchy = sine(6000, RATE, { cutoff: 12000, cutoffOctaves: 4, release: 0 });
      play([touchy], { duration: 0.1 });
      play([touchy], { time: 0.15, duration: 0.1, velocity: 0.5, gain: 2 });
      play([sine(6000, RATE, { release: 0 })], { time: 0.3, duration: 0.1, brightness: -3 });
      play([sine(6000)], { time: 0.45 });
      group.set('brightness', -3, 0.6);
      const sound = await render();
      expectNear(
        [0.05, 0.2, 0.35, 0.55, 0.7].map((time) => decibels(sound, 6000, time)),
        [-1, -6.8, -8.1, 0, -8.1],
        1.3,
      );
    });

    it('with resonance has a peak at its cutoff, and falls by 12 dB an octave above', async () => {
      const pitches = [100, 1000, 4000];
      const { play, render } = rig(0.2);
      play(pitches.map((hz) => sine(hz, RATE, { cutoff: 1000, resonance: 15 })));
      const sound = await render();
      expectNear(
        pitches.map((hz) => decibels(sound, hz, 0.1)),
        [0, 12, -24],
        0.3,
      );
    });

    it('swells, and grows brighter as it does', async () => {
      const { play, render } = rig(0.8);
      const zones = [200, 8000].map((hz) => sine(hz, RATE, { cutoff: 4000, cutoffOctaves: 3 }));
      play(zones, { swell: { gains: [0.25, 1, 0.5], seconds: 0.6 } });
      const sound = await render();
      expectNear(
        [0.1, 0.3, 0.7].map((time) => decibels(sound, 200, time)),
        [-6, 0, -6],
        0.3,
      );
      expect(decibels(sound, 8000, 0.7) - decibels(sound, 8000, 0.3)).toBeLessThan(-12);
    });

    it('has vibrato after its delay, to which the mod wheel adds while it sounds', async () => {
      const { play, group, render } = rig(1);
      play([sine(2000, RATE, { vibrato: { semitones: 0.5, hz: 5, delay: 0.2 } })]);
      group.set('vibrato', 1, 0.55);
      const sound = await render();
      const times = [0.05, 0.25, 0.35, 0.65, 0.75];
      expectNear(
        times.map((time) => semitonesAt(sound, time, 2000)),
        [0, 0.5, -0.5, 1.5, -1.5],
        0.1,
      );
    });

    it('sweeps its pitch and its filter by an envelope', async () => {
      const sweep = { delay: 0.05, hold: 0.1, decay: 0.4, sustain: 0.5, release: 0.2 };
      const play = (zone) => renderNote(0.7, sine(2000, RATE, { ...zone, release: 9 }), { duration: 0.5 });
      const bent = await play({ sweep: { ...sweep, semitones: 4 } });
      const times = [0.02, 0.1, 0.25, 0.45, 0.55, 0.65];
      expectNear(
        times.map((time) => semitonesAt(bent, time, 2000)),
        [0, 4, 3, 2, 1, 0],
        0.1,
      );
      const opened = await play({ cutoff: 500, resonance: 0, sweep: { ...sweep, octaves: 4 } });
      expectNear(
        [0.03, 0.1, 0.45].map((time) => decibels(opened, 2000, time)),
        [-24, 0, -3],
        0.5,
      );
    });

    it('wavers in loudness by its LFO', async () => {
      const sound = await renderNote(1, sine(1000, RATE, { lfo: { hz: 1, decibels: 4 } }));
      expect(decibels(sound, 1000, 0.25) - decibels(sound, 1000, 0.75)).toBeCloseTo(8, 0);
    });

    it('leaves a loop that has a tail once it is released', async () => {
      const data = Float32Array.of(...wave(500, RATE, 960), ...wave(1100, RATE, 9600));
      const sample = createSample([data], RATE, [0, 960], true);
      const sound = await renderNote(0.7, { sample, root: 69, release: 60 }, { duration: 0.31 });
      expectNear([decibels(sound, 500, 0.29), decibels(sound, 1100, 0.36)], [0, 0], 0.3);
      expect(rms(slice(sound, 0.6))).toBe(-Infinity);
    });

    it('that rings is ended only where it loops', async () => {
      const { play, render } = rig(0.4);
      const once = { sample: createSample([wave(1000, RATE, RATE)], RATE), root: 69, release: 0.1 };
      play([once, sine(500)], { duration: 0.05, rings: true });
      const sound = await render();
      expect([1000, 500].map((hz) => decibels(sound, hz, 0.3) > -20)).toEqual([true, false]);
    });

    it('never sounds if it is released before it starts, and is cut off by one that chokes it', async () => {
      const { play, group, render } = rig(0.5);
      group.release(play([sine(300)], { time: 0.1 }), 0.05);
      play([sine(500, RATE, { choke: 1 })]);
      play([sine(700, RATE, { choke: 1 })], { time: 0.2 });
      const sound = await render();
      const heard = (from: number, to: number) =>
        [300, 500, 700].filter((hz) => fit(slice(sound, from, to), hz).amplitude > 0.01);
      expect([heard(0.1, 0.2), heard(0.3, 0.5)]).toEqual([[500], [700]]);
    });

    it('is dropped if a number is not finite, and plays at any pitch from 0 to 127', async () => {
      const { play, group, render } = rig(0.3);
      for (const field of ['pitch', 'velocity', 'time', 'pan', 'gain', 'offset'])
        play([{ ...A, reverb: 1 }], { [field]: NaN });
      group.set('gain', NaN, 0);
      for (const pitch of [0, 127]) play([{ ...A, root: 127 - pitch, reverb: 1 }], { pitch });
      expect(rms(await render())).toBeGreaterThan(-40);
    });
  });

  describe('a group', () => {
    it('bends and pans notes that already sound, and multiplies its gain with that of the groups inside it', async () => {
      const { play, group, inside, render } = rig(0.5);
      const inner = inside();
      play([A], {}, inner);
      inner.set('gain', 0.5, 0.1);
      group.set('gain', 0.5, 0.1);
      group.set('bend', 12, 0.1);
      inner.set('pan', -1, 0.1);
      const sound = slice(await render(), 0.2);
      expect(fit(sound, 880).amplitude).toBeCloseTo(0.125 * Math.SQRT2, 3);
      expect(sound.getChannelData(1).some(Boolean)).toBe(false);
    });

    it('crossfades with another at constant power', async () => {
      const { play, inside, render } = rig(0.8);
      const [from, to] = [inside(), inside()];
      play([sine(400)], {}, from);
      play([sine(700)], {}, to);
      to.set('fade', 0, 0, 0);
      to.set('fade', 1, 0.1, 0.5);
      from.set('fade', 0, 0.1, 0.5);
      const sound = await render();
      for (let time = 0; time < 0.7; time += 0.05)
        expect(rms(slice(sound, time, time + 0.05))).toBeCloseTo(-9.03, 1);
      expect(fit(slice(sound, 0.65), 400).amplitude).toBeLessThan(1e-4);
    });

    it('stops what sounds and what is yet to come, and can play on', async () => {
      const { play, group, inside, render } = rig(0.6);
      play([A], {}, inside());
      play([A], { time: 0.3 });
      group.stop(0.1, 0.05);
      play([A], { time: 0.5 });
      const sound = await render();
      expect([0.05, 0.35, 0.55].map((time) => rms(slice(sound, time, time + 0.04)) > -20)).toEqual([
        true,
        false,
        true,
      ]);
    });
  });

  describe('a crowd of notes', () => {
    const low = (hz: number) => sine(hz, 24000, { attack: 0.01 });

    it('all sound, up to 128 at once', async () => {
      const { play, render } = rig(0.4);
      const pitches = Array.from({ length: 128 }, (_, i) => 100 + 10 * i);
      for (const hz of pitches) play([low(hz)], { velocity: 0.01 });
      const sound = slice(await render(), 0.1, 0.4);
      for (const hz of [100, 730, 1370]) expect(fit(sound, hz).amplitude).toBeCloseTo(0.005, 3);
    });

    it('loses its quietest beyond the limit, with no click', async () => {
      const { play, render } = rig(0.5);
      const [loud, quiet, late] = [low(200), low(300), low(500)];
      play([loud]);
      for (let i = 1; i < MAX_VOICES; i++) play([quiet], { velocity: 0.002 });
      for (let i = 0; i < MAX_VOICES - 1; i++) play([late], { velocity: 0.004, time: 0.1 + (i >> 4) / 100 });
      const sound = await render();
      expect([200, 300, 500].map((hz) => fit(slice(sound, 0.3), hz).amplitude.toFixed(2))).toEqual([
        '0.50',
        '0.00',
        '0.32',
      ]);
      expect(clicks(sound)).toEqual([]);
    });
  });

  it('low-passes the music, and opens again with no click', async () => {
    const { play, sampler, render } = rig(1);
    play([sine(2000, RATE, { attack: 0.05 })]);
    sampler.setCutoff(1000, 0.2);
    sampler.setCutoff(18000, 0.6);
    const sound = await render();
    expectNear(
      [0.1, 0.5, 0.9].map((time) => decibels(sound, 2000, time)),
      [0, -12.3, 0],
      0.3,
    );
    expect(clicks(sound)).toEqual([]);
  });

  describe('the reverb', () => {
    let rendered;
    const click = createSample([Float32Array.of(0, 0.5, 1, 0.5)], RATE);
    const respond = () => (rendered ??= renderNote(4.5, { sample: click, root: 69, reverb: 1 }));

    it('falls by 60 dB in about two and a half seconds, and then stops', async () => {
      const response = await respond();
      const fall = rms(slice(response, 0.5, 0.7)) - rms(slice(response, 1.5, 1.7));
      expect(60 / fall).toBeGreaterThan(2);
      expect(60 / fall).toBeLessThan(2.8);
      expect(rms(slice(response, 4.2))).toBe(-Infinity);
    });

    it('is as wide as two unrelated channels', async () => {
      expect(Math.abs(stereoWidth(slice(await respond(), 0.02, 2)) - 1)).toBeLessThan(0.15);
    });

    it('is as dense as noise after 150 ms', async () => {
      // In Gaussian noise, 32% of the samples lie beyond one standard deviation. Separate echoes give far fewer.
      const tail = slice(await respond(), 0.15, 0.2);
      const level = 10 ** (rms(tail) / 20);
      expect(tail.getChannelData(0).filter((x) => Math.abs(x) > level).length / tail.length).toBeGreaterThan(
        0.27,
      );
    });

    it('has about the energy of the sound, in the middle of the spectrum', async () => {
      const burst = wave(1000, RATE, 96).map((x, i) => x * Math.sin((Math.PI * i) / 96));
      const sound = await renderNote(2, { sample: createSample([burst], RATE), root: 69, reverb: 1 });
      const energy = (from: number, to: number) => rms(slice(sound, from, to)) + 10 * Math.log10(to - from);
      expectNear([energy(0.01, 2) - energy(0, 0.01)], [0], 1);
    });
  });
});
