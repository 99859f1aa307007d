import { effect, type ReadonlySignal } from '@preact/signals';
import type { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { showProblem } from '../state/messages.js';
import { recordedScore } from '../state/score.js';
import { noticeAnswered, settings } from '../state/settings.js';

export interface Sound {
  audio: TensionAudio;
  dispose(): void;
}

function report(error: unknown): void {
  showProblem('The sound could not be played', error);
}

/** A bus's sound, with the chosen score. It is heard while the visitor allows sound and `wanted` holds. */
export function createSound(bus: TensionBus, wanted?: ReadonlySignal<boolean>): Sound {
  const audio = new TensionAudio(bus, { whenHidden: 'pause' });
  const loading = new AbortController();
  const recorded = recordedScore.peek();
  if (recorded) {
    audio
      .loadScore(recorded.score, { files: recorded.files, signal: loading.signal })
      .catch((error: Error) => {
        if (error.name !== 'AbortError') report(error);
      });
  }
  const stopFollowing = effect(() => {
    if (noticeAnswered.value && settings.value.sound && wanted?.value !== false) audio.start().catch(report);
    else audio.stop();
  });
  return {
    audio,
    dispose() {
      stopFollowing();
      loading.abort();
      audio.dispose();
    },
  };
}
