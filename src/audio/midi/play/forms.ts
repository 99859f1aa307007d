import { FIGHT_LEVEL, type Form, type Forms } from '../../form/index.js';

// The file has its own notes, keys and length, so these only say who plays and how hard. `bars` count its phrases. The
// forms differ in `play` alone, so that a change of level never moves the tune to another instrument. The lists have
// lengths of 2, 3 and 5, so that thirty rounds go by before one is laid out as an earlier one was.

// prettier-ignore
const PASSAGES = [
  { name: 'statement', dynamics: 'f',       soloist: 1,
    calm: 'all',                                                 fight: 'all' },
  { name: 'answer',    dynamics: 'mf f',    soloist: [2, 1, 3],
    calm: ['all', 'figures lines bass cymbals drums chords@2'],  fight: ['all', 'figures lines basses drums cymbals chords@2'] },
  { name: 'middle',    dynamics: 'f mf',    soloist: [1, 3, 2, 1, 2],
    calm: ['chords line basses', 'chords basses cymbals', 'chord figures basses'],
    fight: ['chords lines basses drums', 'chords figures basses drums', 'chords basses drums cymbals'] },
  { name: 'thinning',  dynamics: 'mf mp',   soloist: [2, 1],
    calm: ['figure basses chords@2', 'chord basses@2', 'basses line cymbals figures@2', 'chords cymbals@2', 'figures lines@2 basses@2'],
    fight: ['basses drums cymbals figures@2', 'basses drums figure chords@2', 'basses cymbals chords drums@2'] },
  { name: 'build',     dynamics: 'mp f',    soloist: [1, 2, 3],
    calm: 'chords basses figure cymbals all@2',                  fight: 'basses drums cymbals figures chord all@2' },
  { name: 'return',    dynamics: 'f ff f',  soloist: ['all', 1],
    calm: 'all',                                                 fight: 'all' },
  { name: 'interlude', dynamics: 'mf f mf', soloist: [3, 2, 2, 1, 3],
    calm: ['chords figures basses cymbals lines@2', 'chords lines basses cymbals drums figures@2'],
    fight: ['figures lines basses drums cymbals', 'chords figure basses drums cymbals lines@2'] },
] as const;

function formOf(mood: 'calm' | 'fight'): Form {
  return PASSAGES.map((passage) => {
    const { name, dynamics, soloist } = passage;
    return { name, dynamics, soloist, bars: 2, tune: 'theme', play: passage[mood] };
  });
}

export const MIDI_FORMS: Forms = {
  1: /* @__PURE__ */ formOf('calm'),
  [FIGHT_LEVEL]: /* @__PURE__ */ formOf('fight'),
};
