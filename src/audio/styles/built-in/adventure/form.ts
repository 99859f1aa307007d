import { type Forms, STANDARD_FORMS, SUBJECT } from '../../../form/index.js';

/** Keys a third away, mostly, which open a view. */
const VISTAS = [3, -4, 5, 3, -2];

/** A film score's: the theme, a broad middle in a distant key, a lull, and a long climb to the reprise. */
// prettier-ignore
export const FORM: Forms = {
  ...STANDARD_FORMS,
  3: [
    { name: 'statement', bars: 8, dynamics: 'f',       play: 'chords figures bass drums cymbals', tune: SUBJECT },
    { name: 'answer',    bars: 8, dynamics: 'mf f',    play: 'chord figures lines bass drums',    tune: SUBJECT, soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mp mf',   play: 'bass line@5',                       tune: 'contrast', soloist: [2, 1], key: VISTAS },
    { name: 'thinning',  bars: 8, dynamics: 'mf mp',   play: 'bass',                              tune: 'fragment', soloist: [3, 1, 3] },
    { name: 'build',     bars: 8, dynamics: 'mf f',    play: 'bass drums figure chords@3 all@5',  tune: 'sequence', soloist: [1, 2] },
    { name: 'return',    bars: 8, dynamics: 'ff',      play: 'all',                               tune: SUBJECT, soloist: 'all' },
    { name: 'interlude', bars: 8, dynamics: 'mf',      play: 'figures bass drum',                 tune: 'slow', soloist: [1, 3, 2], key: [5, 0] },
  ],
  4: [
    { name: 'statement', bars: 8, dynamics: 'f',       play: 'all',                               tune: SUBJECT, soloist: [1, 2] },
    { name: 'answer',    bars: 8, dynamics: 'f',       play: 'figures lines bass drums cymbals',  tune: SUBJECT, soloist: [2, 3], key: [0, 5] },
    { name: 'middle',    bars: 8, dynamics: 'mp f mf', play: 'bass lines',                        tune: 'contrast', soloist: [3, 2], key: VISTAS },
    { name: 'thinning',  bars: 8, dynamics: 'mf f',    play: 'bass drums figure@5',               tune: 'fragment', soloist: [2, 1] },
    { name: 'build',     bars: 8, dynamics: 'mf f ff', play: 'bass drums figures chords@3 all@5', tune: 'sequence', soloist: [3, 2] },
    { name: 'return',    bars: 8, dynamics: 'ff',      play: 'all',                               tune: SUBJECT, soloist: 'all' },
    { name: 'interlude', bars: 8, dynamics: 'mf f',    play: 'figures bass drums cymbals',        tune: 'slow', soloist: [2, 3, 1], key: [-4, 3] },
  ],
  // In the middle, the hero's tune breaks through in the major.
  5: [
    { name: 'statement', bars: 8, dynamics: 'f',       play: 'all',                               tune: SUBJECT },
    { name: 'answer',    bars: 8, dynamics: 'f',       play: 'figures lines bass drums cymbals',  tune: SUBJECT, soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf', play: 'chords lines bass',                 tune: ['slow', 'contrast'], soloist: [2, 2, 3], key: 'relative' },
    { name: 'thinning',  bars: 8, dynamics: 'f f ff',  play: 'bass drums' },
    { name: 'build',     bars: 8, dynamics: 'f f ff',  play: 'bass drums figures chords@3 all@5', tune: 'sequence', soloist: [3, 2] },
    { name: 'return',    bars: 8, dynamics: 'ff',      play: 'all',                               tune: SUBJECT, soloist: 'all' },
    { name: 'interlude', bars: 8, dynamics: 'ff f',    play: 'chords figures bass cymbals drums@5', tune: 'fragment', soloist: [1, 3], key: VISTAS },
  ],
};
