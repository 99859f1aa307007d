import { held } from '../../patches/held.js';
import type { Body } from '../../patches/model.js';
import { metal, skin, string, struck } from '../../patches/struck.js';
import { bandpass, highpass, lowpass, type Strand, synth } from '../../patches/synth.js';
import type { Instrument } from '../../types.js';
import { BODIES, CLEAR_RATE, HELD, type Orchestra, RINGING, WARM_RATE } from '../orchestra.js';
import { CYMBAL, DRUM } from '../percussion.js';

const CLARINET: Body = [
  [150, 0],
  [1200, 1],
  [2000, -5],
  [3200, -9],
  [5000, -22],
  [10000, -44],
];
const FREE_REED: Body = [
  [150, -3],
  [500, 0],
  [1400, 0],
  [2800, -5],
  [5500, -15],
  [11000, -34],
];
const BASSOON: Body = [
  [60, -10],
  [200, -3],
  [480, 5],
  [800, -4],
  [1200, -3],
  [2200, -16],
  [5000, -38],
];
const SMALL_BOX: Body = [
  [150, -10],
  [260, 2],
  [420, 3],
  [900, 0],
  [2500, -2],
  [6000, -9],
  [12000, -22],
];
const BED = { duration: 3, loop: true, attack: 2, release: 3, sampleRate: 16000 };

/** A felt piano, a ukulele and a clarinet in a small room; an accordion and a xylophone when the orders pile up. */
// prettier-ignore
function band(orchestra: Orchestra): Record<string, Instrument> {
  // An upright piano with felt between the hammers and the strings.
  const keys: Instrument = {
    ...RINGING, layer: 'pad', note: 48, duration: 2.6, release: 0.9, decibels: -2, pan: 0.5, room: 0.5, sampleRate: WARM_RATE,
    patch: synth(
      { wave: string({ decay: 6, brightDecay: 0.9, position: 0.125, slope: 1.6, stiffness: 3e-4, beat: 3, body: BODIES.soundboard }), attack: 0.004 },
      { wave: 'noise', gain: 0.35, attack: 0.002, decay: 0.08, filter: lowpass(900, { to: [300, 0.05] }) },
      { wave: 'noise', gain: 0.12, attack: 0.004, decay: 0.09, filter: bandpass(6000) }),
  };
  return {
    // A harmonium, barely pumped.
    pad: {
      ...HELD, layer: 'pad', note: 48, duration: 2.1, attack: 0.45, release: 0.7, decibels: -12, room: 0.9,
      patch: synth({ wave: held({ slope: 1.7, body: FREE_REED, even: 0.5, waver: 2 }) }),
    },
    keys,
    // The right hand.
    piano: { ...keys, note: 64, release: 0.6, decibels: -0.5, pan: -0.3 },
    // A glockenspiel.
    bell: {
      ...RINGING, layer: 'pad', note: 72, duration: 1.6, decibels: -8, pan: -0.5, room: 0.3,
      patch: synth(
        { wave: struck([[1, 1, 3.4], [2.76, 0.22, 1.4], [5.4, 0.2, 0.8], [8.93, 0.12, 0.45]], { beat: 2 }) },
        { wave: 'noise', gain: 0.15, decay: 0.012, filter: bandpass(5500) }),
    },
    // A double bass, plucked with the side of the finger.
    bass: {
      ...orchestra.pluckedBass, note: 33, duration: 1.5, release: 0.16, decibels: -1.5,
      patch: synth(
        { wave: string({ decay: 1.5, brightDecay: 0.16, position: 0.24, slope: 1.35, width: 0, body: BODIES.doubleBass }), attack: 0.005, bend: [1.012, 0.06] },
        { wave: 'monoNoise', gain: 0.4, attack: 0.002, decay: 0.05, filter: lowpass(600) }),
    },
    lead: {
      ...HELD, layer: 'motif', note: 63, release: 0.12, decibels: -5, pan: 0.3, room: 0.7,
      patch: synth(
        { wave: held({ slope: 1, body: CLARINET, even: 0.1, vibrato: 4, waver: 2, bloom: 0.022, scoop: 30 }) },
        { wave: 'monoNoise', gain: 0.05, attack: 0.01, decay: 0.15, sustain: 0.3, filter: bandpass(2600) }),
    },
    // An accordion: two reeds to a note, tuned apart so that they shimmer.
    horn: {
      ...HELD, layer: 'motif', note: 62, duration: 1.5, release: 0.09, decibels: -4, pan: -0.3, room: 0.5,
      patch: synth(
        { wave: held({ musicians: 2, slope: 0.85, body: FREE_REED, detune: 11, waver: 1, bloom: 0.016 }) },
        { wave: held({ slope: 1.1, body: FREE_REED, waver: 1, bloom: 0.02 }), gain: 0.4 }),
    },
    // A marimba, with yarn mallets.
    arp: {
      ...RINGING, layer: 'arpeggio', note: 55, duration: 0.8, decibels: -1, pan: -0.7, room: 0.5, sampleRate: WARM_RATE,
      patch: synth(
        { wave: struck([[1, 1, 0.85], [4, 0.3, 0.25], [9.8, 0.09, 0.08]]), attack: 0.002 },
        { wave: 'noise', gain: 0.25, decay: 0.025, filter: bandpass(1100) }),
    },
    xylophone: {
      ...RINGING, layer: 'motif', note: 70, duration: 0.5, decibels: -2, pan: 0.5, room: 0.4,
      patch: synth(
        { wave: struck([[1, 1, 0.55], [3, 0.45, 0.2], [6.2, 0.2, 0.09], [9.7, 0.08, 0.05]]) },
        { wave: 'noise', gain: 0.4, decay: 0.014, filter: bandpass(2800) }),
    },
    ukulele: {
      ...RINGING, layer: 'pad', note: 48, duration: 0.9, release: 0.14, decibels: -3, pan: 0.65, room: 0.5, sampleRate: WARM_RATE,
      patch: synth(
        { wave: string({ decay: 1.9, brightDecay: 0.8, position: 0.22, slope: 1, width: 0.85, body: SMALL_BOX }), attack: 0.003 },
        { wave: 'noise', gain: 0.35, attack: 0.004, decay: 0.06, filter: bandpass(4800, { q: 0.7 }) }),
    },
    // Somebody whistling as they work.
    whistle: {
      ...HELD, layer: 'motif', note: 70, duration: 1.5, release: 0.14, decibels: -5, pan: -0.4, room: 0.7,
      patch: synth(
        { wave: held({ slope: 4.5, body: BODIES.flute, vibrato: 22, waver: 5, bloom: 0.035, scoop: 90 }) },
        { wave: 'monoNoise', gain: 0.025, filter: bandpass(3000, { q: 0.8 }) }),
    },
    bassoon: {
      ...HELD, layer: 'motif', note: 46, duration: 1.2, release: 0.09, decibels: -5, pan: -0.5, room: 0.6, sampleRate: 16000,
      patch: synth({ wave: held({ slope: 0.45, body: BASSOON, waver: 2, bloom: 0.014, accent: 0.6, scoop: 25 }) }),
    },
  };
}

