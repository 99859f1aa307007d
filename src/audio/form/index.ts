// Who plays, how hard, and what, over minutes. All of it is pure, and one seed always gives the same answers.
export { type Cast, castAt, PLAY_WORD, type Player } from './cast.js';
export { chooseNext } from './choose.js';
export { begin, changeLevel, type Demand, FIGHT_LEVEL, nextBar, type Progress } from './conductor.js';
export { MARKS, strengthAt } from './dynamics.js';
export { barsOf, formFor, placeAt, placeIn } from './rounds.js';
export { STANDARD_FORMS, SUBJECT } from './standard.js';
export type { Form, Forms, Material, Passage, Place, PlayedPassage, Role } from './types.js';
