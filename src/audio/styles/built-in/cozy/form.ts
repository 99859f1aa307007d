import { type Form, type Forms, STANDARD_FORMS, SUBJECT } from '../../../form/index.js';

/** Where a bridge goes: to a neighbouring major key, and never to the minor. */
const BRIDGE = [5, 7, 5, -2, 3];

function inMajor(form: Form): Form {
  return form.map((passage) => (passage.name === 'middle' ? { ...passage, key: BRIDGE } : passage));
}

/** A popular song's: the tune twice, a bridge, a break, and the last chorus. */
// prettier-ignore
export const FORM: Forms = {
  ...STANDARD_FORMS,
  1: [
    { name: 'opening',   bars: 2, dynamics: 'mf',        play: 'figures chords' },
    { name: 'statement', bars: 8, dynamics: 'mf f f mp', play: 'figures chords@5 bass',             tune: SUBJECT, breath: true },
    { name: 'thinning',  bars: 4, dynamics: 'mp',        play: 'figure bass',                       tune: 'fragment', soloist: [3, 1], breath: true },
    { name: 'middle',    bars: 8, dynamics: 'mp f mp',   play: 'chords figure bass',                tune: 'contrast', soloist: [3, 1, 2], key: BRIDGE, breath: true },
    { name: 'answer',    bars: 4, dynamics: 'mp mf',     play: 'figure bass' },
    { name: 'build',     bars: 4, dynamics: 'mp f',      play: 'chords figures bass',               tune: 'sequence', soloist: [1, 3] },
    { name: 'return',    bars: 4, dynamics: 'f f mp',    play: 'all',                               tune: 'ending', soloist: 'all', breath: true },
    { name: 'silence',   bars: 1, dynamics: 'pp',        play: '' },
  ],
  2: [
    { name: 'opening',   bars: 2, dynamics: 'f',         play: 'chords figures bass cymbals' },
    { name: 'statement', bars: 8, dynamics: 'mf f f mf', play: 'chords figure bass cymbals',        tune: SUBJECT, soloist: [1, 2], breath: true },
    { name: 'answer',    bars: 8, dynamics: 'mf f mp',   play: 'figures bass chords@5 lines@5',     tune: SUBJECT, soloist: [2, 3], breath: true },
    { name: 'rest',      bars: 1, dynamics: 'pp',        play: '' },
    { name: 'middle',    bars: 8, dynamics: 'mp f mp',   play: 'figure bass@5',                     tune: 'contrast', soloist: [3, 1], key: BRIDGE },
    { name: 'thinning',  bars: 8, dynamics: 'mp mf mp',  play: ['figure bass', 'chord bass'],       tune: 'fragment', soloist: [2, 3, 1] },
    { name: 'build',     bars: 4, dynamics: 'mp f',      play: 'figures bass chords@2 all@3',       tune: 'sequence', soloist: [1, 2] },
    { name: 'return',    bars: 8, dynamics: 'f f mp',    play: 'all',                               tune: SUBJECT, soloist: 'all', breath: true },
    { name: 'silence',   bars: 1, dynamics: 'pp',        play: '' },
  ],
  3: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'chords figures bass drums cymbals', tune: SUBJECT, soloist: [1, 2] },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'chord bass drums cymbals lines',    tune: SUBJECT, soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mp f mp',   play: 'figure bass line@5',                tune: 'contrast', soloist: [3, 1], key: BRIDGE },
    { name: 'thinning',  bars: 8, dynamics: 'mf',        play: 'bass figure',                       tune: 'fragment', soloist: [1, 3, 2] },
    { name: 'build',     bars: 4, dynamics: 'mf f',      play: 'bass drums figures all@3',          tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'f ff f',    play: 'all',                               tune: SUBJECT, soloist: 'all', key: [0, 2] },
    { name: 'interlude', bars: 8, dynamics: 'mf f',      play: 'chord bass cymbals drums@5' },
  ],
  4: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'all',                               tune: SUBJECT, soloist: [1, 2] },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'chords bass drums cymbals lines',   tune: SUBJECT, soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',   play: 'figures bass line',                 tune: 'contrast', soloist: [1, 2], key: BRIDGE },
    { name: 'thinning',  bars: 8, dynamics: 'f ff',      play: 'bass drums',                        tune: 'fragment', soloist: [3, 2, 1] },
    { name: 'build',     bars: 8, dynamics: 'f',         play: 'bass drums figures chords@3 all@5', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'f',         play: 'all',                               tune: SUBJECT, soloist: 'all', key: [2, 0] },
    { name: 'interlude', bars: 8, dynamics: 'ff f',      play: 'chords figures bass cymbals drums@5' },
  ],
  5: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'all',                               tune: SUBJECT },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'chords bass drums cymbals lines',   tune: SUBJECT, soloist: [2, 3] },
    { name: 'middle',    bars: 8, dynamics: 'mf f mf',   play: 'figures lines bass drum',           tune: 'contrast', soloist: [2, 1], key: BRIDGE },
    { name: 'thinning',  bars: 8, dynamics: 'ff',        play: 'bass drums' },
    { name: 'build',     bars: 8, dynamics: 'f f ff',    play: 'bass drums figures chords@3 all@5', tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',      play: 'all',                               tune: SUBJECT, soloist: 'all', key: [2, 0] },
    { name: 'interlude', bars: 8, dynamics: 'ff',        play: 'chords figures bass cymbals drums@5', tune: 'fragment', soloist: [3, 1, 2] },
  ],
  BOSS: [
    { name: 'statement', bars: 8, dynamics: 'f',         play: 'all',                               tune: 'slow' },
    { name: 'answer',    bars: 8, dynamics: 'f',         play: 'all',                               tune: SUBJECT, soloist: [2, 1] },
    { name: 'thinning',  bars: 8, dynamics: 'f',         play: 'bass drums',                        tune: 'fragment', soloist: [1, 3] },
    { name: 'middle',    bars: 8, dynamics: 'f',         play: 'chords lines bass drums',           tune: 'contrast', soloist: [3, 2], key: BRIDGE },
    { name: 'build',     bars: 8, dynamics: 'f f ff',    play: 'bass drums figures all@5',          tune: 'sequence', soloist: [2, 1] },
    { name: 'return',    bars: 8, dynamics: 'ff f',      play: 'all',                               tune: ['theme', 'episode', 'theme'], soloist: 'all', key: [0, 2] },
  ],
  SHOP: inMajor(STANDARD_FORMS.SHOP!),
  TITLE: inMajor(STANDARD_FORMS.TITLE!),
};
