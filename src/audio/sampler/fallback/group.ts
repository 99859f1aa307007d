import type { Seconds } from '../../../core/math.js';
import { createGain } from '../../mixer/nodes.js';
import { createMoves } from '../moves.js';
import type { GroupParam } from '../types.js';
import { createSignal, draw, hold } from './automation.js';

/** The place of each gain in a group's chains. Only the chain to the reverb has the last. */
const CHAIN_GAINS: GroupParam[] = ['gain', 'fade', 'reverb'];

function chainInto(output: AudioNode, length: number): GainNode[] {
  const nodes: GainNode[] = [];
  while (nodes.length < length) nodes.unshift(createGain(output.context, 1, nodes[0] ?? output));
  return nodes;
}

/** A chain of gains for a group's direct sound, and another for what it sends to the reverb. */
export class NodeGroup {
  /** Itself, and then each group that it is inside. */
  readonly lineage: NodeGroup[];
  readonly dry: GainNode[];
  readonly wet: GainNode[];
  /** The params that are no gain, each made when it is first set. Voices add up those of their lineage. */
  readonly signals = new Map<GroupParam, ConstantSourceNode>();
  readonly #context: BaseAudioContext;
  readonly #moves = createMoves();
  #analyser: AnalyserNode | undefined;

  constructor(parent: NodeGroup | undefined, output: AudioNode, reverb: AudioNode) {
    this.#context = output.context;
    this.lineage = [this, ...(parent?.lineage ?? [])];
    this.dry = chainInto(parent?.dry[0] ?? output, 2);
    this.wet = chainInto(parent?.wet[0] ?? reverb, 3);
  }

  set(name: GroupParam, value: number, wanted: Seconds, seconds: Seconds): void {
    const moves = this.#moves[name];
    const now = this.#context.currentTime;
    const time = Math.max(wanted, now);
    const valueAt = (at: Seconds): number =>
      name === 'fade' ? Math.sin((moves.ahead(at) * Math.PI) / 2) : moves.ahead(at);
    // Forgets the moves that are over.
    moves.at(now - 1);
    const before = valueAt(time - 1e-6);
    moves.set(value, time, seconds);
    for (const param of this.#paramsOf(name)) {
      hold(param, before, time);
      if (name === 'fade') draw(param, valueAt, time, time + seconds);
      else param.setValueAtTime(valueAt(time), time).linearRampToValueAtTime(value, time + seconds);
    }
  }

  measure(): number {
    const data = new Float32Array(2048);
    if (!this.#analyser) this.dry.at(-1)!.connect((this.#analyser = this.#context.createAnalyser()));
    this.#analyser.getFloatTimeDomainData(data);
    return Math.sqrt(data.reduce((sum, value) => sum + value * value, 0) / data.length);
  }

  dispose(): void {
    for (const signal of this.signals.values()) signal.stop();
    for (const chain of [this.dry, this.wet]) chain.at(-1)!.disconnect();
  }

  #paramsOf(name: GroupParam): AudioParam[] {
    const place = CHAIN_GAINS.indexOf(name);
    if (place >= 0) return [this.dry, this.wet].flatMap((chain) => chain[place]?.gain ?? []);
    if (!this.signals.has(name)) this.signals.set(name, createSignal(this.#context, 0));
    return [this.signals.get(name)!.offset];
  }
}
