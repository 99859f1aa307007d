import { synth } from './patches/synth.js';
import type { FullStyle, Instrument } from './types.js';

/** A looped noise whose notes melt into each other. */
const BED = { duration: 4.5, loop: true, attack: 2, release: 3 };

/** Instruments that every style has, unless it names its own. */
// prettier-ignore
export function sharedInstruments(): Record<string, Instrument> {
  const tone = { layer: 'motif', note: 54, duration: 1.5, release: 0.2, patch: synth({ wave: 'triangle', decay: 3 }) } as const;
  const tap = { layer: 'percussion', duration: 0.2, patch: synth({ wave: 'noise', decay: 0.2 }) } as const;
  return {
    ...Object.fromEntries('piano guitar harp organ strings choir brass reed flute mallet timpani pluckedBass synthLead'.split(' ').map((name) => [name, tone])),
    ...Object.fromEntries('openHat ride clap rim shaker cowbell woodblock conga triangle'.split(' ').map((name) => [name, tap])),
    air: { layer: 'ambientCalm', ...BED, decibels: -19, patch: synth(
      { wave: 'noise', filter: ['lowpass', 260] },
      { wave: 'noise', gain: 0.3, filter: ['bandpass', 520, 520, 0, 8] }) },
    wind: { layer: 'ambientMedium', ...BED, decibels: -8, patch: synth(
      { wave: 'noise', filter: ['bandpass', 420, 760, 4, 7] },
      { wave: 'noise', gain: 0.4, filter: ['bandpass', 1300, 900, 4, 12] }) },
    roar: { layer: 'ambientHigh', ...BED, decibels: -11, patch: synth(
      { wave: 'noise', filter: ['lowpass', 130] },
      { wave: 'noise', gain: 0.3, filter: ['bandpass', 2100, 2500, 4, 25] },
      { wave: 'noise', gain: 0.04, filter: ['bandpass', 3500] }) },
    // The knock and the second tone are for small speakers, which cannot play the thump.
    heart: { layer: 'heartbeat', duration: 0.22, decibels: -2, patch: synth(
      { ratio: 0.55, gain: 0.8, bend: [1.8, 0.05], attack: 0.006, decay: 0.3 },
      { ratio: 1.9, gain: 0.9, bend: [1.5, 0.04], attack: 0.006, decay: 0.2 },
      { wave: 'noise', gain: 4, attack: 0.006, decay: 0.12, filter: ['lowpass', 500, 250, 0.05] }) },
    hiss: { layer: 'percussion', duration: 1.5, loop: true, decibels: -2, patch: synth({ wave: 'noise' }) },
    boom: { layer: 'percussion', duration: 2, decibels: 3, room: 0.3, patch: synth(
      { ratio: 0.42, bend: [3, 0.12], decay: 2.2 },
      { wave: 'noise', gain: 1.5, decay: 1.6, filter: ['lowpass', 3000, 150, 0.5] }) },
    smack: { layer: 'percussion', duration: 0.4, decibels: 3, room: 0.3, patch: synth(
      { wave: 'triangle', ratio: 0.8, bend: [4, 0.07], decay: 0.35 },
      { wave: 'noise', decay: 0.25, filter: ['lowpass', 6000, 500, 0.15] }) },
    crash: { layer: 'percussion', duration: 1.6, decibels: -11, pan: -0.3, patch: synth(
      { wave: 'noise', decay: 2.4, filter: ['bandpass', 7000, 4500, 1] },
      { wave: 'square', ratio: 4.1, gain: 0.3, fm: [1.47, 20], decay: 1.6, filter: ['highpass', 4000] }) },
  };
}

/** Played on each style's own instruments, in the key of the score. */
// prettier-ignore
export const STINGERS: FullStyle['stingers'] = {
  // A fifth, shoved up a semitone and dropped on to the tritone.
  boss: [
    ['boom', 0, 0, 0], ['crash', 0, 0, -3], ['horn', 0, 0.5, 0, 7], ['bass', 0, 0.5, 0],
    ['tom', 0.56, 0, 0], ['horn', 0.56, 0.18, 1, 8],
    ['tom', 0.75, 0, -4], ['horn', 0.75, 1.1, 0, 6, 12], ['bell', 0.75, 0, 0], ['bass', 0.75, 1.1, 0],
  ],
  hit: [['smack', 0, 0, 0], ['horn', 0, 0.06, 0, 1]],
  // Flat six, flat seven, and home in the major.
  victory: [
    ['tom', 0, 0, 0], ['horn', 0, 0.26, 3, 8, 12], ['tom', 0.3, 0, 2], ['horn', 0.3, 0.26, 5, 10, 14],
    ['crash', 0.6, 0, 0], ['horn', 0.6, 1.2, 7, 12, 16], ['bass', 0.6, 1.2, 0],
    ['bell', 0.6, 0, 0], ['bell', 0.75, 0, 4], ['bell', 0.9, 0, 7], ['bell', 1.05, 0, 12],
  ],
  // A lament: down the minor scale, slowing.
  defeat: [
    ['boom', 0, 0, -3], ['pad', 0, 1.3, 5, 12, 20], ['lead', 0, 0.4, 8], ['lead', 0.4, 0.45, 7],
    ['lead', 0.85, 0.55, 1], ['pad', 1.4, 1.2, 0, 7, 15], ['lead', 1.4, 1.2, 0], ['bass', 1.4, 1.2, 0],
  ],
  // No third, so that it fits over any level's harmony.
  reward: [
    ['keys', 0, 0, 12, 19], ['keys', 0.21, 0, 19, 24], ['bell', 0, 0, 0], ['bell', 0.07, 0, 7], ['bell', 0.14, 0, 12],
     ['bell', 0.21, 0, 19],
  ],
};
