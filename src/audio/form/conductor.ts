import { decibelsOf, MARKS } from './dynamics.js';
import { formFor, placeIn } from './rounds.js';
import type { Form, Forms, Place } from './types.js';

/** From this level up there is a fight, and the pulse never stops. */
export const FIGHT_LEVEL = 3;
/** A level that was left within this many bars is no news when it comes back. */
const WOBBLE_BARS = 4;
/** A fight earns a cadence after this many bars if the level drops by two, and after the second if by one. */
const SHORT_FIGHT = 4;
const LONG_FIGHT = 16;
const FALL = 'fall';

/** Where the music stands in its forms, and the little that it remembers of the game. Each step makes a new one. */
export interface Progress {
  readonly place: Place;
  readonly level: number;
  /** `'fall'`, a room type with a form of its own, or `''` in the level's form. */
  readonly within: string;
  /** The passage of the level's form that a room or a fall broke into. */
  readonly left: Place | undefined;
  /** Counts the visits to rooms' forms and the falls, so that no two are alike. */
  readonly visits: Readonly<Record<string, number>>;
  /** The highest level in each of the latest bars, this one last. */
  readonly recent: readonly number[];
  /** The highest level of the fight, and its length so far. */
  readonly fight: { readonly peak: number; readonly bars: number };
  /** The level rose in this bar: to a new height, or only back to where it just was. */
  readonly rise: 'new' | 'wobble' | undefined;
  /** The bar before had a new rise, which this one lands. */
  readonly arrives: boolean;
  /** A `last` passage is over. */
  readonly ended: boolean;
}

/** What the game asks for. */
export interface Demand {
  readonly level: number;
  readonly roomType: string;
}

const NO_FIGHT = { peak: 0, bars: 0 };

function ownForm(forms: Forms, roomType: string): string {
  // A room type is in upper case, so only a number could be taken for something else.
  return Object.hasOwn(forms, roomType) && isNaN(Number(roomType)) ? roomType : '';
}

/** The first bar. */
export function begin(forms: Forms, { level, roomType }: Demand): Progress {
  const within = ownForm(forms, roomType);
  return {
    place: placeIn(formFor(forms, level, within), 0, 0),
    level,
    within,
    left: undefined,
    visits: { [within]: 1 },
    recent: [level],
    fight: NO_FIGHT,
    rise: undefined,
    arrives: false,
    ended: false,
  };
}

/** A change of level within a bar. The place stays. */
export function changeLevel(progress: Progress, level: number): Progress {
  if (level <= progress.level) return { ...progress, level };
  const isNew = progress.rise === 'new' || level > Math.max(...progress.recent);
  const recent = [...progress.recent.slice(0, -1), Math.max(level, progress.recent.at(-1)!)];
  return { ...progress, level, recent, rise: isNew ? 'new' : 'wobble' };
}

/** The next bar. It only ever moves forward through a form, so no change of level restarts the piece. */
export function nextBar(forms: Forms, last: Progress, { level, roomType }: Demand): Progress {
  const room = ownForm(forms, roomType);
  const arrives = last.rise === 'new' || level > Math.max(...last.recent);
  const { peak, bars } = last.fight;
  const isOver = peak - level >= 2 ? bars >= SHORT_FIGHT : level < FIGHT_LEVEL && bars >= LONG_FIGHT;
  const recent = [...last.recent.slice(1 - WOBBLE_BARS), level];
  const isCalm = Math.max(...recent) < FIGHT_LEVEL;
  const going = level >= FIGHT_LEVEL ? { peak: Math.max(peak, level), bars: bars + 1 } : last.fight;
  const next: Progress = {
    ...last,
    level,
    recent,
    fight: isOver || isCalm ? NO_FIGHT : going,
    rise: level > last.level ? (level > Math.max(...last.recent) ? 'new' : 'wobble') : undefined,
    arrives,
    ended: false,
  };
  const enter = (within: string): Progress => {
    const round = last.visits[within] ?? 0;
    const left = last.within ? last.left : last.place;
    const visits = { ...last.visits, [within]: round + 1 };
    return { ...next, within, left, visits, place: placeIn(forms[within]!, 0, round) };
  };
  if (room && room !== last.within) return enter(room);
  if (!room && isOver && forms[FALL]) return enter(FALL);

  const { place } = last;
  const isPassageOver = place.bar + 1 >= place.passage.bars;
  // What follows the cadence is too quiet for a fight that goes on.
  const isFallOver = isPassageOver && (place.index + 1 === place.form.length || level >= FIGHT_LEVEL);
  const isFalling = last.within === FALL && !arrives && !isFallOver;
  const within = room || (isFalling ? FALL : '');
  const form = formFor(forms, level, within);
  if (within === last.within && (last.ended || (isPassageOver && place.passage.last)))
    return { ...next, ended: true };
  const { left } = last;
  const back = within === last.within ? undefined : left ? after(form, left) : placeIn(form, 0, 0);
  const moved = back ?? onward(form, place);
  const strong = arrives && !within ? strongFrom(form, moved, level) : moved;
  // A long stay in a room uses up rounds, which the next visit should not play again.
  const visits = { ...last.visits, [within]: strong.round + 1 };
  return { ...next, within, visits, place: strong };
}

/** Where a passage, which may be of another level's form, is in this one. -1 if it has none of that name. */
function indexIn(form: Form, from: Form, index: number): number {
  return form === from ? index : form.findIndex(({ name }) => name === from[index]!.name);
}

/** The start of the next passage that this form has too. */
function after(form: Form, { form: from, index, round }: Place): Place {
  const here = indexIn(form, from, index);
  if (here >= 0) return placeIn(form, here + 1, round);
  const later = from.map((_, i) => indexIn(form, from, i)).find((namesake, i) => i > index && namesake >= 0);
  return placeIn(form, later ?? form.length, round);
}

/** The bar after a place. In another level's form, the players change, and the tune goes on to its end. */
function onward(form: Form, place: Place): Place {
  const { bars, tune, key } = place.passage;
  const index = indexIn(form, place.form, place.index);
  if (index < 0 || place.bar + 1 >= bars) return after(form, place);
  const next = placeIn(form, index, place.round, place.bar + 1);
  return { ...next, passage: { ...next.passage, bars, tune, key } };
}

/**
 * Where a rise lands: the place itself, if it has a tune and some force and will not soon thin out, or else the start of
 * the next passage that has. A fight does not begin with a middle.
 */
function strongFrom(form: Form, place: Place, level: number): Place {
  const isStrong = ({ passage: { tune, dynamics } }: Place): boolean =>
    tune !== undefined &&
    tune !== 'fragment' &&
    (tune !== 'contrast' || level < FIGHT_LEVEL) &&
    decibelsOf(dynamics)[0]! >= MARKS.mf!;
  const ahead = form.map((_, i) => placeIn(form, place.index + 1 + i, place.round));
  const lasts = place.passage.bars - place.bar >= SHORT_FIGHT || isStrong(ahead[0]!);
  return (lasts ? [place, ...ahead] : ahead).find(isStrong) ?? place;
}
