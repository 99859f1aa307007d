import createModule, { type StretchModule } from 'signalsmith-stretch/wasm';
import type { Seconds } from '../../../core/math.js';

/** The library's default. A shorter block would sharpen hits, and blur low notes. */
const BLOCK: Seconds = 0.12;
const INTERVAL: Seconds = 0.03;

/** One stereo instance of Signalsmith Stretch. */
export class Instance {
  readonly input: Float32Array[];
  readonly output: Float32Array[];
  /** In samples: how far the input runs ahead of the place being stretched, and how long that place takes to come out. */
  readonly inputLatency: number;
  readonly outputLatency: number;
  readonly module: StretchModule;

  static async create(sampleRate: number): Promise<Instance> {
    return new Instance(await createModule(), sampleRate);
  }

  private constructor(module: StretchModule, sampleRate: number) {
    const [block, interval] = [Math.round(BLOCK * sampleRate), Math.round(INTERVAL * sampleRate)];
    const length = block + interval;
    this.module = module;
    module._main();
    // The work of each interval is spread over it. All at once, it could outlast a render quantum.
    module._configure(2, block, interval, true);
    const address = module._setBuffers(2, length);
    // A first run makes its last allocations. Memory that grew later would leave the views below empty.
    module._seek(length, 1);
    module._process(length, length);
    const view = (index: number): Float32Array =>
      new Float32Array(
        module.HEAP8.buffer,
        address + index * length * Float32Array.BYTES_PER_ELEMENT,
        length,
      );
    this.input = [view(0), view(1)];
    this.output = [view(2), view(3)];
    this.inputLatency = module._inputLatency();
    this.outputLatency = module._outputLatency();
  }
}
