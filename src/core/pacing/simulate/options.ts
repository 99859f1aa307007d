import * as v from 'valibot';
import type { TensionBus } from '../../bus/bus.js';
import { expectThat } from '../../errors.js';
import { isRecord } from '../../json.js';
import type { Seconds } from '../../math.js';
import { parseProfile, type ProfileInput } from '../../profile/index.js';
import type { Seed } from '../../random.js';
import { type DirectorOptions, readDirectorOptions } from '../fight/director-options.js';
import { EncounterPacer, type EncounterPacerOptions } from '../fight/encounter-pacer.js';
import { type Limits, type LintOptions, readLimits } from '../lint/limits.js';
import { callback, countOption, numberOption, group, listOf, readOptions, seedOption } from '../options.js';
import type { PlanOptions } from '../plan/plan-run.js';
import type { PlannedRoom } from '../plan/rooms.js';
import { RunPacer } from '../plan/run-pacer.js';
import type { BeatSheetInput } from '../sheet/sheet.js';
import { type Course, readCourse } from './course.js';
import { type PlayerModel, type PlayerScript, readPlayer } from './players.js';

/** How many runs have been played, of all the players together. */
export interface SimulationProgress {
  done: number;
  total: number;
}

/** What to simulate. With no functions in it, it can be posted to a worker. */
export interface SimulationOptions {
  /** For each player. Default 100. */
  runs?: number;
  /** Default: weak, average and strong. */
  players?: readonly PlayerModel[];
  /**
   * Options for `planRun`, a fixed plan or a beat sheet. Options with no seed give each run its own plan.
   * Default `{ rooms: 26 }`, about half an hour.
   */
  plan?: PlanOptions | readonly Pick<PlannedRoom, 'type' | 'level'>[] | BeatSheetInput;
  /** The first run's seed, from which the others follow. Default 1. */
  seed?: Seed;
  /** The time between updates, up to 1. Default 0.25. */
  step?: Seconds;
  /** A room takes its expected length, give or take this share. Default 0.15. */
  lengthJitter?: number;
  /** What the run pacer's advice multiplies the spawn rate by. Defaults 1.25 and 0.5. */
  advice?: { press?: number; throttle?: number };
  profile?: ProfileInput;
  director?: Omit<DirectorOptions, 'bus' | 'seed'>;
  encounters?: Omit<EncounterPacerOptions, 'bus' | 'seed'>;
  lint?: Omit<LintOptions, 'profile'>;
  /** Called after each run. */
  onProgress?: (progress: SimulationProgress) => void;
  /** Called before each run, for instance to record its bus. */
  onRun?: (bus: TensionBus, run: { player: string; seed: Seed }) => void;
}

export interface Settings
  extends
    Required<Pick<SimulationOptions, 'runs' | 'seed' | 'step' | 'lengthJitter' | 'director' | 'encounters'>>,
    Pick<SimulationOptions, 'profile' | 'onProgress' | 'onRun'> {
  players: PlayerScript[];
  course: Course;
  runPacer: RunPacer;
  advice: Record<'press' | 'hold' | 'throttle', number>;
  limits: Limits;
}

const CALL = 'simulatePacing';
/** The report is drawn from one number for each room of each run. */
const MAX_ROOM_VISITS = 20_000_000;

/** Checks everything before the first run, so that a mistake never comes after minutes of work. */
export function readSettings(options: SimulationOptions): Settings {
  const part = <Part>(...taken: string[]): v.GenericSchema<Part | undefined, Part> => {
    const isPart = (given: unknown): boolean =>
      isRecord(given) && taken.every((key) => given[key] === undefined);
    return v.optional(
      v.custom<Part>(isPart, `an object of options other than ${taken.join(' and ')}`),
      {} as never,
    );
  };
  const { players, plan, lint, advice, ...rest } = readOptions(CALL, options, {
    runs: countOption(100, 1, 100_000),
    players: v.optional(
      listOf(
        v.custom<PlayerModel>(() => true),
        1,
        100,
      ),
      ['weak', 'average', 'strong'],
    ),
    plan: v.optional(v.unknown(), { rooms: 26 }),
    seed: seedOption(),
    step: numberOption(0.25, 0.001, 1),
    lengthJitter: numberOption(0.15, 0, 0.9),
    advice: group({ press: numberOption(1.25, 0, 1000), throttle: numberOption(0.5, 0, 1000) }),
    profile: v.optional(v.custom<ProfileInput>(() => true)),
    director: part<DirectorOptions>('bus', 'seed'),
    encounters: part<EncounterPacerOptions>('bus', 'seed'),
    lint: part<LintOptions>('profile'),
    onProgress: callback<SimulationOptions['onProgress']>(),
    onRun: callback<SimulationOptions['onRun']>(),
  });
  parseProfile(rest.profile);
  readDirectorOptions(rest.director);
  new EncounterPacer(rest.encounters).dispose();
  const limits = readLimits(lint, `${CALL}: lint`);
  const course = readCourse(plan, limits, `${CALL}: options.plan`);
  const most = Math.floor(MAX_ROOM_VISITS / course.size);
  expectThat(
    rest.runs <= most,
    `${CALL}: options.runs`,
    `at most ${most} for ${course.size} rooms`,
    rest.runs,
  );
  return {
    ...rest,
    players: players.map((model, index) => readPlayer(model, `${CALL}: options.players[${index}]`)),
    course,
    runPacer: new RunPacer(course.curve),
    advice: { ...advice, hold: 1 },
    limits,
  };
}
