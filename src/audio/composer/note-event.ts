import type { Seconds } from '../../core/math.js';
import type { NoteEvent } from '../sampler/types.js';
import type { StyleInstruments } from '../styles/instruments.js';
import type { Note } from './compose.js';

/** At `humanize: 1`, the most by which a note is late, is softer, and (for a drum) is out of tune. */
const LATENESS: Seconds = 0.012;
const SOFTENING = 0.18;
const DRUM_DETUNE = 0.35;
/** Notes on the beat, where the pulse is heard, are late by this share of that. */
const ON_THE_BEAT = 0.3;

/** A note at its place in the style's mix. Undefined if its instrument is not loaded. */
export function noteEvent(
  instruments: StyleInstruments,
  { instrument: name, pitch, velocity }: Pick<Note, 'instrument' | 'pitch' | 'velocity'>,
  time: Seconds,
): NoteEvent | undefined {
  const instrument = instruments.get(name);
  const { note, decibels = 0, pan = 0 } = instruments.describe(name);
  const lowerOctave = note !== undefined && pitch < note + 12;
  return (
    instrument && {
      instrument,
      pitch,
      velocity,
      time,
      gain: 10 ** (decibels / 20),
      pan: lowerOctave ? -pan : pan,
    }
  );
}

/** Varies a note as a musician would. `chance(n)` gives the note's nth seeded number, from 0 up to 1. */
export function humanize(
  event: NoteEvent,
  { instrument, step }: Note,
  { style }: StyleInstruments,
  chance: (index: number) => number,
): NoteEvent {
  const { note, loop, attack, duration } = style.instruments[instrument]!;
  const amount = style.humanize;
  const isDrum = note === undefined && !loop;
  return {
    ...event,
    time: event.time + amount * LATENESS * chance(0) * (step % 4 === 0 ? ON_THE_BEAT : 1),
    // An instrument's `touch` turns this into a change of tone too.
    velocity: event.velocity * (1 - amount * SOFTENING * chance(1)),
    pitch: event.pitch + (isDrum ? amount * DRUM_DETUNE * (2 * chance(2) - 1) : 0),
    // Starting somewhere new each time hides the loop.
    offset: loop && attack ? (duration * (1 + 2 * chance(3))) / 3 : 0,
  };
}
