export { horrorInstruments as instruments } from './instruments.js';
export { HORROR as music } from './music.js';
