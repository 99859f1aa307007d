import type { ByRound, Form, Forms, Place } from './types.js';

/** For music that has no form: everybody plays, all the time, as written. */
const STEADY: Form = [
  { name: 'statement', bars: 8, dynamics: 'f', play: 'all', tune: 'theme' },
  { name: 'answer', bars: 8, dynamics: 'f', play: 'all', tune: 'episode' },
];

/** A room type's own form, or else that of the level or of the nearest level below it. */
export function formFor(forms: Forms, level: number, roomType = ''): Form {
  if (Object.hasOwn(forms, roomType)) return forms[roomType]!;
  for (let below = level; below >= 1; below--) if (forms[below]) return forms[below]!;
  return STEADY;
}

/** The length of one round. */
export function barsOf(form: Form): number {
  return form.reduce((sum, { bars }) => sum + bars, 0);
}

/** A bar of a passage. An `index` past the form's end runs on into later rounds. */
export function placeIn(form: Form, index: number, firstRound: number, bar = 0): Place {
  const round = firstRound + Math.floor(index / form.length);
  const pick = <Value>(choices: ByRound<Value>): Value =>
    Array.isArray(choices) ? (choices[round % choices.length] as Value) : (choices as Value);
  const { play, tune, soloist = 1, octave = 0, key = 0, ...rest } = form[index % form.length]!;
  const chosen = {
    play: pick(play),
    tune: pick(tune),
    soloist: pick(soloist),
    octave: pick(octave),
    key: pick(key),
  };
  return { form, passage: { ...rest, ...chosen }, index: index % form.length, round, bar };
}

/** Where music that has kept to one form stands after so many bars. */
export function placeAt(form: Form, bars: number): Place {
  const length = barsOf(form);
  let [index, bar] = [0, bars % length];
  while (bar >= form[index]!.bars) bar -= form[index++]!.bars;
  return placeIn(form, index, Math.floor(bars / length), bar);
}
