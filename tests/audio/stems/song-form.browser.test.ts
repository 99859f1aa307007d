import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { slice } from '../support/analysis.js';
import { eventually, live } from '../support/live.js';
import { ALONE, amplitudeAt, renderStems, sine, timeline, wav, worstKink } from '../support/stems.js';
import { checkTransitions, games } from './transitions.js';

const RATE = 16000;
const tone = (seconds, ...pitches) =>
  wav(seconds, (time) => pitches.reduce((sum, hz) => sum + sine(hz)(time), 0), RATE);
const gain = (sound, hz, time) => +(amplitudeAt(sound, hz, time) / 0.2).toFixed(2);
const section = (room, ...layers) => ({
  bpm: 120,
  rooms: [room],
  layers: layers.map(([src, bars]) => ({ src, bars })),
});

/** Each of `rooms` is a time and a room type. */
function render(duration, rooms, score, files) {
  const onUpdate = timeline(...rooms.map(([time, room]) => [time, (bus) => bus.setTension(1, room)]));
  return renderStems(score, files, { duration, onUpdate }, { sampleRate: RATE });
}

describe('a transition', () => {
  it('fades a short loop for as long as a long one', async () => {
    const sections = { a: section('A', ['pad', 4], ['drums', 1]), b: section('B', ['next', 4]) };
    const files = { pad: tone(8, 400), drums: tone(2, 2000), next: tone(8, 700) };
    const sound = await render(
      3,
      [
        [0, 'A'],
        [1, 'B'],
      ],
      { sections, transitions: [{ fade: 3, fadeIn: 0 }] },
      files,
    );
    expect([gain(sound, 400, 2.6), gain(sound, 2000, 2.6), gain(sound, 700, 2.6)]).toEqual([0.95, 0.95, 1]);
  });

  it('from `*` plays its bridge when the music first starts', async () => {
    const sections = { intro: section('A', ['intro', 1]), main: section('A', ['main', 4]) };
    const transitions = [{ from: '*', to: 'main', bridge: 'intro' }];
    const sound = await render(
      3,
      [[0, 'A']],
      { sections, transitions },
      { intro: tone(2, 1500), main: tone(8, 400) },
    );
    expect([1, 2.5].map((time) => [gain(sound, 1500, time), gain(sound, 400, time)])).toEqual([
      [1, 0],
      [0, 1],
    ]);
  });

  it('ends a slow fade that is still under way', async () => {
    const sections = { a: section('A', ['a', 4]), b: section('B', ['b', 4]), c: section('C', ['c', 4]) };
    const transitions = [
      { to: 'b', at: 'beat', fade: 8 },
      { to: 'c', at: 'beat' },
    ];
    const files = { a: tone(8, 400), b: tone(8, 700), c: tone(8, 1100) };
    const sound = await render(
      3.5,
      [
        [0, 'A'],
        [1, 'B'],
        [2, 'C'],
      ],
      { sections, transitions },
      files,
    );
    expect([400, 700, 1100].map((hz) => gain(sound, hz, 2.8))).toEqual([0, 0, 1]);
  });

  it.each([
    ['equalPower', 1.41],
    ['linear', 1],
  ])('that is %s leaves a shared part at %d', async (fadeCurve, shared) => {
    const sections = { a: section('A', ['a', 1]), b: section('B', ['b', 1]) };
    const files = { a: tone(2, 400, 700), b: tone(2, 400, 1100) };
    const sound = await render(
      3,
      [
        [0, 'A'],
        [1, 'B'],
      ],
      { sections, transitions: [{ fade: 1, fadeCurve }] },
      files,
    );
    expect(gain(sound, 400, 2.5)).toBe(shared);
  });

  it('into the middle of a file is heard from that place', async () => {
    const sections = { a: section('A', ['a', 4]), b: section('B', ['b', 4]) };
    const scale = wav(8, (time) => sine(1000 + 100 * Math.floor(time * 2))(time), RATE);
    const score = { sections, transitions: [{ at: 'beat', enter: 'same' }] };
    const sound = await render(
      3.5,
      [
        [0, 'A'],
        [2, 'B'],
      ],
      score,
      { a: tone(8, 400), b: scale },
    );
    expect([gain(sound, 1400, 2.4), gain(sound, 1500, 2.53), gain(sound, 1600, 3.1)]).toEqual([0, 1, 1]);
  });

  it('does what its rule says in a few random games', async () => {
    await fc.assert(fc.asyncProperty(games, checkTransitions), { seed: 1, numRuns: 4, endOnFailure: true });
  });
});

