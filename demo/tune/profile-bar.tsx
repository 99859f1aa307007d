import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { showsPreview } from '../link/games.js';
import { linkWarnings } from '../link/warnings.js';
import { sharedAddress } from '../state/route.js';
import { dismissProblems, showFileProblem, showNote, showProblem } from '../state/messages.js';
import {
  changes,
  describeProfile,
  isChanged,
  profile,
  profileDocument,
  replaceProfile,
} from '../state/profile.js';
import { IconButton, Segmented } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { download, FileButton } from '../ui/files.js';
import { HistoryControls } from '../ui/history.js';
import { Icon } from '../ui/icon.js';
import { readableJson } from '../base/json.js';
import { Warnings } from '../ui/warnings.js';
import { GodotExport } from './godot/button.js';
import { useTuning } from './tuning.js';
import { readJsonText } from './file-kinds.js';
import { profileWarnings } from './warnings.js';

function confirmOpened(name: string): void {
  const [warning] = profileWarnings(profile.peek());
  if (warning) showProblem(`${name} needs a look`, `${warning} Undo brings back what you had.`);
  else showNote(`Imported ${name}`, 'Undo brings back what you had.');
}

export async function importProfile(file: File): Promise<void> {
  try {
    replaceProfile(await readJsonText(file), `Imported ${file.name}`);
    dismissProblems();
    confirmOpened(file.name);
  } catch (error) {
    showFileProblem(`${file.name} could not be imported`, error);
  }
}

/** Shows the link as well as copying it, because a page on plain http has no clipboard. */
function ShareDialog({ address, onClose }: { address: string; onClose: () => void }): JSX.Element {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    navigator.clipboard?.writeText(address).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }, [address]);
  return (
    <Dialog
      title="Share this profile"
      footer={
        <span class="hint" role="status">
          {copied ? 'Copied to the clipboard.' : 'Copy it from the box.'}
        </span>
      }
      onClose={onClose}
    >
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
    </Dialog>
  );
}

export function ProfileBar(): JSX.Element {
  const { playsDefaults } = useTuning();
  const [address, setAddress] = useState<string>();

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
            {describeProfile(profile.value)}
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
          <GodotExport />
          <button class="button" onClick={share}>
            <Icon name="link" />
            Share
          </button>
        </div>
      </div>
      <div class="profile-line">
        {showsPreview.value ? (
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
        ) : (
          <span class="hint">Your game plays each change at once.</span>
        )}
        <div class="row profile-history">
          <HistoryControls document={profileDocument} />
          <IconButton
            icon="reset"
            label="Reset everything to the defaults"
            disabled={!isChanged.value}
            onClick={() => replaceProfile({}, 'Reset to the defaults')}
          />
        </div>
      </div>
      <Warnings
        label="Warnings about the profile"
        texts={[...linkWarnings.value, ...profileWarnings(profile.value)]}
      />
      {address && <ShareDialog address={address} onClose={() => setAddress(undefined)} />}
    </div>
  );
}
