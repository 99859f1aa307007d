import type { Seconds } from '../../core/math.js';

/** A file's path, or several to try in order. */
export type AssetSource = string | readonly string[];

export interface DecodedFile {
  readonly path: string;
  /** Others may be reading it too, so do not write to it. */
  readonly buffer: AudioBuffer;
  /** The encoder's padding that this browser left at the start. The times below count from its end. */
  readonly padding: Seconds;
  /** How long the sound is, without the padding at either end. */
  readonly duration: Seconds;
  /** The loop points that the file itself gives. */
  readonly loop?: { readonly start: Seconds; readonly end: Seconds };
}

export interface DecodeOptions {
  /** A longer file is refused, if possible before it has been downloaded. Default: an hour. */
  readonly longest?: Seconds;
  /** How many bytes will be kept of a file, for the memory budget. Default: all of it, as decoded. */
  readonly keeps?: (seconds: Seconds, channels: number) => number;
}

/** What one section or style loads through. It sees to time-outs, retries, aborting, progress and the memory budget. */
export interface Assets {
  readonly context: BaseAudioContext;
  readonly signal: AbortSignal;
  /** Opens the first path of `src` that downloads and that `open` accepts. The error names each path and its cause. */
  read<Value>(
    src: AssetSource,
    open: (bytes: ArrayBuffer, path: string) => Value | Promise<Value>,
    advance?: (share: number) => void,
  ): Promise<Value>;
  /** The same for a large file. A Blob goes to a worker without being copied on the main thread. */
  readBlob<Value>(
    src: AssetSource,
    open: (blob: Blob, path: string) => Value | Promise<Value>,
    advance?: (share: number) => void,
  ): Promise<Value>;
  /**
   * Reads and decodes a sound file, and gives it to `convert`. Other long files wait until that is done, so few are in
   * memory at once.
   */
  decode<Value>(
    src: AssetSource,
    convert: (file: DecodedFile) => Value | Promise<Value>,
    options?: DecodeOptions,
  ): Promise<Value>;
  /** Counts some work in the progress like one more file. Call the result with 0..1. `read` does this by default. */
  track(): (share: number) => void;
  /**
   * Makes a value once for all who ask by the same key. With `bytesOf` it counts against the budget, and is kept while
   * one of them is in memory. Without, it is kept only while something is loading. A value's `dispose`, if it has one,
   * is called when it is dropped.
   */
  share<Value extends object>(
    key: string,
    make: () => Promise<Value>,
    bytesOf?: (value: Value) => number,
  ): Promise<Value>;
  /** Holds room in the budget for what is about to be decoded, until the result is called. Throws if there is none. */
  reserve(bytes: number): () => void;
  /** For what only looks wrong. Begin with the file's path. */
  warn(problem: string): void;
}
