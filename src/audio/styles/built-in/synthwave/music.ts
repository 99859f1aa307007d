import type { Music } from '../music.js';
import { ADDED_SECOND, OPEN, SEVENTH, TRIAD } from '../../../theory/chords.js';
import { DORIAN, HARMONIC_MINOR, LOCRIAN, LYDIAN, MAJOR, MINOR, PHRYGIAN } from '../../../theory/scales.js';

// prettier-ignore
export const SYNTHWAVE: Music = {
  reverb: 0.7,
  // Half of it is played by a sequencer.
  humanize: 0.5,
  ambience: { air: 'X', wind: 'X', roar: 'X', siren: '.?' },
  levels: [
    // 1. An electric piano over wide, open chords.
    {
      scale: LYDIAN,
      voicing: OPEN,
      progressions: ['1215', '1625', '1262', '1562'],
      tunes: [
        '5- -3 -- 5- | 6- -5 -- .. | 5- -3 -- 8- | 7- 5- 2- ..',
        '.3 34 5- -3 | 2- -1 -- .. | .3 34 8- -7 | 5- -6 -5 -.',
        '8- -7 -- 5- | .5 65 3- .. | 8- -7 -- 9- | .8 78 5- ..',
      ],
      dynamics: { violins: 0.45, lead: 0.8 },
      parts: {
        pad:      'c',
        violins: ['3 | 4 | 3 | 3', '4 | 4 | 5 | 4'],
        keys:    ['4--- 2--- 5--- 3--- | 4--- 2--- 6--- 5---',
                  '1--- 5--- 3--- 6--- | 2--- 5--- 3--- 4---',
                  '5--- 3--- 4--- 2--- | 6--- 4--- 5--- 3---'],
        bell:    ['. | 4. | . | .3', '5. | . | 3. | .'],
        bass:     '1',
        lead:    ['tune', 'tune', '3--2 | 1 | 3--4 | 2'],
        arp:      '..4- ..4- ..4- ..4-',
        kick:     'X... X... X... X...',
        hat:      '..x. ..x. ..x. ..x.',
      },
    },
    // 2. The lead has the tune, and the bass starts to push.
    {
      scale: DORIAN,
      voicing: TRIAD,
      progressions: ['1374', '1734', '1574', '1434'],
      dynamics: { violins: 0.65 },
      parts: {
        keys:    ['4--- 2--- 5--- 3---',
                  '5--- 3--- 4--- 2---'],
        bell:     '. | . | . | .3',
        bass:    ['1--- ..1- 1--- ..1- | 1--- ..1- 1--- 5-<-',
                  '1--- ..1- --.. 1-..'],
        arp:     ['..4- ..5- ..4- ..6-',
                  '..3- ..4- ..5- ..7-'],
      },
    },
    // 3. The drum machine, an octave bass, and seventh chords in the minor.
    {
      scale: MINOR,
      voicing: SEVENTH,
      progressions: ['1637', '1764', '1467', '1667'],
      tunes: [
        '5--5 --4- 5--7 --5- | 3--- --1- ---- .... | 5--5 --4- 5--8 --7- | 5--- ---- 4--- 3---',
        '8-.8 -.7- 8--- 5--- | ..5- 6-7- 5--- 3--- | 8-.8 -.7- 9--- 8--- | 7--- --5- ---- ....',
        '1--3 --5- 8--- 7-5- | 6--- --5- ---- .... | 1--3 --5- 9--- 8-7- | 8--- ---- ---- ....',
      ],
      dynamics: { violins: 0.9, lead: 0.9, horn: 0.65 },
      parts: {
        pad:      'C',
        violins: ['4 | 45 | 6 | 5', '5 | 4 | 54 | 3'],
        keys:     '.',
        lead:     'tune',
        horn:    ['1 | 2 | 1 | 23', '2 | 1 | 2 | 3'],
        bass:    ['1-8- 1-8- 1-8- 1-8-',
                  '1-1- 8-1- 1-1- 8-1- | 1-1- 8-1- 1-5- 8-<-'],
        arp:     ['1-2- 3-4- 5-4- 3-2-',
                  '1-4- 2-5- 3-6- 4-5-',
                  '1-2- 3-45 1-2- 3-54'],
        snare:    '.... X... .... X...',
      },
      fills: {
        tom:     ['.... .... X.x. X.xx',
                  '.... .... ..xx X.x.'],
      },
    },
    // 4. Synth brass takes the tune, with gated chords between the beats.
    {
      scale: PHRYGIAN,
      voicing: ADDED_SECOND,
      progressions: ['1162', '1712', '1232', '1642'],
      dynamics: { violins: 1, lead: 1, horn: 1 },
      parts: {
        violins: ['4 | 5 | 6 | 54', '6 | 5 | 45 | 6'],
        stabs:    '..C. .... ..C. ....',
        lead:    ['tune', '.', '3--4 | 3 | 5--4 | 3'],
        horn:     'tune',
        bass:    ['1.11 1.11 1.11 1.81',
                  '1.18 1.18 1.18 1.58'],
        arp:     ['1-45 1-45 2-56 2-56',
                  '6-43 4-65 6-43 4-21'],
        hat:      'o.Xo o.Xo o.Xo o.Xo',
        crash:    'x | . | . | .',
      },
      fills: {
        snare:   ['.... X... .... X.xX',
                  '.... X... ..x. XoxX'],
      },
    },
    // 5. Everything in sixteenths, on tritones, under a choir.
    {
      scale: LOCRIAN,
      progressions: ['1125', '1512', '1265', '1532'],
      parts: {
        violins: ['tune', '6 | 56 | 6 | 54'],
        choir:   ['4 | 5 | 4 | 6', '5 | 4 | 5 | 4'],
        stabs:    'C..C ..C. .... C...',
        bass:    ['1181 1181 1181 1282',
                  '1118 1118 1118 5181'],
        arp:     ['1471 4714 2572 5736',
                  '7417 4174 6316 3152'],
        kick:    ['X... X... X... X.x.',
                  'X... X..x X... X...'],
        hat:      'ooXo ooXo ooXo oxXx',
        crash:    'X | . | x | .',
      },
      fills: {
        snare:   ['.... X... oxxx XXXX',
                  '.... X..x X.xx X.XX'],
      },
    },
  ],
  rooms: {
    BOSS: {
      scale: HARMONIC_MINOR,
      voicing: TRIAD,
      progressions: ['1165', '1645', '1465'],
      tunes: ['8-.8 -.5- 8-9- 8-7- | 8--- --5- ---- 3--- | 6-.6 -.3- 6-8- 6-5- | 7--- --5- ---- 2---'],
      dynamics: { horn: 1 },
      parts: {
        pad:      'C',
        stabs:    'C..C ..C. ..C. C...',
        horn:     'tune',
        tom:      '.... .... .... .... | .... .... .... x.x.',
      },
    },
    SHOP: {
      minValue: 0.25,
      scale: MAJOR,
      voicing: SEVENTH,
      progressions: ['4321', '4536', '2516'],
      tunes: ['..5- 6-8- -6-- 5-3- | 5--3 --2- --.. 1-2- | ..4- 6-8- -9-- 8-6- | 5--2 --3- ---- ....'],
      parts: {
        pad:      '.',
        violins:  '1 | 2 | 2 | 1',
        choir:    '.',
        stabs:    '.',
        keys:    ['c... 4..5 c... 6.4.',
                  'c... 5.3. c..4 6.5.'],
        bell:     '. | ...5',
        lead:     'tune',
        horn:     '.',
        bass:     '1--1 ..5- 1--1 ..8<',
        arp:      '.',
      },
    },
  },
};
