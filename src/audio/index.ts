export type {
  Arrangement,
  Instrument,
  Layer,
  Patch,
  PatchOptions,
  Style,
  ThemeCharacter,
} from './styles/types.js';
export type { Passage } from './form/types.js';
export type { NoteOptions } from './transport/note-options.js';
export type { Harmony, StepEvent } from './transport/types.js';
export type { AudioSessionType } from './playback/audio-session.js';
export type { AudioEvents, AudioState } from './playback/events.js';
export type { Channel, InputChannel } from './mixer/channels.js';
export type { DuckOptions } from './mixer/mixer.js';
export { renderAudio, type RenderOptions } from './offline/render.js';
export type { RenderScript } from './offline/driver.js';
export { encodeWav } from './offline/wav.js';
export type { LoadScoreOptions } from './score/loader.js';
export type { PieceSource, PlayOptions } from './score/piece.js';
export type {
  Score,
  ScoreLayer,
  ScoreMidiSection,
  ScoreSection,
  ScoreSongSection,
  ScoreStinger,
  ScoreTransition,
  SectionEvent,
} from './score/types.js';
export { TensionAudio, type TensionAudioOptions } from './tension-audio.js';
export { describeMidi } from './midi/describe.js';
export type { MidiLayer, MidiOptions, MidiRole } from './score/midi-types.js';
export type { MidiDescription, MidiTrack } from './midi/description.js';
export type { InstrumentFiles, ScoreInstrument } from './score/instrument-types.js';
export { describeSong } from './songs/describe.js';
export type {
  DescribeSongOptions,
  SongDescription,
  SongDrums,
  SongPassage,
  SongSamples,
  StatedSong,
  TimeRange,
} from './score/song-types.js';
export { parseScore } from './section-kinds.js';
export type { HostAudioOptions } from './hosts/host.js';
export { connectHowler } from './hosts/howler.js';
export { connectPixiSound } from './hosts/pixi-sound.js';
