import { strToU8, zipSync } from 'fflate';
import { listed } from '../../base/format.js';
import { readableJson } from '../../base/json.js';
import { sourcesOf } from '../../state/score-draft.js';
import { blobOf, draft } from '../../state/score.js';
import { showProblem } from '../../state/messages.js';
import { startTask } from '../../state/tasks.js';
import { download } from '../../ui/files.js';

/** An address, or a path that leads out of the score's folder. */
const ELSEWHERE = /^[/\\]|:|(^|[/\\])\.\.[/\\]/;

/** Saves the score in a ZIP file, with each of its files at the path that it names. */
export function exportWithSounds(): Promise<void> {
  const { score, files } = draft.peek()!;
  return startTask('Packing the score', async (cancelled) => {
    const entries: Record<string, Uint8Array> = { 'score.json': strToU8(readableJson(score)) };
    const leftOut: string[] = [];
    for (const path of new Set(sourcesOf(score).flat())) {
      const blob = Object.hasOwn(files, path) && !ELSEWHERE.test(path) && (await blobOf(files[path]!));
      if (blob) entries[path.replaceAll('\\', '/')] = new Uint8Array(await blob.arrayBuffer());
      else leftOut.push(path);
    }
    cancelled.throwIfAborted();
    // Most sound files do not shrink.
    download('music.zip', zipSync(entries, { level: 0 }));
    if (leftOut.length > 0)
      showProblem("Missing, or outside the score's folder, and so left out", listed(leftOut));
  });
}
