import { messageOf } from '../../core/errors.js';
import { type Downloader, toUrl } from './download.js';
import { type FileOptions, GivenFiles } from './files.js';
import { mp3Padding } from './mp3.js';
import type { DecodedFile } from './music.js';
import type { ScoreSource } from './types.js';

/** The share of a file's progress that is its download. The rest is decoding. */
const DOWNLOAD_SHARE = 0.8;

function clips(buffer: AudioBuffer): boolean {
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const data = buffer.getChannelData(channel);
    // One full-scale sample is a normalised file. A run of them is a flattened wave.
    for (let i = 0, run = 0; i < data.length; i++) {
      run = Math.abs(data[i]!) > 0.999 ? run + 1 : 0;
      if (run > 3) return true;
    }
  }
  return false;
}

/** Says what a file is, if it is one of the things that often arrive in place of the file that was asked for. */
export function whatArrived(bytes: ArrayBuffer): string | undefined {
  const start = new TextDecoder().decode(bytes.slice(0, 64)).trimStart();
  if (bytes.byteLength === 0) return 'the file is empty';
  // Many servers answer a wrong path with their front page.
  if (start.startsWith('<')) return 'got HTML';
  return start.startsWith('version https://git-lfs') ? 'got a Git LFS pointer' : undefined;
}

export async function decodeFile(
  context: BaseAudioContext,
  bytes: ArrayBuffer,
  path: string,
  warn: (problem: string) => void,
): Promise<DecodedFile> {
  const head = new Uint8Array(bytes);
  if (String.fromCharCode(...head.subarray(0, 4)) === 'MThd') {
    throw new Error(`this is a MIDI file: make it a section, as in { "midi": ${JSON.stringify(path)} }`);
  }
  const paddingOf = mp3Padding(head);
  const buffer = await context.decodeAudioData(bytes).catch((cause: unknown) => {
    throw new Error(`could not decode: ${messageOf(cause)}`, { cause });
  });
  if (clips(buffer)) warn(`${path} clips. Export it at a lower volume.`);
  return { path, buffer, padding: paddingOf(buffer.duration) };
}

/** Reads a score's files, from those given or from the network. */
export class SourceReader {
  /** While set, it hears how far the reads have come, as 0..1. */
  onProgress: ((share: number) => void) | undefined;
  readonly #downloader: Downloader;
  readonly #signal: AbortSignal;
  readonly #given: GivenFiles | undefined;
  readonly #base: URL;
  readonly #shares: number[] = [];

  constructor({ files, baseUrl = '' }: FileOptions, downloader: Downloader, signal: AbortSignal) {
    this.#given = files === undefined ? undefined : new GivenFiles(files);
    this.#base = toUrl(baseUrl, document.baseURI);
    this.#downloader = downloader;
    this.#signal = signal;
  }

  async read<Value>(
    src: ScoreSource,
    open: (bytes: ArrayBuffer, path: string) => Value | Promise<Value>,
    advance = this.track(),
  ): Promise<Value> {
    const causes: string[] = [];
    for (const path of [src].flat()) {
      try {
        const bytes = await this.#bytesOf(path, (share) => advance(share * DOWNLOAD_SHARE));
        const mistake = whatArrived(bytes);
        if (mistake) throw new Error(mistake);
        const value = await open(bytes, path);
        this.#signal.throwIfAborted();
        advance(1);
        return value;
      } catch (cause) {
        this.#signal.throwIfAborted();
        causes.push(`${path} (${messageOf(cause)})`);
      }
    }
    throw new Error(`Could not load ${causes.join(' or ')}`);
  }

  async #bytesOf(path: string, onProgress: (share: number) => void): Promise<ArrayBuffer> {
    if (this.#given) return this.#given.find(path).arrayBuffer();
    return (await this.#downloader.get(toUrl(path, this.#base), onProgress)).bytes;
  }

  track(): (share: number) => void {
    if (!this.onProgress) return () => {};
    const shares = this.#shares;
    const slot = shares.push(0) - 1;
    return (share) => {
      shares[slot] = Math.max(shares[slot]!, share);
      if (!this.#signal.aborted) this.onProgress?.(shares.reduce((a, b) => a + b) / shares.length);
    };
  }
}
