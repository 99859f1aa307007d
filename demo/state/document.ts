import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import { readableJson } from '../base/json.js';
import { noteSaved, withDatabase } from './database.js';
import type { DocumentOptions } from './document-options.js';
import { showProblem } from './messages.js';
import { readStored, watchStored, writeStored } from './storage.js';
import { expiredVersions, newId, type Version } from './versions.js';

/** Where a document stands. Tabs share it through localStorage, which is written before a page can close. */
interface Head {
  version: 1;
  current: Version;
  /** The ids that Redo leads to, the nearest first. */
  undone: string[];
}

const START = 'start';
const HISTORY = 'earlier versions';

/** Every open document, so that all can be saved to files when storage fails. */
export const documents: StoredDocument<unknown>[] = [];

/** A value that is saved as it changes, with undo and a history that all tabs share and that survive a reload. */
export class StoredDocument<Value> {
  readonly #options: DocumentOptions<Value>;
  readonly #start: Version;
  readonly #head = signal<Head>(undefined!);
  readonly #value = signal<Value>(undefined!);
  readonly #versions = signal<readonly Version[]>([]);
  /** The stored head as this tab last saw it. Anything else there was written by another tab. */
  #seen: string | null = null;
  #gesture: string | undefined;
  #project: string | undefined;
  readonly #editListeners: (() => void)[] = [];

