import { KEYS } from '../../core/profile/sound.js';
import { randomAt } from '../../core/random.js';
import { arrangementFor, BARS_PER_PHRASE, type FullStyle, hitsIn } from '../styles/index.js';
import type { Harmony } from '../transport/types.js';
import { fold, wrap } from '../theory/pitch.js';
import { semitonesOf } from '../theory/scales.js';
import { melodyIn } from './melody.js';

/** A tune is stated, answered, developed and brought home over this many bars. */
export const BARS_PER_PERIOD = 16;

/** Everything that a bar's notes depend on. */
export interface Scene {
  style: FullStyle;
  seed: number;
  /** Semitones above C. */
  key: number;
  roomType: string;
  /** The whole level that picks the patterns. It may change within a bar. */
  level: number;
  /** The whole level that picks the scale, the chords and the tune. It is held from the bar line. */
  harmonyLevel: number;
}

export interface Note {
  instrument: string;
  /** In sixteenths, from the bar line. */
  step: number;
  length: number;
  /** A MIDI note; for a drum or a noise, semitones from the pitch at which it was recorded. */
  pitch: number;
  velocity: number;
}

const VELOCITY: Record<string, number> = { X: 1, x: 0.7, o: 0.4, C: 0.65, c: 0.5 };

/** The chord of one bar, in scale steps above the key note. */
interface Chord {
  root: number;
  nextRoot: number;
}

/** Each period of four phrases takes the next tune and progression. A room's theme always begins with its first. */
function periodOf(bar: number, { style, seed, roomType }: Scene): number {
  return Math.floor(bar / BARS_PER_PERIOD) + (style.rooms[roomType] ? 0 : seed);
}

/** The first and last phrases of a period. The middle two wander. */
function isHome(phrase: number): boolean {
  return phrase % 4 === 0 || phrase % 4 === 3;
}

function chordOf(bar: number, scene: Scene): Chord {
  const { progressions } = arrangementFor(scene.style, scene.harmonyLevel, scene.roomType);
  const phrase = Math.floor(bar / BARS_PER_PHRASE);
  const place = bar % BARS_PER_PHRASE;
  const wander = isHome(phrase)
    ? 0
    : 1 + Math.floor(randomAt(scene.seed, phrase, 4) * (progressions.length - 1));
  const degrees = progressions[(periodOf(bar, scene) + wander) % progressions.length]!;
  return { root: Number(degrees[place]) - 1, nextRoot: Number(degrees[place + 1] ?? 1) - 1 };
}

/** The key, scale and chord that `composeBar` uses for a bar. */
export function harmonyOf(bar: number, scene: Scene): Harmony {
  const { scale, voicing } = arrangementFor(scene.style, scene.harmonyLevel, scene.roomType);
  const { root } = chordOf(bar, scene);
  const classesOf = (degrees: readonly number[]): number[] => [
    ...new Set(degrees.map((degree) => wrap(scene.key + semitonesOf(scale, degree), 12))),
  ];
  // A ninth is listed as a second, where `playNote` counts it.
  const tones = [0, ...voicing].map((tone) => wrap(tone, 7)).sort((a, b) => a - b);
  return {
    key: KEYS[scene.key]!,
    scale: classesOf([0, 1, 2, 3, 4, 5, 6]),
    chord: classesOf(tones.map((tone) => root + tone)),
  };
}

/** Every layer's notes in one bar, whether or not the layer is heard. A pure function. */
export function composeBar(bar: number, scene: Scene): Note[] {
  const { style, seed, key, roomType } = scene;
  const { scale, voicing, tunes } = arrangementFor(style, scene.harmonyLevel, roomType);
  const { parts, fills, dynamics } = arrangementFor(style, scene.level, roomType);
  const phrase = Math.floor(bar / BARS_PER_PHRASE);
  const place = bar % BARS_PER_PHRASE;
  const chance = (...keys: number[]): number => randomAt(seed, phrase, ...keys);

  const period = periodOf(bar, scene);
  const home = isHome(phrase);
  const { root, nextRoot } = chordOf(bar, scene);
  const pitchOf = (degree: number): number => key + semitonesOf(scale, degree);

  // Of 27 turnarounds, a phrase ends on one that the 26 before it did not, so no phrase comes back exactly.
  const turnaround = (seed + phrase * 10) % 27;

  return Object.entries({ ...parts, ...(place === 3 && fills) }).flatMap(([instrument, choices], part) => {
    const { note: lowest = 0, layer } = style.instruments[instrument]!;
    const options = [choices].flat();
    // Home phrases keep the tune on its first instrument; the others may rest it or hand it over.
    const pattern =
      options[home && options[0] === 'tune' ? 0 : Math.floor(chance(5, part) * options.length)]!;
    const play = (step: number, length: number, pitch: number, velocity: number): Note => ({
      instrument,
      step,
      length,
      pitch,
      velocity: velocity * (dynamics[instrument] ?? 1),
    });
    const inRange = (degree: number, octave = 0): number => fold(pitchOf(degree), lowest + octave);

    if (pattern === 'tune') {
      return melodyIn(tunes[period % tunes.length]!, bar, root, chance).map(({ step, length, degree }) =>
        play(step, length, inRange(0) + semitonesOf(scale, degree), 0.9),
      );
    }

    const ladder = voicing
      .slice(0, 3)
      .map((tone) => inRange(root + tone))
      .sort((a, b) => a - b);
    const hits = hitsIn(pattern, bar);
    const figure = hits.filter(({ sign }) => !isNaN(Number(sign)));
    return hits.flatMap((hit) => {
      const { step, length, sign } = hit;
      const velocity = VELOCITY[sign] ?? (step % 4 === 0 ? 1 : step % 2 === 0 ? 0.75 : 0.6);
      const at = (pitch: number): Note => play(step, length, pitch, velocity);
      const luck = chance(7, part, place, step) * 4;
      const digit = Number(sign);
      if (sign === '?') return luck < 1 ? at((lowest && lowest + 12) + luck * 10 - 5) : [];
      if (!lowest) return at(digit ? 2 * (digit - 5) : 0);
      if (sign === 'C' || sign === 'c') {
        const close = voicing.map((tone) => inRange(root + tone, 12));
        return (sign === 'c' ? [inRange(root), ...close] : close).map(at);
      }
      if (sign === '<')
        return at(inRange(nextRoot) + pitchOf(nextRoot + (luck < 2 ? 1 : -1)) - pitchOf(nextRoot));
      if (isNaN(digit)) return at(inRange(root));
      if (layer === 'bass') return at(inRange(root) + pitchOf(root + digit - 1) - pitchOf(root));
      const fromEnd = figure.length - 1 - figure.indexOf(hit);
      const turning = place === 3 && fromEnd < 3 && figure.length > 2;
      const rung = turning ? 1 + fromEnd + (Math.floor(turnaround / 3 ** fromEnd) % 3) : digit - 1;
      return at(ladder.at(rung % 3)! + 12 * Math.floor(rung / 3));
    });
  });
}
