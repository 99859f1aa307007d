import type { RoomType } from '../../bus/types.js';
import type { Seconds } from '../../math.js';
import type { Mark } from '../../recording/replay.js';

/** The names of the lint rules. They are stable. */
export const LINT_RULES = [
  'flat',
  'no-relief',
  'missing-peak',
  'cliff',
  'failed-ending',
  'fatigue',
  'mismatch',
  'repeated-beat',
  'single-source',
  'fixed-period',
  'stuck-high',
] as const;
/** The name of a lint rule. */
export type LintRule = (typeof LINT_RULES)[number];

/** One thing that is wrong with the pacing. */
export interface Finding {
  rule: LintRule;
  message: string;
  remedy: string;
  place: {
    kind: 'room' | 'row' | 'time';
    /** The first and the last room or row, as indexes from 0, or the start and the end in seconds. */
    from: number;
    to: number;
    /** For people: `rooms 3-7` (from 0), `row 2` (from 1, below the header) or `1:05-2:30`. */
    label: string;
  };
}

/** A room of a plan or a row of a sheet, in the terms that they share. */
export interface Segment {
  type: string;
  level: number;
  value: number;
  length: Seconds;
  isFight: boolean;
  /** A boss or a climax. */
  isClimax: boolean;
  isRelief: boolean;
  isReward: boolean;
}

/** A plan or a beat sheet. */
export interface Outline {
  kind: 'room' | 'row';
  segments: readonly Segment[];
}

/** A recorded or a simulated run. Its four columns have one entry for each sample. */
export interface Session {
  times: readonly Seconds[];
  values: readonly number[];
  stresses: readonly number[];
  /** The target, where an override or a ceiling sets it. Elsewhere 1. */
  holds: readonly number[];
  rooms: readonly { time: Seconds; end: Seconds; type: RoomType; level: number }[];
  marks: readonly Mark[];
  sourceNames: readonly string[];
}

/** What a check finds: indexes in an outline, seconds in a session. */
export interface Hit {
  from: number;
  to: number;
  message: string;
  /** In place of the rule's own. */
  remedy?: string;
}
