import type { Seconds } from '../../core/math.js';
import { decodeFile, expectNoLonger } from './decode.js';
import { Refusal } from './failures.js';
import { readHeader } from './formats/header.js';
import { Gate } from './gate.js';
import { FileSource, type ReaderOptions } from './reader.js';
import { SharedValues } from './shared-values.js';
import type { Assets, AssetSource, DecodedFile, DecodeOptions } from './types.js';

export interface StoreOptions extends ReaderOptions {
  /** Files are decoded at its sample rate. */
  readonly context: BaseAudioContext;
  /** Ends the store, with any loads that are under way. */
  readonly signal: AbortSignal;
  /** Files that need no reading, by their exact paths. */
  readonly atHand?: ReadonlyMap<string, Blob>;
  /** In bytes. Default 256 MB. */
  readonly memoryBudget?: number;
}

/** One user of a store: a section, a score's stingers or a style. */
export interface AssetUser {
  readonly warn: (problem: string) => void;
  readonly onProgress?: (share: number) => void;
  /**
   * Called before decoding a file that would overfill the store. It may free other users, and returns whether to go on.
   * Without it, the file is refused.
   */
  readonly makeRoom?: () => boolean;
}

/** A file that is being decoded or converted. */
interface Decoding {
  readonly file: Promise<DecodedFile>;
  readonly cleanUps: (() => void)[];
  users: number;
}

/** Decoded, an hour of stereo at 48 kHz is 1.4 GB. */
const LONGEST: Seconds = 3600;
/** How many bytes may be on their way to being decoded, and how many on their way to being converted. */
const IN_FLIGHT = 50e6;
/** How many bytes of decoded files are kept while loading, for another section that may cut them differently. */
const SPARE = 25e6;
/** For a format whose header is not read: a second at 128 kilobits. */
const BYTES_PER_SECOND = 16000;
const PIECE = 1 << 20;

/** A piece at a time, since a long WAV read at once would hold up a frame. */
async function bytesIn(blob: Blob): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(blob.size);
  for (let at = 0; at < blob.size; at += PIECE)
    bytes.set(new Uint8Array(await blob.slice(at, at + PIECE).arrayBuffer()), at);
  return bytes.buffer;
}

/** The files of one score or style: fetched, decoded, shared and counted against one budget. */
export class AssetStore {
  readonly budget: number;
  readonly #context: BaseAudioContext;
  readonly #signal: AbortSignal;
  readonly #files: FileSource;
  readonly #shared = new SharedValues();
  readonly #released = new WeakSet<Assets>();
  readonly #decodings = new Map<string, Decoding>();
  readonly #undecoded = new Gate(IN_FLIGHT);
  readonly #unconverted = new Gate(IN_FLIGHT);
  /** What the files that are being decoded will add, by user. */
  readonly #coming = new Map<Assets, number>();
  #spareBytes = 0;

  constructor(options: StoreOptions) {
    const { context, signal, memoryBudget = 256e6 } = options;
    this.budget = memoryBudget;
    this.#context = context;
    this.#signal = signal;
    this.#files = new FileSource(options, signal, options.atHand);
    signal.addEventListener('abort', () => {
      this.#shared.clear();
      this.#decodings.clear();
    });
  }

