import { held } from '../../patches/held.js';
import type { Body } from '../../patches/model.js';
import { metal, skin, string, struck } from '../../patches/struck.js';
import { bandpass, lowpass, synth } from '../../patches/synth.js';
import type { Instrument } from '../../types.js';
import { BODIES, CLEAR_RATE, HELD, type Orchestra, RINGING, WARM_RATE } from '../orchestra.js';
import { CYMBAL, DRUM } from '../percussion.js';

const TROMBONE: Body = [
  [60, -9],
  [250, -2],
  [600, 1],
  [1300, -2],
  [2400, -8],
  [4000, -17],
  [8000, -36],
];
const BED = { duration: 3, loop: true, attack: 2, release: 3, sampleRate: 16000 };

/** A lute and a tin whistle on the open road; then horns, trumpets and galloping strings. */
// prettier-ignore
function players(orchestra: Orchestra): Record<string, Instrument> {
  // Four horns, bells up.
  const horn: Instrument = {
    ...orchestra.horns, note: 53, decibels: -4, pan: -0.2,
    patch: synth({ wave: held({ musicians: 4, slope: 0.05, body: BODIES.horn, detune: 4, waver: 3, bloom: 0.03, accent: 1.1, scoop: 35 }) }),
  };
  return {
    pad:     { ...orchestra.strings, note: 45, duration: 2.1, attack: 0.5, release: 0.9, touch: 0.6, decibels: -8,
      patch: synth({ wave: held({ musicians: 4, slope: 1.15, body: BODIES.cello, detune: 7, vibrato: 12, waver: 3, bloom: 0.06 }) }) },
    violins: { ...orchestra.violins, note: 64, duration: 1.8, attack: 0.1, release: 0.5, decibels: -5, pan: -0.35 },
    choir:   { ...orchestra.choir, duration: 1.8 },
    harp:    { ...orchestra.harp, duration: 2.2, sampleRate: WARM_RATE },
    timpani: { ...orchestra.timpani, decibels: -4 },
    // A lute, with two strings to a note.
    keys: {
      ...RINGING, layer: 'pad', note: 50, duration: 1.7, decibels: -3, pan: 0.4, room: 0.35,
      patch: synth(
        { wave: string({ decay: 3.8, brightDecay: 1.2, position: 0.15, slope: 1.15, beat: 5, body: BODIES.soundboard }), attack: 0.002 },
        { wave: 'noise', gain: 0.2, decay: 0.025, filter: bandpass(3200, { q: 0.7 }) }),
    },
    // Orchestra bells, with brass mallets.
    bell: {
      ...RINGING, layer: 'pad', note: 74, duration: 1.6, decibels: -13, pan: -0.45, room: 0.4,
      patch: synth({ wave: struck([[1, 1, 3], [2.71, 0.3, 1.3], [5.15, 0.22, 0.7], [8.4, 0.1, 0.3]], { beat: 3 }) }),
    },
    // The double basses, with a tuba to round them.
    bass: {
      ...orchestra.basses, release: 0.14, decibels: -5,
      patch: synth(
        { wave: held({ slope: 1, body: BODIES.doubleBass, vibrato: 4, waver: 3, bloom: 0.014, accent: 1.8 }) },
        { wave: held({ slope: 1.2, body: BODIES.horn, waver: 1, bloom: 0.025, accent: 1 }), gain: 0.5 },
        { wave: 'monoNoise', gain: 0.35, attack: 0.004, decay: 0.1, filter: bandpass(1200, { q: 0.8 }) }),
    },
    // A tin whistle, which slides up into its notes.
    lead: {
      ...HELD, layer: 'motif', note: 67, duration: 1.5, release: 0.16, decibels: -5.5, pan: 0.25, room: 0.4, sampleRate: CLEAR_RATE,
      patch: synth(
        { wave: held({ slope: 2, body: BODIES.flute, even: 0.45, vibrato: 15, waver: 3, bloom: 0.025, scoop: 70 }) },
        { wave: 'monoNoise', gain: 0.16, attack: 0.004, decay: 0.08, sustain: 0.2, filter: bandpass(3600, { q: 0.9 }) }),
    },
    horn,
    farHorn: { ...horn, layer: 'pad', attack: 0.08, release: 0.5, decibels: -8, reverb: 1, touch: 1 },
    trumpets: {
      ...orchestra.brass, note: 60, duration: 1.5, release: 0.14, decibels: -5, pan: 0.3,
      patch: synth({ wave: held({ musicians: 2, slope: 0.2, body: BODIES.trumpet, detune: 4, vibrato: 5, waver: 2, bloom: 0.016, accent: 1.1, scoop: 40 }) }),
    },
    trombones: {
      ...orchestra.brass, layer: 'pad', note: 41, duration: 1.5, release: 0.16, decibels: -8, pan: 0.35,
      patch: synth({ wave: held({ musicians: 2, slope: 0.35, body: TROMBONE, detune: 5, waver: 3, bloom: 0.022, accent: 1.4, scoop: 45 }) }),
    },
    // Violas, with the bow bouncing off the string.
    arp: {
      ...RINGING, layer: 'arpeggio', note: 55, duration: 0.35, decibels: -2.5, pan: -0.5, room: 0.5, reverb: 0.8, sampleRate: WARM_RATE,
      patch: synth(
        { wave: held({ musicians: 4, slope: 1, body: BODIES.violin, detune: 8, waver: 5, bloom: 0.01, accent: 0.8 }), attack: 0.004, decay: 0.42 },
        { wave: 'noise', gain: 0.22, attack: 0.002, decay: 0.05, filter: bandpass(3000, { q: 0.9 }) }),
    },
  };
}

