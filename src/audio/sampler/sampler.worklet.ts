import { FrameCounter } from '../worklet/frame-counter.js';
import { type Command, PROCESSOR_NAME } from './commands.js';
import { Engine } from './dsp/engine.js';

/** Newer than the language version that the package is built for. */
type Detachable = { transfer?(length: number): unknown };

class SamplerProcessor extends AudioWorkletProcessor {
  #engine: Engine | undefined;
  /** Thrown from `process`, since the page hears of no error in a message handler. */
  #failure: { error: unknown } | undefined;
  readonly #frames = new FrameCounter();

  constructor({ processorOptions }: AudioWorkletNodeOptions) {
    super();
    const { binary } = processorOptions as { binary: BufferSource };
    this.#engine = new Engine(binary, sampleRate, (reply) => this.port.postMessage(reply));
    this.port.onmessage = ({ data }: MessageEvent<Command[]>) => {
      if (data.at(-1)?.type === 'dispose') return this.#dispose();
      this.#frames.check();
      for (const command of data) {
        try {
          this.#engine!.apply(command);
        } catch (error) {
          this.#failure ??= { error };
        }
      }
    };
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    if (this.#failure) throw this.#failure.error;
    this.#engine?.render(outputs, this.#frames.next(outputs[0]![0]!.length));
    return this.#engine !== undefined;
  }

  /**
   * Lets go at once: a stopped context never calls `process` again, and would keep every sample. An idle worklet
   * collects no garbage either, so the buffers are emptied by hand.
   */
  #dispose(): void {
    for (const { frames } of this.#engine!.samples) (frames.buffer as Detachable).transfer?.(0);
    this.#engine = undefined;
    this.port.onmessage = null;
  }
}

registerProcessor(PROCESSOR_NAME, SamplerProcessor);
