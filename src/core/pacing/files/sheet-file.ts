import type { Seconds } from '../../math.js';
import {
  type BeatSheet,
  type BeatSheetRow,
  LONGEST,
  MAX_ACTION_LENGTH,
  MAX_NAME_LENGTH,
  SHORTEST,
} from '../sheet/sheet.js';
import { choiceCell, filled, levelCell, refuse, textCell } from './cells.js';
import type { Layout, Row } from './columns.js';
import { parseDuration } from './numbers.js';
import { readRows } from './rows.js';

type Field = keyof BeatSheetRow;

export const SHEET_LAYOUT: Layout<Field> = {
  name: 'beat sheet',
  synonyms: {
    type: 'type kind category beattype rowtype',
    action:
      'action actions activity playeraction playeractions playerdoes whattheplayerdoes whatplayerdoes whathappens gameplay',
    length: 'length duration len dur seconds secs',
    signal: 'signal cue signalin signalintoit entrysignal transition transitionsignal stinger',
    spawnInterval:
      'spawninterval interval spawn spawnevery spawnperiod spawndelay enemyinterval enemyspawninterval',
    level: 'level lvl tensionlevel tension intensity',
    trigger: 'trigger until endtrigger exittrigger advanceon endson',
    role: 'role kishotenketsu kishotenketsurole storyrole structure',
  },
  loose: {
    beat: ['type', 'action'],
    time: ['length'],
    description: ['action'],
    name: ['action'],
    event: ['action'],
    what: ['action'],
  },
  listing: 'type, action, length, signal, spawn interval, level, trigger, role',
  lists: ['rows', 'beats'],
  needsOneOf: ['length', 'trigger'],
};

const TYPES = { tension: 'tense combat fight', relief: 'release rest', exploration: 'explore', climax: '' };
const ROLES = {
  introduction: 'intro ki 起',
  development: 'develop sho shou 承',
  twist: 'turn ten 転',
  reconciliation: 'conclusion resolution ketsu 結',
};

function durationCell(row: Row<Field>, field: Field): Seconds | null {
  const cell = filled(row, field);
  if (!cell) return null;
  const seconds = parseDuration(cell.value, cell.unit ?? 1, () => row.where(field));
  if (seconds === 0) return null;
  return seconds >= SHORTEST && seconds <= LONGEST
    ? seconds
    : refuse(row, field, `${SHORTEST} to ${LONGEST} seconds`);
}

function nameCell(row: Row<Field>, field: Field): string | null {
  return filled(row, field) ? textCell(row, field, MAX_NAME_LENGTH) : null;
}

function readRow(row: Row<Field>): BeatSheetRow {
  const type = choiceCell(row, 'type', TYPES);
  const [length, trigger] = [durationCell(row, 'length'), nameCell(row, 'trigger')];
  if (length === null && trigger === null)
    refuse(row, 'length', 'a length above 0, as the row has no trigger');
  return {
    type,
    action: textCell(row, 'action', MAX_ACTION_LENGTH),
    length,
    signal: nameCell(row, 'signal'),
    spawnInterval: durationCell(row, 'spawnInterval') ?? 0,
    level: levelCell(row),
    trigger,
    role: filled(row, 'role') ? choiceCell(row, 'role', ROLES) : null,
  };
}

/**
 * Reads a beat sheet from a file's bytes, from JSON, CSV, TSV or Markdown text, or from parsed JSON. Bytes are
 * best, as they show the encoding. Throws one line that names the cell.
 */
export function parseBeatSheet(input: unknown): BeatSheet {
  return { version: 1, rows: readRows(input, SHEET_LAYOUT).map(readRow) };
}
