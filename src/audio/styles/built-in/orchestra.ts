import { amplified } from '../patches/amplifier.js';
import { held } from '../patches/held.js';
import type { Body } from '../patches/model.js';
import { string, struck } from '../patches/struck.js';
import { bandpass, lowpass, synth } from '../patches/synth.js';
import type { Instrument } from '../types.js';

// prettier-ignore
export const BODIES = {
  violin: [[190, -8], [280, 1], [350, -2], [470, 3], [680, -3], [1000, 0], [1500, -5], [2400, -1], [3300, -3],
    [4600, -6], [7000, -9], [10000, -17], [14000, -30]],
  cello: [[60, -8], [100, 0], [200, 3], [300, -1], [420, 2], [700, -2], [1100, -1], [1600, -6], [2300, -3],
    [3500, -7], [6000, -9], [10000, -17], [14000, -30]],
  doubleBass: [[35, -9], [65, -2], [110, 2], [220, 3], [420, 2], [800, 0], [1400, -4], [2500, -9], [5000, -22],
    [8000, -40]],
  horn: [[80, -8], [200, -2], [420, 0], [750, -2], [1200, -8], [2000, -15], [3500, -25], [6000, -38], [11000, -60]],
  trumpet: [[100, -8], [500, -1], [1200, 0], [2200, -5], [3500, -12], [6000, -24], [11000, -44]],
  flute: [[250, 0], [1000, 0], [2000, -1], [4000, -5], [8000, -14], [14000, -30]],
  oboe: [[200, -4], [600, -2], [1150, 4], [1900, -6], [3000, -2], [4500, -15], [8000, -30], [14000, -50]],
  ah: [[100, -3], [330, -3], [680, 7], [850, 5], [1120, 6], [1600, -10], [2200, -12], [2850, 2], [3400, -1],
    [4400, -18], [7000, -18], [9500, -28], [14000, -48]],
  oo: [[100, 0], [330, 6], [520, -1], [800, 3], [1300, -12], [2200, -14], [2750, -2], [3500, -5], [4500, -14],
    [7000, -12], [9500, -22], [14000, -42]],
  soundboard: [[50, -12], [110, -2], [220, 0], [600, 1], [1500, 0], [3000, -2], [6000, -5], [12000, -16]],
  pickup: [[80, -8], [300, -2], [800, 3], [2500, 2], [4500, -12], [6000, -90]],
} satisfies Record<string, Body>;

/** For sections and drums, which have little above 10 kHz. They are most of the voices, and cost half as much so. */
export const WARM_RATE = 24000;
/** For solo lines and bells, whose few clear partials would show up the smallest error. */
export const CLEAR_RATE = 32000;
/** A note that goes on for as long as it is held. */
export const HELD = { loop: true, duration: 1.8, release: 0.3, sampleRate: WARM_RATE, touch: 0.5 };
/** A note that dies away by itself. */
export const RINGING = { sampleRate: CLEAR_RATE, touch: 0.6 };

export type Orchestra = Record<
  | 'strings'
  | 'violins'
  | 'basses'
  | 'choir'
  | 'flute'
  | 'reed'
  | 'horns'
  | 'brass'
  | 'organ'
  | 'harp'
  | 'guitar'
  | 'overdrivenGuitar'
  | 'pluckedBass'
  | 'piano'
  | 'mallet'
  | 'celesta'
  | 'timpani'
  | 'synthLead',
  Instrument
>;

