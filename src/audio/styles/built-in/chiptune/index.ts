export { chiptuneInstruments as instruments } from './instruments.js';
export { CHIPTUNE as music } from './music.js';
export { STINGERS as stingers } from './stingers.js';
