// Factory methods throughout: node constructors refuse a context that Tone has wrapped.

export function createGain(context: BaseAudioContext, gain: number): GainNode {
  const node = context.createGain();
  node.gain.value = gain;
  return node;
}

export function createFilter(
  context: BaseAudioContext,
  type: BiquadFilterType,
  hz: number,
): BiquadFilterNode {
  const node = context.createBiquadFilter();
  node.type = type;
  node.frequency.value = hz;
  // In decibels for these types: no resonance.
  node.Q.value = -3;
  // Coefficients worked out once a block cost far less. Firefox does that anyway.
  for (const param of [node.frequency, node.Q, node.gain, node.detune]) param.automationRate = 'k-rate';
  return node;
}

/** A fixed count, because a node whose count follows its inputs may drop its state, with a click. */
export function fixChannels<Node extends AudioNode>(node: Node, channelCount: number): Node {
  return Object.assign(node, { channelCount, channelCountMode: 'explicit' });
}
