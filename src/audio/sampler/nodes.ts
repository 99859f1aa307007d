/** Made by the factory method, because node constructors refuse a context that Tone has wrapped. */
export function createFilter(
  context: BaseAudioContext,
  type: BiquadFilterType,
  hz: number,
  q: number,
): BiquadFilterNode {
  const node = context.createBiquadFilter();
  node.type = type;
  node.frequency.value = hz;
  node.Q.value = q;
  // Coefficients worked out once a block cost far less. Firefox does that anyway.
  node.frequency.automationRate = 'k-rate';
  return node;
}
