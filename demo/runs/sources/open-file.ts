import { dismissProblems, showFileProblem } from '../../state/messages.js';
import { expectSize } from '../../ui/files.js';
import { shownRecording } from '../../state/shown-recording.js';
import { runJob } from '../work/client.js';
import { openPlan } from './plan-document.js';
import { openSheet } from './sheet-document.js';

/** Opens a plan, a beat sheet or a recording, and goes to its section. A bad file changes nothing. */
export async function openFile(file: File): Promise<void> {
  const { name } = file;
  try {
    expectSize(file, 100);
    const opened = await runJob('read', { bytes: new Uint8Array(await file.arrayBuffer()) });
    dismissProblems();
    if (opened.kind === 'plan') openPlan(name, opened.plan);
    else if (opened.kind === 'beat-sheet') openSheet({ name, text: opened.text });
    else shownRecording.value = { name, content: opened.recording };
    if (location.hash.startsWith('#/runs')) location.hash = `#/runs/${opened.kind}`;
  } catch (error) {
    showFileProblem(`${name} could not be opened`, error);
  }
}
