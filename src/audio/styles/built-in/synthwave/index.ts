export { synthwaveInstruments as instruments } from './instruments.js';
export { SYNTHWAVE as music } from './music.js';
