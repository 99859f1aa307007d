import { readFileSync } from 'node:fs';
import { parseProfile } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { describeMidi } from '../../src/audio/midi/describe.js';
import { parseScore } from '../../src/audio/section-kinds.js';
import { EMPTY_DRAFT, playablePart, sourcesOf, withoutSection } from '../../demo/state/score-draft.js';
import {
  hiddenBy,
  unknownMoods,
  unreachedLayers,
  withFilesAdded,
  withScoreOpened,
  withSectionRenamed,
} from '../../demo/tune/score/edits.js';
import { isScore, readJsonText } from '../../demo/tune/file-kinds.js';
import { freeFolder } from '../../demo/tune/score/paths.js';
import { fittingLayers, withTrackChanged } from '../../demo/tune/score/midi-edits.js';
import { guessTempo, refitted } from '../../demo/tune/score/stems.js';

const bars = (count: number, bpm = 120) => (count * 240) / bpm;
const sound = (path: string, seconds = bars(4)) => ({
  path,
  id: `id of ${path}`,
  seconds,
  kind: 'sound' as const,
});
const added = (files, before = EMPTY_DRAFT, options = {}) => withFilesAdded(before, files, options).draft;
const shipped = (name: string) => readFileSync(new URL(`../../demo/public/${name}`, import.meta.url));
const example = parseScore(String(shipped('score/score.json')));

describe('loose stems', () => {
  it.each([80, 96, 126.25, 159])('are found to be at %f BPM from their lengths', (bpm) => {
    for (const count of [1, 4, 16]) {
      const stems = [count * 2, count].map((length) => ({ name: 'a.wav', length: bars(length, bpm) }));
      expect(guessTempo(stems)).toBe(bpm);
    }
  });

  it('take the tempo from a file name when there is one', () => {
    expect(guessTempo([{ name: 'take 2 - drums_70.5bpm.ogg', length: 8 }])).toBe(70.5);
  });

  it('get an ordinary tempo when they are too short to be a bar', () => {
    expect([0, 0.2].map((length) => guessTempo([{ name: 'click.wav', length }]))).toEqual([120, 120]);
  });

  it('are counted again after a change of tempo or tail, unless the count was set by hand', () => {
    const { score, files } = added([sound('pad 120bpm.wav', bars(4.8))]);
    const section = score.sections.stems!;
    const withLayer = (change) => ({ ...section, layers: [{ ...section.layers[0], ...change }] });
    const barsAfter = (before, after) => refitted(before, after, files).layers[0]!.bars;
    const byHand = withLayer({ bars: 2 });
    expect(section.layers[0]).toMatchObject({ bars: 5 });
    expect(barsAfter(section, withLayer({ tail: true }))).toBe(4);
    expect(barsAfter(section, { ...section, bpm: 240 })).toBe(10);
    expect([barsAfter(section, byHand), barsAfter(byHand, { ...byHand, bpm: 240 })]).toEqual([2, 2]);
  });

  it('enter one after another in order of name, each with its own count of bars', () => {
    const files = [
      sound('10 brass.wav', bars(8, 100)),
      sound('1 pad.wav', bars(4, 100)),
      sound('2 drums.wav', bars(2, 100)),
    ];
    expect(added(files).score.sections.stems).toEqual({
      bpm: 100,
      layers: [
        { src: '1 pad.wav', bars: 4 },
        { src: '2 drums.wav', bars: 2, from: 2 },
        { src: '10 brass.wav', bars: 8, from: 4 },
      ],
    });
  });

  it('are one layer with fallbacks when they differ only in format', () => {
    expect(added([sound('pad.mp3'), sound('pad.ogg')]).score.sections.stems!.layers).toEqual([
      { src: ['pad.ogg', 'pad.mp3'], bars: 4 },
    ]);
  });
});

it('takes a MIDI section with layers for MIDI, and not for stems with no files', () => {
  const score = { version: 1, sections: { a: { midi: 'a.mid', layers: [{ track: 'Harp', from: 1 }] } } };
  expect(sourcesOf(score)).toEqual([['a.mid']]);
});

describe('long sounds', () => {
  it('are songs, unless their lengths show them to be the stems of one piece', () => {
    const kinds = (files, before?, options?) =>
      Object.entries(added(files, before, options).score.sections).map(
        ([name, section]) => `${name}: ${section.song ?? section.layers.length}`,
      );
    expect(kinds([sound('title.mp3', 95), sound('title.ogg', 95)])).toEqual(['title: title.ogg,title.mp3']);
    expect(kinds([sound('a.mp3', 95), sound('b.mp3', 141), sound('win.mp3', 4.3)])).toEqual([
      'a: a.mp3',
      'b: b.mp3',
      'win: win.mp3',
    ]);
    const stems = [sound('bass.wav', 64), sound('drums.wav', 32), sound('pad.wav', 65.5)];
    expect(kinds(stems)).toEqual(['stems: 3']);
    expect(kinds([sound('lead.wav', 64)], added(stems), { into: 'stems' })).toEqual(['stems: 4']);
    expect(kinds([sound('title.mp3', 150)], added(stems), { into: 'stems' })).toEqual([
      'stems: 3',
      'title: title.mp3',
    ]);
  });
});

