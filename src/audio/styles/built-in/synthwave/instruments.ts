import { held } from '../../patches/held.js';
import type { Body } from '../../patches/model.js';
import { struck } from '../../patches/struck.js';
import { bandpass, highpass, lowpass, synth } from '../../patches/synth.js';
import type { Instrument } from '../../types.js';
import { HELD, type Orchestra, RINGING, WARM_RATE } from '../orchestra.js';
import { CYMBAL, DRUM } from '../percussion.js';

/** Leaves a sawtooth as it is. */
const FLAT: Body = [[1000, 0]];

/** Wide saws, an electric piano, an octave bass and a drum machine, on a wet night in the city. */
// prettier-ignore
export function synthwaveInstruments(orchestra: Orchestra): Record<string, Instrument> {
  // Four drifting oscillators to a note.
  const saws = held({ musicians: 4, slope: 1, body: FLAT, detune: 12, waver: 3, bloom: 0.02 });
  const pad: Instrument = {
    ...HELD, layer: 'pad', note: 45, duration: 2.7, attack: 0.3, release: 0.7, decibels: -8,
    patch: synth({ wave: saws, filter: lowpass(2600, { q: -3 }) }),
  };
  const keys: Instrument = {
    ...RINGING, layer: 'pad', note: 57, duration: 2.4, decibels: -5.5, pan: 0.4, room: 0.2,
    // The tone bar, a chorus, and the tine's ping.
    patch: synth(
      { fm: [1, 2.2, 1.8], decay: 3.8 },
      { wave: 'triangle', gain: 0.3, detune: 7, decay: 3.8 },
      { wave: struck([[7, 0.7, 0.7], [14, 1, 0.5], [20.2, 0.5, 0.25]]), gain: 0.1 }),
  };
  const bass: Instrument = {
    ...HELD, layer: 'bass', note: 31, duration: 1.5, release: 0.09, decibels: -5.5, reverb: 0.15,
    patch: synth(
      { wave: 'sawtooth', decay: 0.6, sustain: 0.5, filter: lowpass(3400, { to: [480, 0.14], q: 6 }) },
      { gain: 0.15 }),
  };
  const horn: Instrument = {
    ...HELD, layer: 'motif', note: 51, release: 0.25, decibels: -5,
    patch: synth({ wave: saws, attack: 0.008, filter: lowpass(7500, { to: [3600, 0.28], q: 2 }) }),
  };
  const arp: Instrument = {
    ...RINGING, layer: 'arpeggio', note: 60, duration: 0.45, decibels: -5, pan: -0.5, room: 0.2, reverb: 0.9,
    sampleRate: WARM_RATE,
    patch: synth({ wave: 'square', detune: 9, decay: 0.65, filter: lowpass(7500, { to: [1200, 0.16], q: 6 }) }),
  };
  return {
    pad, keys, bass, horn, arp,
    // A string machine.
    violins: {
      ...HELD, layer: 'pad', note: 64, duration: 2.1, attack: 0.5, release: 0.9, decibels: -13.5, pan: -0.2,
      patch: synth({ wave: held({ musicians: 2, slope: 1, body: FLAT, detune: 12, vibrato: 9 }), filter: lowpass(6000, { q: -3 }) }),
    },
    stabs: { ...horn, layer: 'pad', note: 45, release: 0.2, decibels: -10 },
    choir: { ...orchestra.choir, attack: 0.4, release: 0.9, decibels: -7.3 },
    bell: {
      ...RINGING, layer: 'pad', note: 69, duration: 2, decibels: -12, pan: -0.5, room: 0.3,
      patch: synth({ fm: [4, 1.1, 1.6], decay: 3 }),
    },
    lead: { ...orchestra.synthLead, decibels: -9.5, room: 0.45, pan: 0.2 },
    kick: {
      ...DRUM, duration: 0.3, decibels: -2.3, reverb: 0, touch: 0,
      patch: synth(
        { hz: 52, bend: [5, 0.035], decay: 0.42 },
        { wave: 'monoNoise', gain: 0.35, decay: 0.03, filter: bandpass(3000) }),
    },
    tom: {
      ...DRUM, duration: 0.35, decibels: -4, pan: -0.4, room: 0.4, reverb: 0.7,
      patch: synth(
        { wave: 'triangle', hz: 110, bend: [2.4, 0.22], decay: 0.5 },
        { wave: 'noise', gain: 0.2, decay: 0.08 }),
    },
    snare: {
      ...DRUM, duration: 0.24, decibels: -5, room: 0.5, reverb: 0.7,
      // The recording ends while the noise is still loud, which is the gate.
      patch: synth(
        { wave: 'triangle', hz: 180, bend: [1.6, 0.03], decay: 0.2 },
        { wave: 'noise', gain: 1.3, decay: 0.2, sustain: 0.25, filter: bandpass(1900, { q: 0.6 }) }),
    },
    hat: {
      ...CYMBAL, duration: 0.1, decibels: -18, pan: 0.35,
      patch: synth({ wave: 'noise', decay: 0.12, filter: bandpass(9000, { q: 1.2 }) }),
    },
    openHat: {
      ...CYMBAL, duration: 0.4, decibels: -20, pan: 0.35,
      patch: synth({ wave: 'noise', decay: 0.6, filter: highpass(7000) }),
    },
    siren: {
      layer: 'ambientHigh', duration: 1.6, decibels: -19, pan: -0.6, room: 1, sampleRate: WARM_RATE,
      patch: synth({ wave: 'triangle', hz: 1100, bend: [0.6, 0.9], attack: 0.6, decay: 1.5 }),
    },

    // A MIDI file's acoustic instruments are played on synthesizers too.
    piano:       { ...keys, release: 0.3, pan: 0 },
    strings:     { ...pad, attack: 0.06, release: 0.35 },
    brass:       horn,
    pluckedBass: bass,
    guitar:      { ...arp, duration: 1.6, release: 0.2, patch: synth(
      { wave: 'sawtooth', detune: 6, decay: 2.6, filter: lowpass(6000, { to: [1300, 0.35], q: 2 }) }) },
  };
}
