import { parseScore } from 'tension-engine/audio';
import { showFileProblem, showProblem } from '../state/messages.js';
import { type FileKind, isScore, kindOf, readJsonText } from './file-kinds.js';
import { openPicture } from './picture/opening.js';
import { importProfile } from './profile-bar.js';
import { addMusic, openScore } from './score/opening.js';

async function openScoreFile(file: File, beside: File[]): Promise<void> {
  try {
    await openScore(file.name, parseScore(await readJsonText(file)), beside);
  } catch (error) {
    showFileProblem(`${file.name} could not be opened`, error);
  }
}

/** Opens whatever was dropped on Tune or chosen there: a profile, music, a score.json or a picture. */
export async function openFiles(files: File[]): Promise<void> {
  const of = (...kinds: (FileKind | undefined)[]): File[] =>
    files.filter((file) => kinds.includes(kindOf(file)));
  const scores: File[] = [];
  for (const file of of('json')) if (await isScore(file)) scores.push(file);
  if (scores.length > 1) {
    const names = scores.map(({ name }) => name).join(', ');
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
  if (withMusic) {
    location.hash = '#/tune/music';
    // A composer's folder also holds cover art and project files, which are not meant.
    return scores[0] ? openScoreFile(scores[0], music) : addMusic(music);
  }

  const [picture] = of('image', 'video');
  const [profile] = of('json');
  if (picture) await openPicture(picture);
  if (profile) await importProfile(profile);
  if (picture || profile) return;
  showProblem(
    `${files.length === 1 ? files[0]!.name : 'These files'} could not be opened`,
    'Tune takes a profile or a score (.json), sounds, a MIDI file, a SoundFont, a picture or a video clip.',
  );
}
