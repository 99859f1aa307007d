import { computed, signal } from '@preact/signals';
import type { ProfileInput } from 'tension-engine';
import { applyChange } from '../../src/live/changes.js';
import type { FileReport, FromWorkbench } from '../../src/live/protocol.js';
import { readableJson } from '../base/json.js';
import { fieldsOf, type Path, sameJson, valueAt } from '../base/path.js';
import { unsaved } from '../state/database.js';
import type { StoredDocument } from '../state/document.js';
import { showNote } from '../state/messages.js';
import { LAST_PROJECT } from '../state/profile.js';
import { readStored, writeStored } from '../state/storage.js';
import { readTuned } from '../state/tuned.js';
import { newId } from '../state/versions.js';

/** The file as the document last took it in. Whatever else the document holds is an edit that is still to be saved. */
interface Base {
  start: string;
  revision: number;
  text: string;
}

/** A tab that only hears of a change leaves the saving to the tab that made it, for this long. */
const QUIET_MILLISECONDS = 300;
const NO_FILE = '{}';

/**
 * Keeps the profile's document and the command's file the same. A change on either side is worked into the other
 * field by field. All that this needs is stored, so it does not matter which tab is open, or for how long none was.
 */
export class FileSync {
  readonly report = signal<FileReport | null>(null);
  /** `saved` only while the disk holds just what is on screen. */
  readonly state = computed(() => {
    const { state = 'missing', text = null } = this.report.value ?? {};
    return (state === 'saved' || state === 'missing') && !this.#holds(text) ? 'saving' : state;
  });
  readonly #document: StoredDocument<ProfileInput>;
  readonly #send: (message: FromWorkbench) => void;
  /** The same in all tabs of a browser, since they share their edits through its storage. */
  readonly #author = readStored('browser') ?? newId();
  /** By project, for as long as the browser refuses to store them. */
  readonly #unstoredBases = new Map<string, Base>();
  #isConnected = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(document: StoredDocument<ProfileInput>, send: (message: FromWorkbench) => void) {
    this.#document = document;
    this.#send = send;
    writeStored('browser', this.#author);
    document.onEdit(() => this.#save());
    document.value.subscribe(() => this.#saveSoon());
  }

  onReport(report: FileReport): void {
    const wasConnected = this.#isConnected;
    this.#isConnected = false;
    this.#document.openProject(report.path);
    if (!wasConnected) writeStored(LAST_PROJECT, report.path);
    this.#document.refresh();
    const base = this.#document.isNew ? undefined : this.#readBase(report.path);
    // A tab that was asleep gets old reports, which another tab has already taken in.
    const isOld = base && (wasConnected || base.start === report.start) && report.revision <= base.revision;
    const isKnown = report.text !== null || report.state !== 'invalid';
    if (!isOld && (isKnown || !base)) this.#takeIn(report, base);
    this.#isConnected = true;
    this.report.value = report;
    // What was edited while the command was away, or on top of a change that has just come.
    this.#saveSoon();
  }

  onClose(): void {
    this.#isConnected = false;
    clearTimeout(this.#timer);
  }

  #holds(text: string | null): boolean {
    return sameJson(readTuned(text ?? NO_FILE), this.#document.value.value);
  }

  #takeIn({ name, path, text: found, author, revision, start }: FileReport, base: Base | undefined): void {
    const text = found ?? NO_FILE;
    const [file, mine] = [readTuned(text), this.#document.value.peek()];
    if (!base) this.#document.begin(`Opened ${name}`, file);
    else if (author !== this.#author && text !== base.text) {
      const before = readTuned(base.text);
      const both = combine(mine, before, file);
      const isLost = (field: Path): boolean =>
        [before, both].every((other) => !sameJson(valueAt(other, field), valueAt(mine, field)));
      if (fieldsOf(mine).some(isLost))
        showNote(`${name} has other values for what you changed`, 'Yours are under History.');
      this.#document.replace(author === null ? `Loaded ${name}` : 'Changed in another browser', both);
    }
    // A base that is stored without its document would make the old document look like an edit.
    const next = { start, revision, text };
    const isStored =
      !unsaved.peek().includes(`the ${this.#document.title}`) &&
      writeStored(`file:${path}`, JSON.stringify(next));
    if (isStored) this.#unstoredBases.delete(path);
    else this.#unstoredBases.set(path, next);
  }

  #readBase(path: string): Base | undefined {
    try {
      const base = this.#unstoredBases.get(path) ?? (JSON.parse(readStored(`file:${path}`) ?? '') as Base);
      return readTuned(base.text) && base;
    } catch {
      return undefined;
    }
  }

  #save(): void {
    const report = this.report.peek();
    if (!this.#isConnected || !report) return;
    const text = readableJson(this.#document.value.peek());
    this.#send({ type: 'save', text, author: this.#author, revision: report.revision });
  }

  #saveSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#document.refresh();
      const { pending = null, text = null } = this.report.peek() ?? {};
      // Another browser's save goes first, and is then worked in like any change of the file.
      if (pending ? pending.author === this.#author && !this.#holds(pending.text) : !this.#holds(text))
        this.#save();
    }, QUIET_MILLISECONDS);
  }
}

/** Two valid profiles can add up to an invalid one, as when a mood's curve has gone. The file then wins whole. */
function combine(mine: ProfileInput, before: ProfileInput, file: ProfileInput): ProfileInput {
  try {
    return sameJson(mine, before) ? file : readTuned(applyChange(mine, before, file));
  } catch {
    return file;
  }
}
