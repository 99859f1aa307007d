import { describe, expect, it } from 'vitest';
import { readSequence } from '../../../src/audio/midi/file/read.js';
import { formOf } from '../../../src/audio/midi/play/timing.js';
import { control, line, marker, metre, midiFile, note, tempo, TUNE } from './files.js';

const read = (tracks, options?) => readSequence(midiFile(tracks, options));
const lengths = (sequence) => sequence.bars.map((bar) => bar.beats);

describe('bars', () => {
  it('follows changes of metre, and fills the last bar', () => {
    const sequence = read([[metre(0, 4, 4), metre(4, 7, 8), metre(7.5, 6, 8), line('C4:4 C4:3.5 C4:3 C4')]]);
    expect(lengths(sequence)).toEqual([4, 3.5, 3, 3]);
    expect(sequence.bars.map((bar) => bar.pulses)).toEqual([
      [1, 1, 1, 1],
      [1, 1, 1.5],
      [1.5, 1.5],
      [1.5, 1.5],
    ]);
  });

  it('adds no bar for a note that is let go a little late, but keeps closing rests', () => {
    expect(lengths(read([[line('C4:4.05')]]))).toEqual([4]);
    expect(lengths(read([[line('C4:4')]], { end: 8 }))).toEqual([4, 4]);
    expect(lengths(read([[line('C4:4')]], { end: 400 }))).toEqual([4]);
  });

  it('skips an empty set-up bar', () => {
    const sequence = read([[control(0, 7, 50), line('-:4 C4:4')]]);
    expect([lengths(sequence), sequence.tracks[0].notes[0].beat, sequence.tracks[0].volume[0].beat]).toEqual([
      [4],
      0,
      0,
    ]);
  });

  it('puts a pickup before the first downbeat, and lets it complete a short last bar', () => {
    const sequence = read([[metre(0, 1, 4), metre(1, 4, 4), metre(5, 3, 4), line('G3 C4:4 E4:3')]]);
    expect(sequence).toMatchObject({ pickup: 1, repeatsPickup: true, loopStart: 0, end: 8 });
    expect(sequence.tracks[0].notes.map((it) => it.beat)).toEqual([-1, 0, 4]);
  });

  it('does not take a short first bar of a changing metre for a pickup', () => {
    const notes = line('C4:2 '.repeat(6));
    expect(read([[metre(0, 3, 4), metre(3, 4, 4), notes]]).pickup).toBe(0);
    expect(read([[metre(0, 2, 4), metre(2, 4, 4), metre(6, 2, 4), metre(8, 4, 4), notes]]).pickup).toBe(0);
  });

  it.each([
    ['markers', [marker(4, 'loopStart'), marker(12, 'loopEnd')], 12],
    ['markers spelled otherwise', [marker(4, 'LOOP_START'), marker(12, 'Loop End')], 12],
    ['controller 111', [control(4, 111, 0)], 16],
    ['brackets', [marker(4, '['), marker(12, ']')], 12],
    ['controller 111 after 110', [control(4, 110, 0), control(12, 111, 0)], 12],
    [
      "116 and 117, beside EMIDI's name of a sound card",
      [control(0, 111, 0), control(4, 116, 0), control(12, 117, 0)],
      12,
    ],
    ['controllers 118 and 119', [control(4, 118, 0), control(12, 119, 127)], 12],
    ['controllers 2 and 4', [control(4, 2, 0), control(12, 4, 0)], 12],
    ['controllers 116 and 117', [control(4, 116, 0), control(12, 117, 127)], 12],
  ])('loops by %s, on any track', (_, marks, end) => {
    const sequence = read([[tempo(0, 100)], [line('C4:4 D4:4 E4:4 F4:4'), ...marks]]);
    expect(sequence).toMatchObject({ loopStart: 4, end });
    expect(sequence.tracks[0].notes).toHaveLength(end / 4);
    expect(formOf(sequence).barAt(end + 1)).toEqual({ index: end / 4, start: end, beats: 4 });
  });

  it("keeps changes of tempo as ratios of the bus's, through loops", () => {
    const form = formOf(read([[tempo(0, 100), tempo(4, 50), tempo(6.125, 200), line('C4:8')]]), {
      follow: true,
    });
    expect([0, 4, 7, 8, 12].map((beat) => form.tempoAt(beat, 80))).toEqual([80, 40, 160, 80, 40]);
    // Half of the step at half speed and half at double.
    expect(form.tempoAt(6, 80)).toBeCloseTo(64);
  });

  it.each([190, 60, 174])('stays near its own %i BPM', (bpm) => {
    const form = formOf(read([[tempo(0, bpm), line('C4:8')]]));
    expect([60, 120, 160].map((bus) => form.tempoAt(0, bus) / bpm)).toEqual(
      [0.85, 1, 1.15].map((it) => expect.closeTo(it, 4)),
    );
  });

  it('takes the tempo after a short, slow introduction for the main one', () => {
    const form = formOf(read([[tempo(0, 60), tempo(4, 120), line('C4:32')]]), { follow: true });
    expect([0, 4].map((beat) => form.tempoAt(beat, 100))).toEqual([50, 100]);
  });
});

