import { describe, expect, it } from 'vitest';
import type { Reply } from '../../../src/audio/sampler/commands.js';
import { Engine, MAX_VOICES } from '../../../src/audio/sampler/dsp/engine.js';
import { Group, type GroupHost } from '../../../src/audio/sampler/group.js';
import { channelsOf, createSample } from '../../../src/audio/sampler/sample.js';
import type { NoteEvent, Zone } from '../../../src/audio/sampler/types.js';
import { clicks, rms, slice, soundOf, stereoWidth } from '../support/analysis.js';

const RATE = 48000;
const wave = (hz: number, rate: number, length: number) =>
  Float32Array.from({ length }, (_, i) => 0.5 * Math.sin((2 * Math.PI * hz * i) / rate));
/** A looped sine that plays unchanged at pitch 69. */
const sine = (hz = 440, rate = RATE, more: Partial<Zone> = {}): Zone => ({
  sample: createSample([wave(hz, rate, rate / 5)], rate, [rate / 10, rate / 5]),
  root: 69,
  ...more,
});
const A = sine();

function rig() {
  const replies: Reply[] = [];
  const engine = new Engine(RATE, (reply) => replies.push(reply));
  let lastId = 0;
  const host: GroupHost = {
    send: (command) => engine.send([command]),
    nextId: () => ++lastId,
    load: (sample) => (engine.send([{ type: 'load', id: ++lastId, sample }]), lastId),
    levelOf: () => 0,
  };
  const group = new Group(host, 'music');
  return {
    engine,
    group,
    inside: () => new Group(host, group),
    play: (zones: Zone[], note: Partial<NoteEvent> = {}, into = group) =>
      into.play({ instrument: { zones }, pitch: 69, velocity: 1, time: 0, ...note }),
    render: (seconds: number) => {
      const channels = [0, 1].map(() => new Float32Array(128 * Math.ceil((seconds * RATE) / 128)));
      for (let frame = 0; frame < channels[0]!.length; frame += 128)
        engine.render([channels.map((data) => data.subarray(frame, frame + 128))], frame);
      return soundOf(channels, RATE);
    },
  };
}

/** The sine's amplitude in the left channel, and all else against it in dB. */
function fit(sound, hz: number) {
  const data: Float32Array = sound.getChannelData(0);
  const at = (i: number) => (2 * Math.PI * hz * i) / RATE;
  const weight = (i: number) => 1 - Math.cos((2 * Math.PI * i) / data.length);
  const [a, b] = [Math.sin, Math.cos].map(
    (f) => (2 * data.reduce((sum, x, i) => sum + x * f(at(i)) * weight(i), 0)) / data.length,
  );
  const rest =
    data.reduce((sum, x, i) => sum + (x - a! * Math.sin(at(i)) - b! * Math.cos(at(i))) ** 2, 0) / data.length;
  const amplitude = Math.hypot(a!, b!);
  return { amplitude, error: 10 * Math.log10(rest / (amplitude ** 2 / 2)) };
}

