import { clamp, type Seconds } from '../../core/math.js';
import { createGain } from './nodes.js';

/** What is left of the other channels under dialogue: -9 dB. */
const DUCKED = 0.35;
/** Quieter samples than this, -42 dBFS, are not speech. */
const THRESHOLD = 2 ** -7;
const AVERAGED_OVER: Seconds = 0.2;
/** The duck is full once this share of the recent samples is speech. So it starts fast, and holds between words. */
const FULL_AT = 0.25;

function createShaper(context: BaseAudioContext, shape: (x: number) => number): WaveShaperNode {
  const node = context.createWaveShaper();
  node.curve = Float32Array.from({ length: 1025 }, (_, i) => shape(i / 512 - 1));
  return node;
}

/** Turns other sound down while dialogue sounds. It is all native nodes, so it is as quick in a stalled page. */
export class DialogueDucker {
  /** Listens to the dialogue, and passes none of it on. */
  readonly sidechain: AudioNode;
  /** For the sound to be ducked. */
  readonly input: GainNode;
  readonly #nodes: AudioNode[];

  constructor(context: BaseAudioContext, output: AudioNode) {
    const isSpeech = (this.sidechain = createShaper(context, (x) => +(Math.abs(x) >= THRESHOLD)));
    isSpeech.channelCount = 1;
    isSpeech.channelCountMode = 'explicit';
    const pole = Math.exp(-1 / (AVERAGED_OVER * context.sampleRate));
    const average = context.createIIRFilter([1 - pole], [1, -pole]);
    const depth = createShaper(
      context,
      (x) => (DUCKED - 1) * Math.sin((clamp(x / FULL_AT) * Math.PI) / 2) ** 2,
    );
    this.input = createGain(context, 1, output);
    isSpeech.connect(average).connect(depth).connect(this.input.gain);
    this.#nodes = [isSpeech, average, depth, this.input];
  }

  dispose(): void {
    for (const node of this.#nodes) node.disconnect();
  }
}