describe('an upbeat after rests', () => {
  it.each([
    ['a beat', [line('-:3 G4 C5:4 D5:4 E5:4 C5:3')], 1, 16],
    ['a beat, after a set-up bar', [line('-:7 G4 C5:4 D5:4 E5:4 C5:3')], 1, 16],
    ['three beats', [line('-:1 G4 A4 B4 C5:4 D5:4 E5:4 C5')], 3, 16],
    ['half a bar of 6/8', [metre(0, 6, 8), line('-:1.5 G4 A4:0.5 C5:3 D5:3 E5:3 C5:3')], 1.5, 12],
    ['a triplet', [line(`-:${11 / 3} G4:${1 / 3} C5:4 D5:4 E5:4 C5:3`)], 0.5, 16],
    [
      'a beat, with the loop marked from it',
      [marker(3, 'loopStart'), marker(19, 'loopEnd'), line('-:3 G4 C5:4 D5:4 E5:4 C5:3')],
      1,
      16,
    ],
  ])('of %s is a pickup', (_, events, pickup, end) => {
    expect(read([events])).toMatchObject({ pickup, repeatsPickup: true, loopStart: 0, end });
  });

  it('is no pickup where the phrase needs its bar, or the loop is marked round it', () => {
    expect(read([[line('-:2 G4:2 C5:4 D5:4 E5:4')]])).toMatchObject({ pickup: 0, end: 16 });
    expect(read([[marker(0, 'loopStart'), line('-:3 G4 C5:4 D5:4 E5:4 C5:3')]])).toMatchObject({
      pickup: 0,
      end: 20,
    });
  });

  it('plays once where the last bar leads back by itself', () => {
    expect(read([[line('-:3 G4 C5:4 D5:4 E5:4 C5:3 G4')]])).toMatchObject({
      pickup: 1,
      repeatsPickup: false,
      end: 16,
    });
  });
});

describe('a last note', () => {
  it.each([0.3, 1, 3])('that rings %f beats over the bar line adds no bar, and keeps its length', (over) => {
    for (const end of [0, 20]) {
      const sequence = read([[line(`C5:4 D5:4 E5:6 C5:${2 + over}`)]], { end });
      expect([sequence.end, sequence.tracks[0].notes.at(-1).length]).toEqual([16, expect.closeTo(2 + over)]);
    }
  });

  it('keeps a bar that it fills, or that it is tied into to end the phrase', () => {
    expect(read([[line('C5:4 D5:4 E5:4 C5:8')]]).end).toBe(20);
    expect(read([[line('C5:4 D5:4 E5:6')]]).end).toBe(16);
  });
});

describe('a file that is off its own beat', () => {
  const band = (start) => [[line(TUNE, { start })], [line('C2 '.repeat(32), { start, channel: 1 })]];
  const beatsOf = ({ tracks }) => tracks[0].notes.map((it) => +it.beat.toFixed(6));

  it.each([0.5, 0.2, 3.85, 4.5])('by %f is put back on it', (start) => {
    const sequence = read(band(start));
    expect([sequence.end, beatsOf(sequence)]).toEqual([32, beatsOf(read(band(0)))]);
  });

  it('is told from one that plays off the beat on purpose', () => {
    const skank = Array.from({ length: 32 }, (_, beat) =>
      [60, 64, 67].flatMap((key) => note(beat + 0.5, 0.2, key)),
    );
    expect(beatsOf(read([skank, [line('C2 '.repeat(32), { channel: 1 })]]))[0]).toBe(0.5);
  });
});