/** The pitched instruments that every style has. The acoustic styles are written for them, and MIDI files use them. */
// prettier-ignore
export function orchestra(): Orchestra {
  return {
    // Bowed
    strings: {
      ...HELD, layer: 'pad', note: 43, duration: 2.7, release: 0.5, decibels: -9, room: 0.4,
      patch: synth(
        { wave: held({ musicians: 4, slope: 1.2, body: BODIES.cello, detune: 6, vibrato: 7, waver: 3, bloom: 0.07 }) },
        { wave: 'noise', gain: 0.05, attack: 0.02, decay: 0.4, sustain: 0.12, filter: bandpass(2400, { q: 0.7 }) }),
    },
    violins: {
      ...HELD, layer: 'pad', note: 62, duration: 2.1, release: 0.5, decibels: -12, room: 0.5,
      patch: synth(
        { wave: held({ musicians: 4, slope: 1, body: BODIES.violin, detune: 6, vibrato: 13, waver: 4, bloom: 0.06, scoop: 12 }) },
        { wave: 'noise', gain: 0.06, attack: 0.02, decay: 0.3, sustain: 0.12, filter: bandpass(3200, { q: 0.8 }) }),
    },
    basses: {
      ...HELD, layer: 'bass', note: 33, duration: 1.5, release: 0.18, decibels: -4, reverb: 0.3,
      patch: synth(
        { wave: held({ slope: 1, body: BODIES.doubleBass, vibrato: 5, waver: 4, bloom: 0.018, accent: 1.6 }) },
        { wave: 'monoNoise', gain: 0.35, attack: 0.004, decay: 0.14, filter: bandpass(1100, { q: 0.8 }) }),
    },

    // Sung and blown
    choir: {
      ...HELD, layer: 'pad', note: 50, duration: 2.4, attack: 0.15, release: 0.6, decibels: -11, room: 0.5,
      patch: synth(
        { wave: held({ musicians: 4, slope: 1, body: BODIES.ah, detune: 10, vibrato: 20, waver: 7, bloom: 0.08, scoop: 30 }) },
        { wave: 'noise', gain: 0.07, filter: bandpass(1000, { q: 2 }) }),
    },
    flute: {
      ...HELD, layer: 'motif', note: 63, release: 0.2, decibels: -8, room: 0.35, sampleRate: CLEAR_RATE,
      patch: synth(
        { wave: held({ slope: 1.7, body: BODIES.flute, vibrato: 11, waver: 3, bloom: 0.06, scoop: 10 }) },
        // The breath: a puff as the note starts, then a little air.
        { wave: 'monoNoise', gain: 0.14, attack: 0.012, decay: 0.22, sustain: 0.14, filter: bandpass(2000, { q: 0.9 }) }),
    },
    reed: {
      ...HELD, layer: 'motif', note: 56, release: 0.15, decibels: -9, room: 0.3, sampleRate: CLEAR_RATE,
      patch: synth({ wave: held({ slope: 0.5, body: BODIES.oboe, even: 0.55, vibrato: 7, waver: 2, accent: 0.3, scoop: 14 }) }),
    },
    horns: {
      ...HELD, layer: 'motif', note: 51, release: 0.25, decibels: -6, room: 0.6, touch: 0.8,
      patch: synth(
        { wave: held({ musicians: 4, slope: 0.25, body: BODIES.horn, detune: 5, waver: 4, bloom: 0.04, accent: 1, scoop: 50 }) }),
    },
    brass: {
      ...HELD, layer: 'motif', note: 51, release: 0.2, decibels: -8, room: 0.5, touch: 0.9,
      patch: synth(
        { wave: held({ musicians: 2, slope: 0.3, body: BODIES.trumpet, detune: 5, waver: 3, bloom: 0.028, accent: 1.2, scoop: 60 }) }),
    },
    organ: {
      ...HELD, layer: 'motif', note: 45, duration: 1.5, release: 0.2, decibels: -8, room: 0.5, touch: 0,
      // Ranks of pipes at 8, 4, 2 2/3 and 2 feet, and a mixture. The small ones speak first.
      patch: synth(
        { wave: held({ musicians: 2, slope: 1.5, body: BODIES.flute, detune: 4, waver: 1, bloom: 0.05 }) },
        { wave: held({ musicians: 2, slope: 1.5, body: BODIES.flute, detune: 3, waver: 1 }), ratio: 2, gain: 0.7 },
        { wave: [0, 0, 0.6, 0.8, 0, 0.5, 0, 0.55, 0, 0, 0, 0.3, 0, 0, 0, 0.25], gain: 0.35, attack: 0.012 },
        { wave: 'noise', gain: 0.12, attack: 0.008, decay: 0.12, filter: bandpass(2200, { q: 2 }) }),
    },

    // Plucked
    harp: {
      ...RINGING, layer: 'pad', note: 55, duration: 2.8, decibels: -4, room: 0.4,
      patch: synth(
        { wave: string({ decay: 6, brightDecay: 1.7, position: 0.29, slope: 1.2, body: BODIES.soundboard }), attack: 0.002 },
        // The finger leaves the string, and the soundboard answers with a knock.
        { wave: 'noise', gain: 0.3, decay: 0.035, filter: bandpass(2600, { q: 0.6 }) },
        { wave: struck([[1, 1, 0.16], [1.7, 0.7, 0.12], [2.9, 0.5, 0.08]]), hz: 155, gain: 0.15 }),
    },
    guitar: {
      ...RINGING, layer: 'arpeggio', note: 48, duration: 2.4, release: 0.25, decibels: -5, room: 0.25,
      patch: synth(
        { wave: string({ decay: 5, brightDecay: 1.1, position: 0.17, slope: 1.25, stiffness: 2e-5, width: 0.5, body: BODIES.soundboard }) },
        { wave: 'noise', gain: 0.15, decay: 0.02, filter: bandpass(3400) },
        { wave: struck([[1, 1, 0.2], [1.95, 0.9, 0.14], [3.9, 0.4, 0.07]]), hz: 102, gain: 0.2 }),
    },
    overdrivenGuitar: {
      ...HELD, layer: 'motif', note: 40, release: 0.12, decibels: -8, room: 0.25, reverb: 0.35, touch: 0.3,
      // The amplifier holds the level while the string dies away, so the note mellows and does not fade.
      patch: synth(
        { wave: amplified(string({ decay: 30, brightDecay: 2.5, position: 0.13, slope: 1.1, beat: 2.5, width: 0.35, body: BODIES.pickup }), 14),
          decay: 0.8, sustain: 0.7 },
        { wave: 'monoNoise', gain: 0.9, decay: 0.05, filter: bandpass(2400) }),
    },
    pluckedBass: {
      ...RINGING, layer: 'bass', note: 28, duration: 2.4, release: 0.12, decibels: -1, sampleRate: 16000, reverb: 0.1,
      patch: synth(
        { wave: string({ decay: 2.6, brightDecay: 0.25, position: 0.21, slope: 1.4, width: 0, body: BODIES.doubleBass }), attack: 0.004 },
        { wave: 'monoNoise', gain: 0.3, decay: 0.05, filter: lowpass(700) }),
    },

    // Struck
    piano: {
      ...RINGING, layer: 'pad', note: 48, duration: 3.6, release: 0.35, decibels: -5, room: 0.25, touch: 0.8,
      patch: synth(
        { wave: string({ decay: 11, brightDecay: 2.6, position: 0.118, slope: 1.3, stiffness: 3e-4, beat: 1.4, body: BODIES.soundboard }) },
        // The hammer, and the key meeting its bed.
        { wave: 'noise', gain: 0.4, decay: 0.07, filter: lowpass(1400, { to: [400, 0.05] }) }),
    },
    mallet: {
      ...RINGING, layer: 'arpeggio', note: 60, duration: 1.2, decibels: -5, room: 0.3,
      patch: synth(
        { wave: struck([[1, 1, 1.4], [3.99, 0.45, 0.4], [9.9, 0.2, 0.12], [17.3, 0.06, 0.05]]) },
        { wave: 'noise', gain: 0.25, decay: 0.025, filter: bandpass(1500) }),
    },
    celesta: {
      ...RINGING, layer: 'pad', note: 69, duration: 2.2, decibels: -10, room: 0.3,
      patch: synth(
        { wave: struck([[1, 1, 4], [2, 0.2, 2.4], [3.01, 0.1, 1.6], [4.07, 0.2, 1.2], [5.4, 0.14, 0.8], [8.93, 0.09, 0.5]], { beat: 3 }) },
        { wave: 'noise', gain: 0.12, decay: 0.02, filter: bandpass(4000) }),
    },
    timpani: {
      ...RINGING, layer: 'percussion', note: 38, duration: 1.5, decibels: -5.5, sampleRate: 16000, reverb: 0.5,
      // The kettle pulls the skin's modes nearly into a harmonic series. The lowest is only a thud.
      patch: synth(
        { bend: [1.03, 0.2], wave: struck([[0.82, 0.7, 0.3], [1, 1, 2.4], [1.5, 0.8, 2.2], [1.68, 0.4, 0.4], [1.98, 0.6, 1.8],
          [2.44, 0.4, 1.4], [2.7, 0.25, 0.4], [2.9, 0.25, 1], [3.36, 0.2, 0.8], [3.9, 0.12, 0.6]], { beat: 10, width: 0 }) },
        { wave: 'monoNoise', gain: 1.2, decay: 0.15, filter: lowpass(1600, { to: [400, 0.1] }) }),
    },

    synthLead: {
      ...HELD, layer: 'motif', note: 63, duration: 1.5, release: 0.2, decibels: -9, room: 0.25, sampleRate: CLEAR_RATE,
      patch: synth({ wave: 'square', bend: [0.96, 0.04], attack: 0.008, vibrato: 12, filter: lowpass(7000, { to: [3800, 0.25] }) }),
    },
  };
}
