// Measures how well `arrange` finds the tune: node scripts/tune/measure.mjs FOLDER [fitting]. See fit.mjs for the folder.
import { finish, load, merged, readSet } from './data.mjs';

const [folder, half = 'held out'] = process.argv.slice(2);
const { findRoles } = await load('analysis/roles');

function f1(found, tune) {
  return (200 * found.filter((note) => tune.has(note)).length) / (found.length + tune.size);
}

function ours(sequence) {
  const { parts } = finish(findRoles(sequence, new Map()));
  return parts.flatMap(({ role, notes }) => (role === 'tune' ? notes : []));
}

/** The usual baseline: each note that has no higher one sounding when it starts. */
function highest({ tracks }) {
  const notes = tracks.flatMap((track) => (track.isDrums ? [] : track.notes));
  const covers = (other, { beat, pitch }) =>
    other.pitch > pitch && other.beat < beat + 0.05 && other.beat + other.length > beat + 0.05;
  return notes.filter((note) => !notes.some((other) => covers(other, note)));
}

const [pop, chorales, folk, games] = ['pop', 'chorales', 'folk', 'games'].map((it) =>
  readSet(folder, it, half),
);
const sets = { pop, 'pop on one track': pop.map((piece) => merged(piece)), chorales, folk, games };
const rows = Object.entries(sets).map(([name, pieces]) => {
  const meanF1 = (find) =>
    +(
      pieces.reduce((total, { sequence, tune }) => total + f1(find(sequence), tune), 0) / pieces.length
    ).toFixed(1);
  return [name, { files: pieces.length, ours: meanF1(ours), 'highest notes': meanF1(highest) }];
});
console.table(Object.fromEntries(rows));
