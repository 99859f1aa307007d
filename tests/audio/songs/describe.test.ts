import { describeSong, parseScore } from 'tension-engine/audio';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { band, offGrid } from './band.js';

describe('describeSong', () => {
  it('finds the grid, the key, the passages and a loop without the silence and the fade-out', async () => {
    const song = band({ bpm: 127.3, lead: 1.234, form: 'ccDDccDDD', fade: 4 });
    const found = await describeSong(song);
    expect(found).toMatchObject({ beatsPerBar: 4, key: 'A minor', warnings: [], duration: song.duration });
    expect(Math.abs(found.bpm / 127.3 - 1) * song.duration).toBeLessThan(0.008);
    expect(Math.abs(found.firstDownbeat - 1.234)).toBeLessThan(0.005);
    const { start, end } = found.loop;
    expect(start).toBeGreaterThan(1.2);
    expect(end).toBeLessThan(song.duration - 3 * song.bar);
    expect(end - start).toBeGreaterThan(song.duration / 2);
    expect(offGrid(end, start, 4 * song.bar)).toBeLessThan(0.008);

    const inLoop = found.passages.filter((passage) => passage.end < end + 0.01);
    expect(inLoop.map(({ energy }) => Math.round(energy))).toEqual(
      inLoop.map((passage) => +song.isDriving(passage.start + 1)),
    );
    expect(inLoop.findLast(({ energy }) => energy > 0.5).drums).toEqual({
      kick: 'x.......x.......',
      snare: '....x.......x...',
      cymbal: 'x.x.x.x.x.x.x.x.',
    });
    // The chords come round every four bars, and two of them are alike.
    const jumps = found.passages.flatMap((passage) => passage.jumps);
    expect(jumps.length).toBeGreaterThan(10);
    for (const [from, to] of jumps) expect(offGrid(from, to, 2 * song.bar)).toBeLessThan(0.02);
    expect(
      parseScore(JSON.stringify({ version: 1, sections: { a: { song: 'a.ogg', ...found } } })).sections.a,
    ).toMatchObject(found);
  });

  it('counts a waltz in three, and loops a file that was cut to loop as a whole', async () => {
    const song = band({ bpm: 108, beatsPerBar: 3, form: 'DDDD' });
    const found = await describeSong(song);
    expect(found).toMatchObject({
      bpm: 108,
      beatsPerBar: 3,
      warnings: [expect.stringContaining('much alike')],
    });
    expect(found.loop.end - found.loop.start).toBeCloseTo(song.duration, 3);
  });

  it('says that it does not know the beat of free time or of noise, nor the key of noise', async () => {
    const random = new Random(1);
    const noise = {
      sampleRate: 8000,
      channels: [new Float32Array(8000 * 20).map(() => random.next() - 0.5)],
    };
    const unknown = {
      bpm: null,
      firstDownbeat: null,
      warnings: expect.arrayContaining([expect.stringContaining('No steady beat')]),
    };
    expect(await describeSong(band({ sway: 0.06, form: 'ccDDc' }))).toMatchObject({
      ...unknown,
      key: 'A minor',
    });
    expect(await describeSong(noise)).toMatchObject({ ...unknown, key: null });
  });

  it('keeps what is stated, and fits the rest to it', async () => {
    const stated = { bpm: 60, firstDownbeat: 0.5, key: 'D', loop: { start: 4.5, end: 28.5 } };
    const found = await describeSong(band({ form: 'cDcD' }), stated);
    expect(found).toMatchObject(stated);
    for (const { start } of found.passages)
      expect(offGrid(start, 0.5, found.beatsPerBar)).toBeLessThan(0.001);
  });

  it.each([0, 10, 8000 * 6])('describes %i samples of silence', async (length) => {
    const found = await describeSong({ sampleRate: 8000, channels: [new Float32Array(length)] });
    expect(found).toMatchObject({ bpm: null, key: null, warnings: ['It is silent.'] });
  });

  it('names what is wrong with its input', async () => {
    await expect(describeSong('song.mp3')).rejects.toThrow('describeSong: song: expected a File');
    await expect(describeSong({ sampleRate: 8000, channels: [[0]] })).rejects.toThrow(
      'describeSong: channels',
    );
    await expect(describeSong(new File(['x'], 'a.mp3'))).rejects.toThrow(
      /a\.mp3 \(only a browser can decode it/,
    );
    await expect(describeSong(new Blob([]), { loop: { start: 2, end: 1 } })).rejects.toThrow(
      /loop.*after its start/,
    );
  });
});
