import type { Forms, Material } from './types.js';

/** What each round is about. The theme rests for two rounds in three, so that it is welcome when it comes back. */
export const SUBJECT: Material[] = ['theme', 'second', 'episode'];

/**
 * The form that a style has unless it gives its own. The lists have lengths of 2, 3 and 5, so that thirty rounds go by
 * before one is laid out as an earlier one was.
 */
// prettier-ignore
export const STANDARD_FORMS: Forms = {
  1: [
    { name: 'opening',   bars: 2, dynamics: 'f',         play: 'chords figures bass' },
    { name: 'statement', bars: 8, dynamics: 'mf f f mp', play: ['chords figure bass', 'chords figure bass', 'figure bass chords@5'], tune: SUBJECT, soloist: [1, 2], breath: true },
    { name: 'answer',    bars: 4, dynamics: 'mp mf mp',  play: 'figure',                     tune: 'fragment', soloist: [2, 1], breath: true },
    { name: 'middle',    bars: 8, dynamics: 'mp f mp',   play: ['figure line bass chords@5', 'chords bass figure@5'], tune: 'contrast', soloist: [3, 2, 1], key: ['relative', 5, 'relative', -2, 7], breath: true },
    { name: 'thinning',  bars: 4, dynamics: 'mp mf p',   play: ['figure', 'chords line'] },
    { name: 'build',     bars: 4, dynamics: 'p f',       play: 'figures bass chords@2 line@3' },
    { name: 'return',    bars: 4, dynamics: 'f ff mp',   play: 'all',                        tune: 'ending', soloist: 'all', breath: true },
    { name: 'silence',   bars: 1, dynamics: 'pp',        play: '' },
  ],
  2: [
    { name: 'opening',   bars: 2, dynamics: 'f',         play: 'chords figures bass cymbals' },
    { name: 'statement', bars: 8, dynamics: 'mf f f mf', play: 'chords figure bass cymbals', tune: SUBJECT, soloist: [1, 2], breath: true },
    { name: 'answer',    bars: 8, dynamics: 'mp f mp',   play: ['figures bass lines@5', 'chords lines bass@5', 'figure line bass'], tune: SUBJECT, soloist: [2, 3], breath: true },
    { name: 'rest',      bars: 1, dynamics: 'pp',        play: '' },
    { name: 'middle',    bars: 8, dynamics: 'mp f mf',   play: 'chords line bass@5 figure@5', tune: 'contrast', soloist: [3, 1], key: ['relative', 5, 'relative', -2, 7] },
    { name: 'thinning',  bars: 8, dynamics: 'mp mf mp',  play: ['figure', 'figure bass'],    tune: 'fragment', soloist: [1, 2, 3] },
    { name: 'build',     bars: 4, dynamics: 'mp f',      play: 'figures bass chords@2 all@3', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'f ff f mp', play: 'all',                        tune: SUBJECT, soloist: 'all', breath: true },
    { name: 'silence',   bars: 1, dynamics: 'pp',        play: '' },
  ],
  3: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'chords figures bass drums cymbals', tune: SUBJECT, soloist: [1, 2] },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'all',                        tune: SUBJECT, soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mp f mp',   play: 'chords figure bass cymbals line@5', tune: 'contrast', soloist: [3, 1], key: ['relative', 5, 'relative', -2, 7] },
    { name: 'thinning',  bars: 8, dynamics: 'mf f mf f', play: 'bass figure',                tune: 'fragment', soloist: [1, 2, 3] },
    { name: 'build',     bars: 8, dynamics: 'mf mf ff',  play: 'bass drums figures chords@3 all@5', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff',        play: 'all',                        tune: SUBJECT, soloist: 'all' },
    { name: 'interlude', bars: 8, dynamics: 'f mf f',    play: 'figures bass cymbals drums@5' },
  ],
  4: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'all',                        tune: SUBJECT, soloist: [1, 2] },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'figures bass drums cymbals lines', tune: SUBJECT, soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',   play: 'chords lines bass figure',   tune: 'contrast', soloist: [3, 1], key: ['relative', 5, 3, 'relative', 7] },
    { name: 'thinning',  bars: 8, dynamics: 'f',         play: ['bass drums', 'bass drums figure'] },
    { name: 'build',     bars: 8, dynamics: 'mf f ff',   play: 'bass drum figures chords@3 all@5', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',      play: 'all',                        tune: SUBJECT, soloist: 'all' },
    { name: 'interlude', bars: 8, dynamics: 'f',         play: 'chords figures cymbals bass@5 drums@7', tune: 'fragment', soloist: [2, 3, 1], key: [0, 5] },
  ],
  5: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'all',                        tune: SUBJECT, soloist: [1, 2] },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'figures bass drums cymbals lines@5', tune: SUBJECT, soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',   play: 'chords lines bass drums',    tune: 'contrast', soloist: [3, 1], key: [5, 1, -2, 6, 3] },
    { name: 'thinning',  bars: 8, dynamics: 'f ff',      play: 'bass drums' },
    { name: 'build',     bars: 8, dynamics: 'f f ff',    play: 'bass drum figures chords@3 all@5', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff',        play: 'all',                        tune: SUBJECT, soloist: 'all' },
    { name: 'interlude', bars: 8, dynamics: 'ff f',      play: 'chords lines figures cymbals bass@5 drums@7', tune: 'fragment', soloist: [2, 3, 1], key: [3, 5] },
  ],
  fall: [
    { name: 'cadence',   bars: 2, dynamics: 'f mf',      play: 'chords lines figure bass',   tune: 'ending', breath: true },
    { name: 'afterglow', bars: 2, dynamics: 'mp p',      play: 'figure' },
  ],
  BOSS: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'all',                        tune: 'slow', soloist: [1, 3, 2], octave: -1 },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'all',                        tune: SUBJECT, soloist: [2, 1] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',   play: 'chords lines bass drums',    tune: 'contrast', soloist: [3, 2], key: [5, 1, -4, 3, 7] },
    { name: 'thinning',  bars: 8, dynamics: 'f',         play: 'bass drums',                 tune: 'fragment', octave: -1 },
    { name: 'build',     bars: 8, dynamics: 'mf mf ff',  play: 'bass drums figures chords all@5', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'f',         play: 'all',                        tune: ['theme', 'theme', 'episode'], soloist: 'all' },
  ],
  SHOP: [
    { name: 'statement', bars: 8, dynamics: 'mf f mf',   play: 'all',                        tune: ['second', 'episode'], breath: true },
    { name: 'thinning',  bars: 4, dynamics: 'mp',        play: 'figure bass' },
    { name: 'middle',    bars: 8, dynamics: 'mp f mp',   play: 'figures lines bass@5',       tune: 'contrast', soloist: [2, 1], key: [5, 7, 'relative'] },
    { name: 'return',    bars: 8, dynamics: 'mf f mp',   play: 'all',                        tune: ['theme', 'episode', 'second'], soloist: 'all', breath: true },
    { name: 'silence',   bars: 1, dynamics: 'pp',        play: '' },
  ],
  TITLE: [
    { name: 'statement', bars: 8, dynamics: 'mf f mf',   play: 'chords figure bass@5',       tune: ['theme', 'second'] },
    { name: 'middle',    bars: 8, dynamics: 'mp mf mp',  play: 'figures line bass',          tune: 'contrast', soloist: [2, 3], key: ['relative', 5, -2] },
    { name: 'build',     bars: 4, dynamics: 'mp f',      play: 'chords figures bass all@3',  tune: 'sequence' },
    { name: 'return',    bars: 8, dynamics: 'f ff mf',   play: 'all',                        tune: 'theme', soloist: 'all', breath: true },
    { name: 'thinning',  bars: 4, dynamics: 'p',         play: 'figure', breath: true },
  ],
  VICTORY: [
    { name: 'statement', bars: 8, dynamics: 'f ff f',    play: 'all',                        tune: 'theme', soloist: 'all', breath: true },
    { name: 'answer',    bars: 8, dynamics: 'mp mf p',   play: 'chords figure bass',         tune: ['second', 'contrast'], soloist: [2, 3], key: [0, 5], breath: true },
    { name: 'thinning',  bars: 4, dynamics: 'p mp',      play: 'figure',                     tune: 'fragment', soloist: 3 },
    { name: 'build',     bars: 4, dynamics: 'mp f',      play: 'chords figures bass all@3',  tune: 'sequence' },
  ],
  DEFEAT: [
    { name: 'lament',    bars: 4, dynamics: 'mf mf p',   play: 'chords line bass',           tune: 'ending', breath: true, last: true },
  ],
};
