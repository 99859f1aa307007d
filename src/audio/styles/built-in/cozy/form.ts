import { type Forms, STANDARD_FORMS } from '../../../form/index.js';

/** A popular song's: the tune twice, a bridge in a neighbouring major key, a break, and the last chorus. */
// prettier-ignore
export const FORM: Forms = {
  ...STANDARD_FORMS,
  1: [
    { name: 'opening',   bars: 2, dynamics: 'mp mf',     play: 'figures chords' },
    { name: 'statement', bars: 8, dynamics: 'mf f f mp', play: 'figures chords@5 bass',        tune: ['theme', 'second', 'episode'], breath: true },
    { name: 'thinning',  bars: 4, dynamics: 'mp',        play: 'figure bass',                  tune: 'fragment', soloist: [2, 3], breath: true },
    { name: 'rest',      bars: 1, dynamics: 'pp',        play: '' },
    { name: 'middle',    bars: 8, dynamics: 'mp f mp',   play: 'chords figure bass',           tune: 'contrast', soloist: [3, 1], key: [5, 7, 5, -2, 3] },
    { name: 'answer',    bars: 4, dynamics: 'p mp',      play: 'figure bass' },
    { name: 'build',     bars: 4, dynamics: 'mp f',      play: 'chords figures bass',          tune: 'sequence', soloist: [1, 2] },
    { name: 'return',    bars: 4, dynamics: 'f ff mp',   play: 'all',                          tune: 'ending', soloist: 'all', breath: true },
    { name: 'silence',   bars: 1, dynamics: 'pp',        play: '' },
  ],
  2: [
    { name: 'opening',   bars: 2, dynamics: 'mf',        play: 'chords figures bass cymbals' },
    { name: 'statement', bars: 8, dynamics: 'mf f f mf', play: 'chords figure bass cymbals',   tune: ['theme', 'second', 'episode'], breath: true },
    { name: 'answer',    bars: 8, dynamics: 'mf f mp',   play: 'figures bass chords@5 lines@5', tune: ['theme', 'second', 'episode'], soloist: 2, breath: true },
    { name: 'rest',      bars: 1, dynamics: 'pp',        play: '' },
    { name: 'middle',    bars: 8, dynamics: 'mp mf mp',  play: 'figure chord bass@5',          tune: 'contrast', soloist: [3, 1], key: [5, 7, 5, -2, 3] },
    { name: 'thinning',  bars: 8, dynamics: 'p mp p',    play: 'figure bass',                  tune: 'fragment', soloist: [2, 3] },
    { name: 'build',     bars: 4, dynamics: 'mp f',      play: 'figures bass chords@2 all@3',  tune: 'sequence', soloist: [1, 2] },
    { name: 'return',    bars: 8, dynamics: 'f ff f mp', play: 'all',                          tune: ['theme', 'episode', 'theme', 'second', 'episode'], soloist: 'all', breath: true },
    { name: 'silence',   bars: 1, dynamics: 'pp',        play: '' },
  ],
  3: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'chords figures bass drums cymbals', tune: ['theme', 'second', 'episode'] },
    { name: 'answer',    bars: 8, dynamics: 'mf f',      play: 'all',                          tune: ['theme', 'second', 'episode'], soloist: 2 },
    { name: 'middle',    bars: 8, dynamics: 'mf',        play: 'chords bass cymbals line@5',   tune: 'contrast', soloist: [3, 1], key: [5, 7, 5, -2, 3] },
    { name: 'thinning',  bars: 8, dynamics: 'mf',        play: ['bass figure', 'bass chord'],  tune: 'fragment', soloist: [1, 3, 2] },
    { name: 'build',     bars: 4, dynamics: 'mf f',      play: 'bass drums figures all@3',     tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'f ff f',    play: 'all',                          tune: ['theme', 'episode', 'theme', 'second', 'episode'], soloist: 'all', key: [0, 2] },
    { name: 'interlude', bars: 8, dynamics: 'mf f',      play: 'figures bass cymbals drums@5' },
  ],
  4: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'all',                          tune: ['theme', 'second', 'episode'] },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'chords bass drums cymbals lines', tune: ['theme', 'second', 'episode'], soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',   play: 'chord figures bass cymbals',   tune: 'contrast', soloist: [3, 1], key: [5, 7, 5, -2, 3] },
    { name: 'thinning',  bars: 8, dynamics: 'f',         play: ['bass drums cymbals', 'bass drums figure'], tune: 'fragment', soloist: [3, 2] },
    { name: 'build',     bars: 8, dynamics: 'mf f ff',   play: 'bass drums figures chords@3 all@5', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',      play: 'all',                          tune: ['theme', 'episode', 'theme', 'second', 'episode'], soloist: 'all', key: [2, 0] },
    { name: 'interlude', bars: 8, dynamics: 'mf mf f',   play: 'figures bass drums cymbals chord@5' },
  ],
  BOSS: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'all',                          tune: 'slow' },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'all',                          tune: ['theme', 'second'], soloist: [2, 1] },
    { name: 'thinning',  bars: 8, dynamics: 'f',         play: 'bass drums cymbals',           tune: 'fragment', soloist: [1, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',   play: 'chords lines bass drums',      tune: 'contrast', soloist: [3, 2], key: [5, -2, 5, 7, 3] },
    { name: 'build',     bars: 8, dynamics: 'mf f ff',   play: 'bass drums figures all@5',     tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',      play: 'all',                          tune: ['theme', 'episode', 'theme'], soloist: 'all', key: [0, 2] },
  ],
};
