import { type Command, PROCESSOR_NAME } from './commands.js';
import { Engine } from './dsp/engine.js';

/** Newer than the language version that the package is built for. */
type Detachable = { transfer?(length: number): unknown };

class SamplerProcessor extends AudioWorkletProcessor {
  #engine: Engine | undefined = new Engine(sampleRate, (reply) => this.port.postMessage(reply));
  /** Reading `currentFrame` costs as much as mixing three voices, so between messages the frames are counted here. */
  #frame = 0;
  #checksFrame = true;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<Command[]>) => {
      this.#checksFrame = true;
      if (data.at(-1)?.type !== 'dispose') return this.#engine?.send(data);
      // Let go at once: a stopped context never calls `process` again, and would keep every sample.
      // An idle worklet collects no garbage either, so the buffers are emptied by hand.
      for (const { frames } of this.#engine?.samples ?? []) (frames.buffer as Detachable).transfer?.(0);
      this.#engine = undefined;
      this.port.onmessage = null;
    };
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    // Chromium's is a block behind whenever the page was busy with the graph.
    if (this.#checksFrame) this.#frame = Math.max(this.#frame, currentFrame);
    this.#checksFrame = false;
    this.#engine?.render(outputs, this.#frame);
    this.#frame += outputs[0]![0]!.length;
    return this.#engine !== undefined;
  }
}

registerProcessor(PROCESSOR_NAME, SamplerProcessor);
