import { metal, string } from '../../patches/struck.js';
import { bandpass, synth } from '../../patches/synth.js';
import type { Instrument } from '../../types.js';
import { BODIES, type Orchestra, CLEAR_RATE, RINGING, WARM_RATE } from '../orchestra.js';
import { CYMBAL } from '../percussion.js';

/** Harp, flute and strings in a stone hall; horns, choir and war drums when it turns bad. */
// prettier-ignore
export function dungeonInstruments(orchestra: Orchestra): Record<string, Instrument> {
  return {
    pad:     { ...orchestra.strings, attack: 0.7, release: 1, touch: 0.3, decibels: -7.7 },
    violins: { ...orchestra.violins, attack: 0.25, release: 0.9, decibels: -11, pan: -0.3 },
    choir:   { ...orchestra.choir, attack: 0.4, release: 1, decibels: -7 },
    keys:    { ...orchestra.harp, decibels: -2.7, pan: 0.35 },
    bell:    { ...orchestra.celesta, decibels: -9.5, pan: -0.4 },
    bass:    { ...orchestra.basses, decibels: -5.2 },
    lead:    { ...orchestra.flute, decibels: -8.5, pan: 0.25 },
    horn:    { ...orchestra.horns, decibels: -4 },
    brass:   { ...orchestra.brass, decibels: -6.3, pan: 0.3 },
    // A hammered dulcimer, with two wires to a note.
    arp: {
      ...RINGING, layer: 'arpeggio', note: 60, duration: 0.5, decibels: -5.2, pan: -0.5, room: 0.3, reverb: 0.9,
      sampleRate: WARM_RATE,
      patch: synth(
        { wave: string({ decay: 1.4, brightDecay: 1.3, position: 0.13, slope: 0.9, stiffness: 1e-4, beat: 7, width: 0.9, body: BODIES.soundboard }) },
        { wave: 'noise', gain: 0.3, decay: 0.025, filter: bandpass(1700) }),
    },
    tambourine: {
      ...CYMBAL, duration: 0.18, decibels: -19, pan: 0.55,
      patch: synth(
        { wave: metal(20, 2.6, 0.3), hz: 4600, gain: 0.3 },
        { wave: metal(16, 2.4, 0.22), hz: 5100, gain: 0.2, delay: 0.014 },
        { wave: 'noise', attack: 0.003, decay: 0.12, filter: bandpass(7000, { q: 1.5 }) }),
    },
    drip: {
      layer: 'ambientCalm', duration: 0.5, decibels: -25, pan: 0.6, room: 1, sampleRate: CLEAR_RATE,
      patch: synth({ hz: 1500, bend: [0.55, 0.035], decay: 0.12 }),
    },
    creak: {
      layer: 'ambientMedium', duration: 1.2, decibels: -15, pan: -0.6, room: 0.8, sampleRate: 16000,
      patch: synth({ wave: 'sawtooth', hz: 45, bend: [0.5, 0.8], attack: 0.4, decay: 1, filter: bandpass(600, { to: [950, 0.8], q: 8 }) }),
    },
  };
}
