export { type DirectedPlayer, Director } from './fight/director.js';
export type {
  DirectorOptions,
  DirectorPhase,
  DirectorSnapshot,
  EnemyCost,
} from './fight/director-options.js';
export {
  type Encounter,
  EncounterPacer,
  type EncounterPacerOptions,
  type EncounterPacerSnapshot,
} from './fight/encounter-pacer.js';
export { type SourceShape, tensionSources } from './fight/tension-sources.js';
export { TensionTracker, type TensionTrackerOptions, type TensionTrackerSnapshot } from './fight/tracker.js';
export {
  PeakEndManager,
  type PeakEndOptions,
  type PeakEndSnapshot,
  type RunSummary,
} from './peak-end/peak-end.js';
export type { Moment } from './peak-end/peak-finder.js';
export {
  type BaseTensionOptions,
  getBaseTension,
  getRelaxationModifier,
  type RelaxationOptions,
} from './plan/formulas.js';
export { type PlanOptions, planRun } from './plan/plan-run.js';
export type { PlannedRoom, RoomLengths } from './plan/rooms.js';
export { RUN_CURVES, type RunCurve, RunPacer, type RunPacerOptions } from './plan/run-pacer.js';
export { type ScheduleOptions, scheduleRelaxation } from './plan/schedule.js';
export {
  type BeatSheetEvents,
  BeatSheetPlayer,
  type BeatSheetPlayerOptions,
  type BeatSheetPlayerSnapshot,
} from './sheet/player.js';
export type { BeatSheet, BeatSheetInput, BeatSheetRow, RowLevels } from './sheet/sheet.js';
