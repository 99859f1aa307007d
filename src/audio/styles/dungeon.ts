import { synth } from './patches/synth.js';
import {
  ADDED_SECOND,
  DORIAN,
  HARMONIC_MINOR,
  LOCRIAN,
  MAJOR,
  MINOR,
  OPEN,
  PHRYGIAN,
  SEVENTH,
  TRIAD,
} from './scales.js';
import { sharedInstruments, STINGERS } from './shared.js';
import type { FullStyle } from './types.js';

/** Harp, flute and strings in a stone hall; horns and war drums when it turns bad. */
// prettier-ignore
export function dungeon(): FullStyle {
  return {
    reverb: 0.6,
    instruments: {
      ...sharedInstruments(),
      pad: { layer: 'pad', note: 43, duration: 3, loop: true, attack: 0.6, release: 0.6, decibels: -9, patch: synth(
        { wave: 'sawtooth', detune: 9, filter: ['lowpass', 1300] }) },
      keys: { layer: 'pad', note: 55, duration: 2, decibels: -5, pan: 0.35, room: 0.25, patch: synth(
        { wave: 'triangle', decay: 3 },
        { wave: 'sawtooth', gain: 0.6, decay: 1.6, filter: ['lowpass', 3500, 700, 0.25] }) },
      bell: { layer: 'pad', note: 69, duration: 2, decibels: -10, pan: -0.4, room: 0.3, patch: synth(
        { decay: 3 }, { ratio: 2, gain: 0.3, decay: 1.5 }, { ratio: 4.2, gain: 0.2, decay: 0.5 }) },
      bass: { layer: 'bass', note: 33, duration: 1.5, loop: true, release: 0.12, decibels: -2, patch: synth(
        { wave: 'sawtooth', attack: 0.008, decay: 0.8, sustain: 0.5, filter: ['lowpass', 1400, 380, 0.18] }) },
      lead: { layer: 'motif', note: 63, duration: 1.5, loop: true, release: 0.2, decibels: -7, room: 0.2, patch: synth(
        { wave: [1, 0.35, 0.2, 0.07, 0.04], attack: 0.04, vibrato: 12 },
        { wave: 'noise', gain: 0.5, attack: 0.015, decay: 0.3, sustain: 0.15, filter: ['bandpass', 1900] }) },
      horn: { layer: 'motif', note: 51, duration: 1.5, loop: true, release: 0.2, decibels: -6, room: 0.3, patch: synth(
        { wave: 'sawtooth', detune: 6, bend: [0.97, 0.04], attack: 0.02, decay: 1, sustain: 0.7, filter: ['lowpass', 600, 2400, 0.06] }) },
      arp: { layer: 'arpeggio', note: 60, duration: 0.3, decibels: -5, pan: -0.5, room: 0.25, patch: synth(
        { wave: 'sawtooth', detune: 5, decay: 0.55, filter: ['lowpass', 7000, 1500, 0.2] }) },
      kick: { layer: 'percussion', duration: 0.35, decibels: 2, room: 0.2, patch: synth(
        { ratio: 0.58, bend: [2.4, 0.05], decay: 0.55 },
        { wave: 'noise', decay: 0.12, filter: ['lowpass', 1200] }) },
      tom: { layer: 'percussion', duration: 0.3, decibels: -1, pan: 0.3, room: 0.4, patch: synth(
        { ratio: 1.1, bend: [1.6, 0.06], decay: 0.45 }, { ratio: 1.75, gain: 0.5, decay: 0.25 },
        { wave: 'noise', gain: 1.2, decay: 0.12, filter: ['bandpass', 900] }) },
      snare: { layer: 'percussion', duration: 0.3, decibels: -4, pan: -0.15, room: 0.4, patch: synth(
        { wave: 'triangle', ratio: 1.9, gain: 0.6, bend: [1.4, 0.02], decay: 0.15 },
        { wave: 'noise', gain: 1.5, decay: 0.28, filter: ['bandpass', 2800, 2800, 0, 0.6] }) },
      hat: { layer: 'percussion', duration: 0.14, decibels: -14, pan: 0.45, patch: synth(
        { wave: 'noise', attack: 0.004, decay: 0.15, filter: ['bandpass', 7500, 7500, 0, 2] }) },
      drip: { layer: 'ambientCalm', duration: 0.5, decibels: -25, pan: 0.6, room: 1, patch: synth(
        { ratio: 15, bend: [0.55, 0.035], decay: 0.12 }) },
      creak: { layer: 'ambientMedium', duration: 1.2, decibels: -13, pan: -0.6, room: 0.8, patch: synth(
        { wave: 'sawtooth', ratio: 0.45, bend: [0.5, 0.8], attack: 0.4, decay: 1, filter: ['bandpass', 600, 950, 0.8, 8] }) },
    },
    ambience: { air: 'X', wind: 'X', roar: 'X', drip: '????', creak: '.?' },
    levels: [
      {
        scale: DORIAN, voicing: OPEN, progressions: ['1741', '1374', '1415', '1437'],
        tunes: ['1-5--454|3-2-1-..|1-5--678|7-45--..', '5--78-75|4-345-..|5--43-21|2-0-1-..', '8-75-45-|3-42--..|8-75-43-|2--01-..'],
        parts: { pad: 'c', keys: ['1354|2465', '1435|6423', '1546|3542'], bell: ['3.|..2.|4.|.', '.|4.3.|.|2.'],
          bass: 'x', lead: ['tune', 'tune', '3-.2|1|2-.3|4'], arp: '.3.4.3.2', kick: 'X.x.', hat: '.x.x.x.x' },
      },
      {
        voicing: TRIAD, progressions: ['1471', '1341', '1734', '1375'],
        parts: { keys: ['1354', '1425|1536'], bell: '.|.|4.|.', bass: ['1--5|1--<', '1-51|1-5<'], arp: ['.3.4.5.4', '.4.5.4..|.4.3.2.3', '.2.3.4.6'] },
      },
      {
        scale: MINOR, voicing: SEVENTH, progressions: ['1637', '1465', '1645', '1765'],
        tunes: ['1-.1-.5-4-3-2-3-|1---.0-1|3-.3-.7-6-5-4-6-|5-----..', '8--78-5-|6-545-..|8--78-9-|8-765-..', '5-.5-.6-5---3-4-|5-3-1-..|5-.5-.8-7---5-6-|4-3-2-..'],
        parts: { pad: 'C', keys: '1.3.', lead: 'tune', horn: ['.', '.|..23|.|3-2-', '2|3|2|1'], bass: ['1.11.15.|1.11.15<', '1-.11.1.|1-.15.8<'], arp: ['13243543', '14342434', '1.3.4.321.3.4.5.'],
          kick: ['X..xX...', 'X...X..x'], tom: ['..x...xo', '..x..ox.'], hat: 'xoxoxoxo' },
        fills: { tom: ['..x.x.xox.xxX.Xx', '....x...x.oxx.X.'] },
      },
      {
        scale: PHRYGIAN, voicing: ADDED_SECOND, progressions: ['1217', '1421', '1672', '1272'],
        parts: { keys: '.', bell: '.', horn: 'tune', lead: ['tune', '.', '3|4|3|2'], bass: ['1.1.1.111.1.1.2.', '1.1.1.111.1.1.5<'], arp: ['1.3.4.323.4.5.43', '4.3.2.343.2.3.21'],
          kick: ['X.....x.X.x.....', 'X..x..x.X.......'], snare: '.X.X', tom: ['..o...xo..o...xo', '...o..x....o..xx'], hat: 'xoxoxoxo', crash: 'x|.|.|.' },
        fills: { snare: ['....X...x.oxX.xX', '....X..o..x.XoxX'] },
      },
      {
        scale: LOCRIAN, voicing: OPEN, progressions: ['1215', '1521', '1325', '1252'],
        parts: { bass: ['1.111.211.115.21', '11.811.811.81.52'], arp: ['4565456745654323', '7654654354324356'],
          kick: 'X..x..x.X..x..x.', snare: ['....X..o....X..x', '....X....o..X.x.'], tom: ['..x.......x.....', '..........xx....'], hat: 'XxXxXxXx' },
        fills: { snare: ['....X.oxoxxxXxXX', 'x.oxX.oxX.xxXXXX'] },
      },
    ],
    rooms: {
      BOSS: {
        scale: HARMONIC_MINOR, voicing: TRIAD, progressions: ['1645', '1675', '1425'],
        tunes: ['1.1.1.5---4-3-2-|3-1-6--5|4.4.4.8---7-6-4-|5-7-9-7-'],
        parts: { pad: 'C--C----', horn: 'tune', bell: '1|.', tom: 'X..x..X.x..x..xx' },
      },
      SHOP: {
        minValue: 0.25, scale: MAJOR, voicing: SEVENTH, progressions: ['1625', '1425', '1345'],
        tunes: ['3--45-8-7-5-3-..|6--54-3-1---..12|4--56-8-6-4-2-..|5--43-2-1---....'],
        parts: { pad: '.', lead: 'tune', horn: '.', keys: ['14352435', '13542453'], bell: '.|...4', bass: '1.5.|1.5<', arp: '.' },
      },
    },
    stingers: {},
    chordStingers: STINGERS,
    humanize: 1,
  };
}
