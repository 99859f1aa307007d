export { type DirectedPlayer, Director, type DirectorEvents } from './fight/director.js';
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
export { type PacingFile, parsePacingFile } from './files/pacing-file.js';
export { formatPlan, parsePlan } from './files/plan-file.js';
export type { TableFileOptions } from './files/rows.js';
export { parseBeatSheet } from './files/sheet-file.js';
export type { LintOptions } from './lint/limits.js';
export { lintPacing } from './lint/lint.js';
export { type Finding, LINT_RULES, type LintRule } from './lint/types.js';
export type { SimulationOptions, SimulationProgress } from './simulate/options.js';
export type { PlayerFigures, PlayerModel, PlayerScript, SimulatedRun } from './simulate/players.js';
export type { PlayerReport, SimulationReport, Spread } from './simulate/report.js';
export { simulatePacing, simulatePacingSteps } from './simulate/simulate.js';
