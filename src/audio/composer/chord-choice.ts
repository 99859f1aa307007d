import { cheapestPath } from '../theory/cheapest-path.js';
import { hasPerfectFifth, inChord } from '../theory/chords.js';
import { pitchClass, wrap } from '../theory/pitch.js';
import { type Scale, semitonesOf } from '../theory/scales.js';
import type { Line } from './material.js';
import { type MelodyNote, weightOf } from './theme.js';

/** One bar's chord. Its numbers are scale steps above the key note. */
export interface Chord {
  /** The key's scale, or the form that it takes under a major dominant. */
  scale: Scale;
  root: number;
  /** The root, or the third of an inversion. */
  bass: number;
  /** In steps above the root. */
  voicing: readonly number[];
}

/** The harmonic language of an arrangement. */
export interface Language {
  scale: Scale;
  voicing: readonly number[];
  progressions: readonly string[];
  cadence: string;
}

/** The chords that can lead home, each of which has the second degree in it. */
const DOMINANTS = [4, 6, 1];
const TRIAD_TONES = [0, 2, 4];

export function rootsOf(degrees: string): number[] {
  return degrees.split('').map((sign) => (sign === 'V' ? 4 : Number(sign) - 1));
}

/** True for a note a semitone above a tone of the triad, which a tune cannot dwell on. */
export function rubs(degree: number, root: number, scale: Scale): boolean {
  const above = (tone: number): number =>
    pitchClass(semitonesOf(scale, degree) - semitonesOf(scale, root + tone));
  return !inChord(degree, root) && TRIAD_TONES.some((tone) => above(tone) === 1);
}

function misfit(notes: MelodyNote[], root: number, scale: Scale): number {
  return notes.reduce((sum, note, i) => {
    if (inChord(note.degree, root)) return sum;
    const passes =
      note.length <= 4 && Math.abs((notes[i + 1]?.degree ?? note.degree + 1) - note.degree) === 1;
    return sum + weightOf(note) * (passes ? 0.5 : 1) * (rubs(note.degree, root, scale) ? 0.9 : 0.5);
  }, 0);
}

/** The scale under a major dominant. A tune that steps between the sixth and the seventh has both raised. */
function withLeadingTone(scale: Scale, notes: MelodyNote[]): Scale {
  const hasBoth = [5, 6].every((wanted) => notes.some(({ degree }) => wrap(degree, 7) === wanted));
  return [scale[0]!, 2, scale[2]!, 5, 7, hasBoth ? 9 : scale[5]!, 11];
}

/**
 * A colour tone gives way where the tune dwells a semitone from it. One a semitone above the root is meant to clash, and
 * stays until the last chord.
 */
function voicingUnder(notes: MelodyNote[], root: number, scale: Scale, voicing: readonly number[]): number[] {
  const apart = (a: number, b: number): number => pitchClass(semitonesOf(scale, a) - semitonesOf(scale, b));
  const fights = (tone: number): boolean =>
    !inChord(tone, 0) &&
    apart(root + tone, root) !== 1 &&
    notes.some(({ degree, length }) => length >= 4 && [1, 11].includes(apart(degree, root + tone)));
  const kept = voicing.filter((tone) => !fights(tone));
  return [...new Set([...kept, ...TRIAD_TONES])].slice(0, Math.max(3, kept.length));
}

/** Puts the third in the bass where that makes the bass move by step, or keeps it from shadowing the tune in octaves. */
function bassLine(roots: number[], { melody, goals }: Line): number[] {
  const options = roots.map((root, bar) => (goals[bar] || bar === 0 ? [root] : [root, root + 2]));
  const doublesTune = (bass: number, bar: number): boolean =>
    wrap((melody[bar]![0]?.degree ?? NaN) - bass, 7) === 0;
  return cheapestPath(options, (bass, before) => {
    const bar = before.length;
    const inverted = bass === roots[bar] ? 0 : doublesTune(bass, bar) ? 4 : 1.3;
    if (bar === 0) return inverted;
    const move = Math.abs(wrap(bass - before[bar - 1]! + 3, 7) - 3);
    const octaves = move > 0 && doublesTune(bass, bar) && doublesTune(before[bar - 1]!, bar - 1);
    return inverted + [1, 0, 0.8, 1][move]! + (octaves ? 3 : 0);
  });
}

/** Chords for a line, from those that the progressions use and as far as may be in their order. */
export function harmonize(line: Line, language: Language, luck: (...keys: number[]) => number): Chord[] {
  const { melody, goals } = line;
  const { scale, voicing, progressions, cadence } = language;
  const [approach, dominant] = rootsOf(cadence) as [number, number];
  const idioms = [...progressions.map((degrees) => degrees + degrees[0]), `${cadence}1`].map(rootsOf);
  const steps = new Set(idioms.flatMap((roots) => roots.slice(1).map((root, i) => 7 * roots[i]! + root)));
  const known = [...new Set(idioms.flat())];
  const dominants = [
    dominant,
    ...DOMINANTS.filter((root) => root !== dominant && hasPerfectFifth(scale, root)),
  ];
  const scaleOf = (root: number, bar: number): Scale =>
    goals[bar] === 'dominant' && root === 4 && cadence.endsWith('V')
      ? withLeadingTone(scale, melody[bar]!)
      : scale;

  const options = goals.map((goal) => (goal === 'home' ? [0] : goal === 'dominant' ? dominants : known));
  const roots = cheapestPath(options, (root, before) => {
    const bar = before.length;
    const last = before[bar - 1];
    const strange = last === undefined || steps.has(7 * last + root) ? 0 : last === root ? 4 : 1.5;
    const stuck = root === last && root === before[bar - 2] ? 3 : 0;
    const wanted = goals[bar] === 'dominant' ? dominant : goals[bar + 1] === 'dominant' ? approach : root;
    const unwanted = root === wanted ? 0 : goals[bar] ? 4 : 1;
    return (
      misfit(melody[bar]!, root, scaleOf(root, bar)) + strange + stuck + unwanted + 2.5 * luck(bar, root)
    );
  });
  const basses = bassLine(roots, line);
  return roots.map((root, bar) => {
    const own = scaleOf(root, bar);
    // A cadence is clearest in plain triads.
    const isPlain =
      own !== scale || (goals[bar] === 'home' && goals[bar - 1] === 'dominant' && bar === roots.length - 1);
    // Bare fifths colour the home chord, but a whole passage of them has no feeling. Elsewhere somebody has the third.
    const singsThird = melody[bar]!.some(({ degree, length }) => length >= 4 && wrap(degree - root, 7) === 2);
    const mayBeBare = basses[bar] === root && goals[bar] !== 'dominant' && (root === 0 || singsThird);
    const isBare = !voicing.some((tone) => wrap(tone, 7) === 2);
    return {
      scale: own,
      root,
      bass: basses[bar]!,
      voicing:
        isPlain || (isBare && !mayBeBare) ? TRIAD_TONES : voicingUnder(melody[bar]!, root, own, voicing),
    };
  });
}
