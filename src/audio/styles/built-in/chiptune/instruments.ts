import type { Model } from '../../patches/model.js';
import { type Filter, highpass, lowpass, synth } from '../../patches/synth.js';
import type { Instrument, Patch } from '../../types.js';
import { CLEAR_RATE, WARM_RATE } from '../orchestra.js';
import { fall, noise, pulse, triangle } from './chip.js';

/** A note that holds. Its loop is a whole number of turns of the vibrato. */
const HOLD = { loop: true, duration: 0.75, release: 0.06, sampleRate: CLEAR_RATE };
const BLIP = { release: 0.08, sampleRate: CLEAR_RATE };
const HIT = { layer: 'percussion', sampleRate: CLEAR_RATE, reverb: 0.1 } as const;
const BED = { duration: 2.4, loop: true, attack: 2, release: 3, sampleRate: 16000 };

/** A television's speaker took the edge off a pulse, which is tiring without it. */
const SPEAKER = lowpass(7000, { q: -4 });

const tone = (wave: Model): Patch => synth({ wave, filter: SPEAKER });
const hiss = (hz: number, wave: Model, filter: Filter = SPEAKER): Patch => synth({ wave, hz, filter });

/** Pulses, a stepped triangle and noise, as on an 8-bit console with a few channels to spare. */
// prettier-ignore
function voices(): Record<'pad' | 'keys' | 'bell' | 'bass' | 'lead' | 'horn' | 'arp' | 'echo' | 'whistle' | 'musicBox' | 'buzz' | 'ripple', Instrument> {
  const lead: Instrument = {
    ...HOLD, layer: 'motif', note: 63, duration: 1.5, decibels: -4, pan: 0.4,
    patch: tone(pulse([1, 1, 2], { volume: [15, 15, 14, 14, 13, 13, 12, 12, 11], vibrato: 24 })),
  };
  return {
    lead,
    // The tune again, late and faint, on the far side.
    echo: { ...lead, decibels: -6, pan: -1 },
    horn: {
      ...HOLD, layer: 'motif', note: 55, duration: 1.5, decibels: -5, pan: -0.5,
      patch: tone(pulse([2, 2, 4], { volume: fall(15, 11, 2), pitch: [-1, -0.4, 0], vibrato: 16 })),
    },
    whistle: {
      ...HOLD, layer: 'pad', note: 65, duration: 1.5, release: 0.15, decibels: -9, pan: 0.6,
      patch: synth({ wave: triangle({ vibrato: 20 }), attack: 0.004 }),
    },
    pad: {
      ...HOLD, layer: 'pad', note: 48, attack: 0.2, release: 0.4, decibels: -13, pan: 1,
      patch: synth({ wave: pulse([4]), filter: lowpass(2400, { q: -4 }) }),
    },
    keys: {
      ...BLIP, layer: 'pad', note: 57, duration: 1.2, release: 0.5, decibels: -3, pan: -0.9,
      patch: tone(pulse([2, 4], { volume: [...fall(15, 8, 1), ...fall(7, 0, 6)] })),
    },
    musicBox: {
      ...BLIP, layer: 'pad', note: 67, duration: 1.2, release: 0.7, decibels: -5, pan: 0.5,
      patch: tone(pulse([4, 2], { volume: [...fall(15, 8, 1.5), ...fall(7, 0, 6)], pitch: [12, 0], vibrato: 14 })),
    },
    // Leaps the octave every other frame, which is how one channel glitters.
    bell: {
      layer: 'pad', note: 69, duration: 0.9, decibels: -9, pan: 0.7, sampleRate: CLEAR_RATE,
      patch: tone(pulse([4], { volume: [...fall(15, 6, 1), ...fall(5, 0, 5)], trill: [0, 0, 12, 12] })),
    },
    arp: {
      ...BLIP, layer: 'arpeggio', note: 60, duration: 0.3, decibels: -4.5, pan: 0.9,
      patch: tone(pulse([1], { volume: fall(15, 0, 0.8) })),
    },
    // A chord on one channel: it spins through root, fifth and octave, too fast to be heard as notes.
    ripple: {
      ...BLIP, layer: 'pad', note: 55, duration: 0.6, decibels: -6, pan: -0.7, sampleRate: WARM_RATE,
      patch: tone(pulse([2], { volume: fall(15, 0, 2.2), trill: [0, 0, 7, 7, 12, 12] })),
    },
    // The duty sweeps as the note starts, for the bite of a guitar.
    buzz: {
      ...HOLD, layer: 'arpeggio', note: 45, decibels: -6, pan: -0.9,
      patch: tone(pulse([4, 3, 2, 2, 1], { volume: fall(15, 13, 3) })),
    },
    bass: {
      ...HOLD, layer: 'bass', note: 36, duration: 0.3, release: 0.03, decibels: -4.5,
      patch: synth({ wave: triangle(), attack: 0.002 }),
    },
  };
}

