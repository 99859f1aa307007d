import { type Forms, STANDARD_FORMS } from '../../../form/index.js';

/** A stage theme's: a vamp, the tune alone and then in harmony, a breakdown, and a last chorus a step higher. */
// prettier-ignore
export const FORM: Forms = {
  ...STANDARD_FORMS,
  3: [
    { name: 'statement', bars: 8, dynamics: 'f',        play: 'figures bass drums cymbals lines@5', tune: ['theme', 'second', 'episode'] },
    { name: 'answer',    bars: 8, dynamics: 'f',        play: 'all',                          tune: ['theme', 'second', 'episode'], soloist: [2, 1] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',  play: 'chords figure cymbals bass@5', tune: 'contrast', soloist: [3, 2], key: [5, 3, 'relative', -2, 5] },
    { name: 'thinning',  bars: 8, dynamics: 'f',        play: ['bass drums cymbals', 'bass figures'] },
    { name: 'build',     bars: 4, dynamics: 'mf f',     play: 'bass drums figures all@3',     tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',     play: 'all',                          tune: ['theme', 'episode', 'theme', 'second', 'episode'], soloist: 'all', key: [2, 0] },
    { name: 'interlude', bars: 8, dynamics: 'mf',       play: 'figures cymbals bass drums@5', tune: 'fragment', soloist: [3, 2, 3] },
  ],
  4: [
    { name: 'statement', bars: 8, dynamics: 'f',        play: 'chords figures bass drums cymbals lines@5', tune: ['theme', 'second', 'episode'] },
    { name: 'answer',    bars: 8, dynamics: 'f',        play: 'all',                          tune: ['theme', 'second', 'episode'], soloist: [2, 1] },
    { name: 'thinning',  bars: 8, dynamics: 'f',        play: ['bass drums figure@5', 'bass drums cymbals'] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',  play: 'chords figure bass cymbals drums@5', tune: 'contrast', soloist: [3, 2], key: [5, 3, -2, 7, 5] },
    { name: 'build',     bars: 8, dynamics: 'mf f',     play: 'bass drums figures chords@3 all@5', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',     play: 'all',                          tune: ['theme', 'episode', 'theme', 'second', 'episode'], soloist: 'all', key: [2, 1] },
    { name: 'interlude', bars: 8, dynamics: 'mf mf f',  play: 'figures bass drums cymbals',   tune: 'fragment', soloist: [3, 2, 1] },
  ],
};
