// Labelled MIDI files for fitting and measuring the search for the tune. None of them is part of the project.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { root } from '../entries.mjs';

export const load = async (path) =>
  (await runnerImport(`${root}src/audio/midi/${path}.ts`, { configFile: false })).module;

const { readSequence } = await load('file/read');

/** Which tracks are the tune, by folder. */
const IS_TUNE = {
  pop: (track) => track.writtenName === 'MELODY',
  chorales: (track) => track.writtenName === 'MELODY',
  folk: (track) => track.number === 1,
  games: (track) => /^(Melody|Lead Guitar)/.test(track.writtenName),
};
/** Only six of the game pieces name their tune. */
const GAMES_TO_FIT = ['d_dm27.mid', 'd_map10.mid', 'd_map32.mid'];

/**
 * The files of one folder that have a label, with their track names removed. In order of name, the first, third and so on
 * are for fitting, and the others are held out.
 */
export function readSet(folder, kind, half) {
  return readdirSync(join(folder, kind))
    .filter((name) => name.endsWith('.mid'))
    .sort()
    .map((name) => {
      const sequence = readSequence(new Uint8Array(readFileSync(join(folder, kind, name))).buffer);
      const tune = new Set(sequence.tracks.filter(IS_TUNE[kind]).flatMap((track) => track.notes));
      const tracks = sequence.tracks.map((track) => ({ ...track, writtenName: '' }));
      return { name, tune, sequence: { ...sequence, tracks } };
    })
    .filter(({ tune }) => tune.size > 0)
    .filter(
      ({ name }, i) =>
        (kind === 'games' ? GAMES_TO_FIT.includes(name) : i % 2 === 0) === (half === 'fitting'),
    );
}

/** The same piece on one track. `change` gives the notes that take each note's place. */
export function merged({ name, sequence, tune }, change = (note) => [note]) {
  const labelled = sequence.tracks
    .filter((track) => !track.isDrums)
    .flatMap((track) => track.notes)
    .flatMap((note) => change(note, tune.has(note)).map((made) => [made, tune.has(note)]))
    .sort(([a], [b]) => a.beat - b.beat || a.pitch - b.pitch);
  const track = { ...sequence.tracks[0], notes: labelled.map(([note]) => note) };
  const kept = new Set(labelled.flatMap(([note, isTune]) => (isTune ? [note] : [])));
  return { name, sequence: { ...sequence, tracks: [track] }, tune: kept };
}

export function finish(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
