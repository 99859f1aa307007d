import { existsSync, statSync, unwatchFile, watchFile } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf } from '../../core/errors.js';
import { parseProfile } from '../../core/index.js';
import { ENCODING_REMEDY, toText } from '../../core/text.js';
import type { FileReport } from '../../live/protocol.js';
import { withPathInErrors, readBytes, reasonOf, replaceFile } from '../files.js';

/** Polling sees every way of saving, also on shared folders and in containers, and one file costs next to nothing. */
const POLL_MILLISECONDS = 100;
/** A drag is written when it rests, so that the game's own dev server sees one change and not sixty. */
const SAVE_MILLISECONDS = 200;

/** The one file that `tune` reads and writes. A change on the disk always wins over one that is not yet saved. */
export class ProfileFile {
  report: FileReport;
  readonly #onChange: (report: FileReport, before: FileReport) => void;
  /** What the disk held at the last look: its text, a reason why it cannot be read, or null for no file. */
  #onDisk: { text?: string; problem?: string } | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor(name: string, onChange: (report: FileReport, before: FileReport) => void) {
    const path = resolve(name);
    withPathInErrors(name, () => {
      if (existsSync(path) ? !statSync(path).isFile() : !statSync(dirname(path)).isDirectory())
        throw new Error('this is not a file');
    });
    this.report = { name, path, text: null, author: null, revision: 0, state: 'missing' };
    this.#onChange = onChange;
  }

  /** Reads the file, now and whenever it changes. */
  watch(): void {
    watchFile(this.report.path, { interval: POLL_MILLISECONDS }, this.#look);
    this.#look();
  }

  /**
   * Takes a workbench's profile, and saves it soon. Throws if it is invalid. Returns false if somebody else has
   * changed the profile since `revision`, since this one would undo that change unseen.
   */
  save(text: string, author: string, revision: number): boolean {
    parseProfile(text);
    const { state, problem, ...last } = this.report;
    if (author !== last.author && revision !== last.revision) return false;
    const next = { text, author, revision: last.revision + (author === last.author ? 0 : 1) };
    const isStuck = state === 'invalid' || state === 'unwritable';
    this.#update(isStuck ? { ...next, problem } : { ...next, state: 'saving' });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#write(), SAVE_MILLISECONDS);
    return true;
  }

  /** Writes what is still unsaved, and stops watching. */
  close(): void {
    unwatchFile(this.report.path, this.#look);
    this.#write();
  }

  #update(change: Partial<FileReport>): void {
    const before = this.report;
    this.report = { ...before, problem: undefined, ...change };
    this.#onChange(this.report, before);
  }

  readonly #look = (): void => {
    const before = JSON.stringify(this.#onDisk);
    try {
      this.#onDisk = { text: toText(readBytes(this.report.path), 'profile') as string };
    } catch (error) {
      this.#onDisk =
        (error as NodeJS.ErrnoException).code === 'ENOENT'
          ? null
          : {
              problem: messageOf(error).includes(ENCODING_REMEDY)
                ? 'the file is not UTF-8 text. Save it as UTF-8.'
                : reasonOf(error),
            };
    }
    if (JSON.stringify(this.#onDisk) === before) return;
    if (!this.#onDisk) return this.#update({ state: 'missing' });
    const { text, problem = 'the file is empty' } = this.#onDisk;
    try {
      if (!text?.trim()) throw new Error(problem);
      parseProfile(text);
    } catch (error) {
      return this.#update({ state: 'invalid', problem: reasonOf(error) });
    }
    this.#update({ state: 'saved', text, author: null, revision: this.report.revision + 1 });
  };

  #write(): void {
    clearTimeout(this.#timer);
    this.#look();
    const { path, text, state } = this.report;
    if (text === null || (state !== 'saving' && state !== 'unwritable')) return;
    try {
      if (text !== this.#onDisk?.text) replaceFile(path, text);
    } catch (error) {
      return this.#update({ state: 'unwritable', problem: reasonOf(error) });
    }
    this.#onDisk = { text };
    this.#update({ state: 'saved' });
  }
}