/** A marching band's drums, and the weather. */
// prettier-ignore
function outdoors(): Record<string, Instrument> {
  return {
    kick: {
      ...DRUM, duration: 0.7, decibels: -3.5, room: 0.3, reverb: 0.5, sampleRate: 16000,
      patch: synth(
        { wave: skin(1, 0.45), hz: 54, bend: [1.4, 0.05] },
        { wave: 'noise', gain: 1.1, decay: 0.09, filter: lowpass(1800, { to: [400, 0.06] }) }),
    },
    // A side drum, tight enough for rolls.
    snare: {
      ...DRUM, duration: 0.25, decibels: -6.5, pan: -0.25, room: 0.6, reverb: 0.7, sampleRate: CLEAR_RATE,
      patch: synth(
        { wave: skin(0.14, 0.9), hz: 245, gain: 0.7 },
        { wave: 'noise', gain: 1.2, decay: 0.02, filter: bandpass(2400, { q: 0.5 }) },
        { wave: 'noise', gain: 1.5, attack: 0.002, decay: 0.22, filter: bandpass(3900, { q: 0.8 }) }),
    },
    // A frame drum.
    tom: {
      ...DRUM, duration: 0.35, decibels: -5, pan: 0.35, room: 0.4, reverb: 0.5,
      patch: synth(
        { wave: skin(0.4, 0.7), hz: 132, bend: [1.25, 0.05] },
        { wave: 'noise', gain: 1.1, decay: 0.04, filter: bandpass(1100, { q: 0.7 }) }),
    },
    // Harness bells.
    hat: {
      ...CYMBAL, duration: 0.2, decibels: -19, pan: 0.55,
      patch: synth(
        { wave: metal(16, 2.2, 0.3), hz: 3700, gain: 0.3 },
        { wave: metal(12, 2, 0.25), hz: 4300, gain: 0.2, delay: 0.018 },
        { wave: 'noise', gain: 0.6, attack: 0.003, decay: 0.1, filter: bandpass(6500, { q: 1.5 }) }),
    },
    air: {
      ...BED, layer: 'ambientCalm', decibels: -29,
      patch: synth(
        { wave: 'noise', filter: bandpass(480, { q: 0.7 }) },
        { wave: 'noise', gain: 0.06, filter: bandpass(3600, { q: 0.6 }) }),
    },
    wind: { ...BED, layer: 'ambientMedium', decibels: -16, patch: synth({ wave: 'noise', filter: bandpass(500, { to: [800, 3], q: 2 }) }) },
    roar: {
      ...BED, layer: 'ambientHigh', decibels: -19,
      patch: synth({ wave: 'noise', filter: lowpass(220) }, { wave: 'noise', gain: 0.15, filter: bandpass(1100, { q: 0.8 }) }),
    },
    hawk: {
      layer: 'ambientCalm', duration: 1.1, decibels: -31, pan: -0.7, room: 1, reverb: 0.8, sampleRate: WARM_RATE,
      patch: synth({ wave: [1, 0.25, 0.08], hz: 2300, bend: [1.3, 0.8], fm: [0.04, 0.7], attack: 0.07, decay: 1.5 }),
    },
    thunder: {
      layer: 'ambientHigh', duration: 2.6, decibels: -13, pan: 0.5, sampleRate: 8000,
      patch: synth(
        { wave: 'noise', attack: 0.08, decay: 1.6, filter: lowpass(900, { to: [160, 0.9] }) },
        { wave: 'noise', delay: 0.45, attack: 0.3, decay: 3, filter: lowpass(150) }),
    },
  };
}

export function adventureInstruments(orchestra: Orchestra): Record<string, Instrument> {
  return { ...players(orchestra), ...outdoors() };
}
