// Fits the weights that find the tune, and writes src/audio/midi/tune/weights.ts: node scripts/tune/fit.mjs FOLDER.
// FOLDER holds `pop`, `chorales`, `folk` and `games`, as docs/benchmarks.md describes them. It is seeded, so the same
// files give the same weights.
import { writeFileSync } from 'node:fs';
import { root } from '../entries.mjs';
import { load, merged, readSet } from './data.mjs';

const [folder] = process.argv.slice(2);
const [
  { splitBasses },
  { barCues, lineOf, trackCues },
  { averagesOf, contextCues, noteCues },
  { chanceOf },
  { Random },
] = await Promise.all(
  ['analysis/roles', 'tune/line-cues', 'tune/note-cues', 'tune/within-track', '../../core/random'].map(load),
);
const random = new Random(1);
const pick = (items) => items[Math.floor(random.next() * items.length)];
const [pop, chorales, folk, games] = ['pop', 'chorales', 'folk', 'games'].map((it) =>
  readSet(folder, it, 'fitting'),
);

const HIDDEN_UNITS = 16;
/** The cues that can only speak against a line. The others can only speak for it, which a few files cannot overturn. */
const AGAINST = /^(leaps|drone|low|shrill|sparse|busy|chords|aside|wide|ostinato)/;

/** Adam, on batches of 32. `addGradient` adds that of one example, drawn at random. */
function descend(weights, addGradient, { steps, decay, signs }) {
  const [gradient, mean, square] = [0, 0, 0].map(() => new Float64Array(weights.length));
  for (let step = 1; step <= steps; step++) {
    gradient.fill(0);
    for (let i = 0; i < 32; i++) addGradient(gradient);
    const rate = 0.02 * (1 - step / steps) * Math.min(1, step / 200);
    for (let i = 0; i < weights.length; i++) {
      const slope = gradient[i] / 32 + decay * weights[i];
      mean[i] += 0.1 * (slope - mean[i]);
      square[i] += 0.01 * (slope * slope - square[i]);
      weights[i] -= (rate * mean[i]) / (Math.sqrt(square[i]) + 1e-8);
      if (signs && signs[i] * weights[i] < 0) weights[i] = 0;
    }
  }
  return Array.from(weights, (weight) => +weight.toFixed(2));
}

/** One example for each bar of each line: its cues, and whether it is the tune. */
function lineExamples({ sequence, tune }) {
  const lines = splitBasses(sequence.tracks).upper.map((track) => lineOf(sequence, track));
  const examples = lines.flatMap((line) => {
    const whole = trackCues(sequence, line, lines);
    return line.byBar.flatMap((notes, bar) =>
      notes[0] ? [{ cues: { ...whole, ...barCues(sequence, line, bar) }, isTune: tune.has(notes[0]) }] : [],
    );
  });
  return [true, false].map((isTune) => examples.filter((it) => it.isTune === isTune));
}

/** Logistic regression on pairs: a bar of the tune should be rated above a bar of any other line of its piece. */
function fitLines() {
  const kinds = [pop, pop, chorales, folk, games, games].map((pieces) =>
    pieces.map(lineExamples).filter((sides) => sides.every((side) => side.length > 0)),
  );
  const names = Object.keys(kinds[0][0][0][0].cues);
  const weights = new Float64Array(names.length);
  const addGradient = (gradient) => {
    const [tune, other] = pick(pick(kinds)).map((side) => pick(side).cues);
    const lead = names.map((name) => tune[name] - other[name]);
    const miss = 1 / (1 + Math.exp(lead.reduce((total, value, i) => total + value * weights[i], 0)));
    lead.forEach((value, i) => (gradient[i] -= miss * value));
  };
  const fitted = descend(weights, addGradient, {
    steps: 3000,
    decay: 0.002,
    signs: names.map((name) => (AGAINST.test(name) ? -1 : 1)),
  });
  return Object.fromEntries(names.map((name, i) => [name, fitted[i]]));
}

