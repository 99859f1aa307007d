import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { showProblem } from '../state/messages.js';
import { Icon } from './icon.js';

export function download(name: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Refuses by size before reading, so that a video dropped by mistake is never loaded. */
export function expectSize(file: File, mostMegabytes: number): void {
  if (file.size <= mostMegabytes * 1e6) return;
  throw new RangeError(
    `expected a file of at most ${mostMegabytes} MB, received ${(file.size / 1e6).toFixed(1)} MB`,
  );
}

const MOST_FILES = 2000;
/** What systems leave in folders, such as `.DS_Store` and the `._drums.wav` that a Mac writes beside `drums.wav`. */
const HIDDEN = /\/(\.|__MACOSX)/;

const droppedPaths = new WeakMap<File, string>();

/** A file's name, after the folders that were dropped or chosen with it. */
export function pathOf(file: File): string {
  return droppedPaths.get(file) ?? (file.webkitRelativePath || file.name);
}

async function gather(entry: FileSystemEntry, files: File[]): Promise<void> {
  const path = entry.fullPath.slice(1);
  if (HIDDEN.test(path)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    droppedPaths.set(file, path);
    if (files.push(file) > MOST_FILES) throw new RangeError(`It has more than ${MOST_FILES} files in it.`);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a hundred or so at a time, and then none.
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
    for (const child of batch) await gather(child, files);
}

async function droppedFiles({ items, files: loose }: DataTransfer): Promise<File[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...loose];
  const files: File[] = [];
  for (const entry of entries) if (entry) await gather(entry, files);
  return files;
}

interface FileButtonProps {
  accept?: string;
  multiple?: boolean;
  /** Chooses a whole folder. */
  folder?: boolean;
  class?: string;
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton({
  accept,
  multiple,
  folder,
  onFiles,
  children,
  class: variant = '',
}: FileButtonProps): JSX.Element {
  return (
    <label class={`button file ${variant}`}>
      <Icon name="open" />
      {children}
      <input
        class="visually-hidden"
        type="file"
        accept={accept}
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])].filter((file) => !folder || !HIDDEN.test(pathOf(file)));
          // Or choosing the same file again, once mended, would do nothing.
          input.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}

/** A browser would leave the page to show a file that is dropped where nothing takes it. */
export function catchStrayDrops(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') === true;
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    showProblem('Nothing was opened', 'Drop files on Tune or Runs.');
  });
}

/** Takes files and folders dropped anywhere on the page, and says so while they are held over it. */
export function PageDrop({
  hint,
  onFiles,
}: {
  hint: string;
  onFiles: (files: File[]) => void;
}): JSX.Element | null {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle(event);
      };
      // On the document, which hears of a drop before the window does.
      document.addEventListener(type, listener, listening);
    };
    on('dragover', () => setHeld(true));
    on('dragleave', (event) => setHeld(event.relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setHeld(false);
      droppedFiles(dataTransfer!)
        .then((files) =>
          files.length > 0 ? onFiles(files) : Promise.reject(new Error('It has no files in it.')),
        )
        .catch((error: unknown) => showProblem('The folder could not be opened', error));
    });
    return () => listening.abort();
  }, [onFiles]);

  return held ? (
    <div class="page-drop">
      <p class="display">{hint}</p>
    </div>
  ) : null;
}
