import { renderAudio } from 'tension-engine/audio';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { rms, slice } from '../support/analysis.js';
import { eventually, live, runGame } from '../support/live.js';
import { amplitudeAt, INSTANT, sine, timeline, wav, worstKink } from '../support/stems.js';

const sampleRate = 24000;
const render = (sections, files, script, score = {}, options = {}) =>
  renderAudio(script, {
    score: { version: 1, sections, ...score },
    files,
    profile: INSTANT,
    sampleRate,
    ...options,
  });
/** One frequency for each second, so that what is heard tells the place in the file. */
const ladder = (seconds: number, from = 400) =>
  wav(seconds, (time) => sine(from + 100 * Math.floor(time))(time), sampleRate);
const heardAt = (sound, time: number) =>
  Array.from({ length: 30 }, (_, i) => 100 * (i + 1)).filter((hz) => amplitudeAt(sound, hz, time) > 0.05);

describe('a song as it is', () => {
  it('loops with no gap and nothing added, even at level 5', async () => {
    const src = wav(1.37, sine(500), sampleRate);
    const sound = await renderAudio(
      { duration: 7, levels: [[0, 5]] },
      { play: { src }, profile: INSTANT, sampleRate },
    );
    expect(worstKink(slice(sound, 0.2), 500)).toBeLessThan(2e-4);
    for (let time = 0.2; time < 6.9; time += 0.01) expect(amplitudeAt(sound, 500, time)).toBeCloseTo(0.2, 2);
  });

  it('plays its intro once, and then its loop', async () => {
    const sound = await render(
      { a: { song: 'a', loop: { start: 1, end: 3 } } },
      { a: ladder(4) },
      { duration: 7 },
    );
    const heard = [0, 1, 2, 3, 4, 5, 6].flatMap((second) => heardAt(sound, second + 0.5));
    expect(heard).toEqual([400, 500, 600, 500, 600, 500, 600]);
  });

  it('follows the rules of a score, and plays once before the next', async () => {
    const sections = {
      calm: { song: 'calm', levels: [1, 3] },
      fanfare: { song: 'fanfare', levels: [4, 5], once: true, next: 'fight' },
      fight: { song: 'fight' },
    };
    const files = { calm: ladder(5), fanfare: ladder(2, 1400), fight: ladder(3, 2400) };
    const onUpdate = timeline([1.1, (bus) => bus.setTension(5)]);
    const sound = await render(sections, files, { duration: 6, onUpdate }, { transitions: [{ at: 'now' }] });
    const heard = [0.5, 2, 3, 4, 5].flatMap((time) => heardAt(sound, time));
    expect(heard).toEqual([400, 1400, 1500, 2400, 2500]);
  });

  it('counts its stated beat, and plays on through a landing inside a bar', async () => {
    const steps = [];
    const onUpdate = timeline([0.5, (bus) => bus.anticipate(5, 'BOSS', { seconds: 1.4 })]);
    const sections = { a: { song: 'a', bpm: 90, firstDownbeat: 0 } };
    const options = { onStep: (step) => steps.push(step), volumes: { stingers: 0 } };
    const sound = await render(sections, { a: ladder(8) }, { duration: 6, onUpdate }, {}, options);
    expect([1.5, 2.5, 5.5].flatMap((time) => heardAt(sound, time))).toEqual([500, 600, 900]);
    const downbeats = steps.filter(({ step }) => step === 0).map(({ time }) => time - steps[0].time);
    expect(downbeats).toEqual([0, 8 / 3, 16 / 3].map((time) => expect.closeTo(time, 4)));
  });

  it('has stingers, and the built-in sounds only if the score asks', async () => {
    const files = { a: wav(2, () => 0, sampleRate) };
    const script = () => ({
      duration: 2.5,
      levels: [[0, 5]],
      onUpdate: timeline([1.5, (bus) => bus.cue('hit')]),
    });
    const bare = await render({ a: { song: 'a' } }, files, script());
    expect(rms(slice(bare, 0, 1.4))).toBeLessThan(-120);
    expect(rms(slice(bare, 1.5, 2))).toBeGreaterThan(-50);
    const asked = await render({ a: { song: 'a' } }, files, script(), { builtIn: { ambient: true } });
    expect(rms(slice(asked, 0, 1.4))).toBeGreaterThan(-60);
  });

  it.each([
    [{ song: 'text' }, /text \(could not decode/],
    [{ song: 'blip' }, /blip .*too short for a song/],
    [{ song: 'a', loop: { start: 1, end: 9 } }, /a lasts 2.000 s, but its loop is from 1 to 9 s/],
    [{ song: 'a', bpm: 0 }, /sections\.a\.bpm/],
  ])('names what is wrong with %j', async (section, message) => {
    const files = { a: ladder(2), text: new Blob(['Dear diary']), blip: wav(0.02, sine(500)) };
    await expect(render({ a: section }, files, { duration: 1 })).rejects.toThrow(message);
  });

  it('fetches only the song that is called for, of ten, and tells of its loops', async () => {
    const { audio, bus, errors } = await live();
    const urls = Array.from({ length: 10 }, () => URL.createObjectURL(wav(0.6, sine(400))));
    const sections = Object.fromEntries(urls.map((song, i) => [`song ${i}`, { song, rooms: [`ROOM${i}`] }]));
    const fetches = vi.spyOn(window, 'fetch');
    onTestFinished(() => fetches.mockRestore());
    const fetched = () => fetches.mock.calls.map(([url]) => urls.indexOf(new Request(url).url));
    const loops = [];
    audio.on('sectionLoop', (event) => loops.push(event));
    bus.setTension(1, 'ROOM3');
    bus.update(0);
    runGame(bus);
    const { warnings } = await audio.loadScore({
      version: 1,
      sections: { ...sections, 'song 3': { ...sections['song 3'], duration: 9 } },
    });
    await audio.start();
    await eventually(() => loops.length).toBeGreaterThan(1);
    expect(loops[1].time - loops[0].time).toBeCloseTo(0.6, 4);
    expect(fetched()).toEqual([3]);
    expect(warnings).toEqual([expect.stringMatching(/lasts 0.600 s, but the score describes a song of 9 s/)]);
    bus.setTension(1, 'ROOM7');
    await eventually(() => loops.at(-1).section).toBe('song 7');
    expect(fetched()).toEqual([3, 7]);
    expect(errors).toEqual([]);
  });
});
