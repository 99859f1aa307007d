import { held } from '../../patches/held.js';
import { metal, skin, string, struck } from '../../patches/struck.js';
import { bandpass, lowpass, synth } from '../../patches/synth.js';
import type { Instrument } from '../../types.js';
import { BODIES, HELD, type Orchestra, RINGING, WARM_RATE } from '../orchestra.js';
import { CYMBAL, DRUM } from '../percussion.js';

/** A sour piano, a music box and a far choir over a drone; then an organ, scraped strings, a clock and sheet metal. */
// prettier-ignore
export function horrorInstruments(orchestra: Orchestra): Record<string, Instrument> {
  const piano: Instrument = {
    ...RINGING, layer: 'pad', note: 48, duration: 2.8, decibels: -3.5, pan: -0.3, room: 0.35,
    // Nobody has tuned it for years: each note's strings are 10 cents apart.
    patch: synth(
      { wave: string({ decay: 7, brightDecay: 2, position: 0.118, slope: 1.25, stiffness: 4e-4, beat: 10, body: BODIES.soundboard }) },
      { wave: 'noise', gain: 0.45, decay: 0.07, filter: lowpass(1400, { to: [400, 0.05] }) }),
  };
  return {
    pad: {
      ...HELD, layer: 'pad', note: 45, duration: 2.7, attack: 1, release: 1.2, decibels: -8.5, room: 0.5,
      patch: synth(
        { wave: held({ musicians: 4, slope: 1, body: BODIES.oo, detune: 10, vibrato: 8, waver: 5, bloom: 0.1 }) },
        { wave: 'noise', gain: 0.08, filter: bandpass(800, { q: 3 }) }),
    },
    // Bowed beside the bridge, where the upper harmonics outweigh the note.
    violins: {
      ...HELD, layer: 'pad', note: 64, duration: 2.1, attack: 0.8, release: 1, decibels: -14, pan: 0.3, room: 0.5,
      patch: synth({ wave: held({ musicians: 4, slope: 0.7, body: BODIES.violin, detune: 14, vibrato: 5, waver: 10 }) }),
    },
    choir: { ...orchestra.choir, attack: 0.5, release: 1, decibels: -7.5 },
    keys: piano,
    stab: { ...piano, duration: 0.5, sampleRate: WARM_RATE, decibels: -5 },
    // A music box: the teeth of a steel comb.
    bell: {
      ...RINGING, layer: 'pad', note: 72, duration: 2, decibels: -10, pan: 0.5, room: 0.35,
      patch: synth(
        { wave: struck([[1, 1, 3.2], [2.76, 0.16, 1.4], [5.4, 0.2, 0.9], [6.27, 0.2, 0.7], [8.9, 0.08, 0.3]], { beat: 9 }) },
        { wave: 'noise', gain: 0.1, attack: 0.002, decay: 0.04, filter: bandpass(5000) }),
    },
    bass: {
      ...orchestra.basses, note: 31, release: 0.2, decibels: -5,
      patch: synth(
        { wave: held({ slope: 0.9, body: BODIES.doubleBass, waver: 8, bloom: 0.02, accent: 1.8 }) },
        { gain: 0.2, fm: [1, 4, 0.5], attack: 0.008, decay: 0.5 },
        { wave: 'monoNoise', gain: 0.5, attack: 0.004, decay: 0.16, filter: bandpass(900, { q: 0.8 }) }),
    },
    // A theremin.
    lead: {
      ...HELD, layer: 'motif', note: 63, release: 0.25, decibels: -8.5, pan: -0.25, room: 0.45,
      patch: synth({ wave: held({ slope: 2.2, body: BODIES.flute, vibrato: 34, waver: 5, bloom: 0.09, scoop: 130 }) }),
    },
    horn: { ...orchestra.organ, decibels: -4 },
    // Short, scraped strokes of the bow.
    arp: {
      ...RINGING, layer: 'arpeggio', note: 64, duration: 0.3, decibels: -5, pan: 0.55, room: 0.45, reverb: 0.9,
      sampleRate: WARM_RATE,
      patch: synth(
        { wave: held({ musicians: 4, slope: 0.9, body: BODIES.violin, detune: 22, waver: 12, bloom: 0.008, scoop: 80 }), decay: 0.45 },
        { wave: 'noise', gain: 0.35, attack: 0.003, decay: 0.08, filter: bandpass(2800, { q: 1.2 }) }),
    },
    kick: {
      ...DRUM, duration: 0.55, decibels: -3, room: 0.35, reverb: 0.5,
      patch: synth(
        { wave: skin(0.9, 0.65), hz: 48, bend: [1.8, 0.08] },
        { wave: 'noise', gain: 1.8, decay: 0.16, filter: lowpass(1500, { to: [300, 0.1] }) }),
    },
    // An oil drum.
    tom: {
      ...DRUM, duration: 0.45, decibels: -5, pan: -0.4, room: 0.5, reverb: 0.6,
      patch: synth(
        { wave: metal(18, 14, 0.6), hz: 120, gain: 0.5, filter: lowpass(900) },
        { wave: skin(0.5, 0.5), hz: 95, bend: [1.3, 0.05] },
        { wave: 'noise', decay: 0.05, filter: bandpass(1200) }),
    },
    // Sheet metal.
    snare: {
      ...DRUM, duration: 0.5, decibels: -7, pan: 0.2, room: 0.5, reverb: 0.6,
      patch: synth(
        { wave: metal(36, 24, 1), hz: 270, gain: 0.3, bend: [1.04, 0.2] },
        { wave: 'noise', gain: 1.2, decay: 0.2, filter: bandpass(2600, { q: 0.5 }) }),
    },
    // A clock.
    hat: {
      ...CYMBAL, duration: 0.12, decibels: -17, pan: -0.5, room: 0.4,
      patch: synth(
        { wave: struck([[1, 0.7, 0.06], [1.9, 1, 0.08], [2.7, 0.8, 0.07], [4.1, 0.5, 0.05]]), hz: 2300 },
        { wave: 'noise', decay: 0.05, filter: bandpass(5200, { q: 2 }) }),
    },
    whisper: {
      layer: 'ambientMedium', duration: 1.3, decibels: -15, pan: 0.7, room: 0.6, sampleRate: 16000,
      patch: synth({ wave: 'noise', attack: 0.6, decay: 0.8, filter: bandpass(3200, { to: [1200, 1], q: 6 }) }),
    },
    shriek: {
      layer: 'ambientHigh', duration: 1.6, decibels: -17, pan: -0.5, room: 0.8, sampleRate: WARM_RATE,
      patch: synth({ hz: 1700, fm: [0.137, 0.6], bend: [0.8, 1.2], vibrato: 40, attack: 0.8, decay: 1 }),
    },
  };
}
