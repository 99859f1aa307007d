import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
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

interface FileButtonProps {
  accept?: string;
  multiple?: boolean;
  class?: string;
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton({
  accept,
  multiple,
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
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          // Or choosing the same file again, once mended, would do nothing.
          input.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}

/** Takes files dropped anywhere on the page, and says so while they are held over it. */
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
      addEventListener(type, listener, listening);
    };
    on('dragover', () => setHeld(true));
    on('dragleave', (event) => setHeld(event.relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setHeld(false);
      if (dataTransfer!.files.length > 0) onFiles([...dataTransfer!.files]);
    });
    return () => listening.abort();
  }, [onFiles]);

  return held ? (
    <div class="page-drop">
      <p class="display">{hint}</p>
    </div>
  ) : null;
}
