export { adventureInstruments as instruments } from './instruments.js';
export { ADVENTURE as music } from './music.js';
export { STINGERS as stingers } from './stingers.js';