describe('a note', () => {
  it.each([
    [1000, 44100, 3, false, -70],
    [1000, 48000, -30, false, -70],
    [4000, 48000, 7, false, -50],
    [440, 24000, 5, true, -65],
    [2000, 24000, -5, true, -50],
  ])(
    'of %d Hz recorded at %d plays %d semitones away in tune and clean, through its loop',
    (hz, rate, by, halfRate, floor) => {
      const { play, render } = rig();
      play([sine(hz, rate, { halfRate })], { pitch: 69 + by });
      const { amplitude, error } = fit(slice(render(0.6), 0.05), hz * 2 ** (by / 12));
      expect(amplitude).toBeCloseTo(0.5, 2);
      expect(error).toBeLessThan(floor);
    },
  );

  it('starts on its exact frame, and keeps left and right apart', () => {
    const { play, render } = rig();
    const sample = createSample([new Float32Array(99).fill(0.5), new Float32Array(99).fill(-0.25)], RATE);
    play([{ sample, root: 69 }], { time: 1001 / RATE });
    const sound = render(0.03);
    expect(sound.getChannelData(0).findIndex(Boolean)).toBe(1001);
    expect([0, 1].map((side) => sound.getChannelData(side)[1050]!.toFixed(3))).toEqual(['0.500', '-0.250']);
    expect(channelsOf(sample).map((data) => data[7]!.toFixed(3))).toEqual(['0.500', '-0.250']);
  });

  it('plays every zone that its key and velocity fall in', () => {
    const { play, render } = rig();
    const zones = [
      sine(300, RATE, { keys: [0, 68] }),
      sine(500, RATE, { keys: [69, 127], velocities: [0, 0.5] }),
      sine(700, RATE, { keys: [69, 127], velocities: [0.51, 1] }),
      sine(900, RATE, { gain: 0.5 }),
    ];
    play(zones, { velocity: 0.4 });
    const sound = render(0.2);
    expect([300, 500, 700, 900].map((hz) => fit(sound, hz).amplitude.toFixed(2))).toEqual([
      '0.00',
      '0.20',
      '0.00',
      '0.10',
    ]);
  });

  it('follows its envelope', () => {
    const { play, render } = rig();
    play([sine(1000, RATE, { attack: 0.1, hold: 0.1, decay: 0.6, sustain: 0.1, release: 0.3 })], {
      duration: 0.6,
    });
    const sound = render(1);
    const at = (time: number) =>
      rms(slice(sound, time - 0.005, time + 0.005)) - rms(slice(sound, 0.12, 0.18));
    expect(at(0.01)).toBeLessThan(-9);
    expect([0.3, 0.55, 0.65].map((time) => Math.round(at(time)))).toEqual([-10, -20, -30]);
    expect(at(0.95)).toBe(-Infinity);
  });

  it('is duller when it is soft, if its zone says so', () => {
    const level = (velocity: number) => {
      const { play, render } = rig();
      play([sine(6000, RATE, { cutoff: 12000, cutoffOctaves: 4 })], { velocity });
      return fit(render(0.1), 6000).amplitude / velocity;
    };
    expect(level(0.5)).toBeLessThan(0.6 * level(1));
  });

  it('never sounds if it is released before it starts, and is cut off by one that chokes it', () => {
    const { play, group, render } = rig();
    group.release(play([sine(300)], { time: 0.1 }), 0.05);
    play([sine(500, RATE, { choke: 1 })]);
    play([sine(700, RATE, { choke: 1 })], { time: 0.2 });
    const sound = render(0.5);
    const heard = (from: number, to: number) =>
      [300, 500, 700].filter((hz) => fit(slice(sound, from, to), hz).amplitude > 0.01);
    expect([heard(0.1, 0.2), heard(0.3, 0.5)]).toEqual([[500], [700]]);
  });

  it('is dropped if a number is not finite, and plays at any pitch from 0 to 127', () => {
    const { play, group, render } = rig();
    for (const field of ['pitch', 'velocity', 'time', 'pan', 'gain', 'offset'])
      play([{ ...A, reverb: 1 }], { [field]: NaN });
    group.set('gain', NaN, 0);
    for (const pitch of [0, 127]) play([{ ...A, root: 127 - pitch, reverb: 1 }], { pitch });
    expect(rms(render(0.3))).toBeGreaterThan(-40);
  });
});