  /** Whether what is kept, with what is being decoded, is more than the budget. */
  get isOverfull(): boolean {
    let bytes = this.#shared.bytes;
    for (const coming of this.#coming.values()) bytes += coming;
    return bytes > this.budget;
  }

  bytesOf(assets: Assets): number {
    return this.#shared.bytesOf(assets) + (this.#coming.get(assets) ?? 0);
  }

  open(user: AssetUser): Assets {
    const shares: number[] = [];
    const assets: Assets = {
      context: this.#context,
      signal: this.#signal,
      warn: user.warn,
      read: (src, open, advance) =>
        assets.readBlob(src, async (blob, path) => open(await blob.arrayBuffer(), path), advance),
      readBlob: (src, open, onProgress = assets.track()) => this.#files.read(src, open, { onProgress }),
      decode: (src, convert, options = {}) =>
        this.#convert(src, convert, (cleanUps) => this.#decode(src, options, user, assets, cleanUps)),
      reserve: (bytes) => this.#reserve(assets, user, bytes),
      track: () => {
        const slot = shares.push(0) - 1;
        return (share) => {
          shares[slot] = Math.max(shares[slot]!, share);
          if (!this.#signal.aborted) user.onProgress?.(shares.reduce((a, b) => a + b) / shares.length);
        };
      },
      share: (key, make, bytesOf) =>
        this.#shared.get(assets, key, make, bytesOf).finally(() => {
          // The rest of a load that has failed may still be running.
          if (this.#released.has(assets) || this.#signal.aborted) this.#shared.release(assets);
        }),
    };
    return assets;
  }

  /** Drops what no other user holds. */
  release(assets: Assets): void {
    this.#released.add(assets);
    this.#shared.release(assets);
  }

  /** Drops what was only needed for loading. */
  tidy(): void {
    this.#shared.tidy();
    for (const [key, { users }] of this.#decodings) if (users === 0) this.#decodings.delete(key);
    this.#spareBytes = 0;
  }

  async #convert<Value>(
    src: AssetSource,
    convert: (file: DecodedFile) => Value | Promise<Value>,
    decode: (cleanUps: (() => void)[]) => Promise<DecodedFile>,
  ): Promise<Value> {
    const key = JSON.stringify([src].flat());
    const cleanUps: (() => void)[] = [];
    const decoding = this.#decodings.get(key) ?? { file: decode(cleanUps), cleanUps, users: 0 };
    this.#decodings.set(key, decoding);
    decoding.users++;
    let bytes = Infinity;
    try {
      const file = await decoding.file;
      this.#signal.throwIfAborted();
      bytes = file.buffer.length * file.buffer.numberOfChannels * Float32Array.BYTES_PER_ELEMENT;
      return await convert(file);
    } finally {
      if (--decoding.users === 0) {
        for (const cleanUp of decoding.cleanUps.splice(0)) cleanUp();
        if (this.#spareBytes + bytes <= SPARE) this.#spareBytes += bytes;
        else this.#decodings.delete(key);
      }
    }
  }

  #decode(
    src: AssetSource,
    { longest = LONGEST, keeps }: DecodeOptions,
    user: AssetUser,
    assets: Assets,
    cleanUps: (() => void)[],
  ): Promise<DecodedFile> {
    const open = async (blob: Blob, path: string): Promise<DecodedFile> => {
      const leave = await this.#undecoded.enter(blob.size);
      try {
        const bytes = await bytesIn(blob);
        const header = readHeader(new Uint8Array(bytes));
        expectNoLonger(header.seconds, longest);
        const { seconds = blob.size / BYTES_PER_SECOND, channels = 2 } = header;
        const decoded = seconds * channels * this.#context.sampleRate * Float32Array.BYTES_PER_ELEMENT;
        cleanUps.push(await this.#unconverted.enter(decoded));
        this.#signal.throwIfAborted();
        cleanUps.push(assets.reserve(keeps?.(seconds, channels) ?? decoded));
        const file = await decodeFile(this.#context, bytes, header, path);
        expectNoLonger(file.duration, longest);
        return file;
      } catch (error) {
        for (const cleanUp of cleanUps.splice(0)) cleanUp();
        throw error;
      } finally {
        leave();
      }
    };
    return this.#files.read(src, open, {
      onProgress: assets.track(),
      inspect: (head, size) => expectNoLonger(readHeader(head, size).seconds, longest),
    });
  }

  #reserve(assets: Assets, user: AssetUser, wanted: number): () => void {
    const add = (bytes: number): void => {
      const sum = (this.#coming.get(assets) ?? 0) + bytes;
      if (sum === 0) this.#coming.delete(assets);
      else this.#coming.set(assets, sum);
    };
    add(Math.floor(wanted));
    const undo = (): void => add(-Math.floor(wanted));
    if (!this.isOverfull || user.makeRoom?.()) return undo;
    undo();
    throw new Refusal(`with it, the sound would take more than ${this.budget / 1e6} MB`);
  }
}
