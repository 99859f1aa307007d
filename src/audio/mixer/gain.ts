import type { Seconds } from '../../core/math.js';

/** The shortest change of gain that does not click. */
export const DECLICK: Seconds = 0.03;

/** Arrives within 1% after `seconds`. Unlike a ramp, it is safe to interrupt in every browser. */
export function glide(node: GainNode, value: number, time: Seconds, seconds: Seconds = DECLICK): void {
  node.gain.setTargetAtTime(value, time, Math.max(seconds, 0.005) / 5);
}

export function createGain(context: BaseAudioContext, value: number, output?: AudioNode): GainNode {
  const node = context.createGain();
  node.gain.value = value;
  if (output) node.connect(output);
  return node;
}
