import { noteSaved, withDatabase } from './database.js';
import type { StoredDocument } from './document.js';

// Documents are JSON, and name the visitor's files by id. The files themselves are kept here.

const DROPPED_FILES = 'the dropped files';

/** One object for each id, so that whatever has decoded a file can tell that it is the same one. */
const opened = new Map<string, Promise<Blob | undefined>>();

const refused = new Set<string>();

/** Keeps a file for the document with that key, and returns its id. The same file dropped again takes no more room. */
export async function storeFile(owner: string, path: string, file: File): Promise<string> {
  const id = `${owner}:${encodeURIComponent(path)}:${file.size}:${file.lastModified}`;
  // A copy, since a browser refuses to read a dropped file once it has changed on disk.
  const copy = new Blob([await file.arrayBuffer()], { type: file.type });
  opened.set(id, Promise.resolve(copy));
  if (await withDatabase(DROPPED_FILES, (database) => database.put('files', copy, id))) refused.delete(id);
  else refused.add(id);
  // A small file that fits does not mean that a large one before it was kept.
  noteSaved(DROPPED_FILES, refused.size === 0);
  return id;
}

/** Undefined if the browser has lost it. */
export function loadFile(id: string): Promise<Blob | undefined> {
  if (!opened.has(id))
    opened.set(
      id,
      withDatabase('earlier versions', (database) => database.get('files', id)),
    );
  return opened.get(id)!;
}

/** Deletes the files that no version of their document names any more: at the start, and when versions are deleted. */
export function sweepFiles(owner: string, document: StoredDocument<unknown>): void {
  const sweep = (): Promise<unknown> =>
    withDatabase('earlier versions', async (database) => {
      const ids = (await database.getAllKeys('files')).filter((id) => id.startsWith(`${owner}:`));
      const stored = await database.getAllFromIndex('versions', 'document', owner);
      const versions = [...stored, document.current.peek()];
      for (const id of ids)
        if (!versions.some(({ text }) => text.includes(id))) await database.delete('files', id);
    });
  let known = 0;
  void document.loaded.then(sweep);
  document.versions.subscribe(({ length }) => {
    if (length <= 1 && known > 1) void sweep();
    known = length;
  });
}
