import type { RoomType } from '../../bus/types.js';
import { expectThat } from '../../errors.js';
import { isRecord } from '../../json.js';
import type { Seconds } from '../../math.js';
import type { Seed } from '../../random.js';
import { validate } from '../../schema.js';
import type { Limits } from '../lint/limits.js';
import { baseTensionAt } from '../plan/formulas.js';
import { type PlanOptions, planRun } from '../plan/plan-run.js';
import { checkPlan, lengthOf, type PlannedRoom, type RoomLengths, roomLengthsOption } from '../plan/rooms.js';
import type { RunCurve } from '../plan/run-pacer.js';
import { type BeatSheetRow, checkSheet, levelOf } from '../sheet/sheet.js';

/** A room of a plan or a row of a sheet, as a simulated run goes through it. */
export interface Leg {
  type: RoomType;
  level: number;
  length: Seconds;
  /** A row spawns at its own interval, in place of the director. */
  row?: BeatSheetRow;
}

/** Where the runs go. */
export interface Course {
  size: number;
  /** What the run pacer steers by. */
  curve: RunCurve;
  legs(seed: Seed): readonly Leg[];
}

/** Relief is a sheet's place for a reward, as it is to the lint. */
const ROOM_FOR_ROW = { tension: 'COMBAT', climax: 'BOSS', exploration: 'EVENT', relief: 'TREASURE' };

function legsOf(plan: readonly PlannedRoom[], lengths: Required<RoomLengths>): Leg[] {
  return plan.map(({ type, level }) => ({ type, level, length: lengthOf(type, lengths) }));
}

export function readCourse(plan: unknown, limits: Limits, field: string): Course {
  const curve = baseTensionAt;
  const fixed = (legs: Leg[]): Course => ({ size: legs.length, curve, legs: () => legs });
  if (Array.isArray(plan)) return fixed(legsOf(checkPlan(plan, field), limits.roomLengths));
  expectThat(isRecord(plan), field, "planRun's options, a plan or a beat sheet", plan);
  if ('rows' in plan) {
    return fixed(
      checkSheet(plan, field).rows.map((row) => ({
        type: ROOM_FOR_ROW[row.type],
        level: levelOf(row, limits.levels),
        length: row.length ?? limits.roomLengths.other,
        row,
      })),
    );
  }
  const options = plan as unknown as PlanOptions;
  const size = planRun(options).length;
  const lengths = validate(roomLengthsOption(), options.roomLengths ?? limits.roomLengths, field);
  return {
    size,
    curve: options.curve ?? curve,
    legs: (seed) =>
      legsOf(planRun({ ...options, roomLengths: lengths, seed: options.seed ?? seed }), lengths),
  };
}
