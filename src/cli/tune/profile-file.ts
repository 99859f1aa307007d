import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseProfile } from '../../core/index.js';
import { toText } from '../../core/text.js';
import type { FileReport } from '../../live/protocol.js';
import { withPathInErrors, readBytes, reasonOf, replaceFile } from '../files.js';

/**
 * Polling sees every way of saving, also on shared folders and in containers, and one file costs next to nothing.
 * Node's `watchFile` would miss a save that comes before its own first look.
 */
const POLL_MILLISECONDS = 100;
/** A drag is written when it rests, so that the game's own dev server sees one change and not sixty. */
const SAVE_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 1000;

/** What the disk holds: its text, a reason why it cannot be used, or neither for no file. */
function readProfile(path: string, known: string | null): { text?: string; problem?: string } {
  try {
    const text = toText(readBytes(path), 'profile') as string;
    if (!text.trim()) return { problem: 'the file is empty' };
    if (text !== known) parseProfile(text);
    return { text };
  } catch (error) {
    const { code, name } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return {};
    // No other encoding is offered, since the file is written back as UTF-8.
    return {
      problem: name === 'EncodingError' ? 'the file is not UTF-8 text. Save it as UTF-8.' : reasonOf(error),
    };
  }
}

/**
 * The one file that `tune` reads and writes. It never writes over a change that the author of a save has not seen:
 * that save is dropped, and the workbench sends it again with the change worked in.
 */
export class ProfileFile {
  report: FileReport;
  readonly #onChange: (report: FileReport, before: FileReport) => void;
  #timer: NodeJS.Timeout | undefined;
  #poll: NodeJS.Timeout | undefined;

  constructor(name: string, onChange: (report: FileReport, before: FileReport) => void) {
    const path = resolve(name);
    withPathInErrors(name, () => {
      if (existsSync(path) ? !statSync(path).isFile() : !statSync(dirname(path)).isDirectory())
        throw new Error('this is not a file');
    });
    this.report = {
      name,
      path,
      text: null,
      author: null,
      revision: Date.now(),
      start: randomUUID(),
      pending: null,
      state: 'missing',
    };
    this.#onChange = onChange;
  }

  /** Reads the file, now and whenever it changes. */
  watch(): void {
    this.#poll = setInterval(this.look, POLL_MILLISECONDS);
    this.look();
  }

  /** Takes a workbench's profile, and saves it soon. Throws if it is invalid. Returns false if it is out of date. */
  save(text: string, author: string, revision: number): boolean {
    parseProfile(text);
    const { state, problem, ...last } = this.report;
    if (author !== last.author && revision !== last.revision) return false;
    const isStuck = state === 'invalid' || state === 'unwritable';
    this.#update({ pending: { text, author }, ...(isStuck ? { problem } : { state: 'saving' }) });
    this.#writeIn(SAVE_MILLISECONDS);
    return true;
  }

  /** Writes what is still unsaved, and stops watching. */
  close(): void {
    clearInterval(this.#poll);
    this.#write();
    clearTimeout(this.#timer);
  }

  readonly look = (): void => {
    const { path, pending, state, text: known } = this.report;
    const { text, problem } = readProfile(path, known);
    if (problem) this.#update({ state: 'invalid', problem });
    else if (text !== undefined && text !== known) this.#takeText(text, null);
    else if (!pending) this.#update({ state: text === undefined ? 'missing' : 'saved' });
    else if (state === 'invalid') {
      // It was half saved, and has come back as it was.
      this.#update({ state: 'saving' });
      this.#writeIn(SAVE_MILLISECONDS);
    }
  };

  #update(change: Partial<FileReport>): void {
    const before = this.report;
    this.report = { ...before, problem: undefined, ...change };
    if (JSON.stringify(this.report) !== JSON.stringify(before)) this.#onChange(this.report, before);
  }

  #takeText(text: string, author: string | null): void {
    const revision = Math.max(this.report.revision + 1, Date.now());
    this.#update({ state: 'saved', text, author, revision, pending: null });
  }

  #writeIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#write(), milliseconds);
  }

  #write(): void {
    this.look();
    const { path, pending, state } = this.report;
    if (!pending || state === 'invalid') return;
    try {
      replaceFile(path, pending.text);
    } catch (error) {
      this.#writeIn(RETRY_MILLISECONDS);
      return this.#update({ state: 'unwritable', problem: reasonOf(error) });
    }
    this.#takeText(pending.text, pending.author);
  }
}
