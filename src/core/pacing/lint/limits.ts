import * as v from 'valibot';
import type { Seconds } from '../../math.js';
import type { ProfileInput } from '../../profile/index.js';
import { countOption, numberOption, listOf, oneOf, readOptions } from '../options.js';
import { MAX_FIGHTS, MAX_RELIEF_GAP, type RoomLengths, roomLengthsOption } from '../plan/rooms.js';
import { type RowLevels, rowLevelsOption } from '../sheet/sheet.js';
import { LINT_RULES, type LintRule } from './types.js';

/** Which rules `lintPacing` runs, and their figures. */
export interface LintOptions {
  ignore?: readonly LintRule[];
  /** Replays a recording under this profile, and gives a plan its room ceilings. */
  profile?: ProfileInput;
  /** The expected lengths of a plan's rooms. `other` also stands in for a row with no length. */
  roomLengths?: RoomLengths;
  /** The levels of a sheet's rows. */
  levels?: RowLevels;
  /** The value from which tension is a peak. Default 0.8. */
  peakValue?: number;
  /** The value below which it is a valley. Default 0.55. */
  valleyValue?: number;
  /** `flat`: the value moves by less than this. Default 0.1. */
  flatRange?: number;
  /** `flat`: over this many rooms or rows. Default 4. */
  flatCount?: number;
  /** `flat`: or, in a sheet or a recording, for this long. Default 180. */
  flatTime?: Seconds;
  /** `no-relief`: the most fights in a row. Default 4. */
  maxFights?: number;
  /** `no-relief`: a valley comes within this many rooms or rows of a peak. Default 2. */
  valleyCount?: number;
  /** `no-relief`: or, in a recording, within this time. Default 300. */
  valleyTime?: Seconds;
  /** `missing-peak`: the levels by which a boss tops the room before it. Default 2. */
  bossRise?: number;
  /** `cliff`: a rise of this many levels. Default 3. */
  cliffRise?: number;
  /** `cliff`: in a recording, within this time. Default 3. */
  cliffTime?: Seconds;
  /** `failed-ending`: how near the finale a recorded reward stands. Default 60. */
  rewardTime?: Seconds;
  /** `fatigue`: the longest time without relief. Default 420. */
  maxReliefGap?: Seconds;
  /** `fatigue`: the value below which even a fight room is relief. Default 0.25. */
  reliefValue?: number;
  /** `fatigue`: the shortest recorded calm that is relief. Default 5. */
  reliefTime?: Seconds;
  /** `mismatch`: stress of this or more, under a held valley. Default 0.7. */
  mismatchStress?: number;
  /** `mismatch`: for this long. Default 5. */
  mismatchTime?: Seconds;
  /** `single-source`: the fewest sources. Default 3. */
  minSources?: number;
  /** `fixed-period`: this many evenly spaced spikes in a row. Default 5. */
  periodCount?: number;
  /** `fixed-period`: their gaps differ by at most this share. Default 0.1. */
  periodTolerance?: number;
  /** `stuck-high`: the value that counts as the maximum. Default 0.98. */
  stuckValue?: number;
  /** `stuck-high`: the longest time there. Default 60. */
  stuckTime?: Seconds;
  /** `stuck-high`: the same in a boss or a climax. Default 240. */
  stuckClimaxTime?: Seconds;
}

export interface Limits extends Required<Omit<LintOptions, 'profile' | 'roomLengths' | 'levels'>> {
  profile?: ProfileInput;
  roomLengths: Required<RoomLengths>;
  levels: Required<RowLevels>;
}

export function readLimits(options: LintOptions, call: string): Limits {
  return readOptions(call, options, {
    ignore: v.optional(listOf(oneOf(LINT_RULES), 0, 100), []),
    profile: v.optional(v.custom<ProfileInput>(() => true)),
    roomLengths: roomLengthsOption(),
    levels: rowLevelsOption(),
    peakValue: numberOption(0.8, 0, 1),
    valleyValue: numberOption(0.55, 0, 1),
    flatRange: numberOption(0.1, 0, 1),
    flatCount: countOption(4, 2),
    flatTime: numberOption(180, 1),
    maxFights: countOption(MAX_FIGHTS, 1),
    valleyCount: countOption(2, 1, 100),
    valleyTime: numberOption(300),
    bossRise: numberOption(2, 0, 4),
    cliffRise: numberOption(3, 0.1, 4),
    cliffTime: numberOption(3, 0, 60),
    rewardTime: numberOption(60),
    maxReliefGap: numberOption(MAX_RELIEF_GAP, 1),
    reliefValue: numberOption(0.25, 0, 1),
    reliefTime: numberOption(5),
    mismatchStress: numberOption(0.7, 0, 1),
    mismatchTime: numberOption(5),
    minSources: countOption(3),
    periodCount: countOption(5, 3),
    periodTolerance: numberOption(0.1, 0, 1),
    stuckValue: numberOption(0.98, 0, 1),
    stuckTime: numberOption(60),
    stuckClimaxTime: numberOption(240),
  });
}
