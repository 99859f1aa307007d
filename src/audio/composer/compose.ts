import { randomAt } from '../../core/random.js';
import type { Arrangement, FullStyle } from '../styles/types.js';
import { fold, semitonesOf } from './harmony.js';
import { melodyIn } from './melody.js';
import { BARS_PER_PHRASE, hitsIn } from './pattern.js';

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

/** Lays each level over the one below, and the room's theme over them all. */
export function arrange(style: FullStyle, level: number, roomType: string): Required<Arrangement> {
  return [...style.levels.slice(0, level), style.rooms[roomType] ?? {}].reduce<Arrangement>(
    (below, above) => ({
      ...below,
      ...above,
      parts: { ...below.parts, ...above.parts },
      fills: { ...below.fills, ...above.fills },
    }),
    { tunes: ['.'], parts: style.ambience },
  ) as Required<Arrangement>;
}

/** The score: every layer's notes in one bar, whether or not the layer is heard. A pure function. */
export function composeBar(bar: number, scene: Scene): Note[] {
  const { style, seed, key, roomType } = scene;
  const { scale, voicing, progressions, tunes } = arrange(style, scene.harmonyLevel, roomType);
  const { parts, fills } = arrange(style, scene.level, roomType);
  const phrase = Math.floor(bar / BARS_PER_PHRASE);
  const place = bar % BARS_PER_PHRASE;
  const chance = (...keys: number[]): number => randomAt(seed, phrase, ...keys);

  // Each period of four phrases takes the next tune and progression. Its middle two wander; the last comes home.
  const period = (phrase >> 2) + (style.rooms[roomType] ? 0 : seed);
  const home = phrase % 4 === 0 || phrase % 4 === 3;
  const wander = home ? 0 : 1 + Math.floor(chance(4) * (progressions.length - 1));
  const chords = progressions[(period + wander) % progressions.length]!;
  const root = Number(chords[place]) - 1;
  const nextRoot = Number(chords[place + 1] ?? 1) - 1;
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
      velocity: velocity * (0.88 + 0.12 * chance(6, part, place, step)),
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
