import { describeSong, renderAudio } from 'tension-engine/audio';
import { beforeAll, describe, expect, it } from 'vitest';
import { brightness, clicks, loudness, onsets, rms, shareAbove, slice } from '../support/analysis.js';
import { eventually, live, runGame } from '../support/live.js';
import { ALONE, INSTANT, timeline, wav } from '../support/stems.js';
import { band, offGrid } from './band.js';

const sampleRate = 24000;
const song = band({ bpm: 132, form: 'ccDDccDD', sampleRate });
const fileOf = ({ channels: [data], duration }) =>
  wav(duration, (time) => data[Math.round(time * sampleRate)], sampleRate);
const file = fileOf(song);
const NO_DRUMS = { ...INSTANT, audio: { layers: { percussion: [[0, 0]] } } };
let found;

async function render(script, { section = found, a = file, builtIn = ALONE, ...options } = {}) {
  const steps = [];
  const score = { version: 1, sections: { a: { song: 'a', arrange: true, ...section } }, builtIn };
  const onStep = (step) => steps.push(step);
  const sound = await renderAudio(script, {
    score,
    files: { a },
    profile: INSTANT,
    sampleRate,
    onStep,
    ...options,
  });
  return { sound, steps };
}

/** The worst distance from each time to the nearest step. */
const worstOffStep = (times, steps) =>
  Math.max(...times.map((time) => Math.min(...steps.map((step) => Math.abs(step.time - time)))));

beforeAll(async () => void (found = await describeSong(file)));

describe('an arranged song', () => {
  it('is the recording at level 3, at the loudness of the built-in music', async () => {
    const { sound } = await render({ duration: 30, levels: [[0, 3]] }, { section: {} });
    const [heard, own] = [sound.getChannelData(0), song.channels[0]];
    const firstSound = (data) => data.findIndex((value) => Math.abs(value) > 1e-4);
    const fits = Array.from({ length: 80 }, (_, i) => {
      const lag = firstSound(heard) - firstSound(own) + i - 40;
      let [both, a, b] = [0, 0, 0];
      for (let at = sampleRate; at < 29 * sampleRate; at += 7)
        [both, a, b] = [both + heard[at + lag] * own[at], a + heard[at + lag] ** 2, b + own[at] ** 2];
      return both / Math.sqrt(a * b);
    });
    expect(10 * Math.log10(1 - Math.max(...fits) ** 2)).toBeLessThan(-60);
    expect(Math.abs(loudness(sound) + 23)).toBeLessThan(1);
  });

  it.each(['ccDDccDD', 'DDDD'])(
    'grows louder and brighter from level to level in the form %s',
    async (form) => {
      const a = fileOf(band({ bpm: 132, form, sampleRate }));
      const section = await describeSong(a);
      const sounds = [];
      for (const level of [1, 2, 4, 5])
        sounds.push(slice((await render({ duration: 5, levels: [[0, level]] }, { a, section })).sound, 0.5));
      const levels = sounds.map(loudness);
      for (const i of [1, 2, 3]) expect(levels[i] - levels[i - 1]).toBeGreaterThan(1);
      expect(levels[3] - levels[0]).toBeGreaterThan(6);
      expect(brightness(sounds[3])).toBeGreaterThan(1.2 * brightness(sounds[0]));
    },
  );

  it('moves between passages without a click, and adds drums on its own hits through the glides', async () => {
    const script = () => ({
      duration: 22,
      onUpdate: timeline([4, (bus) => bus.setTension(5)], [17, (bus) => bus.setTension(1)]),
    });
    const own = await render(script(), { profile: { audio: NO_DRUMS.audio } });
    expect(clicks(own.sound)).toEqual([]);
    const tempos = own.steps.map(({ bpm }) => bpm / 132);
    expect([Math.min(...tempos), Math.max(...tempos)]).toEqual([
      expect.closeTo(0.95, 2),
      expect.closeTo(1.08, 2),
    ]);
    expect(onsets(own.sound).length).toBeGreaterThan(50);

    // The same song with its sound taken away.
    const silence = wav(song.duration, () => 0, sampleRate);
    const added = await render(script(), { a: silence, profile: {} });
    // The shimmer of a crash can pass for an onset, but it grows no louder.
    const riseAt = (time) =>
      rms(slice(added.sound, time - 0.01, time + 0.02)) - rms(slice(added.sound, time - 0.04, time - 0.01));
    const hits = onsets(added.sound).filter((time) => riseAt(time) > 3);
    expect(hits.length).toBeGreaterThan(25);
    expect(
      worstOffStep(
        hits,
        onsets(own.sound).map((time) => ({ time })),
      ),
    ).toBeLessThan(0.015);
  });

  it.each([{ bars: 2 }, { seconds: 1 }])('lands %j on a downbeat of a driving passage', async (when) => {
    let landed;
    const onUpdate = (bus, time) => {
      if (time === 0) bus.anticipate(5, 'BOSS', when);
      if (bus.frame.level === 5) landed ??= time;
    };
    const { sound, steps } = await render(
      { duration: 7, onUpdate },
      { profile: NO_DRUMS, volumes: { stingers: 0 } },
    );
    const { time } = steps.find((step) => step.step === 0 && Math.abs(step.time - landed) < 0.04);
    expect(
      worstOffStep(
        [time],
        onsets(sound).map((onset) => ({ time: onset })),
      ),
    ).toBeLessThan(0.015);
    // Only the driving passages have a snare, on the second beat.
    expect(shareAbove(slice(sound, time + 0.42, time + 0.5), 4000)).toBeGreaterThan(0.2);
  });

  it('keeps a hushed passage within hearing at level 1', async () => {
    const hushed = song.channels[0].map((value, i) => (song.isDriving(i / sampleRate) ? value : value / 4));
    const { sound } = await render({ duration: 4 }, { a: fileOf({ ...song, channels: [hushed] }) });
    expect(loudness(sound)).toBeGreaterThan(-39);
  });

  it('has a heartbeat on its beat, and in free time nothing rhythmic and no change of speed', async () => {
    const options = { a: wav(song.duration, () => 0, sampleRate), builtIn: { ambient: false } };
    const steady = await render({ duration: 4, levels: [[0, 5]] }, { ...options, volumes: { music: 0 } });
    expect(rms(steady.sound)).toBeGreaterThan(-45);
    const section = { ...found, bpm: null, firstDownbeat: null };
    const free = await render({ duration: 4, levels: [[0, 5]] }, { ...options, section });
    expect(rms(free.sound)).toBeLessThan(-120);
    const { sound } = await render({ duration: 6, levels: [[0, 5]] }, { section });
    const hits = onsets(sound);
    for (const hit of hits) expect(offGrid(hit, hits[0], 30 / 132)).toBeLessThan(0.012);
  });

  it('plays live before its analysis ends, and then takes up its beat without a gap', async () => {
    const { audio, bus, errors, sound, listen } = await live();
    const steps = [];
    audio.on('step', (step) => step.section && steps.push(step));
    bus.setTension(3);
    runGame(bus);
    await audio.play(fileOf(band({ bpm: 132, form: 'DDcc'.repeat(5), sampleRate })), { arrange: true });
    await audio.start();
    const isOwnTempo = ({ bpm }) => Math.abs(bpm - 132) < 0.01;
    await eventually(() => steps.some(isOwnTempo)).toBe(true);
    const end = await listen(1);
    expect(isOwnTempo(steps[0])).toBe(false);
    for (let time = steps[0].time + 0.3; time < end; time += 0.02)
      expect(rms(slice(sound, time, time + 0.02))).toBeGreaterThan(-55);
    expect(errors).toEqual([]);
  });
});
