import type { Seconds } from '../../core/math.js';
import { randomAt } from '../../core/random.js';
import type { NoteEvent, Swell } from '../sampler/types.js';
import type { StyleInstruments } from '../styles/index.js';
import { BARS_PER_PHRASE } from '../theory/patterns.js';
import type { BarPlan } from './bar-plan.js';
import type { Note } from './compose.js';

/** At `humanize: 1`, the most by which a note is late, is softer, and (for a drum) is out of tune. */
const LATENESS: Seconds = 0.012;
const SOFTENING = 0.14;
const DRUM_DETUNE = 0.35;
/** Notes on the beat, where the pulse is heard, are late by this share of that. */
const ON_THE_BEAT = 0.3;

const BLOOM = 0.25;
const SHORTEST_SWELL: Seconds = 0.7;

/** How much softer each bar of a phrase is played: it grows to its third bar, and eases off. */
const PHRASE_SHAPE = [0.1, 0.05, 0, 0.04];

/** A note at its place in the style's mix. Its instrument must be loaded. */
export function noteEvent(
  instruments: StyleInstruments,
  { instrument: name, pitch, velocity }: Pick<Note, 'instrument' | 'pitch' | 'velocity'>,
  time: Seconds,
): NoteEvent {
  const instrument = instruments.get(name)!;
  const { note, decibels = 0, pan = 0 } = instruments.describe(name);
  const lowerOctave = note !== undefined && pitch < note + 12;
  return {
    instrument,
    pitch,
    velocity,
    time,
    gain: 10 ** (decibels / 20),
    pan: lowerOctave ? -pan : pan,
  };
}

/** A held note follows the passage's crescendo, and one in a melody also blooms and tapers, as a breath does. */
export function swellOf({ role, growth }: Note, seconds: Seconds, { scene }: BarPlan): Swell | undefined {
  const bloom = role === 'tune' || role === 'line' ? BLOOM * scene.style.humanize : 0;
  if (seconds < SHORTEST_SWELL || (bloom === 0 && growth === 1)) return undefined;
  return { gains: [1 - bloom / 2, Math.sqrt(growth) * (1 + bloom / 2), growth * (1 - bloom)], seconds };
}

/** Varies a note of a bar as a musician would. The same seed gives the same variations. */
export function humanize(event: NoteEvent, note: Note, { bar, progress, scene, notes }: BarPlan): NoteEvent {
  const { note: pitched, loop, attack, duration, layer } = scene.style.instruments[note.instrument]!;
  const amount = scene.style.humanize;
  const index = notes.indexOf(note);
  const chance = (draw: number): number => randomAt(scene.seed, bar, index, draw);
  const shape = layer === 'percussion' ? 0 : PHRASE_SHAPE[progress.place.bar % BARS_PER_PHRASE]!;
  const detune = pitched || loop ? 0 : DRUM_DETUNE * (2 * chance(2) - 1);
  return {
    ...event,
    time: event.time + amount * LATENESS * chance(0) * (note.step % 4 === 0 ? ON_THE_BEAT : 1),
    // An instrument's `touch` turns this into a change of tone too.
    velocity: event.velocity * (1 - amount * (shape + SOFTENING * chance(1))),
    pitch: event.pitch + amount * detune,
    // Starting somewhere new each time hides the loop.
    offset: loop && attack ? (duration * (1 + 2 * chance(3))) / 3 : 0,
  };
}
