import { FrameCounter } from '../worklet/frame-counter.js';
import { type Command, PROCESSOR_NAME } from './commands.js';
import { Engine } from './dsp/engine.js';

/** Newer than the language version that the package is built for. */
type Detachable = { transfer?(length: number): unknown };

class SamplerProcessor extends AudioWorkletProcessor {
  #engine: Engine | undefined = new Engine(sampleRate, (reply) => this.port.postMessage(reply));
  readonly #frames = new FrameCounter();

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<Command[]>) => {
      this.#frames.check();
      if (data.at(-1)?.type !== 'dispose') return this.#engine?.send(data);
      // Let go at once: a stopped context never calls `process` again, and would keep every sample.
      // An idle worklet collects no garbage either, so the buffers are emptied by hand.
      for (const { frames } of this.#engine?.samples ?? []) (frames.buffer as Detachable).transfer?.(0);
      this.#engine = undefined;
      this.port.onmessage = null;
    };
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    this.#engine?.render(outputs, this.#frames.next(outputs[0]![0]!.length));
    return this.#engine !== undefined;
  }
}

registerProcessor(PROCESSOR_NAME, SamplerProcessor);
