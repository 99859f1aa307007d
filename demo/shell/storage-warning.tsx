import type { JSX } from 'preact';
import { unsaved } from '../state/database.js';
import { documents } from '../state/document.js';
import { downloadVersion } from '../ui/history.js';
import { Icon } from '../ui/icon.js';

const LIST = new Intl.ListFormat('en');

/** Stays for as long as the browser refuses to store something. */
export function StorageWarning(): JSX.Element | null {
  const failing = unsaved.value;
  if (failing.length === 0) return null;
  return (
    <div class="row storage-warning" role="alert">
      <Icon name="warning" />
      <p>
        <strong>This browser is not saving {LIST.format(failing)}.</strong> Its storage is full or blocked, so
        a reload would lose that work.
      </p>
      {documents
        .filter(({ title }) => failing.includes(`the ${title}`))
        .map((document) => (
          <button
            key={document.title}
            class="button small"
            onClick={() => downloadVersion(document, document.current.value)}
          >
            Save the {document.title} as a file
          </button>
        ))}
    </div>
  );
}
