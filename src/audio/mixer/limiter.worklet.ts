import { PeakLimiter } from './peak-limiter.js';

registerProcessor(
  'tension-engine-limiter',
  class extends AudioWorkletProcessor {
    #limiter: PeakLimiter | undefined;
    #alive = true;

    constructor() {
      super();
      this.port.onmessage = () => (this.#alive = false);
    }

    process(inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
      const output = outputs[0]!;
      this.#limiter ??= new PeakLimiter(output[0]!.length, sampleRate);
      this.#limiter.process(inputs[0]!, output);
      return this.#alive;
    }
  },
);
