import { parseScore, type Score } from 'tension-engine/audio';
import { count, listed } from '../base/format.js';
import { asOneAct, showFileProblem, showNote, showProblem } from '../state/messages.js';
import { pathOf } from '../ui/files.js';
import { type FileKind, isScore, kindOf, readJsonText } from './file-kinds.js';
import { openPicture } from './picture/opening.js';
import { importProfile } from './profile-bar.js';
import { addMusic, openScore } from './score/opening.js';

const WHAT_TUNE_TAKES =
  'Tune takes music with or without its score.json, one profile, and one picture or clip. Drop the last two outside a folder of music.';

const isInFolder = (file: File): boolean => pathOf(file).includes('/');

async function readScore(file: File): Promise<Score | undefined> {
  try {
    return parseScore(await readJsonText(file));
  } catch (error) {
    return void showFileProblem(`${file.name} could not be opened`, error);
  }
}

function showLeftOut(files: readonly File[]): void {
  // Notes and project files are expected in a folder.
  const show = files.every((file) => isInFolder(file) && !kindOf(file)) ? showNote : showProblem;
  if (files.length > 0)
    show(`${count(files.length, 'file')} left out`, `${listed(files.map(pathOf))}. ${WHAT_TUNE_TAKES}`);
}

/** Opens whatever was dropped on Tune or chosen there, and names all that it does not open. */
export async function openFiles(files: File[]): Promise<void> {
  const of = (...kinds: (FileKind | undefined)[]): File[] =>
    files.filter((file) => kinds.includes(kindOf(file)));
  const scores: File[] = [];
  for (const file of of('json')) if (await isScore(file)) scores.push(file);
  if (scores.length > 1) {
    const names = listed(scores.map(pathOf));
    return void showProblem(
      'Nothing was opened',
      `There are several scores (${names}). Drop one, with its sounds.`,
    );
  }

  // WebM holds sound as often as video, so its company decides.
  const withMusic = scores.length > 0 || of('sound', 'midi', 'soundFont').length > 0;
  const music = [
    ...of('sound', 'midi', 'soundFont'),
    ...of('video').filter(({ name }) => withMusic && /\.webm$/i.test(name)),
  ];
  // A composer's folder also holds cover art and settings, which must not replace the visitor's picture and profile.
  const isMeant = (file: File): boolean =>
    !music.includes(file) && !scores.includes(file) && !(withMusic && isInFolder(file));
  const [picture, profile] = [of('image', 'video').find(isMeant), of('json').find(isMeant)];

  await asOneAct(async () => {
    if (profile) await importProfile(profile);
    if (picture) await openPicture(picture);
    if (withMusic) location.hash = '#/tune/music';
    const score = scores[0] && (await readScore(scores[0]));
    if (score) await openScore(scores[0]!.name, score, music);
    else if (withMusic && !scores[0]) await addMusic(music);
    const taken = [picture, profile, ...scores, ...(score || !scores[0] ? music : [])];
    showLeftOut(files.filter((file) => !taken.includes(file)));
  });
}