describe('files added to a score', () => {
  const first = added([sound('pad.wav'), sound('piano.wav')]);
  const tuned = {
    ...first,
    score: { ...first.score, sections: { calm: { ...first.score.sections.stems, bpm: 60 } } },
  };

  it('join the open section at its tempo, and leave the rest as it was', () => {
    const { score, files } = added([sound('drums.wav')], tuned, { into: 'calm' });
    expect(score.sections).toEqual({
      calm: { bpm: 60, layers: [...tuned.score.sections.calm.layers, { src: 'drums.wav', bars: 2 }] },
    });
    expect(Object.keys(files)).toEqual(['pad.wav', 'piano.wav', 'drums.wav']);
  });

  it('take the place of an older export of the same name, with its settings kept', () => {
    const { draft, replaced } = withFilesAdded(tuned, [{ ...sound('piano.wav'), id: 'new' }], {
      into: 'calm',
    });
    expect([draft.score, draft.files['piano.wav']!.id, replaced]).toEqual([
      tuned.score,
      'new',
      ['piano.wav'],
    ]);
  });

  it('make a section of each folder, which share the levels and keep like-named files apart', () => {
    const { score, files } = added(['1 calm', '2 fight'].map((folder) => sound(`music/${folder}/drums.ogg`)));
    expect(
      Object.entries(score.sections).map(([name, { levels, layers }]) => [
        name,
        levels,
        files[layers[0].src].id,
      ]),
    ).toEqual([
      ['1 calm', [1, 2], 'id of music/1 calm/drums.ogg'],
      ['2 fight', [3, 5], 'id of music/2 fight/drums.ogg'],
    ]);
  });

  it.each([2, 3, 5, 7])('give no stem a level that its section never reaches, in %i folders', (count) => {
    const paths = Array.from({ length: count * 4 }, (_, i) => `${i >> 2}/${i % 4}.wav`);
    const sections = Object.values(added(paths.map((path) => sound(path))).score.sections);
    for (const { levels, layers } of sections) {
      const entries = layers.map(({ from = levels[0] }) => from);
      expect([entries[0], entries.at(-1)]).toEqual(levels);
    }
    expect(sections.flatMap(unreachedLayers)).toEqual([]);
  });

  it('are known to be silent once their section has other levels', () => {
    const edges = [{ from: 3 }, { from: 4 }, { from: [3, 4] }, { to: 1 }, { to: [1, 2] }];
    const layers = edges.map((edge, i) => ({ src: `${i}.wav`, bars: 1, ...edge }));
    expect(unreachedLayers({ bpm: 120, levels: [2, 3], layers })).toEqual(['1', '3']);
  });

  it('keep their names, in a folder if one is taken by another file', () => {
    const [bass, lead] = ['bass.wav', 'lead.wav'].map((name) => new File(['abc'], name, { lastModified: 7 }));
    const folderAmong = (files) => freeFolder([lead!, bass!], files, 'boss');
    expect(folderAmong({ 'bass.wav': { id: 'bass.wav:3:7' } })).toBe('');
    expect(folderAmong({ 'bass.wav': { id: 'other' } })).toBe('boss/');
    expect(folderAmong({ 'bass.wav': { id: 'other' }, 'boss/lead.wav': { id: 'other' } })).toBe('boss 2/');
  });

  it.each([1, 2, 3, 4, 5, 9])('leave no level without music when %i themes come at once', (count) => {
    const themes = Array.from({ length: count }, (_, i) => ({ path: `${i}.mid`, id: `${i}`, kind: 'midi' }));
    const ranges = Object.values(parseScore(JSON.stringify(added(themes).score)).sections).map(
      ({ levels = [1, 5] }) => levels,
    );
    expect(
      [1, 2, 3, 4, 5].filter((level) => !ranges.some(([low, high]) => level >= low! && level <= high!)),
    ).toEqual([]);
  });

  it('are known to be out of reach behind a section that covers their levels', () => {
    const { score } = added([{ path: 'theme.mid', id: 'theme', kind: 'midi' }], tuned);
    expect([score.sections.theme, hiddenBy(score, 'theme')]).toEqual([
      { midi: 'theme.mid', arrange: true },
      'calm',
    ]);
    expect(Object.keys(example.sections).filter((name) => hiddenBy(example, name))).toEqual([]);
  });
});

