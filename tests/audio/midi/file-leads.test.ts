import { describe, expect, it } from 'vitest';
import { describeMidi } from '../../../src/audio/midi/describe.js';
import { ALL_STYLES } from '../styles/all.js';
import { line, midiFile, name, note, PIECES, program, TUNE } from './files.js';
import { notesAt, pieceOf } from './levels.js';

const { dungeon } = ALL_STYLES;
const styles = Object.entries(ALL_STYLES);
const added = (notes) => notes.filter(({ part }) => part.addition);
const written = (notes) => notes.filter(({ part }) => !part.addition);
const bass = (bars) => [name('Bass'), program(33, 1), line('C2 C2 G2 C2 '.repeat(bars), { channel: 1 })];

describe('where the tune rests', () => {
  const lateTune = [name('Melody'), program(73), line(TUNE, { start: 32 })];
  const harp = [name('Harp'), program(46, 2), line('C4 E4 G4 F4 E4 D4 E4 G4 '.repeat(8), { channel: 2 })];
  const leadsOf = async (tracks, layers?) => {
    const found = await describeMidi(midiFile(tracks), { arrange: true, layers });
    return Object.fromEntries(found.tracks.flatMap((it) => (it.leads[0] ? [[it.name, it.leads]] : [])));
  };

  it('the next best line plays at level 1, and only there', async () => {
    expect(await leadsOf([lateTune, bass(16), harp])).toEqual({ Harp: [{ start: 0, end: 32 }] });
    const notes = written(notesAt(pieceOf(midiFile([lateTune, bass(16), harp])), dungeon, 1));
    const namesIn = (from, to) => [
      ...new Set(notes.filter(({ beat }) => beat >= from && beat < to).map(({ part }) => part.name)),
    ];
    expect([namesIn(0, 4), namesIn(28, 32), namesIn(32, 64)]).toEqual([['Harp'], ['Harp'], ['Melody']]);
  });

  it('the bass plays if there is no other, or if a layer says when the other does', async () => {
    expect(Object.keys(await leadsOf([lateTune, bass(16)]))).toEqual(['Bass']);
    expect(Object.keys(await leadsOf([lateTune, bass(16), harp], [{ track: 'Harp', from: 5 }]))).toEqual([
      'Bass',
    ]);
  });

  it('for a breath, nothing steps in', async () => {
    expect(await leadsOf([[name('Melody'), line('C5 D5 E5 G5 -:4 '.repeat(4))], bass(8)])).toEqual({});
  });

  it('with the whole band, the added parts rest too', () => {
    const piece = pieceOf(midiFile([[line('C5 D5 E5 G5 -:8 E5 D5 C5:2')]]));
    const beats = added(notesAt(piece, dungeon, 5)).map(({ beat }) => beat);
    expect([beats.some((beat) => beat < 4), beats.some((beat) => beat >= 4 && beat < 12)]).toEqual([
      true,
      false,
    ]);
  });
});

it.each(styles)("a file's drums are the only kit in %s, with accents on its kicks at the top", (_, style) => {
  const halfTime = [line('C2:1.5 C2:0.5 D2:2 '.repeat(8), { channel: 9 })];
  const piece = pieceOf(midiFile([[program(73), line(TUNE)], bass(8), halfTime]));
  const drumsAt = (level) => added(notesAt(piece, style, level)).filter(({ part }) => part.isDrums);
  expect(drumsAt(4)).toEqual([]);
  expect(
    drumsAt(5)
      .map(({ beat, key }) => `${key} ${beat}`)
      .sort(),
  ).toEqual([...[0, 4, 8, 12, 16, 20, 24, 28].map((beat) => `tom ${beat}`), 'crash 0', 'crash 16'].sort());
});

