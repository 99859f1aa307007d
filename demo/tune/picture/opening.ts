import { computed, effect, signal } from '@preact/signals';
import { Art } from '../../preview/art.js';
import { loadFile, storeFile } from '../../state/files.js';
import { dismissProblems, showProblem } from '../../state/messages.js';
import { settings } from '../../state/settings.js';
import { expectSize } from '../../ui/files.js';
import { kindOf } from '../file-kinds.js';
import { art, pictureDocument, type PictureFile } from './document.js';

const MOST_MEGABYTES = 300;

/** The visitor's choice, once made. Until then a clip plays if motion is allowed. */
export const clipWanted = signal<boolean | undefined>(undefined);
export const clipPlays = computed(() => clipWanted.value ?? settings.value.motion);

export async function openPicture(file: File): Promise<void> {
  const { name } = file;
  const kind = kindOf(file) === 'video' ? 'video' : 'image';
  try {
    expectSize(file, MOST_MEGABYTES);
    (await Art.open(file, kind)).dispose();
    const id = await storeFile('picture', name, file);
    pictureDocument.edit(`Opened ${name}`, (before) => ({ ...before, file: { id, name, kind } }));
    dismissProblems();
    location.hash = '#/tune/light';
  } catch (error) {
    showProblem(`${name} could not be opened`, error);
  }
}

async function openStored({ id, kind }: PictureFile): Promise<Art> {
  const blob = await loadFile(id);
  if (!blob) throw new Error('The browser no longer has it. Drop it here again.');
  return Art.open(blob, kind);
}

/** Keeps `art` the same as the document's file, for as long as Tune is on show. Returns the way to stop. */
export function followPicture(): () => void {
  const id = computed(() => pictureDocument.value.value.file?.id);
  const stopOpening = effect(() => {
    const file = id.value && pictureDocument.value.peek().file;
    if (!file) return undefined;
    let wanted = true;
    openStored(file).then(
      (opened) => (wanted ? (art.value = opened) : opened.dispose()),
      (error: unknown) => wanted && showProblem(`${file.name} could not be shown`, error),
    );
    return () => {
      wanted = false;
      art.peek()?.dispose();
      art.value = null;
    };
  });
  const stopPlaying = effect(() => art.value?.play(clipPlays.value));
  return () => (stopPlaying(), stopOpening());
}
