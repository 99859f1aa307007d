import { createFilter, createGain, fixChannels } from './nodes.js';

/** No two share a factor, so their echoes do not pile up on the same instants. */
const DELAYS = [0.0673, 0.0887, 0.1499, 0.1129];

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
  const input = fixChannels(createFilter(context, 'highpass', 220), 2);
  const damping = fixChannels(createFilter(context, 'lowpass', 4200), 4);
  const splitter = context.createChannelSplitter(4);
  const merger = context.createChannelMerger(4);
  const feedback = createGain(context, FEEDBACK);
  const output = fixChannels(createGain(context, 0), 2);
  // Each line gets itself less half the sum of all: a mix that loses no energy and needs one node.
  const reflection = createGain(context, -0.5);
  DELAYS.forEach((seconds, line) => {
    const delay = context.createDelay(0.2);
    delay.delayTime.value = seconds;
    delay.delayTime.automationRate = 'k-rate';
    splitter.connect(reflection, line);
    splitter.connect(delay, line);
    reflection.connect(delay).connect(merger, 0, line);
  });
  input.connect(damping).connect(splitter);
  merger.connect(feedback).connect(damping);
  feedback.connect(output);
  return { input, output };
}
