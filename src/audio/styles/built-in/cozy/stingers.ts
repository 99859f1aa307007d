import type { FullStyle } from '../../types.js';

// prettier-ignore
export const STINGERS: FullStyle['chordStingers'] = {
  // Somebody large waddles in, and the pans come off the shelf.
  boss: [
    ['boom',      0,    0,    0],
    ['bassoon',   0,    0.14, 12],
    ['bassoon',   0.2,  0.14, 7],
    ['bassoon',   0.4,  0.14, 4],
    ['pot',       0.4,  0,    4],
    ['pot',       0.52, 0,    -1],
    ['pot',       0.6,  0,    2],
    ['crash',     0.7,  0,    0],
    ['bass',      0.7,  0.7,  0],
    ['bassoon',   0.7,  0.7,  0],
    ['horn',      0.7,  0.7,  0, 4, 7],
  ],
  hit: [
    ['smack',     0,    0,    0],
    ['bassoon',   0,    0.05, 7],
    ['bassoon',   0.06, 0.07, 0],
  ],
  // A run up the xylophone, and "ta-da".
  victory: [
    ['xylophone', 0,    0,    0],
    ['xylophone', 0.08, 0,    4],
    ['xylophone', 0.16, 0,    7],
    ['xylophone', 0.24, 0,    12],
    ['snare',     0.4,  0,    0],
    ['horn',      0.4,  0.1,  4, 7, 12],
    ['crash',     0.58, 0,    0],
    ['bass',      0.58, 0.9,  0],
    ['horn',      0.58, 0.9,  7, 12, 16],
    ['ukulele',   0.58, 0.9,  12, 16, 19],
    ['bell',      0.58, 0,    7],
    ['bell',      0.76, 0,    12],
  ],
  // A shrug: the clarinet droops, and the piano says never mind.
  defeat: [
    ['lead',      0,    0.26, 12],
    ['lead',      0.34, 0.26, 7],
    ['lead',      0.68, 0.7,  4],
    ['bassoon',   0,    0.26, 16],
    ['bassoon',   0.34, 0.26, 12],
    ['bassoon',   0.68, 0.7,  7],
    ['bass',      1.55, 0.6,  0],
    ['keys',      1.55, 0.9,  0, 7, 16],
  ],
  reward: [
    ['arp',       0,    0,    12],
    ['bell',      0,    0,    4],
    ['arp',       0.08, 0,    19],
    ['bell',      0.08, 0,    7],
    ['xylophone', 0.16, 0,    12],
    ['bell',      0.16, 0,    12],
  ],
};
