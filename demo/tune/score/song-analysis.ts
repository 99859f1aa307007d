// Keeps a song section's description whole while its grid is edited.
import { signal } from '@preact/signals';
import {
  describeSong,
  type DescribeSongOptions,
  type ScoreSongSection,
  type SongDescription,
  type StatedSong,
} from 'tension-engine/audio';
import { valueAt, withValueAt } from '../../base/path.js';
import { showProblem } from '../../state/messages.js';
import { isSong } from '../../state/score-draft.js';
import { blobOf, draft, scoreDocument } from '../../state/score.js';
import { changeScore } from './editing.js';
import { snapped, toStated } from './song-grid.js';

/** The number of analyses that are under way. */
export const analyses = signal(0);
const latest = new Map<string, object>();

export async function fileOf({ song }: ScoreSongSection): Promise<Blob> {
  for (const path of [song].flat()) {
    const file = draft.peek()?.files[path];
    const blob = file && (await blobOf(file));
    if (blob) return new File([blob], path);
  }
  throw new Error(`${String(song)} is missing. Drop the file here.`);
}

/** The description that a section holds, if it is whole. */
export function descriptionIn(section: ScoreSongSection): SongDescription | undefined {
  const { duration, bpm, firstDownbeat, beatsPerBar = 4, key = null, loop, passages } = section;
  if (!duration || bpm === undefined || firstDownbeat === undefined || !loop || !passages) return undefined;
  return { duration, bpm, firstDownbeat, beatsPerBar, key, loop, passages, warnings: [] };
}

export function changeSong(name: string, label: string, fields: StatedSong): void {
  const path = ['sections', name];
  changeScore(
    label,
    (score) => withValueAt(score, path, { ...(valueAt(score, path) as object), ...fields }),
    label,
  );
}

/** Analyses the song again around what is `stated`, and keeps the result in the score. */
export async function analyseAgain(name: string, label: string, stated: DescribeSongOptions): Promise<void> {
  const sectionNow = (): ScoreSongSection | undefined =>
    valueAt(draft.peek()?.score, ['sections', name]) as ScoreSongSection | undefined;
  const request = {};
  const before = sectionNow()!;
  const gridOf = (section?: ScoreSongSection): string =>
    JSON.stringify([section?.song, section?.bpm, section?.firstDownbeat, section?.loop]);
  latest.set(name, request);
  analyses.value++;
  try {
    const found = await describeSong(await fileOf(before), stated);
    // A later edit, or an undo, has the last word.
    if (latest.get(name) === request && gridOf(sectionNow()) === gridOf(before))
      changeSong(name, label, toStated(found));
  } catch (error) {
    showProblem('The song could not be analysed', error);
  } finally {
    analyses.value--;
  }
}

/** Analyses the songs among some sections that have just been added, in the undo step that has this label. */
export async function analyseNew(names: readonly string[], label: string): Promise<void> {
  for (const name of names) {
    const section = draft.peek()?.score.sections[name];
    if (section && isSong(section)) await analyseAgain(name, label, {});
  }
}

/** What a section states of its song. */
export function statedIn({
  bpm,
  firstDownbeat,
  beatsPerBar,
  key,
  loop,
  passages,
}: ScoreSongSection): StatedSong {
  return { bpm, firstDownbeat, beatsPerBar, key, loop, passages };
}

/** Changes the grid or the loop at once. The loop moves onto the new bar lines, and the passages follow in the same undo step. */
export function changeGrid(name: string, label: string, song: SongDescription, change: StatedSong): void {
  const next = { ...song, ...change };
  const onBars = { start: snapped(next, next.loop.start), end: snapped(next, next.loop.end) };
  const loop = change.loop ?? (onBars.end > onBars.start ? onBars : song.loop);
  const { bpm, firstDownbeat, beatsPerBar, key } = next;
  const before = draft.peek();
  scoreDocument.endGesture();
  changeSong(name, label, { ...toStated(next), loop });
  if (draft.peek() !== before) void analyseAgain(name, label, { bpm, firstDownbeat, beatsPerBar, key, loop });
}
