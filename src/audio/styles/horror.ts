import { synth } from './patches/synth.js';
import {
  ADDED_SECOND,
  HARMONIC_MINOR,
  HUNGARIAN_MINOR,
  LOCRIAN,
  LYDIAN,
  MINOR,
  OPEN,
  PHRYGIAN,
  TRIAD,
} from './scales.js';
import { sharedInstruments, STINGERS } from './shared.js';
import type { FullStyle } from './types.js';

/** A sour piano, a music box and a far choir over a drone; then scraped strings, a clock and sheet metal. */
// prettier-ignore
export function horror(): FullStyle {
  const piano = { layer: 'pad', note: 48, decibels: -6, pan: -0.3, room: 0.35, patch: synth(
    { wave: [1, 0.7, 0.3, 0.35, 0.1, 0.15, 0.06], detune: 10, decay: 2.8, filter: ['lowpass', 3000, 600, 0.8] },
    { wave: 'noise', gain: 0.8, decay: 0.06, filter: ['lowpass', 900] }) } as const;
  return {
    reverb: 0.85,
    instruments: {
      ...sharedInstruments(),
      pad: { layer: 'pad', note: 45, duration: 3, loop: true, attack: 1, release: 1, decibels: -10, patch: synth(
        { wave: 'sawtooth', detune: 14, vibrato: 8, filter: ['lowpass', 620, 620, 0, 8] },
        { wave: 'triangle', gain: 0.5 }) },
      keys: { ...piano, duration: 2 },
      stab: { ...piano, duration: 0.34 },
      bell: { layer: 'pad', note: 72, duration: 1.8, decibels: -11, pan: 0.5, room: 0.35, patch: synth(
        { decay: 2.4 }, { ratio: 2.76, gain: 0.25, decay: 0.9 }, { ratio: 5.4, gain: 0.25, decay: 0.3 }) },
      bass: { layer: 'bass', note: 31, duration: 1.5, loop: true, release: 0.15, decibels: -2, patch: synth(
        { fm: [1, 4, 0.6], attack: 0.008, decay: 0.8, sustain: 0.5 },
        { wave: 'sawtooth', gain: 0.4, attack: 0.02, filter: ['lowpass', 450] }) },
      lead: { layer: 'motif', note: 63, duration: 1.5, loop: true, release: 0.2, decibels: -7.5, room: 0.3, patch: synth(
        { wave: [1, 0.1, 0.08], bend: [0.92, 0.12], attack: 0.08, vibrato: 35 }) },
      horn: { layer: 'motif', note: 45, duration: 1.5, loop: true, release: 0.2, decibels: -5.3, room: 0.3, patch: synth(
        { wave: [1, 0.9, 0.4, 0.8, 0, 0.5, 0, 0.6, 0, 0, 0, 0.3, 0, 0, 0, 0.25], detune: 14, attack: 0.02 }) },
      arp: { layer: 'arpeggio', note: 64, duration: 0.22, decibels: -5, pan: 0.55, room: 0.35, patch: synth(
        { wave: 'sawtooth', detune: 25, bend: [0.95, 0.03], attack: 0.006, decay: 0.3, filter: ['lowpass', 4200, 2400, 0.1, 6] }) },
      kick: { layer: 'percussion', duration: 0.4, decibels: 1, room: 0.3, patch: synth(
        { ratio: 0.46, bend: [2.5, 0.08], decay: 0.7 },
        { wave: 'noise', gain: 2, decay: 0.2, filter: ['lowpass', 500] }) },
      tom: { layer: 'percussion', duration: 0.32, decibels: -4, pan: -0.4, room: 0.5, patch: synth(
        { ratio: 0.95, fm: [1.41, 5, 0.2], decay: 0.4 }) },
      snare: { layer: 'percussion', duration: 0.4, decibels: -7, pan: 0.2, room: 0.5, patch: synth(
        { ratio: 3.3, fm: [2.37, 9, 1.5], decay: 0.6 },
        { wave: 'noise', decay: 0.2, filter: ['highpass', 1800] }) },
      hat: { layer: 'percussion', duration: 0.12, decibels: -16, pan: -0.5, room: 0.3, patch: synth(
        { wave: 'noise', decay: 0.07, filter: ['bandpass', 4600, 4600, 0, 3] }) },
      whisper: { layer: 'ambientMedium', duration: 1.3, decibels: -14, pan: 0.7, room: 0.6, patch: synth(
        { wave: 'noise', attack: 0.6, decay: 0.8, filter: ['bandpass', 3200, 1200, 1, 6] }) },
      shriek: { layer: 'ambientHigh', duration: 1.6, decibels: -16, pan: -0.5, room: 0.8, patch: synth(
        { ratio: 17, fm: [0.137, 0.6], bend: [0.8, 1.2], vibrato: 40, attack: 0.8, decay: 1 }) },
    },
    ambience: { air: 'X', wind: 'X', roar: 'X',  whisper: '??', shriek: '.?' },
    levels: [
      {
        scale: MINOR, voicing: OPEN, progressions: ['1141', '1614', '1176', '1461'],
        tunes: ['5--6|5-..|5--8|7-6-5-..', '8-7-|5--6--..|8-9-|6--5--..', '3--23-5-|2-..|3--23-6-|0-1-'],
        parts: { pad: 'c', keys: ['1434|1535', '1545|2434', '4341|5351'], bell: ['4.3.|.|.2|.', '.|5..4|.|3.'],
          bass: '1', lead: ['tune', 'tune', '.|4--3|.|2'], arp: '...4...5', kick: 'X.x.', hat: 'xoxo' },
      },
      {
        scale: HARMONIC_MINOR, voicing: TRIAD, progressions: ['1161', '1415', '1645', '1146'],
        parts: { keys: ['1434', '1545|1535'], bell: ['.4...3..|.5.4....', '...5.4..|.3......'], bass: ['1', '1|1--<'], arp: ['.3.3.3.3', '.4.4...4|.4.4.5.5'] },
      },
      {
        scale: PHRYGIAN, voicing: ADDED_SECOND, progressions: ['1121', '1712', '1162', '1242'],
        tunes: ['5--6--5-|2--1--..|5--6--8-|9--8--..', '8--7--8-|5-6-5-..|8--9--8-|4-3-2-..', '1-2-1--5|6--5--..|1-2-1--7|6-5-2-..'],
        parts: { pad: 'C', keys: ['14214214', '15315314'], bell: '.|4..3', bass: ['1--1--1-', '1--1--2-'], arp: ['4..4..4.', '..55..5.'],
          kick: ['X..xX...', 'X...X..o'], tom: '.|......x.', hat: 'X.x.X.xoX.x.Xoxo' },
        fills: { tom: ['......o.o.x.x.X.', '........x..x..Xx'] },
      },
      {
        scale: LOCRIAN, progressions: ['1151', '1215', '1512', '1125'],
        parts: { keys: '.', bell: '.|.|4|.', stab: '1..1..2.', horn: 'tune', lead: ['tune', '4|3|4|5', '.'], bass: ['1.11.11.1.11.12.', '1-.1-.1.1-.1-.5.'], arp: ['4.444.445.554.44', '5.554.445.556.66'],
          kick: ['X..x....X..x....', 'X..x..x.X.......'], snare: ['..X.', '..X.|..X...x.'], tom: '......x.......xo', hat: 'X.xoX.xoX.xoX.xo', crash: 'x|.|.|.' },
        fills: { snare: ['........X..x..X.', '....x.....x.X.xX'] },
      },
      {
        scale: [0, 1, 3, 4, 6, 7, 9], progressions: ['1512', '1315', '1251', '1531'],
        parts: { lead: ['4|3|4|5', '.'], stab: ['1..1..2.', '4..4..5.'], bass: ['1.21.21.1.21.251', '1.51.51.1.21.121'], arp: ['6676676676676565', '4545565667677654'],
          kick: ['X..x..x.X..x..x.', 'X..xX..xX..xX.x.'], snare: ['....X......x..X.', '...x..X.....X..x'], hat: 'X.xX.xX.X.xX.xX.', crash: 'X|.|x|.' },
        fills: { snare: ['x..x..X.x.xxX.XX', '....X..x.xx.XxXX'] },
      },
    ],
    rooms: {
      BOSS: {
        scale: HUNGARIAN_MINOR, voicing: TRIAD, progressions: ['1615', '1165', '1675'],
        tunes: ['8-7-8-5-|6--54-5-|3-2-3-1-|0--2--5-'],
        parts: { pad: 'C', horn: 'tune', bell: '1|3', tom: 'X..x..X.' },
      },
      SHOP: {
        minValue: 0.25, scale: LYDIAN, voicing: TRIAD, progressions: ['1212', '1632', '1267'],
        tunes: ['5-8-7-5-3--45---|6-4-2-4-6---....|5-8-7-5-3--21---|2-4-6-4-5---....'],
        parts: { lead: '.', horn: '.', bell: 'tune', keys: ['14542454', '15642564'], bass: '1.5.', arp: '.' },
      },
    },
    stingers: {},
    chordStingers: STINGERS,
    humanize: 1,
  };
}