describe('added parts', () => {
  it.each([
    ['a suspended fourth', 'C3+F3+G3+C4', [0, 5, 7]],
    ['a suspended second', 'C3+D3+G3+C4', [0, 2, 7]],
    ['a power chord', 'C2+C3+G3+C4', [0, 7]],
  ])('play no third over %s', (_, chord, tones) => {
    const piece = pieceOf(
      midiFile([
        [name('Melody'), line('G5:2 C5:2 '.repeat(4))],
        [program(48, 1), line(`${chord}:4 `.repeat(4), { channel: 1 })],
      ]),
    );
    expect(piece.chords.map(({ harmony }) => harmony.chord)).toEqual([tones]);
    for (const level of [1, 3, 5]) {
      const pitched = added(notesAt(piece, dungeon, level)).filter(({ part }) => !part.isDrums);
      expect(pitched.length).toBeGreaterThan(7);
      expect(pitched.filter(({ pitch }) => !tones.includes(pitch % 12))).toEqual([]);
    }
  });

  it('follow a suspension as it resolves', async () => {
    const { harmony } = await describeMidi(midiFile([[line('C3+G3+C4+F4:2 C3+G3+C4+E4:2 C3+G3+C4+E4:4')]]));
    expect(harmony.map(({ beat, chord }) => [beat, chord])).toEqual([
      [0, [0, 5, 7]],
      [2, [0, 4, 7]],
    ]);
  });

  it('strike with a player who is a little late', () => {
    const beats = Array.from({ length: 16 }, (_, i) => i + (i % 4 ? 0.1 : 0));
    const piece = pieceOf(midiFile([beats.map((beat, i) => note(beat, 0.8, [72, 76, 79, 74][i % 4]))]));
    const onBeat = added(notesAt(piece, dungeon, 5)).filter(
      ({ beat, key }) => key !== 'pad' && beat % 1 < 0.15,
    );
    expect([...new Set(onBeat.map(({ beat }) => +beat.toFixed(3)))].sort((a, b) => a - b)).toEqual(beats);
  });

  it("play no sixteenths against the file's triplets", () => {
    const triplets = `C5:${1 / 3} E5:${1 / 3} G5:${1 / 3} `.repeat(4);
    const notes = added(
      notesAt(pieceOf(midiFile([[line(`C5 E5 G5 E5 ${triplets}`.repeat(2))]])), dungeon, 5),
    );
    const isEven = ({ beat }) => [0.25, 0.5, 0.75].includes(beat % 1);
    expect([0, 1].map((bar) => notes.some((it) => Math.floor(it.beat / 4) === bar && isEven(it)))).toEqual([
      true,
      false,
    ]);
  });

  it('are only a pad and the doubling where the file ignores its beat', () => {
    const free = Array.from({ length: 60 }, (_, i) => note(i * 0.6137, 0.5, 60 + 2 * (i % 3)));
    const notes = added(notesAt(pieceOf(midiFile([free])), dungeon, 5));
    expect([...new Set(notes.map(({ part }) => part.addition))]).toEqual(['pad', 'doubling']);
  });

  it('keep out of the way of overdriven guitars', () => {
    const riff = [program(30, 2), line('C3+G3:0.5 '.repeat(64), { channel: 2 })];
    const drive = [program(33, 1), line('C2:0.5 '.repeat(64), { channel: 1 })];
    const piece = pieceOf(midiFile([[name('Lead'), program(29), line(TUNE)], riff, drive]));
    expect(added(notesAt(piece, dungeon, 5)).filter(({ part }) => !part.isDrums)).toEqual([]);
  });
});

describe.each(['a band', 'a bare melody', 'a piano waltz'])('the passes of %s', (title) => {
  const piece = pieceOf(PIECES[title]());
  const passesAt = (level, seed = 0) =>
    Array.from({ length: 12 }, (_, pass) => notesAt(piece, dungeon, level, { pass, seed }));
  const scoreOf = (notes) =>
    notes.map(({ beat, pitch, key, gain }) => [beat, pitch, key, gain.toFixed(2)]).join();
  const tuneOf = (notes) => written(notes).filter(({ part }) => part.role === 'tune');

  it.each([1, 3, 5])(
    'all differ at level %i, while the tune keeps its pitches and changes hands',
    (level) => {
      const passes = passesAt(level);
      const pitchesOf = (notes) => [...new Set(tuneOf(notes).map(({ beat, pitch }) => `${beat} ${pitch}`))];
      expect(new Set(passes.map(scoreOf)).size).toBe(12);
      for (const notes of passes) expect(pitchesOf(notes)).toEqual(pitchesOf(passes[0]));
      const handsIn = (notes) => new Set(tuneOf(notes).map(({ key }) => key)).size;
      expect([handsIn(passes[0]), handsIn(passes.flat())]).toEqual([1, 2]);
    },
  );

  it('rest some parts and bring them back, as the seed decides', () => {
    const counts = passesAt(4).map((notes) => notes.length);
    expect(Math.min(...counts)).toBeLessThan(0.8 * counts[0]);
    expect(Math.max(...counts.slice(counts.indexOf(Math.min(...counts))))).toBeGreaterThan(0.9 * counts[0]);
    expect(passesAt(4, 1).map(scoreOf)).toEqual(passesAt(4, 1).map(scoreOf));
    expect(scoreOf(passesAt(4, 1).flat())).not.toEqual(scoreOf(passesAt(4, 2).flat()));
  });
});

it('a layer that sets a level or an instrument is obeyed in every pass', () => {
  const layers = [
    { track: 'Guitar', from: 1 },
    { track: 'Oboe', instrument: 68 },
  ];
  const piece = pieceOf(PIECES['a band'](), { arrange: true, layers });
  for (let pass = 0; pass < 8; pass++) {
    const notes = notesAt(piece, dungeon, 4, { pass });
    expect(notes.filter(({ part }) => part.name === 'Guitar')).toHaveLength(64);
    expect(notes.filter(({ part, key }) => part.name === 'Oboe' && key !== 68)).toEqual([]);
  }
});

it('a layer for a role that its track no longer has is a warning', async () => {
  const layers = [{ track: 'Oboe (chords)', gain: 0 }];
  expect((await describeMidi(PIECES['a band'](), { arrange: true, layers })).warnings).toEqual([
    expect.stringContaining('has no part "Oboe (chords)"'),
  ]);
});
