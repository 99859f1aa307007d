import { synth } from './patches/synth.js';
import {
  ADDED_SECOND,
  DORIAN,
  HARMONIC_MINOR,
  LOCRIAN,
  LYDIAN,
  MAJOR,
  MINOR,
  OPEN,
  PHRYGIAN,
  SEVENTH,
  TRIAD,
} from './scales.js';
import { sharedInstruments, STINGERS } from './shared.js';
import type { FullStyle } from './types.js';

/** Wide saws, an electric piano, an octave bass and a drum machine, on a wet night in the city. */
// prettier-ignore
export function synthwave(): FullStyle {
  return {
    reverb: 0.5,
    instruments: {
      ...sharedInstruments(),
      pad: { layer: 'pad', note: 45, duration: 3, loop: true, attack: 0.25, release: 0.35, decibels: -9, patch: synth(
        { wave: 'sawtooth', detune: 16, filter: ['lowpass', 2600] }) },
      keys: { layer: 'pad', note: 57, duration: 1.8, decibels: -5, pan: 0.4, room: 0.2, patch: synth(
        { fm: [1, 2.5, 1.5], decay: 2.6 }, { ratio: 7, gain: 0.15, decay: 0.25 }) },
      bell: { layer: 'pad', note: 69, duration: 1.6, decibels: -11, pan: -0.5, room: 0.3, patch: synth(
        { fm: [4, 1.2, 1], decay: 2.2 }) },
      bass: { layer: 'bass', note: 31, duration: 1.5, loop: true, release: 0.07, decibels: -2, patch: synth(
        { wave: 'sawtooth', decay: 0.6, sustain: 0.5, filter: ['lowpass', 2600, 320, 0.13, 6] },
        { gain: 0.4 }) },
      lead: { layer: 'motif', note: 63, duration: 1.5, loop: true, release: 0.2, decibels: -8, room: 0.25, patch: synth(
        { wave: 'square', bend: [0.94, 0.05], attack: 0.008, vibrato: 14, filter: ['lowpass', 4500, 2200, 0.3] }) },
      horn: { layer: 'motif', note: 51, duration: 1.5, loop: true, release: 0.15, decibels: -6, patch: synth(
        { wave: 'sawtooth', detune: 20, attack: 0.008, filter: ['lowpass', 8000, 3200, 0.3, 3] }) },
      arp: { layer: 'arpeggio', note: 60, duration: 0.35, decibels: -5, pan: -0.6, room: 0.2, patch: synth(
        { wave: 'square', decay: 0.4, filter: ['lowpass', 7500, 900, 0.14, 7] }) },
      kick: { layer: 'percussion', duration: 0.3, decibels: 2, patch: synth(
        { ratio: 0.5, bend: [5, 0.035], decay: 0.45 },
        { wave: 'noise', gain: 0.3, decay: 0.03, filter: ['bandpass', 3000] }) },
      tom: { layer: 'percussion', duration: 0.35, decibels: -3, pan: -0.4, room: 0.3, patch: synth(
        { wave: 'triangle', bend: [2.4, 0.22], decay: 0.5 }, { wave: 'noise', gain: 0.2, decay: 0.08 }) },
      // The recording ends while the noise is still loud, which is the gate.
      snare: { layer: 'percussion', duration: 0.24, decibels: -3, room: 0.5, patch: synth(
        { wave: 'triangle', ratio: 1.8, bend: [1.6, 0.03], decay: 0.2 },
        { wave: 'noise', gain: 1.4, decay: 0.2, sustain: 0.25, filter: ['bandpass', 2400, 2400, 0, 0.4] }) },
      hat: { layer: 'percussion', duration: 0.1, decibels: -15, pan: 0.35, patch: synth(
        { wave: 'noise', decay: 0.12, filter: ['highpass', 8000] }) },
      siren: { layer: 'ambientHigh', duration: 1.6, decibels: -19, pan: -0.6, room: 1, patch: synth(
        { wave: 'triangle', ratio: 11, bend: [0.6, 0.9], attack: 0.6, decay: 1.5 }) },
    },
    ambience: { air: 'X', wind: 'X', roar: 'X',  siren: '.?' },
    levels: [
      {
        scale: LYDIAN, voicing: OPEN, progressions: ['1215', '1625', '1262', '1562'],
        tunes: ['5--3--5-|6--5--..|5--3--8-|7-5-2-..', '.3345--3|2--1--..|.3348--7|5--6-5-.', '8--7--5-|.5653-..|8--7--9-|.8785-..'],
        parts: { pad: 'c', keys: ['4253|4265', '1536|2534', '5342|6453'], bell: ['.|4.|.|.3', '5.|.|3.|.'],
          bass: '1', lead: ['tune', 'tune', '3--2|1|3--4|2'], arp: '.4.4.4.4', kick: 'XXXX', hat: '.x.x.x.x' },
      },
      {
        scale: DORIAN, voicing: TRIAD, progressions: ['1374', '1734', '1574', '1434'],
        parts: { keys: ['4253', '5342'], bell: '.|.|.|.3', bass: ['1-.11-.1|1-.11-5<', '1-.1-.1.'], arp: ['.4.5.4.6', '.3.4.5.7'] },
      },
      {
        scale: MINOR, voicing: SEVENTH, progressions: ['1637', '1764', '1467', '1667'],
        tunes: ['5--5--4-5--7--5-|3--1--..|5--5--4-5--8--7-|5---4-3-', '8-.8-.7-8---5---|.5675-3-|8-.8-.7-9---8---|7--5--..', '1--3--5-8---7-5-|6--5--..|1--3--5-9---8-7-|8-----..'],
        parts: { pad: 'C', keys: '.', lead: 'tune', bass: ['18181818', '11811181|1181158<'], arp: ['12345432', '14253645', '1.2.3.451.2.3.54'], snare: '.X.X' },
        fills: { tom: ['........X.x.X.xx', '..........xxX.x.'] },
      },
      {
        scale: PHRYGIAN, voicing: ADDED_SECOND, progressions: ['1162', '1712', '1232', '1642'],
        parts: { pad: '.C.C.C.C', horn: 'tune', lead: ['tune', '.', '3--4|3|5--4|3'], bass: ['1.111.111.111.81', '1.181.181.181.58'], arp: ['1.451.452.562.56', '6.434.656.434.21'],
          hat: 'o.Xoo.Xoo.Xoo.Xo', crash: 'x|.|.|.' },
        fills: { snare: ['....X.......X.xX', '....X.....x.XoxX'] },
      },
      {
        scale: LOCRIAN, progressions: ['1125', '1512', '1265', '1532'],
        parts: { pad: 'C-.C-.C-....C-..', bass: ['1181118111811282', '1118111811185181'], arp: ['1471471425725736', '7417417463163152'],
          kick: ['X...X...X...X.x.', 'X...X..xX...X...'], hat: '.oXo.oXo.oXo.xXx', crash: 'X|.|x|.' },
        fills: { snare: ['....X...oxxxXXXX', '....X..xX.xxX.XX'] },
      },
    ],
    rooms: {
      BOSS: {
        scale: HARMONIC_MINOR, voicing: TRIAD, progressions: ['1165', '1645', '1465'],
        tunes: ['8-.8-.5-8-9-8-7-|8--5--3-|6-.6-.3-6-8-6-5-|7--5--2-'],
        parts: { pad: 'C-.C-.C-..C-C-..', horn: 'tune', tom: '.|......xx' },
      },
      SHOP: {
        minValue: 0.25, scale: MAJOR, voicing: SEVENTH, progressions: ['4321', '4536', '2516'],
        tunes: ['..5-6-8--6--5-3-|5--3--2---..1-2-|..4-6-8--9--8-6-|5--2--3-----....'],
        parts: { pad: '.', lead: 'tune', horn: '.', keys: ['c...4..5c...6.4.', 'c...5.3.c..46.5.'], bell: '.|...5', bass: '1--1..5-1--1..8<', arp: '.' },
      },
    },
    stingers: {},
    chordStingers: STINGERS,
    humanize: 1,
  };
}
