import { dismissProblems, showFileProblem, showProblem } from '../../state/messages.js';
import { showRecording } from '../../state/shown-recording.js';
import { expectSize } from '../../ui/files.js';
import { askEncoding, decodeText } from '../../ui/text-file.js';
import { runJob } from '../work/client.js';
import type { JobResult } from '../work/jobs.js';
import { openPlan } from './plan-document.js';
import { openSheet } from './sheet-document.js';

type Opened = JobResult<'read'>;

/** A longer text is no sheet that somebody would mend by hand here. */
const MOST_MENDABLE_CHARACTERS = 200_000;

async function readContents(name: string, contents: Uint8Array | string): Promise<Opened> {
  try {
    return await runJob('read', { contents });
  } catch (error) {
    const { name: kind, message } = error as Error;
    if (kind === 'EncodingError') return readContents(name, await askEncoding(name, contents as Uint8Array));
    // A sheet with a mistake goes to the editor, which points at the cell.
    const text = typeof contents === 'string' ? contents : decodeText(contents);
    if (message.startsWith('beat sheet') && text && text.length <= MOST_MENDABLE_CHARACTERS)
      return { kind: 'beat-sheet', text };
    throw error;
  }
}

function show(name: string, opened: Opened): void {
  if (opened.kind === 'plan') openPlan(name, opened.plan);
  else if (opened.kind === 'beat-sheet') openSheet({ name, text: opened.text });
  else showRecording(name, opened.recording);
}

/** Opens one plan, one beat sheet and one recording, and names every other file. A bad file changes nothing. */
export async function openFiles(files: File[]): Promise<void> {
  const kinds = new Set<Opened['kind']>();
  const leftOut: string[] = [];
  dismissProblems();
  for (const file of files) {
    const { name } = file;
    try {
      expectSize(file, 100);
      const opened = await readContents(name, new Uint8Array(await file.arrayBuffer()));
      if (kinds.has(opened.kind)) leftOut.push(name);
      else show(name, opened);
      kinds.add(opened.kind);
    } catch (error) {
      // Only a few messages show at once, and each file must be named.
      if (files.length > 1) leftOut.push(`${name} (${(error as Error).message.split(';')[0]})`);
      else showFileProblem(`${name} could not be opened`, error);
    }
  }
  const [first] = kinds;
  if (first && location.hash.startsWith('#/runs')) location.hash = `#/runs/${first}`;
  if (leftOut.length > 0)
    showProblem(
      'Some files were left out',
      `Runs holds one plan, one beat sheet and one recording. Left out: ${leftOut.join(', ')}`,
    );
}
