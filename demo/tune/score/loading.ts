import { batch, signal } from '@preact/signals';
import type { Seconds } from 'tension-engine';
import type { Score, TensionAudio } from 'tension-engine/audio';
import { showProblem } from '../../state/messages.js';
import { type RecordedScore, recordedScore } from '../../state/score.js';
import { expectSize } from '../../ui/files.js';
import { arrange, scoreOf, type StemSet } from './stems.js';

export const EXAMPLE: RecordedScore = { score: 'score/score.json' };

/** The visitor's own score, kept while another is tried. `set` is there when it was made here from loose stems. */
export const ownScore = signal<(RecordedScore & { set?: StemSet }) | null>(null);
export const loading = signal<{ score: RecordedScore | null; progress: number; cancel: () => void } | null>(
  null,
);
export const warnings = signal<readonly string[]>([]);

export function isSound(file: File): boolean {
  return file.type.startsWith('audio/') || /\.(wav|ogg|oga|opus|mp3|m4a|aac|flac|webm)$/i.test(file.name);
}

/** Plays a score, or the built-in one for null. After a failure, what was playing goes on. */
export async function playScore(audio: TensionAudio, next: typeof ownScore.value): Promise<void> {
  loading.peek()?.cancel();
  const aborter = new AbortController();
  const cancel = (): void => aborter.abort();
  const isLatest = (): boolean => loading.peek()?.cancel === cancel;
  loading.value = { score: next, progress: 0, cancel };
  try {
    const result = await audio.loadScore(next?.score ?? null, {
      files: next?.files,
      signal: aborter.signal,
      onProgress: (progress) => isLatest() && (loading.value = { score: next, progress, cancel }),
    });
    batch(() => {
      recordedScore.value = next;
      warnings.value = result.warnings;
      if (next?.files) ownScore.value = next;
    });
  } catch (error) {
    if (!aborter.signal.aborted && audio.state !== 'disposed')
      showProblem('The score could not be loaded', error);
  } finally {
    if (isLatest()) loading.value = null;
  }
}

export function playStems(audio: TensionAudio, set: StemSet, files: File[]): Promise<void> {
  return playScore(audio, { score: scoreOf(set), files, set });
}

/** Decoded at a low rate, since only the length is wanted. A header's own figure is often an estimate. */
async function lengthOf(file: File): Promise<Seconds> {
  try {
    return (await new OfflineAudioContext(1, 1, 8000).decodeAudioData(await file.arrayBuffer())).duration;
  } catch {
    throw new TypeError(`${file.name}: this browser cannot decode it as sound`);
  }
}

async function readScore(file: File): Promise<Score> {
  try {
    expectSize(file, 2);
    return JSON.parse(await file.text());
  } catch (error) {
    throw new TypeError(`${file.name}: ${(error as Error).message}`, { cause: error });
  }
}

/** Takes sounds with the score that names them, or sounds alone, which are then arranged as one section. */
export async function openStems(audio: TensionAudio, dropped: File[]): Promise<void> {
  const files = dropped.filter(isSound);
  const scoreFile = dropped.find(({ name }) => /\.json$/i.test(name));
  try {
    if (files.length === 0) throw new TypeError('Choose the sound files too: WAV, Ogg, MP3, M4A or FLAC.');
    if (scoreFile) return await playScore(audio, { score: await readScore(scoreFile), files });
    const found = [];
    for (const file of files) found.push({ name: file.name, length: await lengthOf(file) });
    await playStems(audio, arrange(found), files);
  } catch (error) {
    showProblem('The stems could not be opened', error);
  }
}