/** Brushes, and whatever the kitchen has to hit. */
// prettier-ignore
function kit(): Record<string, Instrument> {
  return {
    kick: {
      ...DRUM, duration: 0.25, decibels: -4, room: 0.2, reverb: 0.2,
      patch: synth(
        { wave: skin(0.3, 0.25), hz: 72, bend: [1.5, 0.04], attack: 0.002 },
        { wave: 'monoNoise', gain: 0.5, decay: 0.04, filter: lowpass(900) }),
    },
    snare: {
      ...DRUM, duration: 0.3, decibels: -6, pan: -0.35, room: 0.4,
      patch: synth(
        { wave: skin(0.16, 0.8), hz: 220, gain: 0.5 },
        { wave: 'noise', gain: 1.3, attack: 0.004, decay: 0.24, filter: bandpass(3000, { q: 0.6 }) }),
    },
    // A bongo.
    tom: {
      ...DRUM, duration: 0.25, decibels: -5, pan: 0.5, room: 0.35,
      patch: synth(
        { wave: skin(0.24, 0.4), hz: 310, bend: [1.1, 0.02] },
        { wave: 'noise', gain: 0.6, decay: 0.02, filter: bandpass(2400) }),
    },
    // A jar of rice.
    hat: {
      ...CYMBAL, duration: 0.12, decibels: -13.5, pan: 0.55,
      patch: synth({ wave: 'noise', attack: 0.007, decay: 0.1, filter: bandpass(6400, { q: 1.3 }) }),
    },
    // A splash cymbal.
    crash: {
      ...DRUM, duration: 0.9, decibels: -12, pan: -0.4, sampleRate: CLEAR_RATE,
      patch: synth(
        { wave: metal(28, 12, 1.1), hz: 850, gain: 0.15 },
        { wave: 'noise', attack: 0.006, decay: 1, filter: bandpass(6000, { q: 0.9 }) }),
    },
    pot: {
      ...DRUM, duration: 0.5, decibels: -8, pan: -0.65, room: 0.4,
      patch: synth(
        { wave: struck([[1, 1, 0.5], [2.32, 0.7, 0.45], [2.83, 0.4, 0.3], [4.25, 0.45, 0.25], [6.63, 0.25, 0.15]], { beat: 25 }), hz: 610, bend: [0.97, 0.1] },
        { wave: 'noise', gain: 0.5, decay: 0.015, filter: bandpass(3000) }),
    },
    snap: {
      ...DRUM, duration: 0.15, decibels: -11, pan: -0.4, room: 0.6,
      patch: synth({ wave: 'noise', decay: 0.06, filter: bandpass(2300, { q: 3 }) }, { hz: 900, gain: 0.15, decay: 0.03 }),
    },
    // A spring.
    boom: {
      ...DRUM, duration: 0.8, decibels: -2, room: 0.3, sampleRate: 16000,
      patch: synth({ wave: 'triangle', hz: 165, bend: [0.45, 0.25], fm: [0.09, 1.4, 1.5], attack: 0.003, decay: 0.9 }),
    },
    // A bump on the head.
    smack: {
      ...DRUM, duration: 0.25, decibels: 0, room: 0.3,
      patch: synth(
        { wave: struck([[1, 1, 0.2], [2.4, 0.4, 0.08], [4.1, 0.2, 0.04]]), hz: 240, bend: [1.9, 0.06] },
        { wave: 'noise', gain: 0.5, decay: 0.02, filter: bandpass(1500) }),
    },
  };
}

