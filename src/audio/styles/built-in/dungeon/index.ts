export { dungeonInstruments as instruments } from './instruments.js';
export { DUNGEON as music } from './music.js';
