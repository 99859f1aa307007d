/** The WebAssembly build of Signalsmith Stretch without its own worklet. scripts/worklets.mjs cuts it out of the package. */
declare module 'signalsmith-stretch/wasm' {
  export interface StretchModule {
    readonly HEAP8: Int8Array<ArrayBuffer>;
    _main(): void;
    _configure(
      channels: number,
      blockSamples: number,
      intervalSamples: number,
      splitComputation: boolean,
    ): void;
    /** Returns the address of `length` floats for each input channel, followed by as many for each output channel. */
    _setBuffers(channels: number, length: number): number;
    _inputLatency(): number;
    _outputLatency(): number;
    _reset(): void;
    /** Takes the input that comes before the next `_process`. */
    _seek(inputSamples: number, rate: number): void;
    _process(inputSamples: number, outputSamples: number): void;
  }

  export default function createModule(): Promise<StretchModule>;
}