/** A network with one hidden layer, by cross-entropy. `kinds` are lists of pieces, which are lists of examples. */
function fitNetwork(kinds) {
  const size = kinds[0][0][0].cues.length + 2;
  const weights = Float64Array.from({ length: HIDDEN_UNITS * size + 1 }, () => random.between(-0.3, 0.3));
  const inputs = new Float64Array(HIDDEN_UNITS);
  const addGradient = (gradient) => {
    const { cues, isTune } = pick(pick(pick(kinds)));
    let total = weights.at(-1);
    for (let unit = 0, row = 0; unit < HIDDEN_UNITS; unit++, row += size) {
      let input = weights[row + 1];
      for (let cue = 0; cue < cues.length; cue++) input += weights[row + 2 + cue] * cues[cue];
      total += weights[row] * (inputs[unit] = Math.max(0, input));
    }
    const error = 1 / (1 + Math.exp(-total)) - isTune;
    gradient[weights.length - 1] += error;
    for (let unit = 0, row = 0; unit < HIDDEN_UNITS; unit++, row += size) {
      if (inputs[unit] === 0) continue;
      gradient[row] += error * inputs[unit];
      gradient[row + 1] += error * weights[row];
      for (let cue = 0; cue < cues.length; cue++) gradient[row + 2 + cue] += error * weights[row] * cues[cue];
    }
  };
  const fitted = descend(weights, addGradient, { steps: 70_000, decay: 0.00005 });
  return Array.from({ length: HIDDEN_UNITS + 1 }, (_, unit) => fitted.slice(unit * size, (unit + 1) * size));
}

/** The pieces on one track, also in ways that the data lacks and that people write. */
function pianoPieces() {
  const even = (note) => [{ ...note, velocity: 0.7 }];
  const repeat = (note, make) =>
    Array.from({ length: Math.round(2 * note.length) }, (_, i) =>
      make({ ...note, beat: note.beat + i / 2, length: 0.5 }, i),
    );
  const brokenChords = (piece) => {
    const [lift, velocity] = [pick([0, 0, 7]), pick([0.5, 0.6, 0.7])];
    let count = 0;
    return merged(piece, (note, isTune) => {
      const turn = isTune ? 0 : count++ % 3;
      if (isTune) return even(note);
      const strokes = repeat({ ...note, velocity, pitch: note.pitch + lift + 5 }, (it) => it);
      return strokes.filter((_, i) => [0, 2, 1, 2][i % 4] === turn);
    });
  };
  const softFigureAbove = (piece) => {
    const velocity = random.between(0.25, 0.45);
    let count = 0;
    return merged(piece, (note, isTune) => {
      if (isTune) return [{ ...note, velocity: 0.85 }];
      if (count++ % 3) return [];
      return [
        note,
        ...repeat(note, (it, i) => ({ ...it, velocity, pitch: note.pitch + 43 + [0, 4, 7, 4][i % 4] })),
      ];
    });
  };
  const asPlayed = pop.map((piece) => merged(piece));
  const accompanied = folk.filter(({ sequence }) => sequence.tracks.length > 1);
  const written = [
    ...[...chorales, ...accompanied].map((piece) => merged(piece)),
    ...accompanied.flatMap((piece) => [brokenChords(piece), softFigureAbove(piece)]),
  ];
  return [asPlayed, asPlayed, asPlayed, pop.map((piece) => merged(piece, even)), written, written];
}

function fitNotes() {
  const kinds = pianoPieces();
  const examples = new Map(
    [...new Set(kinds.flat())].map((piece) => {
      const { notes } = piece.sequence.tracks[0];
      const track = averagesOf(notes);
      return [
        piece,
        notes.map((note, i) => ({ cues: noteCues(notes, i, track), isTune: piece.tune.has(note) })),
      ];
    }),
  );
  const fit = () => fitNetwork(kinds.map((pieces) => pieces.map((piece) => examples.get(piece))));
  const first = fit();
  for (const [{ sequence }, own] of examples) {
    const chances = Float32Array.from(own, ({ cues }) => chanceOf(first, cues));
    const { notes } = sequence.tracks[0];
    const whole = averagesOf(notes, chances);
    own.forEach(({ cues }, i) => cues.push(...contextCues(notes, i, chances, whole)));
  }
  return [first, fit()];
}

const lineWeights = Object.entries(fitLines()).map(([cue, weight]) => `  ${cue}: ${weight},\n`);
const [first, second] = fitNotes().map((rows) => rows.map((row) => `  [${row.join(', ')}],\n`).join(''));
writeFileSync(
  `${root}src/audio/midi/tune/weights.ts`,
  `// Written by scripts/tune/fit.mjs, which says how. docs/benchmarks.md credits the data and has the results.

/** By cue of line-cues.ts. */
export const LINE_WEIGHTS: Readonly<Record<string, number>> = {
${lineWeights.join('')}};

/** A network over \`noteCues\`. */
// prettier-ignore
export const FIRST_LOOK: readonly (readonly number[])[] = [
${first}];

/** A network over \`noteCues\` and then \`contextCues\`. */
// prettier-ignore
export const SECOND_LOOK: readonly (readonly number[])[] = [
${second}];
`,
);
