import { expectThat } from '../../core/errors.js';

/** The Web Audio node at one end of a Tone node, or a native node itself. Throws unless it belongs to `context`. */
export function nodeAt(
  end: 'input' | 'output',
  given: unknown,
  context: BaseAudioContext | undefined,
  field: string,
  accepted: string,
): AudioNode {
  type Nested = AudioNode & { input?: Nested; output?: Nested };
  let node = given as Nested | undefined;
  while (node?.[end]) node = node[end];
  const sockets = node?.[end === 'input' ? 'numberOfInputs' : 'numberOfOutputs'];
  expectThat(node && context && node.context === context && sockets, field, accepted, given);
  return node;
}

export function createGain(context: BaseAudioContext, value: number, output?: AudioNode): GainNode {
  const node = context.createGain();
  node.gain.value = value;
  if (output) node.connect(output);
  return node;
}
