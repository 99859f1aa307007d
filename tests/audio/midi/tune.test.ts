import { describe, expect, it } from 'vitest';
import { describeMidi } from '../../../src/audio/midi/describe.js';
import { parseNote } from '../../../src/audio/styles/sampled/notes.js';
import { line, midiFile, name, program, TUNE } from './files.js';

const tunesOf = async (tracks) =>
  (await describeMidi(midiFile(tracks), { arrange: true })).tracks.filter(
    ({ role, number }) => role === 'tune' && number,
  );
const namesOf = async (tracks) => (await tunesOf(tracks)).map((track) => track.name);
const SLOW = 'C4:2 D4:2 E4:2 G4:2 F4:2 E4:2 D4:2 C4:2 ';

describe('a name', () => {
  const band = (title) => [
    [name('Flute'), program(73), line(TUNE)],
    [name(title), program(48, 1), line(SLOW.repeat(2), { channel: 1, velocity: 60 })],
  ];

  it.each(['Melody', 'main melody 2', 'Mélodie', 'メロディ', 'Lead Guitar', 'Vocals'])(
    'such as %s makes a track the tune',
    async (title) => expect(await namesOf(band(title))).toEqual([title]),
  );

  it.each(['Counter melody', 'Melody echo', 'Lead 2 (sawtooth)', 'Backing vocals'])(
    'such as %s does not',
    async (title) => expect(await namesOf(band(title))).toEqual(['Flute']),
  );
});

describe('with no names, the tune is', () => {
  it('the top voice of a hymn, though the tenor moves more', async () => {
    const voices = [
      'E5 E5 F5 G5 G5 F5 E5 D5 C5 C5 D5 E5 D5:2 C5:2',
      'G4 A4 A4 B4 C5 A4 G4 G4 E4 F4 G4 G4 G4 F4 E4:2',
      'C4 C4:0.5 D4:0.5 C4 D4 E4:0.5 D4:0.5 C4 C4 B3 C4:0.5 B3:0.5 A3 B3 C4 C4 B3 G3:2',
      'C3 A2 F2 G2 C3 F2 C3 G2 A2 F2 G2 C3 G2:2 C3:2',
    ];
    const tunes = await tunesOf(voices.map((text, channel) => [line(text, { channel })]).toReversed());
    expect(tunes.map(({ number }) => number)).toEqual([4]);
  });

  it('not a drone, however high and loud', async () => {
    const drone = [program(73, 1), line('G6:1.5 G6:0.5 G6:2 '.repeat(8), { channel: 1, velocity: 127 })];
    expect(await namesOf([drone, [program(0), line(TUNE, { velocity: 70 })]])).toEqual([
      'acoustic grand piano',
    ]);
  });

  it('not a soft echo of it', async () => {
    const echo = [program(73, 1), line(TUNE, { start: 0.75, channel: 1, velocity: 45 })];
    expect((await tunesOf([echo, [program(73), line(TUNE)]])).map(({ number }) => number)).toEqual([2]);
  });

  it('the loud notes of a piano, under a soft figure', async () => {
    const figure = line('C6:0.5 E6:0.5 G6:0.5 E6:0.5 '.repeat(16), { velocity: 42 });
    const [tune] = await tunesOf([
      [line(SLOW.repeat(2), { velocity: 108 }), figure, line('C2:4 '.repeat(8), { velocity: 70 })],
    ]);
    expect(tune.notes.map(({ pitch }) => pitch)).toEqual(
      SLOW.repeat(2)
        .match(/[A-G]\d/g)
        .map(parseNote),
    );
  });

  it('the whole of a riff in power chords', async () => {
    const [tune] = await tunesOf([[program(30), line('E2+B2 E2+B2 G2+D3 A2+E3 '.repeat(4))]]);
    expect(tune.notes).toHaveLength(32);
  });
});
