import type { Emitter } from '../../core/emitter.js';
import type { SectionEvent } from '../score/types.js';
import type { StepEvent } from '../transport/types.js';

/**
 * `locked` waits for a click, tap or key, also after an interruption. `preparing` waits for its instruments or files.
 * `paused` is also the state in a hidden tab, and on a context that its owner has suspended.
 */
export type AudioState = 'locked' | 'preparing' | 'running' | 'paused' | 'stopped' | 'disposed';

/** Each event and its listener. All but `state` are announced about 0.35 s before they sound. */
export interface AudioEvents {
  step: (step: StepEvent) => void;
  beat: (step: StepEvent) => void;
  bar: (step: StepEvent) => void;
  state: (state: AudioState) => void;
  sectionStart: (event: SectionEvent) => void;
  sectionLoop: (event: SectionEvent) => void;
  sectionEnd: (event: SectionEvent) => void;
}

export const AUDIO_EVENTS: readonly (keyof AudioEvents)[] = [
  'step',
  'beat',
  'bar',
  'state',
  'sectionStart',
  'sectionLoop',
  'sectionEnd',
];

export function emitStep(events: Emitter<AudioEvents>, step: StepEvent): void {
  if (step.step === 0) events.emit('bar', step);
  if (step.step % 4 === 0) events.emit('beat', step);
  events.emit('step', step);
}
