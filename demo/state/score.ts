import { signal } from '@preact/signals';
import type { Score } from 'tension-engine/audio';

/** A recorded score: the address of one, or one whose sounds are the visitor's own files. */
export interface RecordedScore {
  score: Score | string;
  files?: File[];
}

/** The recorded score that last loaded, which Tune and Runs both play. Null is the built-in one. */
export const recordedScore = signal<RecordedScore | null>(null);