describe('an opened score.json', () => {
  const score = parseScore({
    version: 1,
    sections: {
      fight: {
        bpm: 120,
        layers: [
          { src: 'fight/drums.ogg', bars: 4 },
          { src: 'fight/café.ogg', bars: 8 },
        ],
      },
      boss: { bpm: 120, layers: [{ src: 'boss\\Drums.ogg', bars: 4 }] },
    },
    transitions: [{ from: 'fight', to: 'boss' }, { bridge: 'boss' }],
  });
  const idsOf = ({ files }) => sourcesOf(score).map(([path]) => files[path!]?.id.slice(6));

  it('finds its files wherever the folder was dropped from, as any system spells them', () => {
    const paths = [
      'game/music/fight/drums.ogg',
      'game/music/fight/cafe\u0301.ogg',
      'game/music/boss/drums.ogg',
    ];
    expect(
      idsOf(
        withScoreOpened(
          EMPTY_DRAFT,
          score,
          paths.map((path) => sound(path)),
        ),
      ),
    ).toEqual(paths);
  });

  it('uses the files that are here already, and takes the missing ones later', () => {
    const opened = withScoreOpened(added([sound('café.ogg')]), score, []);
    expect(idsOf(opened)).toEqual([undefined, 'café.ogg', undefined]);
    const filled = added([sound('boss/drums.ogg')], opened);
    expect([idsOf(filled), filled.score]).toEqual([[undefined, 'café.ogg', 'boss/drums.ogg'], score]);
  });

  it('never guesses between two files of one name', () => {
    expect(idsOf(withScoreOpened(EMPTY_DRAFT, score, [sound('drums.ogg')]))).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('plays what it has meanwhile, at its full length', () => {
    expect(parseScore(playablePart(score, (path) => path === 'fight/drums.ogg'))).toEqual({
      version: 1,
      sections: { fight: { bpm: 120, bars: 8, layers: [{ src: 'fight/drums.ogg', bars: 4 }] } },
      transitions: [{}],
    });
    expect(playablePart(example, () => true)).toEqual(example);
  });
});

describe('a dropped JSON file', () => {
  const text = '{"version":1,"sections":{"café":{"midi":"a.mid"}}}';

  it.each(['utf8', 'utf16le'] as const)('is read in %s with a byte-order mark', async (encoding) => {
    const file = new File([Buffer.from(`\uFEFF${text}`, encoding)], 'music.json');
    expect([await readJsonText(file), await isScore(file)]).toEqual([text, true]);
  });

  it('is known for a score before its encoding has been chosen', async () => {
    expect(await isScore(new File([Buffer.from(text, 'latin1')], 'a.json'))).toBe(true);
  });

  it('is a profile whatever its name, unless it has sections', async () => {
    expect(await isScore(new File(['{"bpm":[[0,70]]}'], 'high-score.json'))).toBe(false);
  });
});

describe('a section', () => {
  it('is known to wait for a mood that the profile lacks', () => {
    const layers = [{ track: 1, mood: 'storm' }];
    const score = parseScore({
      version: 1,
      sections: { a: { midi: 'a.mid', moods: ['cave', 'paused'], layers } },
    });
    expect(unknownMoods(score, parseProfile())).toEqual(['cave', 'storm']);
  });

  it.each(Object.keys(example.sections))(
    '%s can be renamed or removed, and the transitions follow',
    (name) => {
      const renamed = parseScore(JSON.stringify(withSectionRenamed(example, name, 'other')));
      expect(withSectionRenamed(renamed, 'other', name)).toEqual(example);
      expect(Object.keys(parseScore(JSON.stringify(withoutSection(example, name))).sections)).not.toContain(
        name,
      );
    },
  );
});

describe("a MIDI track's settings", () => {
  const theme = new Blob([shipped('theme.mid')]);
  const tracksOf = async (layers) => (await describeMidi(theme, { arrange: true, layers })).tracks;

  it.each([[[]], [[{ track: 2, gain: 0.5 }]], [[{ track: ['Horn', 'Harp'], gain: 0.5 }]]])(
    'change that track alone and play it once, from %j',
    async (layers) => {
      const before = await tracksOf(layers);
      const after = await tracksOf(withTrackChanged(layers, before, 1, { from: 2 }));
      expect(after.slice(0, 5)).toEqual(before.slice(0, 5).with(1, { ...before[1]!, from: 2 }));
    },
  );

  it('go when they say nothing, or name a part that is no longer there', async () => {
    const layers = [
      { track: 'Horn', from: 2 },
      { track: 'added drums', from: 5 },
    ];
    expect(withTrackChanged(layers, await tracksOf(layers), 1, { from: undefined })).toEqual([layers[1]]);
    expect(await fittingLayers(theme, { arrange: true, layers })).toEqual(layers);
    expect(await fittingLayers(theme, { layers })).toEqual([layers[0]]);
  });
});