it.each([7.75, 0.25])('a loop of %d bars repeats with no seam', async (bars) => {
  const sound = await render(
    2 * bars + 1,
    [[0, 'A']],
    { sections: { a: section('A', ['loop', bars]) } },
    { loop: tone(2 * bars, 400) },
  );
  expect(gain(sound, 400, 2 * bars + 0.25)).toBe(1);
  expect(worstKink(slice(sound, 0.1), 400)).toBeLessThan(0.001);
});

it.each([false, true])('an intro plays once and runs into its loop with no seam (tail: %s)', async (tail) => {
  // A steady sine, with another that dies away within the intro.
  const sample = (time) =>
    (time < 2 ? sine(400)(time) : 0) + Math.max(0, 1 - 2 * time) ** 2 * sine(1000)(time);
  const sections = { a: { bpm: 240, introBars: 1, layers: [{ src: 'song', bars: 2, tail }] } };
  const sound = await render(3.5, [], { sections }, { song: wav(2, sample, RATE) });
  expect([0.1, 1.1, 2.1, 3.1].map((time) => gain(sound, 1000, time) > 0.5)).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect([1.1, 2.1, 3.1].map((time) => gain(sound, 400, time))).toEqual([1, 1, 1]);
  expect(worstKink(slice(sound, 0.6, tail ? 1.9 : 3.4), 400)).toBeLessThan(0.001);
});

it("a layer follows a mood's weight", async () => {
  const sections = {
    a: { bpm: 120, layers: [{ src: 'a', bars: 1, mood: 'cave', fadeCurve: 'linear' as const }] },
  };
  const onUpdate = timeline([0.5, (bus) => bus.setMood('cave', 0.4)], [1, (bus) => bus.setMood('cave')]);
  const options = { sampleRate: RATE, profile: { moods: { cave: { fade: 0 } } } };
  const sound = await renderStems({ sections }, { a: tone(2, 400) }, { duration: 1.5, onUpdate }, options);
  expect([0.4, 0.9, 1.4].map((time) => gain(sound, 400, time))).toEqual([0, 0.4, 1]);
});

it('live, layers can be muted and soloed, and the events carry the time of the sound', async () => {
  const { audio, sound, listen, errors } = await live();
  const events = [];
  for (const type of ['sectionStart', 'sectionLoop', 'sectionEnd'] as const)
    audio.on(type, (event) => events.push({ type, ...event }));
  const layers = ['low/bass.wav', 'high/bass.wav', 'drums.wav'].map((src) => ({ src, bars: 1 }));
  const files = { 'low/bass.wav': tone(1, 400), 'high/bass.wav': tone(1, 700), 'drums.wav': tone(1, 1100) };
  const heard = async () => {
    const time = await listen(0.3);
    return [400, 700, 1100].map((hz) => Math.round(gain(sound, hz, time)));
  };
  audio.stop();
  audio.mute('drums');
  await audio.loadScore({ version: 1, builtIn: ALONE, sections: { a: { bpm: 240, layers } } }, { files });
  await audio.start();
  expect(await heard()).toEqual([1, 1, 0]);
  audio.solo('a/high/bass');
  expect(await heard()).toEqual([0, 1, 0]);
  expect(audio.meters()).toMatchObject({ 'a/low/bass': 0, 'a/high/bass': 1, 'a/drums': 0 });
  audio.solo('a/high/bass', false);
  audio.mute('drums', false);
  expect(await heard()).toEqual([1, 1, 1]);
  expect(() => audio.mute('drum')).toThrow('mute: layer: expected one of a/low/bass, a/high/bass, a/drums');
  await eventually(() => events.length).toBeGreaterThan(1);
  await audio.loadScore(null);
  await eventually(() => events.at(-1).type).toBe('sectionEnd');
  expect(events[1]).toEqual({
    type: 'sectionLoop',
    section: 'a',
    loops: 1,
    time: expect.closeTo(events[0].time + 1, 6),
  });
  expect(errors).toEqual([]);
});
