export { cozyInstruments as instruments } from './instruments.js';
export { COZY as music } from './music.js';
export { STINGERS as stingers } from './stingers.js';