  readonly value: ReadonlySignal<Value> = this.#value;
  /** The newest first. */
  readonly versions: ReadonlySignal<readonly Version[]> = this.#versions;
  readonly current = computed(() => this.#head.value.current);
  /** The version that Redo leads to. */
  readonly next = computed(() => this.#find(this.#head.value.undone[0]));
  readonly canUndo = computed(() => this.#find(this.current.value.parent) !== undefined);
  readonly canRedo = computed(() => this.next.value !== undefined);
  /** Settles once the earlier versions have been read. The value is there from the start. */
  loaded: Promise<void>;

  constructor(options: DocumentOptions<Value>) {
    const { key, initial, project } = options;
    this.#options = options;
    this.#start = {
      id: START,
      document: key,
      parent: null,
      time: 0,
      label: 'At the start',
      text: this.#textOf(initial),
    };
    this.loaded = this.#open(project);
    watchStored(
      () => this.#slot,
      () => this.#pull(),
    );
  }

  /** The project whose work this is. Undefined for the work that belongs to the browser alone. */
  get project(): string | undefined {
    return this.#project;
  }

  /** True until the document has had any content. */
  get isNew(): boolean {
    return this.current.peek().id === START;
  }

  /** Goes over to another project's value and history. The first project takes the browser's own history along. */
  openProject(project: string): void {
    if (project === this.#project) return;
    const inherited = this.#project === undefined ? this.#readVersions() : undefined;
    this.loaded = batch(() => this.#open(project)).then(async () => {
      for (const version of (await inherited) ?? []) this.#keep({ ...version, document: this.#key });
    });
  }

  get title(): string {
    return this.#options.title;
  }

  /**
   * Changes the latest value, which may be another tab's. Edits in a row under one gesture's name, such as the moves
   * of a drag, undo as one. If `change` throws, nothing changes.
   */
  edit(label: string, change: (value: Value) => Value, gesture?: string): void {
    this.#pull();
    this.#push(change(this.#value.peek()), { label }, gesture);
  }

  /** Puts a whole new value in place. The history keeps the old one long after ordinary edits are forgotten. */
  replace(label: string, value: Value): void {
    this.#pull();
    this.#push(value, { label, replaces: true });
  }

  /** Puts a first value in place, which cannot be undone. */
  begin(label: string, value: Value): void {
    this.#commit(
      { version: 1, current: this.#newVersion(this.#textOf(value), label, null), undone: [] },
      value,
    );
  }

  /** Takes over another tab's change that has not been announced yet. */
  refresh(): void {
    this.#pull();
  }

  /** Calls back after each change that is made in this tab, and not for those of other tabs. */
  onEdit(listener: () => void): void {
    this.#editListeners.push(listener);
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  undo(): void {
    this.#pull();
    const { current, undone } = this.#head.peek();
    this.#moveTo(this.#find(current.parent), [current.id, ...undone]);
  }

  redo(): void {
    this.#pull();
    this.#moveTo(this.next.peek(), this.#head.peek().undone.slice(1));
  }

  /** Brings an earlier version back, as one more step that can be undone. Throws if it cannot be read. */
  restore(version: Version): void {
    this.replace('Restored an earlier version', this.#valueOf(version));
  }

  describe(version: Version): string {
    try {
      return this.#options.describe(this.#valueOf(version));
    } catch {
      return 'This release cannot open it';
    }
  }

  /** A version as a file. One that cannot be read is given as it was stored. */
  toFile(version: Version): { name: string; text: string } {
    const name = `${this.#options.key}.json`;
    try {
      const file = this.#options.toFile?.(this.#valueOf(version));
      return file ?? { name, text: readableJson(JSON.parse(version.text)) };
    } catch {
      return { name, text: version.text };
    }
  }

  /** Deletes every version but the current one. */
  async clearHistory(): Promise<void> {
    this.#pull();
    const current = { ...this.current.peek(), parent: null };
    await this.#forget(this.#versions.peek().filter(({ id }) => id !== current.id));
    this.#show({ version: 1, current, undone: [] }, this.#value.peek());
    this.#save();
  }

  get #key(): string {
    return this.#project === undefined ? this.#options.key : `${this.#options.key} of ${this.#project}`;
  }

  get #slot(): string {
    return `document:${this.#key}`;
  }

  #open(project: string | undefined): Promise<void> {
    [this.#project, this.#seen, this.#gesture] = [project, null, undefined];
    this.#versions.value = [];
    this.#show({ version: 1, current: this.#start, undone: [] }, this.#options.initial);
    if (readStored(this.#slot) !== null) this.#pull();
    else if (project === undefined) this.#migrate();
    // The page may have closed before the database had the last change.
    this.#keep(this.current.peek());
    return this.#loadVersions();
  }

  #textOf(value: Value): string {
    return JSON.stringify(this.#options.write ? this.#options.write(value) : value);
  }

  #valueOf({ text }: Version): Value {
    return text === this.#start.text ? this.#options.initial : this.#options.read(JSON.parse(text) as never);
  }

  #find(id: string | null | undefined): Version | undefined {
    return id === START ? this.#start : this.#versions.value.find((version) => version.id === id);
  }

  #newVersion(text: string, label: string, parent: string | null): Version {
    // Later than all that are known, so that the order holds within a millisecond and when the clock is set back.
    const time = Math.max(Date.now(), (this.#versions.peek()[0]?.time ?? 0) + 1);
    return { id: newId(), document: this.#key, parent, time, label, text };
  }

  #push(value: Value, about: Pick<Version, 'label' | 'replaces'>, gesture?: string): void {
    const [text, before] = [this.#textOf(value), this.current.peek()];
    if (text === before.text) return;
    const continues = gesture !== undefined && gesture === this.#gesture;
    this.#gesture = gesture;
    const current = continues
      ? { ...before, text }
      : { ...this.#newVersion(text, about.label, before.id), ...about };
    this.#commit({ version: 1, current, undone: [] }, value);
    if (!continues) void this.#forget(expiredVersions(this.#versions.peek()));
  }

  #moveTo(current: Version | undefined, undone: string[]): void {
    if (!current) return;
    this.endGesture();
    try {
      this.#commit({ version: 1, current, undone }, this.#valueOf(current));
    } catch (error) {
      showProblem(`That version of the ${this.title} could not be opened`, error);
    }
  }

  #commit(head: Head, value: Value): void {
    // Saved before the listeners run, so that one that throws cannot lose the change.
    batch(() => {
      this.#show(head, value);
      this.#save();
    });
    for (const listener of this.#editListeners) listener();
  }

  #show(head: Head, value: Value): void {
    batch(() => {
      this.#list([head.current]);
      this.#head.value = head;
      this.#value.value = value;
    });
  }

  #save(): void {
    const text = JSON.stringify(this.#head.peek());
    const saved = writeStored(this.#slot, text);
    if (saved) this.#seen = text;
    noteSaved(`the ${this.title}`, saved);
    this.#keep(this.current.peek());
  }

  #list(versions: readonly Version[]): void {
    const byId = new Map([...this.#versions.peek(), ...versions].map((version) => [version.id, version]));
    byId.delete(START);
    this.#versions.value = [...byId.values()].sort((a, b) => b.time - a.time);
  }

  #keep(version: Version): void {
    if (version.id === START) return;
    this.#list([version]);
    void withDatabase(HISTORY, (database) => database.put('versions', version));
  }

  async #forget(versions: readonly Version[]): Promise<void> {
    if (versions.length === 0) return;
    this.#versions.value = this.#versions.peek().filter((version) => !versions.includes(version));
    await withDatabase(HISTORY, (database) =>
      Promise.all(versions.map(({ id }) => database.delete('versions', id))),
    );
  }

  async #loadVersions(): Promise<void> {
    const key = this.#key;
    const stored = await this.#readVersions();
    if (key === this.#key) this.#list([...(stored ?? []), this.current.peek()]);
  }

  #readVersions(): Promise<Version[] | undefined> {
    const key = this.#key;
    return withDatabase(HISTORY, (database) => database.getAllFromIndex('versions', 'document', key));
  }

  /** Takes over what is stored, if another tab wrote it. What cannot be read goes to the history as it is. */
  #pull(): void {
    const text = readStored(this.#slot);
    if (text === null || text === this.#seen) return;
    const first = this.#seen === null;
    this.#seen = text;
    this.endGesture();
    let head: Head | undefined;
    let value: Value;
    try {
      head = JSON.parse(text) as Head;
      value = this.#valueOf(head.current);
      head.undone = [...head.undone];
    } catch (error) {
      return this.#setAside(typeof head?.current?.text === 'string' ? head.current.text : text, error);
    }
    this.#show(head, value);
    const { parent } = head.current;
    if (!first && parent !== null && !this.#find(parent)) void this.#loadVersions();
  }

  #setAside(text: string, error: unknown): void {
    this.#keep({
      ...this.#newVersion(text, 'Could not be opened', null),
      id: `${this.#slot}:${text.length}`,
    });
    showProblem(`The saved ${this.title} could not be opened. It is kept under History`, error);
  }

  /** Release 0.1 kept one text under the key, and at most two spare ones beside it. They are left where they are. */
  #migrate(): void {
    const { key } = this.#options;
    const spares = { replaced: 'Replaced by an import, a link or a reset', unread: 'Could not be opened' };
    for (const [suffix, label] of Object.entries(spares)) {
      const text = readStored(`${key}-${suffix}`);
      if (text) this.#keep({ ...this.#newVersion(text, label, null), id: `${key}-${suffix}` });
    }
    const text = readStored(key);
    if (!text) return;
    try {
      const stored = JSON.parse(text) as never;
      const value = this.#options.read((this.#options.fromRelease?.(stored) ?? stored) as never);
      this.begin('Saved by an earlier release', value);
    } catch (error) {
      this.#setAside(text, error);
    }
  }
}

/** Ends the gesture in whichever document it was made. */
export function endGesture(): void {
  for (const document of documents) document.endGesture();
}

export function openDocument<Value>(options: DocumentOptions<Value>): StoredDocument<Value> {
  const document = new StoredDocument(options);
  documents.push(document);
  return document;
}
