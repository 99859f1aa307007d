import type { FullStyle } from '../../types.js';

// prettier-ignore
export const STINGERS: FullStyle['chordStingers'] = {
  // An explosion, an alarm, and a dive to the root.
  boss: [
    ['boom',  0,    0,    0],
    ['lead',  0,    0.1,  19],
    ['lead',  0.12, 0.1,  12],
    ['lead',  0.24, 0.1,  19],
    ['lead',  0.36, 0.1,  12],
    ['lead',  0.48, 0.05, 7],
    ['lead',  0.54, 0.05, 3],
    ['tom',   0.48, 0,    3],
    ['tom',   0.6,  0,    -2],
    ['crash', 0.72, 0,    0],
    ['bass',  0.72, 0.9,  0],
    ['horn',  0.72, 0.9,  0, 7],
  ],
  hit: [
    ['smack', 0,    0,    0],
    ['horn',  0,    0.03, 7],
    ['horn',  0.04, 0.04, 0],
  ],
  // Two octaves up the chord, and a held third.
  victory: [
    ['horn',  0,    0.08, 0],
    ['horn',  0.09, 0.08, 4],
    ['horn',  0.18, 0.08, 7],
    ['lead',  0.27, 0.08, 0],
    ['lead',  0.36, 0.08, 4],
    ['snare', 0.45, 0,    0],
    ['lead',  0.45, 0.24, 7],
    ['horn',  0.45, 0.24, 12],
    ['snare', 0.72, 0,    0],
    ['lead',  0.72, 0.08, 4],
    ['lead',  0.81, 0.08, 7],
    ['crash', 0.9,  0,    0],
    ['bass',  0.9,  0.9,  0],
    ['horn',  0.9,  0.9,  7, 16],
    ['lead',  0.9,  0.9,  12],
    ['bell',  0.9,  0,    12],
  ],
  // A tumble down the chord, and two bumps at the bottom.
  defeat: [
    ['smack', 0,    0,    -4],
    ['lead',  0,    0.12, 19],
    ['lead',  0.14, 0.12, 15],
    ['lead',  0.28, 0.14, 12],
    ['lead',  0.45, 0.17, 7],
    ['lead',  0.66, 0.22, 3],
    ['horn',  0.95, 0.4,  0, 7],
    ['bass',  0.95, 0.4,  12],
    ['tom',   1.5,  0,    0],
    ['bass',  1.5,  0.15, 7],
    ['tom',   1.8,  0,    -5],
    ['bass',  1.8,  0.5,  0],
  ],
  // A pickup.
  reward: [
    ['lead',  0,    0.05, 7],
    ['lead',  0.06, 0.05, 12],
    ['keys',  0.12, 0.3,  19],
    ['bell',  0.12, 0,    12],
  ],
};
