import { batch } from '@preact/signals';
import { type Score, describeMidi } from 'tension-engine/audio';
import { storeFile } from '../../state/files.js';
import { dismissProblems, showNote, showProblem } from '../../state/messages.js';
import { type Path, valueAt, withValueAt } from '../../base/path.js';
import { type Draft, EMPTY_DRAFT, sourcesOf } from '../../state/score-draft.js';
import { draft, type Scores, scoreDocument } from '../../state/score.js';
import { startTask } from '../../state/tasks.js';
import { expectSize, pathOf } from '../../ui/files.js';
import { count, listed } from '../../base/format.js';
import { kindOf } from '../file-kinds.js';
import { analyseNew } from './song-analysis.js';
import { changeDraft, chosenSection, openSection, playsSectionAlone, withDraft } from './editing.js';
import { type AddedFile, type Addition, hiddenBy, withFilesAdded, withScoreOpened } from './edits.js';
import { freeFolder, unusedName } from './paths.js';
import { peaksOf } from './peaks.js';

const MOST_MEGABYTES = 300;

async function readFile(file: File, path: string): Promise<AddedFile> {
  const kind = kindOf(file);
  let seconds: number | undefined;
  if (kind === 'midi') await describeMidi(file, { arrange: true });
  else if (kind !== 'soundFont') {
    seconds = await peaksOf(file).then(
      (peaks) => peaks.seconds,
      () => Promise.reject(new TypeError(`${path} is not a sound that this browser can decode`)),
    );
  }
  const id = await storeFile('score', path, file);
  return { path, id, seconds, kind: kind === 'midi' || kind === 'soundFont' ? kind : 'sound' };
}

/** Checks and stores the files, then hands over the good ones. The others are reported, each by its name. */
function withFiles(files: readonly File[], use: (added: AddedFile[]) => void, place = pathOf): Promise<void> {
  return startTask(`Reading ${count(files.length, 'file')}`, async (cancelled, onProgress) => {
    const [added, problems]: [AddedFile[], string[]] = [[], []];
    for (const [i, file] of files.entries()) {
      try {
        expectSize(file, MOST_MEGABYTES);
        if (added.some(({ path }) => path === place(file)))
          throw new Error('another of the files has the same name');
        added.push(await readFile(file, place(file)));
      } catch (error) {
        const { message } = error as Error;
        problems.push(message.includes(file.name) ? message : `${file.name}: ${message}`);
      }
      cancelled.throwIfAborted();
      onProgress((i + 1) / files.length);
    }
    if (added.length > 0 || files.length === 0) dismissProblems();
    try {
      use(added);
    } finally {
      const kept = new Set(Object.values(draft.peek()?.files ?? {}).map(({ id }) => id));
      const unused = added.filter(({ id }) => !kept.has(id)).map(({ path }) => path);
      const reasons =
        unused.length > 0 ? [...problems, `The score does not use ${listed(unused)}`] : problems;
      const total = count(problems.length + unused.length, 'file');
      if (reasons.length > 0) showProblem(`${total} left out`, listed(reasons, '. '));
    }
  });
}

function withOwn(scores: Scores, change: (before: Draft) => Draft): Scores {
  return withDraft({ ...scores, playing: 'own' }, change(scores.drafts.own ?? EMPTY_DRAFT));
}

function labelOf(added: readonly AddedFile[]): string {
  return added.length === 1 ? added[0]!.path : count(added.length, 'file');
}

/** Opens a score.json as the visitor's own score, with whatever was dropped beside it. */
export function openScore(name: string, score: Score, files: readonly File[]): Promise<void> {
  return withFiles(files, (added) => {
    const next = withOwn(scoreDocument.value.peek(), (before) => withScoreOpened(before, score, added));
    batch(() => {
      scoreDocument.replace(`Opened ${name}`, next);
      playsSectionAlone.value = false;
    });
    showNote(`Opened ${name}`, 'Undo brings back what you had.');
  });
}

/** Adds sounds, MIDI files and a SoundFont to the visitor's own score, and shows where they went. */
export function addMusic(files: readonly File[]): Promise<void> {
  const into = scoreDocument.value.peek().playing === 'own' ? openSection.peek() : undefined;
  return withFiles(files, (added) => {
    if (added.length === 0) return;
    let addition!: Addition;
    const label = `Added ${labelOf(added)}`;
    batch(() => {
      const add = (before: Draft): Draft => (addition = withFilesAdded(before, added, { into })).draft;
      scoreDocument.endGesture();
      scoreDocument.edit(label, (scores) => withOwn(scores, add), label);
      const [first] = addition.sections;
      if (first === undefined) return;
      chosenSection.value = first;
      playsSectionAlone.value = hiddenBy(addition.draft.score, first) !== undefined;
    });
    void analyseNew(addition.sections, label);
    if (addition.replaced.length > 0)
      showNote('The score now plays the new files', listed(addition.replaced));
  });
}

/** Says where the files must lie, if that is not beside the score. */
function showFolder(added: readonly AddedFile[], folder: string): void {
  if (folder)
    showNote(
      `The score looks for ${labelOf(added)}${added.length > 1 ? ` in ${folder}` : ''}`,
      'It has another file of the same name. Export with sounds makes the folder for you.',
    );
}

/** Adds files to the score on show: as layers of a section, or as new sections if none is named. */
export function addToScore(files: readonly File[], section?: string): Promise<void> {
  const { score, files: taken } = draft.peek()!;
  const folder = freeFolder(files, taken, section ?? unusedName('stems', Object.keys(score.sections)));
  const add = (added: AddedFile[]): void => {
    if (added.length === 0) return;
    const label = `Added ${labelOf(added)}`;
    let sections: string[] = [];
    const change = (before: Draft): Draft => {
      const addition = withFilesAdded(before, added, { into: section, always: true });
      chosenSection.value = (sections = addition.sections)[0] ?? section;
      return addition.draft;
    };
    scoreDocument.endGesture();
    if (!changeDraft(label, change, label)) return;
    showFolder(added, folder);
    void analyseNew(sections, label);
  };
  return withFiles(files, add, ({ name }) => folder + name);
}

/** Puts one file at a place in the score on show, such as a stinger's `src`. */
export function setFile(place: Path, file: File): Promise<void> {
  const { score: before, files: taken } = draft.peek()!;
  const uses = sourcesOf(before).flat();
  // A new export of the file that is there takes its path, unless another part of the score plays the old one.
  const own = [valueAt(before, place)]
    .flat()
    .find(
      (path): path is string =>
        `/${String(path)}`.endsWith(`/${file.name}`) && uses.filter((use) => use === path).length === 1,
    );
  const folder = own ? '' : freeFolder([file], taken, String(place[1] ?? 'sounds'));
  const set = ([added]: AddedFile[]): void => {
    if (!added) return;
    const { path, id, seconds } = added;
    const isSet = changeDraft(`Added ${path}`, ({ score, files }) => ({
      score: withValueAt(score, place, path) as Score,
      files: { ...files, [path]: { id, seconds } },
    }));
    if (isSet) showFolder([added], folder);
  };
  return withFiles([file], set, () => own ?? folder + file.name);
}