/** A falling triangle is a drum's skin, and noise is all the rest. */
// prettier-ignore
function drums(): Record<string, Instrument> {
  const ring = (hz: number, frames: number): Patch => hiss(hz, noise({ volume: fall(15, 0, frames) }, 'short'));
  const sizzle = (frames: number): Patch => hiss(56000, noise({ volume: fall(15, 0, frames) }), highpass(4500));
  const thump = (hz: number, pitch: number[], frames: number): Patch => synth(
    { wave: triangle({ pitch, volume: [15, 15, ...fall(15, 0, frames)] }), hz },
    { wave: noise({ volume: [12, 3, 0] }), hz: 4700, gain: 0.6 });
  return {
    kick:      { ...HIT, duration: 0.2,  decibels: -2,  patch: thump(55, [22, 14, 8, 4, 1, -1, -3], 0.4) },
    tom:       { ...HIT, duration: 0.3,  decibels: -4,  pan: -0.4, patch: thump(110, [12, 9, 7, 5, 3, 2, 1, 0, -1, -2, -3], 0.7) },
    conga:     { ...HIT, duration: 0.2,  decibels: -7,  pan: 0.4, patch: thump(220, [5, 2, 1, 0], 0.4) },
    hat:       { ...HIT, duration: 0.1,  decibels: -17, pan: 0.6, patch: sizzle(0.2) },
    openHat:   { ...HIT, duration: 0.35, decibels: -18, pan: 0.6, patch: sizzle(1) },
    shaker:    { ...HIT, duration: 0.12, decibels: -19, pan: -0.6, patch: hiss(28000, noise({ volume: [6, 15, 7, 3, 0] }), highpass(3500)) },
    ride:      { ...HIT, duration: 0.5,  decibels: -20, pan: -0.5, patch: ring(110000, 1.4) },
    cowbell:   { ...HIT, duration: 0.25, decibels: -14, pan: 0.4, patch: ring(28000, 0.6) },
    triangle:  { ...HIT, duration: 0.6,  decibels: -21, pan: 0.6, patch: ring(220000, 1.7) },
    rim:       { ...HIT, duration: 0.08, decibels: -13, pan: -0.3, patch: ring(14000, 0.15) },
    woodblock: { ...HIT, duration: 0.1,  decibels: -13, pan: 0.4, patch: hiss(880, pulse([4], { volume: [15, 9, 3, 0], pitch: [7, 0] })) },
    clap:      { ...HIT, duration: 0.25, decibels: -9,  patch: hiss(9400, noise({ volume: [15, 4, 15, ...fall(12, 0, 0.6)] })) },
    crash:     { ...HIT, duration: 1.4,  decibels: -13, pan: -0.4, patch: hiss(28000, noise({ volume: [...fall(15, 9, 1), ...fall(8, 0, 7)], pitch: [-12, -5, 0] })) },
    smack:     { ...HIT, duration: 0.3,  decibels: 0,   patch: hiss(3500, noise({ volume: fall(15, 0, 0.8), pitch: [12, 0, 7, -5, 0, -12] })) },
    boom:      { ...HIT, duration: 1.6,  decibels: 0,   patch: hiss(880, noise({ volume: fall(15, 0, 4.5), pitch: fall(24, 0, 0.7) })) },
    snare: {
      ...HIT, duration: 0.25, decibels: -6, pan: -0.15,
      patch: synth(
        { wave: triangle({ pitch: [9, 3, 0], volume: [15, 13, 6, 0] }), hz: 175 },
        { wave: noise({ volume: fall(13, 0, 0.75), pitch: [-10, 0] }), hz: 14000, filter: SPEAKER }),
    },
    reverseCymbal: {
      ...HIT, duration: 2.7, attack: 0.01, decibels: -12,
      patch: synth({ wave: noise({ pitch: fall(15, 0, 8).map((step) => -step) }), hz: 28000, attack: 2, swell: 34, decay: 0.08 }),
    },
    timpani: { ...HIT, note: 38, duration: 0.6, decibels: -4, patch: synth({ wave: triangle({ pitch: [12, 5, 2, 0], volume: fall(15, 0, 1.7) }) }) },
  };
}

