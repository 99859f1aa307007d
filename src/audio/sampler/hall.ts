import { createGain } from '../mixer/mixer.js';
import { createFilter } from './nodes.js';

/** No two share a factor, so their echoes do not pile up. Each falls between samples, which dulls every pass. */
const DELAYS = [0.06726, 0.08876, 0.14976, 0.11276];

/** About two seconds of decay. */
const FEEDBACK = 0.72;

export interface Hall {
  input: AudioNode;
  output: GainNode;
}

/**
 * A reverb of four delays that feed each other, at a fraction of a convolver's cost. The samples bring their
 * own dense early reflections, so it only has to supply the tail. It costs nothing while its output is loose.
 */
export function createHall(context: BaseAudioContext): Hall {
  const input = createFilter(context, 'bandpass', 800, 0.3);
  const splitter = context.createChannelSplitter(4);
  const merger = context.createChannelMerger(4);
  const output = createGain(context, 1.4);
  output.channelCountMode = 'explicit';
  const feedback = createGain(context, FEEDBACK, output);
  // Each line gets itself less half the sum of all: a mix that loses no energy and needs one node.
  const reflection = createGain(context, -0.5);
  DELAYS.forEach((seconds, line) => {
    const delay = context.createDelay(0.2);
    delay.delayTime.value = seconds;

    splitter.connect(reflection, line);
    splitter.connect(delay, line);
    reflection.connect(delay).connect(merger, 0, line);
  });
  // In mono, and into every line, so that a note's first echo is four soft ones and not one slap.
  input.channelCount = 1;
  input.channelCountMode = 'explicit';
  input.connect(reflection);
  merger.connect(feedback).connect(splitter);
  return { input, output };
}
