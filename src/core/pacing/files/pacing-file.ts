import { isRecord } from '../../json.js';
import { parseRecording } from '../../recording/file.js';
import { MAX_BYTES, type Recording } from '../../recording/schema.js';
import { expectVersion } from '../../schema.js';
import type { PlannedRoom } from '../plan/rooms.js';
import type { BeatSheet } from '../sheet/sheet.js';
import { normalize, scoreHeadings } from './columns.js';
import { bytesOf, looksLikeJson, parseJson, readText } from './decode.js';
import { readGrid } from './grid.js';
import { PLAN_LAYOUT, parsePlan } from './plan-file.js';
import { parseBeatSheet, SHEET_LAYOUT } from './sheet-file.js';

/** A file of any of the three kinds, read. */
export type PacingFile =
  | { kind: 'plan'; plan: PlannedRoom[] }
  | { kind: 'beat-sheet'; sheet: BeatSheet }
  | { kind: 'recording'; recording: Recording };

const NAME = 'file';

/** The two share `type` and `level`, and only a beat sheet has lengths or triggers. */
function kindOfHeadings(headings: readonly string[]): PacingFile['kind'] {
  const [asPlan, asSheet] = [scoreHeadings(headings, PLAN_LAYOUT), scoreHeadings(headings, SHEET_LAYOUT)];
  return asPlan > 1 && asPlan >= asSheet && !headings.some(isTiming) ? 'plan' : 'beat-sheet';
}

function isTiming(heading: string): boolean {
  return scoreHeadings(['type', 'level', 'action', heading], SHEET_LAYOUT) > 3;
}

function kindOfTable(text: string): PacingFile['kind'] | undefined {
  const score = (cells: readonly string[]): number =>
    Math.max(scoreHeadings(cells, PLAN_LAYOUT), scoreHeadings(cells, SHEET_LAYOUT));
  const grid = readGrid(readText(text, NAME) as string, score, NAME);
  return grid && kindOfHeadings(grid.header.cells.slice(0, 100));
}

function kindOfJson(data: unknown): PacingFile['kind'] | undefined {
  if (Array.isArray(data))
    return isRecord(data[0]) ? kindOfHeadings(Object.keys(data[0]).slice(0, 100)) : undefined;
  if (!isRecord(data)) return undefined;
  expectVersion(data, NAME);
  if ('steps' in data || 'tracks' in data) return 'recording';
  const has = (lists: readonly string[]): boolean =>
    Object.keys(data).some((key) => lists.includes(normalize(key)) && Array.isArray(data[key]));
  if (has(PLAN_LAYOUT.lists)) return 'plan';
  return has(SHEET_LAYOUT.lists) ? 'beat-sheet' : undefined;
}

/** Tells from its content whether a file is a plan, a beat sheet or a recording, and reads it. */
export function parsePacingFile(input: unknown): PacingFile {
  const bytes = bytesOf(input);
  if (bytes?.[0] === 0x1f && bytes[1] === 0x8b)
    return { kind: 'recording', recording: parseRecording(bytes) };
  const text = readText(input, NAME, MAX_BYTES);
  const isTable = typeof text === 'string' && !looksLikeJson(text);
  const data = isTable ? text : parseJson(text, NAME, MAX_BYTES);
  const kind = isTable ? kindOfTable(text) : kindOfJson(data);
  if (kind === 'plan') return { kind, plan: parsePlan(data) };
  if (kind === 'beat-sheet') return { kind, sheet: parseBeatSheet(data) };
  if (kind === 'recording') return { kind, recording: parseRecording(data) };
  const expected = isTable
    ? `a header row with the columns of a beat sheet (${SHEET_LAYOUT.listing}) or of a plan (${PLAN_LAYOUT.listing})`
    : 'JSON with a list of rooms (a plan), of rows (a beat sheet) or of steps (a recording)';
  throw new TypeError(`not a plan, a beat sheet or a recording; expected ${expected}`);
}
