import { metal, skin, struck } from '../patches/struck.js';
import { bandpass, highpass, lowpass, synth } from '../patches/synth.js';
import type { Instrument } from '../types.js';
import { CLEAR_RATE, WARM_RATE } from './orchestra.js';

export const DRUM = { layer: 'percussion', sampleRate: WARM_RATE, touch: 0.5, reverb: 0.4 } as const;
export const CYMBAL = { ...DRUM, sampleRate: 44100, touch: 0.3 };

/** The drums that every style has, unless it names its own: war drums, and the rest of a General MIDI kit. */
// prettier-ignore
export function percussion(): Record<string, Instrument> {
  return {
    kick: {
      ...DRUM, duration: 0.5, decibels: -3.2, room: 0.3, reverb: 0.5,
      patch: synth(
        { wave: skin(0.8, 0.6), hz: 60, bend: [1.5, 0.06] },
        { wave: 'noise', gain: 1.3, decay: 0.1, filter: lowpass(2800, { to: [500, 0.07] }) }),
    },
    tom: {
      ...DRUM, duration: 0.45, decibels: -3, pan: 0.3, room: 0.5, reverb: 0.6,
      patch: synth(
        { wave: skin(0.7, 0.9), hz: 118, bend: [1.2, 0.08] },
        { wave: 'noise', gain: 1.6, decay: 0.07, filter: bandpass(1400, { q: 0.6 }) }),
    },
    snare: {
      ...DRUM, duration: 0.35, decibels: -5, pan: -0.2, room: 0.5, reverb: 0.6,
      // The skin, the stick, and the wires, which start a moment later.
      patch: synth(
        { wave: skin(0.25, 0.9), hz: 185, bend: [1.15, 0.03] },
        { wave: 'noise', gain: 1.2, decay: 0.03, filter: bandpass(1800, { q: 0.5 }) },
        { wave: 'noise', gain: 1.3, attack: 0.004, decay: 0.34, filter: bandpass(3600, { to: [2400, 0.2], q: 0.7 }) }),
    },
    hat: {
      ...CYMBAL, duration: 0.14, decibels: -17, pan: 0.5,
      patch: synth(
        { wave: metal(24, 4, 0.2), hz: 3400, gain: 0.2 },
        { wave: 'noise', decay: 0.12, filter: bandpass(7500, { q: 1.2 }) }),
    },
    openHat: {
      ...CYMBAL, duration: 0.7, decibels: -18, pan: 0.5,
      patch: synth(
        { wave: metal(32, 6, 1.1), hz: 2300, gain: 0.2 },
        { wave: 'noise', attack: 0.004, decay: 0.9, filter: bandpass(7500, { q: 1.2 }) }),
    },
    ride: {
      ...CYMBAL, duration: 1.5, decibels: -19, pan: -0.4,
      patch: synth(
        { wave: metal(48, 20, 3), hz: 650, gain: 0.2, filter: highpass(2000) },
        { wave: 'noise', gain: 0.8, decay: 0.05, filter: highpass(6000) },
        { wave: 'noise', gain: 0.25, decay: 2.5, filter: bandpass(6500) }),
    },
    crash: {
      ...DRUM, duration: 2, decibels: -13, pan: -0.3, touch: 0.3, sampleRate: CLEAR_RATE,
      // The wash builds for a moment after the blow, and darkens as it dies.
      patch: synth(
        { wave: metal(40, 26, 3.2), hz: 380, gain: 0.13 },
        { wave: 'noise', gain: 0.7, decay: 0.15, filter: bandpass(2500, { q: 0.5 }) },
        { wave: 'noise', attack: 0.03, decay: 3, filter: bandpass(6500, { to: [3800, 1.4], q: 0.8 }) }),
    },
    // A crash played backwards: it swells for two seconds, and stops dead.
    reverseCymbal: {
      ...DRUM, duration: 2.7, attack: 0.01, decibels: -11, touch: 0.3, sampleRate: CLEAR_RATE,
      patch: synth(
        { wave: metal(40, 26, 60), hz: 380, gain: 0.05, attack: 2, swell: 32, decay: 0.08 },
        { wave: 'noise', attack: 2, swell: 36, decay: 0.08, filter: bandpass(3000, { to: [6500, 2], q: 0.8 }) }),
    },
    boom: {
      ...DRUM, duration: 2, decibels: 3, room: 0.3, sampleRate: 16000,
      patch: synth(
        { wave: skin(2.6, 0.5), hz: 43, bend: [2, 0.12] },
        { wave: 'noise', decay: 1.6, filter: lowpass(3000, { to: [150, 0.5] }) }),
    },
    smack: {
      ...DRUM, duration: 0.4, decibels: 3, room: 0.3,
      patch: synth(
        { wave: 'triangle', hz: 80, bend: [4, 0.07], decay: 0.35 },
        { wave: 'noise', decay: 0.25, filter: lowpass(6000, { to: [500, 0.15] }) }),
    },
    clap: {
      ...DRUM, duration: 0.3, decibels: -7, room: 0.4,
      // Three pairs of hands, not quite together.
      patch: synth(
        { wave: 'noise', decay: 0.04, filter: bandpass(1100, { q: 1.5 }) },
        { wave: 'noise', delay: 0.011, decay: 0.04, filter: bandpass(1500, { q: 1.5 }) },
        { wave: 'noise', delay: 0.023, decay: 0.25, filter: bandpass(1300) }),
    },
    rim: {
      ...DRUM, duration: 0.15, decibels: -10, pan: -0.2, room: 0.3,
      patch: synth(
        { wave: struck([[1, 1, 0.08], [2.3, 0.7, 0.06], [3.7, 0.9, 0.05], [6.1, 0.4, 0.03]]), hz: 470 },
        { wave: 'noise', gain: 0.8, decay: 0.015, filter: highpass(2500) }),
    },
    shaker: {
      ...CYMBAL, duration: 0.15, decibels: -19, pan: -0.5,
      patch: synth({ wave: 'noise', attack: 0.018, decay: 0.13, filter: bandpass(6200, { q: 1.6 }) }),
    },
    cowbell: {
      ...DRUM, duration: 0.35, decibels: -11, pan: 0.3, room: 0.2,
      patch: synth({ wave: struck([[1, 1, 0.45], [1.48, 0.9, 0.35], [2.7, 0.5, 0.2], [3.9, 0.5, 0.15], [6.3, 0.3, 0.08]]), hz: 560 }),
    },
    woodblock: {
      ...DRUM, duration: 0.15, decibels: -11, pan: 0.4, room: 0.3,
      patch: synth(
        { wave: struck([[1, 1, 0.11], [1.62, 0.35, 0.06], [2.9, 0.3, 0.04], [4.4, 0.15, 0.02]]), hz: 920 },
        { wave: 'noise', gain: 0.4, decay: 0.01 }),
    },
    conga: {
      ...DRUM, duration: 0.35, decibels: -6, pan: -0.35, room: 0.25,
      patch: synth(
        { wave: skin(0.45, 0.35), hz: 210, bend: [1.08, 0.03] },
        { wave: 'noise', gain: 0.7, decay: 0.03, filter: bandpass(1900) }),
    },
    triangle: {
      ...CYMBAL, duration: 1.4, decibels: -21, pan: 0.6,
      patch: synth({ wave: struck([[1, 0.4, 3], [2.7, 0.7, 3], [4.1, 1, 2.6], [5.6, 0.9, 2.2], [7.4, 0.7, 1.6]]), hz: 1500 }),
    },
  };
}
