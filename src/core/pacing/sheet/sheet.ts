import * as v from 'valibot';
import { expectThat } from '../../errors.js';
import { LEVEL_NAMES, type Level, readLevel } from '../../levels.js';
import type { Seconds } from '../../math.js';
import { expectVersion, fields, range, validate } from '../../schema.js';
import { numberOption, group, listOf, oneOf, text } from '../options.js';

export const ROW_TYPES = ['tension', 'relief', 'exploration', 'climax'] as const;
export const ROLES = ['introduction', 'development', 'twist', 'reconciliation'] as const;

/** One row of a beat sheet. */
export interface BeatSheetRow {
  type: (typeof ROW_TYPES)[number];
  /** What the player does. */
  action: string;
  /** In a row with a trigger, only the expected length, or null. */
  length: Seconds | null;
  /** The cue that is fired as the row starts. */
  signal: string | null;
  /** 0 means no spawns. */
  spawnInterval: Seconds;
  /** 1 to 5, or null for the type's default. */
  level: number | null;
  /** The row lasts until this trigger is fired. */
  trigger: string | null;
  /** Its place in kishotenketsu. */
  role: (typeof ROLES)[number] | null;
}

/** A level's rhythm as a table. It is plain JSON, and is stored as it is. */
export interface BeatSheet {
  version: 1;
  rows: BeatSheetRow[];
}

/** A beat sheet as it is written in code: each row needs only its type, and a length or a trigger. */
export interface BeatSheetInput {
  version?: 1;
  rows: readonly (Pick<BeatSheetRow, 'type'> &
    Partial<Omit<BeatSheetRow, 'type' | 'level'>> & { level?: Level | null })[];
}

/** The level of each type's rows. Defaults: relief 1, exploration 2, tension 3, climax 5. */
export type RowLevels = Partial<Record<BeatSheetRow['type'], number>>;

export const MAX_ROWS = 100_000;
export const MAX_ACTION_LENGTH = 2000;
export const MAX_NAME_LENGTH = 200;
export const SHORTEST: Seconds = 0.01;
export const LONGEST: Seconds = 86_400;

export function rowLevelsOption(): v.GenericSchema<unknown, Required<RowLevels>> {
  return group({
    relief: numberOption(1, 1, 5),
    exploration: numberOption(2, 1, 5),
    tension: numberOption(3, 1, 5),
    climax: numberOption(5, 1, 5),
  });
}

export function levelOf(row: BeatSheetRow, levels: Required<RowLevels>): number {
  return row.level ?? levels[row.type];
}

function rowSchema(): v.GenericSchema<unknown, BeatSheetRow> {
  const orNull = <Output>(
    schema: v.GenericSchema<unknown, Output>,
  ): v.GenericSchema<unknown, Output | null> =>
    v.nullish(schema, null) as v.GenericSchema<unknown, Output | null>;
  const action = `text of at most ${MAX_ACTION_LENGTH} characters`;
  const isLevel = (level: unknown): boolean =>
    typeof level === 'number'
      ? level >= 1 && level <= 5
      : (LEVEL_NAMES as readonly unknown[]).includes(level);
  const isInterval = (seconds: unknown): boolean =>
    typeof seconds === 'number' && (seconds === 0 || (seconds >= SHORTEST && seconds <= LONGEST));
  return fields({
    type: oneOf(ROW_TYPES),
    action: v.nullish(v.pipe(v.string(action), v.maxLength(MAX_ACTION_LENGTH, action)), ''),
    length: orNull(range(SHORTEST, LONGEST)),
    signal: orNull(text(MAX_NAME_LENGTH)),
    spawnInterval: v.nullish(
      v.custom<Seconds>(isInterval, `0, or seconds from ${SHORTEST} to ${LONGEST}`),
      0,
    ),
    level: orNull(
      v.pipe(
        v.custom<Level>(isLevel, `a level from 1 to 5 or one of ${LEVEL_NAMES.join(', ')}`),
        v.transform((level) => readLevel(level, 'level')),
      ),
    ),
    trigger: orNull(text(MAX_NAME_LENGTH)),
    role: orNull(oneOf(ROLES)),
  });
}

/** Checks a sheet in its stored form and returns a full copy. It needs no CSV parser, unlike `parseBeatSheet`. */
export function checkSheet(data: unknown, name: string): BeatSheet {
  expectVersion(data, name);
  const schema = fields({ version: v.optional(v.literal(1), 1), rows: listOf(rowSchema(), 1, MAX_ROWS) });
  const sheet = validate(schema, data, name);
  const endless = sheet.rows.findIndex(({ length, trigger }) => length === null && trigger === null);
  expectThat(endless < 0, `${name}.rows[${endless}].length`, 'seconds, as the row has no trigger', null);
  return sheet;
}
