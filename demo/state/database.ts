import { signal } from '@preact/signals';
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Version } from './versions.js';

interface Schema extends DBSchema {
  versions: { key: string; value: Version; indexes: { document: string } };
  files: { key: string; value: Blob };
}

/** What the browser is refusing to store, such as `the profile`. The shell warns for as long as there is any. */
export const unsaved = signal<readonly string[]>([]);

export function noteSaved(what: string, saved: boolean): void {
  if (unsaved.peek().includes(what) !== saved) return;
  unsaved.value = saved ? unsaved.peek().filter((other) => other !== what) : [...unsaved.peek(), what];
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function open(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('tension-engine', 1, {
    upgrade(database) {
      database.createObjectStore('versions', { keyPath: 'id' }).createIndex('document', 'document');
      database.createObjectStore('files');
    },
    terminated: () => (opening = undefined),
  }));
}

/** Runs some work on the database. A failure is noted under `what`, and gives undefined. */
export async function withDatabase<Result>(
  what: string,
  work: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    const result = await work(await open());
    noteSaved(what, true);
    return result;
  } catch {
    noteSaved(what, false);
    return undefined;
  }
}
