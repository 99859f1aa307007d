import { describe, expect, it } from 'vitest';
import { arrange, guessTempo, scoreOf } from '../../demo/tune/score/stems.js';

const bars = (count: number, bpm: number) => (count * 240) / bpm;

describe('loose stems', () => {
  it.each([80, 96, 126.25, 159])('are found to be at %f BPM from their lengths', (bpm) => {
    for (const count of [1, 4, 16]) {
      expect(
        guessTempo([
          { name: 'a.wav', length: bars(count * 2, bpm) },
          { name: 'b.wav', length: bars(count, bpm) },
        ]),
      ).toBe(bpm);
    }
  });

  it('take the tempo from a file name when there is one', () => {
    expect(guessTempo([{ name: 'take 2 - drums_70.5bpm.ogg', length: 8 }])).toBe(70.5);
  });

  it('get an ordinary tempo when they are too short to be a bar', () => {
    expect([0, 0.2].map((length) => guessTempo([{ name: 'click.wav', length }]))).toEqual([120, 120]);
  });

  it('keep a long tail out of their count of bars once told of it, unless the count is set by hand', () => {
    const set = arrange([{ name: 'pad 120bpm.wav', length: bars(4.8, 120) }]);
    const layer = (change) => scoreOf({ ...set, ...change }).sections.stems!.layers[0];
    expect(layer({})).toMatchObject({ bars: 5 });
    expect(layer({ tails: true })).toMatchObject({ bars: 4, tail: true });
    expect(layer({ stems: [{ ...set.stems[0], bars: 2 }] })).toMatchObject({ bars: 2 });
  });

  it('enter one after another in order of name, each with its own count of bars', () => {
    const found = [
      { name: '10 brass.wav', length: bars(8, 100) },
      { name: '1 pad.wav', length: bars(4, 100) },
      { name: '2 drums.wav', length: bars(2, 100) },
    ];
    expect(scoreOf(arrange(found)).sections.stems).toEqual({
      bpm: 100,
      beatsPerBar: 4,
      layers: [
        { src: '1 pad.wav', bars: 4 },
        { src: '2 drums.wav', bars: 2, from: 2 },
        { src: '10 brass.wav', bars: 8, from: 4 },
      ],
    });
  });
});
