import type { Seconds } from '../../core/math.js';
import { KEYS } from '../../core/profile/sound.js';
import type { Sampler } from '../sampler/sampler.js';
import type { NoteEvent } from '../sampler/types.js';
import type { FullStyle, StingerNote, StyleInstruments } from '../styles/index.js';
import type { Cancel, Harmony } from '../transport/types.js';
import { fold, nearestIn, wrap } from '../theory/pitch.js';
import { noteEvent } from './note-event.js';

/** How fast a sound goes when it is taken back. */
const CANCEL_FADE: Seconds = 0.2;
/** The riser stops this long before the landing, to leave it clear. */
const GAP: Seconds = 0.03;

/** A pitch that a stinger plays. */
export interface StingerPitch {
  instrument: string;
  start: Seconds;
  length: Seconds;
  pitch: number;
  velocity: number;
}

export function stingerIn(style: FullStyle, name: string): readonly StingerNote[] | undefined {
  return [style.stingers, style.chordStingers].find((stingers) => Object.hasOwn(stingers, name))?.[name];
}

/** The chord without any tone a semitone above its root: in a pad that is tension, and in a fanfare a wrong note. */
function stableTones({ chord }: Harmony): number[] {
  return chord.filter((tone) => wrap(tone - chord[0]!, 12) !== 1);
}

/** The notes of a stinger over a harmony. */
export function stingerPitches(style: FullStyle, name: string, harmony: Harmony): StingerPitch[] {
  const fits = !Object.hasOwn(style.stingers, name) && harmony.chord.length > 0;
  const base = fits ? harmony.chord[0]! : KEYS.indexOf(harmony.key);
  return (stingerIn(style, name) ?? []).flatMap(([instrument, start, length, ...semitones]) => {
    const { note } = style.instruments[instrument]!;
    const written = semitones.map((semitone) => semitone + (note ? fold(base, note) : 0));
    const pitches =
      note && fits ? [...new Set(written.map((pitch) => nearestIn(stableTones(harmony), pitch)))] : written;
    return pitches.map((pitch) => ({
      instrument,
      start,
      length,
      pitch,
      velocity: 1 / Math.sqrt(pitches.length),
    }));
  });
}

/** Plays notes on the `stingers` channel, in a group of their own. Returns the function that takes them back. */
export function playTogether(sampler: Sampler, style: FullStyle, events: NoteEvent[], gain: number): Cancel {
  const group = sampler.createGroup('stingers');
  group.set('gain', gain, 0, 0);
  group.set('reverb', style.reverb, 0, 0);
  const notes = events.map((event) => group.play(event));
  group.dispose(Infinity);
  return (time) => notes.forEach((note) => group.release(note, time, CANCEL_FADE));
}

/** Noise and an open chord swell and climb, and stop just short of the landing. */
export function playRiser(
  sampler: Sampler,
  instruments: StyleInstruments,
  harmony: Harmony,
  from: Seconds,
  to: Seconds,
): Cancel {
  const end = to - GAP;
  if (end <= from) return () => {};
  const swell = sampler.createGroup('stingers');
  swell.set('reverb', instruments.style.reverb, 0, 0);
  swell.set('gain', 0.1, 0, 0);
  // In decibels the swell is a straight line.
  const pieces = 6;
  for (let piece = 0; piece < pieces; piece++) {
    const seconds = (end - from) / pieces;
    swell.set('gain', 0.1 * 9 ** ((piece + 1) / pieces), from + piece * seconds, seconds);
  }
  const tonic = fold(KEYS.indexOf(harmony.key), (instruments.describe('pad').note ?? 0) + 12);
  const climbs = [
    { instrument: 'hiss', pitches: [0], semitones: 36 },
    { instrument: 'pad', pitches: [tonic, nearestIn(harmony.scale, tonic + 7), tonic + 12], semitones: 12 },
  ];
  const notes = climbs.flatMap(({ instrument, pitches, semitones }) => {
    const group = sampler.createGroup(swell);
    group.set('bend', -semitones, 0, 0);
    group.set('bend', 0, from, end - from);
    return pitches.map((pitch) => {
      const event = noteEvent(instruments, { instrument, pitch, velocity: 1 }, from);
      return group.play({ ...event, envelopeScale: 0.3 });
    });
  });
  swell.dispose(end, 0.04);
  return (time) => notes.forEach((note) => swell.release(note, time, CANCEL_FADE));
}
