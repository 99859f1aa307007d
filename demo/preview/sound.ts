import { effect, type ReadonlySignal, signal } from '@preact/signals';
import type { TensionBus } from 'tension-engine';
import { type Score, TensionAudio } from 'tension-engine/audio';
import { dismiss, type Message, showProblem } from '../state/messages.js';
import { type RecordedScore, recordedScore } from '../state/score.js';
import { noticeAnswered, settings } from '../state/settings.js';

export interface ScoreStatus {
  /** From 0 to 1 while a score is loading, else null. */
  progress: number | null;
  warnings: readonly string[];
  /** The score could not be loaded, so the one before it is still playing. */
  failed?: true;
}

export interface Sound {
  audio: TensionAudio;
  scoreStatus: ReadonlySignal<ScoreStatus>;
  dispose(): void;
}

/** Each load decodes every file again, so a run of edits is loaded once. */
const SETTLE_MILLISECONDS = 200;

/** Adds the rules that let an edited section go on from the bar that it had reached. */
function carryingOn(score: Score): Score {
  const rule = { at: 'beat', enter: 'same', fade: 0.1, fadeCurve: 'linear' } as const;
  const rules = Object.keys(score.sections).map((name) => ({ ...rule, from: name, to: name }));
  return { ...score, transitions: [...(score.transitions ?? []), ...rules] };
}

/** A bus's sound, which follows the chosen score. It is heard while the visitor allows sound and `wanted` holds. */
export function createSound(
  bus: TensionBus,
  wanted?: ReadonlySignal<boolean>,
  score: ReadonlySignal<RecordedScore | null> = recordedScore,
): Sound {
  const audio = new TensionAudio(bus);
  const scoreStatus = signal<ScoreStatus>({ progress: null, warnings: [] });
  let loading: AbortController | undefined;
  let problem: Message | undefined;

  async function load(next: RecordedScore | null): Promise<void> {
    if (!next && !loading) return;
    const isEdit = loading !== undefined;
    loading?.abort();
    if (problem) dismiss(problem);
    const { signal: cancelled } = (loading = new AbortController());
    const show = (status: Partial<ScoreStatus>): void => {
      if (!cancelled.aborted)
        scoreStatus.value = { progress: null, warnings: scoreStatus.peek().warnings, ...status };
    };
    try {
      const onProgress = (progress: number): void => show({ progress });
      onProgress(0);
      if (isEdit) await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
      cancelled.throwIfAborted();
      const { warnings } = await audio.loadScore(next && carryingOn(next.score), {
        files: next?.files,
        signal: cancelled,
        onProgress,
      });
      show({ warnings });
    } catch (error) {
      if (cancelled.aborted) return;
      show({ warnings: [], failed: true });
      problem = showProblem('The score could not be loaded', error);
    }
  }

  const stops = [
    score.subscribe((next) => void load(next)),
    effect(() => {
      if (!noticeAnswered.value || !settings.value.sound || wanted?.value === false) audio.stop();
      else audio.start().catch((error: unknown) => showProblem('The sound could not be played', error));
    }),
  ];
  return {
    audio,
    scoreStatus,
    dispose() {
      for (const stop of stops) stop();
      loading?.abort();
      audio.dispose();
    },
  };
}
