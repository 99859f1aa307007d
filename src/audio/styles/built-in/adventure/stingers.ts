import type { FullStyle } from '../../types.js';

// prettier-ignore
export const STINGERS: FullStyle['chordStingers'] = {
  // The trombones throw down a challenge, and the trumpets take it up.
  boss: [
    ['boom',      0,    0,    0],
    ['trombones', 0,    0.4,  0, 7, 12],
    ['timpani',   0.48, 0,    7],
    ['trombones', 0.48, 0.1,  7, 12],
    ['timpani',   0.62, 0,    7],
    ['trombones', 0.62, 0.1,  7, 12],
    ['timpani',   0.76, 0,    0],
    ['crash',     0.76, 0,    -2],
    ['bass',      0.76, 1.1,  0],
    ['horn',      0.76, 1.1,  0, 7],
    ['trumpets',  0.76, 1.1,  7, 12],
  ],
  hit: [
    ['smack',     0,    0,    0],
    ['trombones', 0,    0.06, 12, 19],
  ],
  // A bugle call over a roll.
  victory: [
    ['snare',     0,    0,    0],
    ['trumpets',  0,    0.2,  0],
    ['snare',     0.27, 0,    0],
    ['trumpets',  0.27, 0.07, 4],
    ['snare',     0.36, 0,    0],
    ['timpani',   0.36, 0,    7],
    ['trumpets',  0.36, 0.2,  7],
    ['horn',      0.36, 0.3,  0, 4],
    ['snare',     0.63, 0,    0],
    ['trumpets',  0.63, 0.07, 7],
    ['timpani',   0.72, 0,    0],
    ['crash',     0.72, 0,    0],
    ['bass',      0.72, 1.3,  0],
    ['horn',      0.72, 1.3,  4, 7],
    ['trumpets',  0.72, 1.3,  7, 12],
    ['bell',      0.72, 0,    12],
  ],
  // One horn, sinking, over a muffled drum.
  defeat: [
    ['timpani',   0,    0,    0],
    ['horn',      0,    0.6,  12],
    ['pad',       0,    1.4,  7, 12, 15],
    ['horn',      0.65, 0.2,  7],
    ['horn',      0.9,  0.5,  3],
    ['kick',      1.45, 0,    -2],
    ['bass',      1.45, 1.2,  0],
    ['trombones', 1.45, 1.2,  0, 7],
    ['horn',      1.45, 1.2,  0],
  ],
  // A strum, and a glint.
  reward: [
    ['keys',      0,    0,    7],
    ['keys',      0.04, 0,    12],
    ['keys',      0.08, 0,    16],
    ['keys',      0.12, 0,    19],
    ['bell',      0.12, 0,    7],
    ['bell',      0.24, 0,    12],
  ],
};
