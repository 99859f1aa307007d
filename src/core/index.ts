export { autoUpdate } from './bus/auto-update.js';
export type { BindOptions } from './bus/bindings.js';
export { TensionBus, type TensionBusOptions } from './bus/bus.js';
export type * from './bus/types.js';
export { type Curve, sampleCurve } from './curve.js';
export type { CueName, CurveName, GameTypes, MoodName } from './declared.js';
export type { BusSnapshot } from './kernel/snapshot.js';
export { type Level, LEVEL_NAMES, type LevelName, type Phase, toLevel, toValue } from './levels.js';
export type { Seconds } from './math.js';
export { calculateDynamicTension, type PlayerState } from './player.js';
export {
  diffProfile,
  type LightProfile,
  type Mechanics,
  type Mood,
  type MoodChannel,
  type MoodModifiers,
  parseProfile,
  type PlayerRules,
  type Profile,
  type ProfileInput,
  type RoomRules,
  type SoundProfile,
} from './profile/index.js';
export type { Seed } from './random.js';
export type { SourceOptions } from './sources.js';
export type { FileOptions } from './text.js';
export { packRecording, parseRecording } from './recording/file.js';
export { type MarkKind, Recorder } from './recording/recorder.js';
export { type Mark, Replay, type ReplayOptions } from './recording/replay.js';
export type { InputTrack, MoodTrack, RecordedEvent, Recording } from './recording/schema.js';
export { type Trace, type TraceOptions, traceRecording, type TraceSample } from './recording/trace.js';
export * from './pacing/index.js';
