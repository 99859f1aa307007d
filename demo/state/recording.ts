import { signal } from '@preact/signals';
import type { Recording } from 'tension-engine';

/** The latest game from the Play view, which the Runs view opens. */
export const lastGame = signal<Recording | null>(null);
