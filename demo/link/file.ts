// Keeps the profile on screen and the command's profile file the same. The file is the truth.
import { signal } from '@preact/signals';
import { diffProfile, parseProfile } from 'tension-engine';
import type { FileReport } from '../../src/live/protocol.js';
import { showNote, showProblem } from '../state/messages.js';
import { changes, isChanged, profileDocument, replaceProfile } from '../state/profile.js';
import { readStored, writeStored } from '../state/storage.js';
import { newId } from '../state/versions.js';
import { readableJson } from '../base/json.js';
import { connection, send } from './socket.js';

export const file = signal<FileReport | null>(null);

/** The same in all tabs of a browser, since they already share their edits through its storage. */
let author = '';
let isFirstReport = true;
let isLoading = false;
/** Whether this page has edits that it has not yet seen on the disk. */
let hasUnsavedEdits = false;
/** The latest report in which the disk held the profile, or held nothing. */
let onDisk: FileReport | undefined;

function isShown(text: string): boolean {
  return JSON.stringify(diffProfile(parseProfile(text))) === JSON.stringify(changes.peek());
}

function save(): void {
  hasUnsavedEdits = true;
  const revision = file.peek()?.revision;
  if (!isFirstReport && revision !== undefined)
    send({ type: 'save', text: readableJson(changes.peek()), author, revision });
}

/** Shows a profile that came from elsewhere. The one that it replaces stays in the history. */
function load(text: string, label: string, gesture?: string): void {
  isLoading = true;
  try {
    if (gesture) profileDocument.edit(label, () => parseProfile(text), gesture);
    else replaceProfile(text, label);
  } catch (error) {
    showProblem('The profile could not be opened', error);
  }
  isLoading = hasUnsavedEdits = false;
}

export function onFile(report: FileReport): void {
  const { name, path, text, state } = report;
  const [before, isFirst] = [file.peek(), isFirstReport];
  const isUntouched = onDisk?.path === path && onDisk.text === text;
  file.value = report;
  isFirstReport = false;
  if (state === 'saved' || state === 'missing') onDisk = report;

  // Edits made while the command was away are saved, unless the file has changed too.
  if (isFirst && hasUnsavedEdits && isUntouched) return save();
  const isNews =
    isFirst || (report.author !== author && (text !== before?.text || report.revision !== before.revision));
  if (text === null) {
    // What this browser last showed may belong to another project.
    if (isFirst && before?.path !== path) load('{}', `Started ${name}`);
  } else if (isShown(text)) hasUnsavedEdits &&= state !== 'saved';
  else if (isNews && report.author !== null) load(text, 'Changed in another browser', report.author);
  else if (isNews) {
    if (hasUnsavedEdits || (!before && isChanged.peek()))
      showNote(`Loaded ${name}`, 'What you had is under History.');
    load(text, `Loaded ${name}`);
  }
}

/** Until there is a file, tuning starts from the profile that the game came with. */
export function offerGameProfile(text: string): void {
  if (file.peek()?.text === null && !hasUnsavedEdits) load(text, "Loaded the game's profile");
}

export function syncFile(): void {
  author = readStored('browser') ?? newId();
  writeStored('browser', author);
  profileDocument.onEdit(() => isLoading || save());
  connection.subscribe((state) => (isFirstReport ||= state !== 'open'));
}
