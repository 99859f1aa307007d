import { isRecord } from '../../json.js';
import { isPacked, parseRecording } from '../../recording/file.js';
import { MAX_BYTES, type Recording } from '../../recording/schema.js';
import { expectVersion } from '../../schema.js';
import type { PlannedRoom } from '../plan/rooms.js';
import type { BeatSheet } from '../sheet/sheet.js';
import { COMPLETE, fitOf, type Layout, normalize } from './columns.js';
import { isTableText, parseJson, readContents } from './contents.js';
import { readGrid } from './grid.js';
import { PLAN_LAYOUT, parsePlan } from './plan-file.js';
import type { TableFileOptions } from './rows.js';
import { parseBeatSheet, SHEET_LAYOUT } from './sheet-file.js';

/** A file of any of the three kinds, read. */
export type PacingFile =
  | { kind: 'plan'; plan: PlannedRoom[] }
  | { kind: 'beat-sheet'; sheet: BeatSheet }
  | { kind: 'recording'; recording: Recording };

/** The two share `type` and `level`, and only a beat sheet has lengths or triggers. */
function kindOfHeadings(headings: readonly string[]): PacingFile['kind'] {
  const [asPlan, asSheet] = [fitOf(headings, PLAN_LAYOUT), fitOf(headings, SHEET_LAYOUT)];
  return asPlan > 1 && asPlan >= asSheet && asSheet < COMPLETE ? 'plan' : 'beat-sheet';
}

function kindOf(data: unknown): PacingFile['kind'] | undefined {
  const fit = (cells: string[]): number => Math.max(fitOf(cells, PLAN_LAYOUT), fitOf(cells, SHEET_LAYOUT));
  const grid = isTableText(data) && readGrid(data, fit, 'file');
  if (grid) return kindOfHeadings(grid.header.cells);
  if (Array.isArray(data) && isRecord(data[0])) return kindOfHeadings(Object.keys(data[0]));
  if (!isRecord(data)) return undefined;
  expectVersion(data, 'file');
  if ('steps' in data || 'tracks' in data) return 'recording';
  const has = ({ lists }: Layout): boolean =>
    Object.keys(data).some((key) => lists.includes(normalize(key)) && Array.isArray(data[key]));
  return has(PLAN_LAYOUT) ? 'plan' : has(SHEET_LAYOUT) ? 'beat-sheet' : undefined;
}

/** Tells from its content whether a file is a plan, a beat sheet or a recording, and reads it. */
export function parsePacingFile(input: unknown, { onRead, ...options }: TableFileOptions = {}): PacingFile {
  if (isPacked(input)) return { kind: 'recording', recording: parseRecording(input, options) };
  const file = readContents(input, 'file', options, MAX_BYTES);
  const data = isTableText(file) ? file : parseJson(file, 'file');
  const kind = kindOf(data);
  if (kind === 'plan') return { kind, plan: parsePlan(file, { onRead }) };
  if (kind === 'beat-sheet') return { kind, sheet: parseBeatSheet(file, { onRead }) };
  if (kind === 'recording') return { kind, recording: parseRecording(data) };
  const expected = isTableText(file)
    ? `a header row with the columns of a beat sheet (${SHEET_LAYOUT.listing}) or of a plan (${PLAN_LAYOUT.listing})`
    : 'JSON with a list of rooms (a plan), of rows (a beat sheet) or of steps (a recording)';
  throw new TypeError(`not a plan, a beat sheet or a recording; expected ${expected}`);
}
