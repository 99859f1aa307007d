export type { Arrangement, Instrument, Layer, Patch, PatchOptions, Style } from './styles/types.js';
export type { StepEvent } from './transport/grid.js';
export type { AudioEvents, AudioState } from './live/listeners.js';
export type { Channel, DuckOptions } from './mixer/mixer.js';
export { renderAudio, type RenderOptions } from './offline/render.js';
export type { RenderScript } from './offline/source.js';
export { encodeWav } from './offline/wav.js';
export type { LoadScoreOptions } from './score/library.js';
export type {
  AnyScore,
  Score,
  ScoreLayer,
  ScoreMidiSection,
  ScoreSection,
  ScoreStinger,
  ScoreTransition,
  SectionEvent,
} from './score/types.js';
export { TensionAudio, type TensionAudioOptions } from './tension-audio.js';
export { describeMidi } from './midi/describe.js';
export type { MidiDescription, MidiLayer, MidiOptions, MidiRole, MidiTrack } from './midi/types.js';
export type { InstrumentFiles, ScoreInstrument } from './instruments/types.js';