describe('a group', () => {
  it('bends and pans notes that already sound, and multiplies its gain with that of the groups inside it', () => {
    const { play, group, inside, render } = rig();
    const inner = inside();
    play([A], {}, inner);
    inner.set('gain', 0.5, 0.1);
    group.set('gain', 0.5, 0.1);
    group.set('bend', 12, 0.1);
    inner.set('pan', -1, 0.1);
    const sound = slice(render(0.5), 0.2);
    expect(fit(sound, 880).amplitude).toBeCloseTo(0.125 * Math.SQRT2, 3);
    expect(sound.getChannelData(1).some(Boolean)).toBe(false);
  });

  it('crossfades with another at constant power', () => {
    const { play, inside, render } = rig();
    const [from, to] = [inside(), inside()];
    play([sine(400)], {}, from);
    play([sine(700)], {}, to);
    to.set('fade', 0, 0, 0);
    to.set('fade', 1, 0.1, 0.5);
    from.set('fade', 0, 0.1, 0.5);
    const sound = render(0.8);
    for (let time = 0; time < 0.7; time += 0.05)
      expect(rms(slice(sound, time, time + 0.05))).toBeCloseTo(-9.03, 1);
    expect(fit(slice(sound, 0.65), 400).amplitude).toBeLessThan(1e-4);
  });

  it('stops what sounds and what is yet to come, and can play on', () => {
    const { play, group, inside, render } = rig();
    play([A], {}, inside());
    play([A], { time: 0.3 });
    group.stop(0.1, 0.05);
    play([A], { time: 0.5 });
    const sound = render(0.6);
    expect([0.05, 0.35, 0.55].map((time) => rms(slice(sound, time, time + 0.04)) > -20)).toEqual([
      true,
      false,
      true,
    ]);
  });
});

describe('a crowd of notes', () => {
  const low = (hz: number) => sine(hz, 8000, { attack: 0.01 });

  it('all sound, up to 128 at once', () => {
    const { play, render } = rig();
    const pitches = Array.from({ length: 128 }, (_, i) => 100 + 10 * i);
    for (const hz of pitches) play([low(hz)], { velocity: 0.01 });
    const sound = slice(render(0.4), 0.1, 0.4);
    for (const hz of [100, 730, 1370]) expect(fit(sound, hz).amplitude).toBeCloseTo(0.005, 3);
  });

  it('loses its quietest beyond the limit, with no click', () => {
    const { play, engine, render } = rig();
    const [loud, quiet, late] = [low(200), low(300), low(500)];
    play([loud]);
    for (let i = 1; i < MAX_VOICES; i++) play([quiet], { velocity: 0.002 });
    for (let i = 0; i < MAX_VOICES - 1; i++) play([late], { velocity: 0.004, time: 0.1 + (i % 10) / 100 });
    const sound = render(0.5);
    expect(engine.sounding).toHaveLength(MAX_VOICES);
    expect([200, 300, 500].map((hz) => fit(slice(sound, 0.3), hz).amplitude.toFixed(2))).toEqual([
      '0.50',
      '0.00',
      '0.32',
    ]);
    expect(clicks(sound)).toEqual([]);
  });
});

describe('the reverb', () => {
  const { play, render } = rig();
  play([{ sample: createSample([Float32Array.of(0, 0.5, 1, 0.5)], RATE), root: 69, reverb: 1 }]);
  const response = render(4.5);

  it('falls by 60 dB in about two and a half seconds, and then stops', () => {
    const fall = rms(slice(response, 0.5, 0.7)) - rms(slice(response, 1.5, 1.7));
    expect(60 / fall).toBeGreaterThan(2);
    expect(60 / fall).toBeLessThan(2.8);
    expect(rms(slice(response, 4.2))).toBe(-Infinity);
  });

  it('is as wide as two unrelated channels', () => {
    expect(Math.abs(stereoWidth(slice(response, 0.02, 2)) - 1)).toBeLessThan(0.15);
  });

  it('is as dense as noise after 150 ms', () => {
    // In Gaussian noise, 32% of the samples lie beyond one standard deviation. Separate echoes give far fewer.
    const tail = slice(response, 0.15, 0.2);
    const level = 10 ** (rms(tail) / 20);
    expect(tail.getChannelData(0).filter((x) => Math.abs(x) > level).length / tail.length).toBeGreaterThan(
      0.27,
    );
  });
});
