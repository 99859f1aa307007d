import { type Forms, STANDARD_FORMS } from '../../../form/index.js';

/** A film score's: the theme, a broad middle in a key a third away, a lull, and a long climb to the reprise. */
// prettier-ignore
export const FORM: Forms = {
  ...STANDARD_FORMS,
  3: [
    { name: 'statement', bars: 8, dynamics: 'f',          play: 'chords figures bass drums cymbals', tune: ['theme', 'second', 'episode'] },
    { name: 'answer',    bars: 8, dynamics: 'mf f',       play: 'chord figures lines bass drums', tune: ['theme', 'second', 'episode'], soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mp',    play: 'chord figure bass line@5',     tune: 'contrast', soloist: [2, 1], key: [3, -4, 5, 3, -2] },
    { name: 'thinning',  bars: 8, dynamics: 'mf',         play: 'bass drum',                    tune: 'fragment', soloist: [3, 1, 3] },
    { name: 'build',     bars: 8, dynamics: 'mf f',       play: 'bass drums figure chords@3 all@5', tune: 'sequence', soloist: [1, 2] },
    { name: 'return',    bars: 8, dynamics: 'f ff f',     play: 'all',                          tune: ['theme', 'episode', 'theme', 'second', 'episode'], soloist: 'all' },
    { name: 'interlude', bars: 8, dynamics: 'mf',         play: 'figures bass drum',            tune: 'slow', soloist: [1, 3, 2], key: [5, 0] },
  ],
  4: [
    { name: 'statement', bars: 8, dynamics: 'f',          play: 'all',                          tune: ['theme', 'second', 'episode'] },
    { name: 'answer',    bars: 8, dynamics: 'f',          play: 'figures lines bass drums cymbals', tune: ['theme', 'second', 'episode'], soloist: 2, key: [0, 5] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',    play: 'chord figures bass drum lines@5', tune: 'contrast', soloist: [3, 2], key: [3, -4, 5, 3, -2] },
    { name: 'thinning',  bars: 8, dynamics: 'mf f',       play: ['bass drums', 'bass drums figure'], tune: 'fragment', soloist: [2, 1] },
    { name: 'build',     bars: 8, dynamics: 'mf f ff',    play: 'bass drums figures chords@3 all@5', tune: 'sequence', soloist: [3, 2] },
    { name: 'return',    bars: 8, dynamics: 'ff f',       play: 'all',                          tune: ['theme', 'episode', 'theme', 'second', 'episode'], soloist: 'all' },
    { name: 'interlude', bars: 8, dynamics: 'mf mf f',    play: 'figures bass drums cymbals',   tune: 'slow', soloist: [2, 3, 1], key: [-4, 3] },
  ],
};
