// All that the composer and MIDI sections may use of the styles.
export { arrangementFor, type FullArrangement, instrumentsIn } from './arrangement.js';
export { builtInInstrument } from './extend.js';
export type { StyleInstruments } from './instruments.js';
export { StyleLibrary } from './library.js';
export { BARS_PER_PHRASE, hitsIn, STEPS_PER_BAR } from '../theory/patterns.js';
export type {
  Arrangement,
  FullStyle,
  Instrument,
  Layer,
  StingerNote,
  Style,
  ThemeCharacter,
} from './types.js';
