import type { BaseContext, InputNode } from 'tone';
import { expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { Output } from '../mixer/mixer.js';
import { nodeAt } from '../mixer/nodes.js';

export interface OutputOptions {
  /** The game's own context, native or Tone's. It is never closed. Default: a new one. */
  context?: AudioContext | BaseContext;
  /** A node of that context to play into. Default: the speakers. */
  destination?: AudioNode | InputNode;
}

export interface LiveOutput extends Output {
  readonly context: AudioContext;
  /** False for the game's context, which we never suspend for long or close. */
  readonly isOwn: boolean;
  /** The Tone context that it was given as, if any. */
  readonly tone: BaseContext | undefined;
}

/** Finds the plain context and node behind the options. Nothing of the host's is changed. */
export function openOutput({ context: given, destination }: OutputOptions): LiveOutput {
  const tone = given && (given as BaseContext).rawContext ? (given as BaseContext) : undefined;
  const host = (tone?.rawContext ?? given) as AudioContext | undefined;
  const usable = host === undefined || (typeof host?.close === 'function' && host.state !== 'closed');
  expectThat(usable, 'TensionAudio: context', 'an open AudioContext or Tone context', given);
  const node =
    destination === undefined
      ? undefined
      : nodeAt(
          'input',
          destination,
          host,
          'TensionAudio: destination',
          'a node of the context given with it',
        );
  const context = host ?? new AudioContext();
  return {
    context,
    destination: node ?? context.destination,
    createNode: tone && ((name, options) => tone.createAudioWorkletNode(name, options)),
    isOwn: !host,
    tone,
  };
}

/** Chromium never collects a context that is closed before its worklets have run once more, and said that they are done. */
const WORKLETS_END: Seconds = 0.2;

/** Call it once the worklets have been told to end. The game's context is left as it is. */
export function closeOutput({ context, isOwn }: LiveOutput): void {
  if (!isOwn) return;
  if (context.state === 'suspended') context.resume().catch(() => {});
  setTimeout(() => context.close().catch(() => {}), WORKLETS_END * 1000);
}