/** A garden through the window, then a pot on the boil, then a pan. The heartbeat is a kitchen timer. */
// prettier-ignore
function kitchen(): Record<string, Instrument> {
  const tweet = (delay: number, hz: number, from: number): Strand => ({ hz, delay, bend: [from, delay + 0.06], attack: 0.015, decay: 0.12 });
  const blub = (delay: number, hz: number): Strand => ({ hz, delay, bend: [0.3, delay + 0.05], attack: 0.004, decay: 0.08 });
  return {
    air:  { ...BED, layer: 'ambientCalm',   decibels: -32, patch: synth({ wave: 'noise', filter: bandpass(600, { q: 0.5 }) }) },
    wind: { ...BED, layer: 'ambientMedium', decibels: -21, patch: synth({ wave: 'noise', filter: bandpass(520, { q: 1.5 }) }) },
    roar: {
      ...BED, layer: 'ambientHigh', decibels: -32, sampleRate: 16000,
      patch: synth({ wave: 'noise', filter: bandpass(3200, { q: 1.2 }) }),
    },
    bird: {
      layer: 'ambientCalm', duration: 0.7, decibels: -27, pan: 0.7, room: 0.8, sampleRate: CLEAR_RATE,
      patch: synth(tweet(0, 4100, 0.75), tweet(0.13, 4400, 0.5), tweet(0.3, 3500, 1.9)),
    },
    bubble: {
      layer: 'ambientMedium', duration: 0.45, decibels: -16, pan: -0.6, room: 0.5, sampleRate: 16000,
      patch: synth(blub(0, 620), blub(0.09, 880), blub(0.21, 740)),
    },
    cutlery: {
      layer: 'ambientHigh', duration: 0.45, decibels: -22, pan: 0.7, room: 0.7, sampleRate: CLEAR_RATE,
      patch: synth(
        { wave: metal(7, 3, 0.3), hz: 2500, filter: highpass(1500) },
        { wave: metal(6, 3, 0.35), hz: 2900, gain: 0.6, delay: 0.07 }),
    },
    heart: {
      layer: 'heartbeat', duration: 0.12, decibels: -9, sampleRate: WARM_RATE,
      patch: synth(
        { wave: struck([[1, 1, 0.09], [2.2, 0.5, 0.05], [3.6, 0.35, 0.03]], { width: 0 }), hz: 720 },
        { wave: 'monoNoise', gain: 0.4, decay: 0.012, filter: bandpass(3000) }),
    },
    // The riser bends this up three octaves, which makes it a slide whistle.
    hiss: {
      layer: 'percussion', duration: 1.2, loop: true, decibels: -9, sampleRate: CLEAR_RATE, reverb: 0.5,
      patch: synth(
        { hz: 1900, attack: 0.005, vibrato: 25, gain: 0.3 },
        { wave: 'noise', attack: 0.005, filter: bandpass(4000, { q: 0.8 }) }),
    },
  };
}

export function cozyInstruments(orchestra: Orchestra): Record<string, Instrument> {
  return { ...band(orchestra), ...kit(), ...kitchen() };
}
