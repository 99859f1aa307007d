import type { JSX } from 'preact';
import { showNote } from '../../state/messages.js';
import { profile } from '../../state/profile.js';
import { chosenScore } from '../../state/score.js';
import { startTask, tasks } from '../../state/tasks.js';
import { download } from '../../ui/files.js';

const TITLE = 'Rendering the music for Godot';
const FILE = 'tension-godot.zip';

function exportForGodot(): Promise<void> {
  const tuned = profile.peek();
  return startTask(TITLE, async (signal, onProgress) => {
    const [{ zipForGodot }, score] = await Promise.all([import('./zip.js'), chosenScore()]);
    const zip = await zipForGodot(tuned, score, signal, onProgress);
    signal.throwIfAborted();
    download(FILE, zip);
    const next = "Unpack it into your project's folder, and enable the plug-in.";
    showNote(`Exported ${FILE}`, `${(zip.length / 1e6).toFixed(1)} MB. ${next}`);
  });
}

export function GodotExport(): JSX.Element {
  const busy = tasks.value.some(({ title }) => title === TITLE);
  return (
    <button class="button quiet" aria-label="Export for Godot" title="Export for Godot" aria-disabled={busy} onClick={() => busy || void exportForGodot()}>
      Godot
    </button>
  );
}
