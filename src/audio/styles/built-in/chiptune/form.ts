import { type Forms, STANDARD_FORMS, SUBJECT } from '../../../form/index.js';

/** A stage theme's: the tune alone and then in harmony, a breakdown, and a last chorus a step higher. */
// prettier-ignore
export const FORM: Forms = {
  ...STANDARD_FORMS,
  3: [
    { name: 'statement', bars: 8, dynamics: 'f',       play: 'figures bass drums cymbals lines@5', tune: SUBJECT, soloist: [1, 2] },
    { name: 'answer',    bars: 8, dynamics: 'f',       play: 'all',                                tune: SUBJECT, soloist: [2, 1] },
    { name: 'middle',    bars: 8, dynamics: 'mp mf',   play: 'figure bass',                        tune: 'contrast', soloist: [3, 2], key: [5, 3, 'relative', -2, 5] },
    { name: 'thinning',  bars: 8, dynamics: 'mf f',    play: 'bass drums figure@5' },
    { name: 'build',     bars: 4, dynamics: 'mf f',    play: 'bass drums figures all@3',           tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff',      play: 'all',                                tune: SUBJECT, soloist: 'all', key: [2, 0] },
    { name: 'interlude', bars: 8, dynamics: 'mf',      play: 'figures cymbals bass drums@5',       tune: 'fragment', soloist: [3, 2, 3] },
  ],
  4: [
    { name: 'statement', bars: 8, dynamics: 'f',       play: 'figures bass drums cymbals lines@5', tune: SUBJECT, soloist: [1, 2] },
    { name: 'answer',    bars: 8, dynamics: 'f',       play: 'all',                                tune: SUBJECT, soloist: [2, 1] },
    { name: 'thinning',  bars: 8, dynamics: 'f ff',    play: 'bass drums figure@5' },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf', play: 'figure line bass drums@5',           tune: 'contrast', soloist: [3, 2], key: [5, 3, -2, 7, 5] },
    { name: 'build',     bars: 8, dynamics: 'f f ff',  play: 'bass drums figure figures@3 all@5',  tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',    play: 'all',                                tune: SUBJECT, soloist: 'all', key: [2, 1] },
    { name: 'interlude', bars: 8, dynamics: 'mf f',    play: 'figures bass cymbals drums@5',       tune: 'fragment', soloist: [3, 2, 1] },
  ],
  5: [
    { name: 'statement', bars: 8, dynamics: 'f',       play: 'all',                                tune: SUBJECT },
    { name: 'answer',    bars: 8, dynamics: 'f',       play: 'figure lines bass drums cymbals',    tune: SUBJECT, soloist: [2, 3] },
    { name: 'thinning',  bars: 8, dynamics: 'f ff',    play: 'bass drums figure@5' },
    { name: 'middle',    bars: 8, dynamics: 'mf f',    play: 'figure lines bass drums',            tune: 'contrast', soloist: [2, 1], key: [5, 3, -2, 7, 1] },
    { name: 'build',     bars: 8, dynamics: 'f f ff',  play: 'bass drums figure figures@3 all@5',  tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',    play: 'all',                                tune: SUBJECT, soloist: 'all', key: [1, 2] },
    { name: 'interlude', bars: 8, dynamics: 'f',       play: 'figures bass cymbals drums@5',       tune: 'fragment', soloist: [1, 2, 3] },
  ],
};
