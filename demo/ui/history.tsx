import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { StoredDocument } from '../state/document.js';
import { showProblem } from '../state/messages.js';
import type { Version } from '../state/versions.js';
import { IconButton } from './controls.js';
import { Dialog } from './dialog.js';
import { download } from './files.js';
import './history.css';

type AnyDocument = StoredDocument<unknown>;

const PAGE_OF_VERSIONS = 40;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The documents whose controls are on screen. */
const shown = new Set<AnyDocument>();

/** With two documents on screen, the keys go through the changes of both in the order in which they were made. */
function undoByKey(event: KeyboardEvent): void {
  // A text area is stored as it is typed, so the browser's own undo is true there.
  const typing = event.target instanceof HTMLTextAreaElement;
  const key = event.key.toLowerCase();
  if (typing || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) {
    const redoable = [...shown].filter(({ canRedo }) => canRedo.value);
    redoable.sort((a, b) => a.next.value!.time - b.next.value!.time)[0]?.redo();
  } else {
    const undoable = [...shown].filter(({ canUndo }) => canUndo.value);
    undoable.sort((a, b) => b.current.value.time - a.current.value.time)[0]?.undo();
  }
}

export function downloadVersion(document: AnyDocument, version: Version): void {
  const { name, text } = document.toFile(version);
  download(name, text);
}

function VersionRow({ document, version }: { document: AnyDocument; version: Version }): JSX.Element {
  const summary = useMemo(() => document.describe(version), [version.text]);
  const current = version.id === document.current.value.id;
  const restore = (): void => {
    try {
      document.restore(version);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  // A message of the shell's would lie behind the dialog.
  const [problem, setProblem] = useState<string>();
  return (
    <li aria-current={current}>
      <div>
        <strong>{version.label}</strong>
        <p class="hint">
          {WHEN.format(version.time)} · {summary}
        </p>
        {problem && <p role="alert">{problem}</p>}
      </div>
      <IconButton
        small
        icon="save"
        label="Save as a file"
        onClick={() => downloadVersion(document, version)}
      />
      <button class="button small" aria-disabled={current} onClick={current ? undefined : restore}>
        {current ? 'Current' : 'Restore'}
      </button>
    </li>
  );
}

function HistoryDialog({ document, onClose }: { document: AnyDocument; onClose: () => void }): JSX.Element {
  const versions = document.versions.value;
  const [most, setMost] = useState(PAGE_OF_VERSIONS);
  const clear = (): void => {
    if (!confirm(`Delete every earlier version of the ${document.title}? This cannot be undone.`)) return;
    document.clearHistory().catch((error: unknown) => showProblem('The history could not be cleared', error));
  };
  return (
    <Dialog
      title={`History of the ${document.title}`}
      footer={
        versions.length > 1 && (
          <button class="button quiet" onClick={clear}>
            Delete earlier versions
          </button>
        )
      }
      onClose={onClose}
    >
      <p class="hint">
        {versions.length > 0
          ? 'Every change is kept in this browser. Restoring a version can be undone.'
          : 'Nothing has been changed yet.'}
      </p>
      {versions.length > 0 && (
        <ol class="versions">
          {versions.slice(0, most).map((version) => (
            <VersionRow key={version.id} document={document} version={version} />
          ))}
          {versions.length > most && (
            <li>
              <button class="button small quiet" onClick={() => setMost(most + PAGE_OF_VERSIONS)}>
                Show older versions
              </button>
            </li>
          )}
        </ol>
      )}
    </Dialog>
  );
}

interface Props {
  document: AnyDocument;
  /** Names the document in the buttons' labels, for a screen that has two. */
  named?: boolean;
}

/** Undo, Redo and History for a document. While they are on screen, Ctrl+Z and Ctrl+Shift+Z work too. */
export function HistoryControls({ document, named }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    shown.add(document);
    addEventListener('keydown', undoByKey);
    return () => {
      shown.delete(document);
      if (shown.size === 0) removeEventListener('keydown', undoByKey);
    };
  }, [document]);
  const label = (verb: string): string => (named ? `${verb} (${document.title})` : verb);
  return (
    <div class="row history-controls">
      <IconButton
        icon="undo"
        label={label('Undo')}
        disabled={!document.canUndo.value}
        onClick={() => document.undo()}
      />
      <IconButton
        icon="redo"
        label={label('Redo')}
        disabled={!document.canRedo.value}
        onClick={() => document.redo()}
      />
      <IconButton icon="history" label={label('History')} onClick={() => setOpen(true)} />
      {open && <HistoryDialog document={document} onClose={() => setOpen(false)} />}
    </div>
  );
}
