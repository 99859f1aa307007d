import { beforeAll, describe, expect, it } from 'vitest';
import { renderAudio } from '../../../src/audio/index.js';
import { loudness, onsets, rms, slice } from '../support/analysis.js';
import { type Held, measureHeld, renderHeld } from './held-level.js';
import { STYLES, visit } from './rig.js';

describe.each(STYLES)('%s, held at each level for three minutes', (style) => {
  const levels: Held[] = [];
  beforeAll(async () => {
    for (const level of [1, 2, 3, 4, 5]) levels.push(measureHeld(await renderHeld(style, level)));
  }, 600_000);

  it('moves by 5 LU at levels 1 to 3, and by 3 LU above', () => {
    levels.forEach(({ range }, i) => expect(range, `level ${i + 1}`).toBeGreaterThanOrEqual(i < 3 ? 5 : 3));
  });

  it('moves in brightness by three semitones', () => {
    levels.forEach(({ brightnessRange }, i) => expect(brightnessRange, `level ${i + 1}`).toBeGreaterThan(3));
  });

  it('is brighter than two levels below, and never a semitone darker than the last', () => {
    const tones = levels.map(({ brightness }) => 12 * Math.log2(brightness));
    for (const i of [1, 2, 3, 4]) expect(tones[i]! - tones[i - 1]!, `level ${i + 1}`).toBeGreaterThan(-1);
    for (const i of [2, 3, 4]) expect(tones[i]! - tones[i - 2]!, `level ${i + 1}`).toBeGreaterThan(1);
  });

  it('is louder at its quietest than the middle of the level two below', () => {
    levels
      .slice(2)
      .forEach(({ quietest }, i) => expect(quietest, `level ${i + 3}`).toBeGreaterThan(levels[i]!.middle));
  });
});

/** The music alone, the times of its beats, and when the bus's level first rose. */
async function play(duration: number, level: number, rooms: Parameters<typeof visit>[0]) {
  const beats: number[] = [];
  const enter = visit([[0, level, 'COMBAT'], ...rooms]);
  let rose = Infinity;
  const onUpdate = (bus, time: number) => {
    enter(bus, time);
    if (bus.frame.level > level) rose = Math.min(rose, time);
  };
  const sound = await renderAudio(
    { duration, onUpdate },
    {
      sampleRate: 24000,
      volumes: { ambient: 0, heartbeat: 0, stingers: 0 },
      onStep: ({ step, time }) => step % 4 || beats.push(time),
    },
  );
  return { sound, beats, rose };
}

it('sounds every beat of the quietest passages at level 3', async () => {
  const { sound, beats } = await play(66, 3, []);
  const starts = onsets(slice(sound, 34)).map((time) => time + 34);
  const due = beats.filter((beat) => beat > 34.1 && beat < 65.9);
  expect(due.length).toBeGreaterThan(60);
  expect(due.filter((beat) => !starts.some((start) => Math.abs(start - beat) < 0.04))).toEqual([]);
});

it.each([3, 4])('answers a rise to level %d within a beat, in the middle of a rest', async (level) => {
  const calm = await play(55, 2, []);
  const isSilent = (time: number) => rms(slice(calm.sound, time - 0.3, time + 60 / 90)) < -50;
  const rest = calm.beats.map((beat) => beat + 0.1).find((time) => time > 10 && isSilent(time))!;
  const { sound, rose } = await play(rest + 2, 2, [[rest, level]]);
  const before = rms(slice(sound, rest - 0.3, rest));
  expect(before).toBeLessThan(-50);
  expect(rms(slice(sound, rose, rose + 60 / 90))).toBeGreaterThan(before + 15);
});

it('plays a cadence after a fight, and then thins out', async () => {
  const { sound } = await play(32, 4, [[12, 1]]);
  expect(loudness(slice(sound, 22, 28))).toBeLessThan(loudness(slice(sound, 14, 19)) - 4);
});

it('ends after a defeat', async () => {
  const { sound } = await play(40, 4, [[4, 1, 'DEFEAT']]);
  expect(loudness(slice(sound, 8, 16))).toBeGreaterThan(-32);
  expect(rms(slice(sound, 28))).toBeLessThan(-80);
});