/** The world, in the same three voices. */
// prettier-ignore
function surroundings(): Record<string, Instrument> {
  return {
    air:   { ...BED, layer: 'ambientCalm',   decibels: -30, patch: hiss(1800, noise(), lowpass(900)) },
    wind:  { ...BED, layer: 'ambientMedium', decibels: -17, patch: hiss(2400, noise({ trill: [...fall(5, 0, 8), ...fall(5, 0, 8).reverse()] }), lowpass(1800)) },
    roar:  { ...BED, layer: 'ambientHigh',   decibels: -19, patch: hiss(440, noise(), lowpass(700)) },
    hiss:  { ...HIT, duration: 1.2, loop: true, decibels: -7, patch: hiss(19000, noise()) },
    heart: {
      layer: 'heartbeat', duration: 0.2, decibels: -6, sampleRate: 16000,
      patch: synth({ wave: triangle({ pitch: [14, 11, 7, 2, -3, -7], volume: [15, 15, 15, ...fall(15, 0, 0.3)] }), hz: 110, attack: 0.004 }),
    },
    chirp: {
      layer: 'ambientCalm', duration: 0.3, decibels: -29, pan: 0.8, sampleRate: WARM_RATE,
      patch: hiss(2100, pulse([4], { volume: [9, 15, 12, 0, 0, 0, 9, 15, 12, 6, 0], pitch: [0, 3, 5, 5, 0, 0, 0, 4, 7, 9] })),
    },
    zap: {
      layer: 'ambientHigh', duration: 0.4, decibels: -23, pan: -0.8, sampleRate: WARM_RATE,
      patch: hiss(300, pulse([1, 2], { volume: fall(15, 0, 1.1), pitch: fall(30, 0, 0.5) })),
    },
  };
}

// prettier-ignore
export function chiptuneInstruments(): Record<string, Instrument> {
  const own = voices();
  const { pad, keys, bell, bass, lead, horn, whistle, buzz } = own;
  const centred = (voice: Instrument): Instrument => ({ ...voice, pan: 0 });
  const section = { ...centred(pad), attack: 0.04, release: 0.15 };
  const plucked = { ...centred(keys), release: 0.15 };
  return {
    ...own, ...drums(), ...surroundings(),

    // A MIDI file's instruments are played on the chip too.
    strings: section, choir: section,
    violins: centred(lead), synthLead: centred(lead), brass: centred(lead),
    horns: centred(horn), organ: centred(horn),
    flute: centred(whistle),
    reed: centred(buzz), overdrivenGuitar: centred(buzz),
    piano: plucked, harp: plucked,
    guitar: { ...plucked, patch: tone(pulse([1, 1, 2], { volume: [...fall(15, 8, 1), ...fall(7, 0, 6)] })) },
    mallet: { ...plucked, duration: 0.4, patch: tone(pulse([4], { volume: fall(15, 0, 1.1), pitch: [12, 0] })) },
    celesta: centred(bell),
    basses: bass, pluckedBass: bass,
  };
}
