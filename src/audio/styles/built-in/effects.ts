import { bandpass, lowpass, synth } from '../patches/synth.js';
import type { FullStyle, Instrument } from '../types.js';

/** A looped noise whose notes melt into each other. */
const BED = { duration: 3.6, loop: true, attack: 2, release: 3, sampleRate: 16000 };

/** The ambient beds, the heartbeat and the riser's noise, which every style has. */
// prettier-ignore
export function effects(): Record<string, Instrument> {
  return {
    air: {
      ...BED, layer: 'ambientCalm', decibels: -24,
      patch: synth(
        { wave: 'noise', filter: lowpass(260) },
        { wave: 'noise', gain: 0.3, filter: bandpass(520, { q: 8 }) }),
    },
    wind: {
      ...BED, layer: 'ambientMedium', decibels: -10,
      patch: synth(
        { wave: 'noise', filter: bandpass(420, { to: [760, 3.5], q: 7 }) },
        { wave: 'noise', gain: 0.4, filter: bandpass(1300, { to: [900, 3.5], q: 12 }) }),
    },
    roar: {
      ...BED, layer: 'ambientHigh', decibels: -14,
      patch: synth(
        { wave: 'noise', filter: lowpass(170) },
        { wave: 'noise', gain: 0.3, filter: bandpass(2100, { to: [2500, 3.5], q: 25 }) }),
    },
    heart: {
      layer: 'heartbeat', duration: 0.22, decibels: -3.4, sampleRate: 16000,
      // The knock and the second tone are for small speakers, which cannot play the thump.
      patch: synth(
        { hz: 55, gain: 0.8, bend: [1.8, 0.05], attack: 0.006, decay: 0.3 },
        { hz: 190, gain: 0.9, bend: [1.5, 0.04], attack: 0.006, decay: 0.2 },
        { wave: 'monoNoise', gain: 2.3, attack: 0.006, decay: 0.12, filter: lowpass(500, { to: [250, 0.05] }) }),
    },
    hiss: {
      layer: 'percussion', duration: 1.5, loop: true, decibels: -4, sampleRate: 32000, reverb: 0.5,
      patch: synth({ wave: 'noise', attack: 0.005, filter: lowpass(7000, { q: 5 }) }),
    },
  };
}

/**
 * Played on each style's own instruments. A row is an instrument, its start and length in seconds, and semitones
 * above the root of the chord that is sounding. Each note moves to the nearest tone of that chord.
 */
// prettier-ignore
export const STINGERS: FullStyle['chordStingers'] = {
  // An impact, and three chords that climb.
  boss: [
    ['boom',  0,    0,    0],
    ['crash', 0,    0,    -3],
    ['bass',  0,    0.5,  0],
    ['horn',  0,    0.5,  0, 7],
    ['tom',   0.56, 0,    0],
    ['horn',  0.56, 0.18, 3, 7],
    ['tom',   0.75, 0,    -4],
    ['bass',  0.75, 1.1,  0],
    ['horn',  0.75, 1.1,  0, 7, 12],
    ['bell',  0.75, 0,    0],
  ],
  hit: [
    ['smack', 0,    0,    0],
    ['horn',  0,    0.06, 0, 7],
  ],
  // A fanfare up through the chord, to an open fifth under bells.
  victory: [
    ['tom',   0,    0,    0],
    ['horn',  0,    0.26, 0, 7],
    ['tom',   0.3,  0,    2],
    ['horn',  0.3,  0.26, 4, 12],
    ['crash', 0.6,  0,    0],
    ['bass',  0.6,  1.2,  0],
    ['horn',  0.6,  1.2,  7, 12, 19],
    ['bell',  0.6,  0,    0],
    ['bell',  0.75, 0,    4],
    ['bell',  0.9,  0,    7],
    ['bell',  1.05, 0,    12],
  ],
  // A lament: down through the chord, slowing.
  defeat: [
    ['boom',  0,    0,    -3],
    ['pad',   0,    1.3,  7, 12, 19],
    ['lead',  0,    0.4,  12],
    ['lead',  0.4,  0.45, 7],
    ['lead',  0.85, 0.55, 3],
    ['bass',  1.4,  1.2,  0],
    ['pad',   1.4,  1.2,  0, 7, 15],
    ['lead',  1.4,  1.2,  0],
  ],
  // A run of bells.
  reward: [
    ['keys',  0,    0,    12, 19],
    ['bell',  0,    0,    0],
    ['bell',  0.07, 0,    7],
    ['bell',  0.14, 0,    12],
    ['keys',  0.21, 0,    19, 24],
    ['bell',  0.21, 0,    19],
  ],
};
