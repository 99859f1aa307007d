import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { sharedAddress } from '../shell/route.js';
import { showNote, showProblem } from '../state/messages.js';
import { changeCount, changes, defaults, edits, replaceProfile } from '../state/profile.js';
import { IconButton, Segmented } from '../ui/controls.js';
import { download, expectSize, FileButton } from '../ui/files.js';
import { count } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { readableJson } from '../ui/json.js';
import { useDesk } from './desk.js';

export async function importProfile(file: File): Promise<void> {
  try {
    expectSize(file, 2);
    replaceProfile(await file.text());
    showNote(`Imported ${file.name}`, 'Undo brings back what you had.');
  } catch (error) {
    showProblem(`${file.name} could not be imported`, error);
  }
}

function undoByKey(event: KeyboardEvent): void {
  const typing =
    event.target instanceof Element && event.target.matches('textarea, [type=text], [type=number]');
  if (typing || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key !== 'z' && key !== 'y') return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) edits.redo();
  else edits.undo();
}

/** Shows the link as well as copying it, because a page on plain http has no clipboard. */
function ShareDialog({ address, onClose }: { address: string; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    dialog.current!.showModal();
    navigator.clipboard?.writeText(address).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }, [address]);
  return (
    <dialog ref={dialog} class="notice" aria-labelledby="share-title" onClose={onClose}>
      <form method="dialog" class="stack share">
        <h2 id="share-title" class="title">
          Share this profile
        </h2>
        <p class="hint">
          The link holds your changes itself, so nothing is uploaded. It works for anyone who can reach this
          page.
        </p>
        <input
          class="input number"
          type="text"
          aria-label="Link"
          readOnly
          value={address}
          onFocus={(event) => event.currentTarget.select()}
        />
        <div class="row spread">
          <span class="hint" role="status">
            {copied ? 'Copied to the clipboard.' : 'Copy it from the box.'}
          </span>
          <button class="button primary">Done</button>
        </div>
      </form>
    </dialog>
  );
}

export function ProfileBar(): JSX.Element {
  const { playsDefaults } = useDesk();
  const [address, setAddress] = useState<string>();
  const changed = changeCount.value;
  useEffect(() => {
    addEventListener('keydown', undoByKey);
    return () => removeEventListener('keydown', undoByKey);
  }, []);

  const share = (): void => {
    try {
      setAddress(sharedAddress());
    } catch (error) {
      showProblem('No link could be made', error);
    }
  };

  return (
    <div class="profile-bar">
      <div class="profile-line">
        <div class="row profile-title">
          <h2 class="title">Profile</h2>
          <span class="hint" data-readout="changes">
            {changed > 0 ? count(changed, 'change') : 'As it ships'}
          </span>
        </div>
        <div class="row profile-files">
          <FileButton
            class="quiet"
            accept=".json,application/json"
            onFiles={([file]) => void importProfile(file!)}
          >
            Import
          </FileButton>
          <button class="button quiet" onClick={() => download('profile.json', readableJson(changes.value))}>
            <Icon name="save" />
            Export
          </button>
          <button class="button" onClick={share}>
            <Icon name="link" />
            Share
          </button>
        </div>
      </div>
      <div class="profile-line">
        <div class="row profile-compare">
          <span class="eyebrow" aria-hidden="true">
            Compare
          </span>
          <Segmented
            label="Compare"
            value={playsDefaults.value}
            options={[
              [false, 'Yours'],
              [true, 'Default'],
            ]}
            onChange={(on) => (playsDefaults.value = on)}
          />
        </div>
        <div class="row profile-history">
          <IconButton icon="undo" label="Undo" disabled={!edits.canUndo.value} onClick={() => edits.undo()} />
          <IconButton icon="redo" label="Redo" disabled={!edits.canRedo.value} onClick={() => edits.redo()} />
          <IconButton
            icon="reset"
            label="Reset everything to the defaults"
            disabled={changed === 0}
            onClick={() => replaceProfile(defaults)}
          />
        </div>
      </div>
      {address && <ShareDialog address={address} onClose={() => setAddress(undefined)} />}
    </div>
  );
}
