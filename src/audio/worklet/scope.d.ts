/** A worklet module, bundled as text by scripts/worklets.mjs. */
declare module '*?worklet' {
  const source: string;
  export default source;
}

// The globals of an AudioWorklet, for files named `*.worklet.ts` and what they import. TypeScript's DOM library leaves them out.
declare const sampleRate: number;
declare const currentFrame: number;
declare const currentTime: number;

declare abstract class AudioWorkletProcessor {
  readonly port: MessagePort;
  abstract process(
    inputs: Float32Array[][],
    outputs: Float32Array[][],
    parameters: Record<string, Float32Array>,
  ): boolean;
}

declare function registerProcessor(
  name: string,
  processor: new (options: AudioWorkletNodeOptions) => AudioWorkletProcessor,
): void;
