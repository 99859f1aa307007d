import { expectThat } from '../../errors.js';
import { isRecord } from '../../json.js';
import { parseProfile } from '../../profile/index.js';
import { parseRecording } from '../../recording/file.js';
import type { Recording } from '../../recording/schema.js';
import { traceRecording } from '../../recording/trace.js';
import { withoutHolds } from '../../recording/without-holds.js';
import { expectVersion } from '../../schema.js';
import { checkPlan, type PlannedRoom } from '../plan/rooms.js';
import { type BeatSheetInput, checkSheet } from '../sheet/sheet.js';
import { type Limits, type LintOptions, readLimits } from './limits.js';
import { outlinePlan, outlineSheet } from './outline.js';
import { RULES } from './rules.js';
import { sessionOf } from './session.js';
import { clock } from './stretches.js';
import { type Finding, type Hit, LINT_RULES, type LintRule, type Outline, type Session } from './types.js';

type Kind = Finding['place']['kind'];
type Rooms = readonly Pick<PlannedRoom, 'type' | 'level'>[];

function labelOf(kind: Kind, from: number, to: number): string {
  if (kind === 'time') return clock(from) === clock(to) ? clock(from) : `${clock(from)}-${clock(to)}`;
  const first = kind === 'row' ? 1 : 0;
  return from === to ? `${kind} ${from + first}` : `${kind}s ${from + first}-${to + first}`;
}

function collect(kind: Kind, { ignore }: Limits, check: (rule: LintRule) => Hit[]): Finding[] {
  return LINT_RULES.filter((rule) => !ignore.includes(rule))
    .flatMap((rule) =>
      check(rule).map(({ from, to, message, remedy = RULES[rule].remedy }) => ({
        rule,
        message,
        remedy,
        place: { kind, from, to, label: labelOf(kind, from, to) },
      })),
    )
    .sort((a, b) => a.place.from - b.place.from);
}

function lintOutline(outline: Outline, limits: Limits): Finding[] {
  return collect(outline.kind, limits, (rule) =>
    RULES[rule].outline.flatMap((check) => check(outline, limits)),
  );
}

export function lintSession(session: Session, limits: Limits): Finding[] {
  return collect('time', limits, (rule) => RULES[rule].session.flatMap((check) => check(session, limits)));
}

/** Checks a plan, a beat sheet or a recording against the pacing rules. The findings come in order of place. */
export function lintPacing(
  subject: Rooms | { version: 1; rooms: Rooms } | BeatSheetInput | Recording,
  options: LintOptions = {},
): Finding[] {
  const limits = readLimits(options, 'lintPacing');
  const { profile } = limits;
  const data: unknown = subject;
  if (isRecord(data) && 'steps' in data)
    return lintSession(sessionOf(traceRecording(withoutHolds(parseRecording(subject)), { profile })), limits);
  if (isRecord(data) && 'rows' in data)
    return lintOutline(outlineSheet(checkSheet(data, 'lintPacing: sheet'), limits), limits);
  expectVersion(data, 'lintPacing: plan');
  const rooms = isRecord(data) ? data.rooms : data;
  const accepted = 'a plan, a beat sheet or a recording (parsePacingFile reads one from a file)';
  expectThat(Array.isArray(rooms), 'lintPacing', accepted, data);
  return lintOutline(
    outlinePlan(checkPlan(rooms, 'lintPacing: plan'), parseProfile(profile).rooms, limits),
    limits,
  );
}
