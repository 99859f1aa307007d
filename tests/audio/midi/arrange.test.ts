import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { writeTheme } from '../../../scripts/theme.mjs';
import { parseNote } from '../../../src/audio/styles/sampled/notes.js';
import { describeMidi } from '../../../src/audio/midi/describe.js';
import { readSequence } from '../../../src/audio/midi/file/read.js';
import { drumFor, instrumentFor } from '../../../src/audio/midi/general-midi.js';
import { parseScore } from '../../../src/audio/section-kinds.js';
import { ALL_STYLES } from '../styles/all.js';
import { JIG, line, metre, midiFile, name, note, PIECES, program, TUNE, TUNE_ROOTS, WALTZ } from './files.js';
import { clashesIn, notesAt, pieceOf } from './levels.js';

const theme = () => new Uint8Array(readFileSync('demo/public/theme.mid')).buffer;
const pieces = Object.entries({ ...PIECES, "the demo's theme": theme });
const styles = Object.entries(ALL_STYLES);
const pitchesOf = (text) => text.match(/[A-G]#?\d/g).map(parseNote);
const entries = ({ tracks }) =>
  Object.fromEntries(tracks.map(({ name, role, from }) => [name, `${role} ${from}`]));
const arranged = (bytes, layers?) => describeMidi(bytes, { arrange: true, layers });

describe('roles', () => {
  it('of a band are found whatever the order of its tracks, and enter level by level', async () => {
    expect(entries(await arranged(PIECES['a band']()))).toEqual({
      Oboe: 'tune 1',
      'added pad': 'chords 1',
      'added broken chords': 'figure 2',
      Low: 'bass 2',
      Strings: 'chords 2',
      'Kit (percussion)': 'percussion 3',
      Guitar: 'figure 4',
      'Kit (drums)': 'drums 4',
      'added bass': 'bass 5',
      'added drums': 'drums 5',
      'added ostinato': 'figure 5',
      'added doubling': 'tune 5',
    });
  });

  it.each([
    ['a piano piece on one track', TUNE, 'C3 C3 G2 G2 A2 A2 C3 C3 F2 F2 C3 C3 G2 G2 C3 C3'],
    ['a piano waltz', WALTZ, 'G2 G2 C3 G2 D3 D3 G2 G2'],
  ])('within %s are told apart, even under the rests', async (piece, tune, bass) => {
    const { tracks } = await arranged(PIECES[piece]());
    const pitches = (role) => tracks.find((it) => it.role === role).notes.map((it) => it.pitch);
    expect(pitches('tune')).toEqual(pitchesOf(tune));
    expect(pitches('bass')).toEqual(pitchesOf(bass));
  });

  it('follow a tune that passes from one track to another', async () => {
    const held = line('C4+E4+G4:4 '.repeat(16), { channel: 2 });
    const file = midiFile([
      [name('A'), line(TUNE)],
      [name('B'), line(TUNE, { start: 32, channel: 1 })],
      [name('C'), held],
    ]);
    expect(entries(await arranged(file))).toMatchObject({ A: 'tune 1', B: 'tune 1', C: 'chords 3' });
  });

  it('make a low line the tune when there is no other', async () => {
    const file = midiFile([
      [name('Tuba'), program(58), line(TUNE.replace(/([A-G])(\d)/g, (_, key, octave) => key + (octave - 3)))],
    ]);
    expect(entries(await arranged(file)).Tuba).toBe('tune 1');
  });
});

describe('harmony', () => {
  const rootsOf = ({ bars, harmony }) =>
    bars.map(({ start }) => harmony.findLast((it) => it.beat <= start).chord[0]);

  it.each(['a band', 'a piano piece on one track', 'a bare melody'])(
    'of %s comes from its notes',
    async (piece) => {
      const found = await describeMidi(PIECES[piece]());
      expect(rootsOf(found)).toEqual(TUNE_ROOTS);
      expect(found.harmony[0]).toEqual({
        beat: 0,
        key: 'C',
        scale: [0, 2, 4, 5, 7, 9, 11],
        chord: [0, 4, 7],
      });
    },
  );

  it('knows a minor key, and raises the seventh under its dominant', async () => {
    const { harmony } = await describeMidi(theme());
    expect(harmony.slice(0, 8).map(({ key, chord }) => `${key} ${chord.join()}`)).toEqual(
      ['2,5,9', '7,11,2', '5,9,0', '0,4,7', '10,2,5', '2,5,9', '7,10,2', '9,1,4'].map(
        (chord) => `D ${chord}`,
      ),
    );
    expect(harmony[7].scale).toEqual([2, 4, 5, 7, 9, 10, 1]);
  });

  it('follows a change of key', async () => {
    const up = line(`${TUNE} ${TUNE}`, { start: 64 }).map(([beat, event]) => [
      beat,
      { ...event, noteNumber: event.noteNumber + 4 },
    ]);
    const { harmony } = await describeMidi(midiFile([[line(`${TUNE} ${TUNE}`), up]]));
    expect([harmony[0].key, harmony.find((it) => it.key !== 'C')]).toMatchObject([
      'C',
      { key: 'E', beat: 64 },
    ]);
  });
});

describe.each(pieces)('%s, arranged', (_, file) => {
  const piece = pieceOf(file());
  const written = readSequence(file()).tracks.flatMap((track) => track.notes);

  it.each(styles)('keeps its tune, adds nothing that clashes, and grows denser in %s', (_, style) => {
    const levels = [1, 2, 3, 4, 5].map((level) => notesAt(piece, style, level));
    const fromFile = (notes) => notes.filter(({ part }) => !part.addition);
    const tuneOf = (notes) =>
      fromFile(notes)
        .filter(({ part }) => part.role === 'tune')
        .map(({ beat, pitch }) => [beat, pitch]);
    expect(fromFile(levels[0])).toHaveLength(tuneOf(levels[0]).length);
    expect(
      fromFile(levels[4])
        .map((it) => `${it.beat} ${it.pitch}`)
        .sort(),
    ).toEqual(written.map((it) => `${it.beat} ${it.pitch}`).sort());
    levels.forEach((notes, i) => {
      expect(tuneOf(notes)).toEqual(tuneOf(levels[0]));
      expect(clashesIn(notes)).toEqual([]);
      expect(notes.length).toBeGreaterThan(1.05 * (levels[i - 1]?.length ?? tuneOf(notes).length));
    });
    const hasKit = piece.parts.some(({ isDrums, addition }) => isDrums && !addition);
    const added = new Set(levels[4].map(({ part }) => part.addition));
    expect([added.has('drums'), added.has('accents')]).toEqual([!hasKit, hasKit]);
  });
});

describe('added notes', () => {
  const { dungeon } = ALL_STYLES;

  it('do not clash with any melody, however chromatic or loosely played', () => {
    const notes = fc.array(fc.tuple(fc.integer({ min: 55, max: 84 }), fc.integer({ min: 5, max: 100 })), {
      minLength: 4,
      maxLength: 30,
    });
    const metres = fc.constantFrom([4, 4], [3, 4], [2, 4], [6, 8], [7, 8], [5, 4]);
    const property = fc.property(
      notes,
      metres,
      fc.integer({ min: 1, max: 5 }),
      (played, [count, unit], level) => {
        let beat = 0;
        const events = played.map(([pitch, length]) =>
          note((beat += length / 48) - length / 48, length / 44, pitch),
        );
        const piece = pieceOf(midiFile([[metre(0, count, unit), ...events]]));
        expect(clashesIn(notesAt(piece, dungeon, level))).toEqual([]);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  it("are tones of the file's chords", () => {
    const piece = pieceOf(PIECES['a bare melody']());
    const pitched = notesAt(piece, dungeon, 5).filter(
      ({ part }) => part.addition && !['drums', 'tune'].includes(part.role),
    );
    expect(pitched.length).toBeGreaterThan(100);
    for (const { beat, pitch } of pitched)
      expect(piece.chords.findLast((it) => it.beat <= beat).harmony.chord).toContain(pitch % 12);
  });

  it.each([
    ['6/8', () => midiFile([[metre(0, 6, 8), line(JIG)]]), 3, 0.5],
    ['3/4', PIECES['a piano waltz'], 3, 0.25],
    [
      'a swing',
      () => midiFile([[line(`C5:${2 / 3} D5:${1 / 3} E5:${2 / 3} G5:${1 / 3} `.repeat(16))]]),
      4,
      1 / 3,
    ],
  ])('drum in %s, with a kick on each downbeat', (_, file, beats, grid) => {
    const piece = pieceOf(file());
    const drums = notesAt(piece, dungeon, 5).filter(({ part }) => part.addition === 'drums');
    const kicks = drums.filter(({ key }) => key === 'kick').map(({ beat }) => beat);
    expect(kicks).toEqual(expect.arrayContaining(piece.sequence.bars.map((_, bar) => bar * beats)));
    expect(drums.filter(({ beat }) => Math.abs(beat / grid - Math.round(beat / grid)) > 1e-6)).toEqual([]);
  });

  it('come with a warning if the file ignores its own beat', async () => {
    const free = Array.from({ length: 60 }, (_, i) => note(i * 0.6137, 0.5, 60 + (i % 5)));
    expect((await arranged(midiFile([free]))).warnings).toEqual([
      expect.stringContaining('does not keep to its own beat'),
    ]);
    expect((await arranged(theme())).warnings).toEqual([]);
  });
});

describe('layers', () => {
  const band = PIECES['a band']();

  it('override one track, and leave the rest as found', async () => {
    const found = await arranged(band, [
      { track: 'Kit (drums)', from: 2, to: 4 },
      { track: 2, instrument: 46 },
    ]);
    expect(entries(found)).toEqual({ ...entries(await arranged(band)), 'Kit (drums)': 'drums 2' });
    expect(found.tracks.find((it) => it.name === 'Guitar').instrument).toBe(46);
  });

  it('can make another track the tune', async () => {
    const found = entries(await arranged(band, [{ track: 'Guitar', role: 'tune' }]));
    expect([found.Guitar, found.Oboe]).toEqual(['tune 1', expect.stringMatching(/figure [34]/)]);
  });

  it.each(pieces)('that repeat what was read back from %s change nothing', async (_, file) => {
    const found = await arranged(file());
    const layers = found.tracks.map(({ name, role, from, to }) => ({ track: name, role, from, to }));
    expect(await arranged(file(), layers)).toEqual(found);
  });

  it('name the tracks when one is unknown', async () => {
    await expect(describeMidi(band, { layers: [{ track: 'Obo' }] })).rejects.toThrow(
      'layers[0].track: there is no track "Obo". The tracks are "Kit", "Guitar", "Strings", "Oboe", "Low"',
    );
  });
});

it.each(styles)('%s has an instrument for every General MIDI program and drum', (_, { instruments }) => {
  for (let number = 0; number < 128; number++) {
    expect(instruments[instrumentFor(number)], `program ${number}`).toBeDefined();
    expect(instruments[drumFor(number)[0]], `key ${number}`).toBeDefined();
    expect(instruments[drumFor(number)[0]].note).toBeUndefined();
    if (number < 115) expect(instruments[instrumentFor(number)].note).toBeDefined();
  }
});

it('plays the overdriven guitars on a guitar, and the reverse cymbal as one', () => {
  expect([29, 30, 119].map(instrumentFor)).toEqual(['overdrivenGuitar', 'overdrivenGuitar', 'reverseCymbal']);
});

it("the demo's theme is what its script writes", () => {
  expect(new Uint8Array(theme())).toEqual(writeTheme());
});

it('opens a stored score with every field of MIDI and sampled instruments', async () => {
  const text = readFileSync('tests/fixtures/v1-additions/midi-score.json', 'utf8');
  const score = parseScore(text);
  expect(score).toEqual(JSON.parse(text));
  const { tracks } = await describeMidi(theme(), score.sections.theme);
  expect(
    tracks.filter(({ name }) => name === 'Flute').map(({ from, to, instrument }) => [from, to, instrument]),
  ).toEqual([
    [1, 3, undefined],
    [[3, 4], undefined, 56],
  ]);
});
