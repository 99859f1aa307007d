import { expectNumber, messageOf } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { type Download, Downloader, type DownloadOptions, toUrl } from './download.js';
import { Refusal, serverError, serverFaultOf } from './failures.js';
import { type FileOptions, GivenFiles } from './given-files.js';
import type { AssetSource } from './types.js';

export interface ReaderOptions extends FileOptions {
  /** A download is tried once more after nothing has arrived for this long, and then fails. Default 10. */
  timeout?: Seconds;
}

/** The share of a file's progress that is its download. The rest is opening it. */
const DOWNLOAD_SHARE = 0.8;

/** Says what a file is, if it is one of the things that often arrive in place of the file that was asked for. */
function whatArrived(head: Uint8Array): string | undefined {
  const start = new TextDecoder().decode(head.subarray(0, 64)).trimStart();
  if (head.length === 0) return 'the file is empty';
  // Many servers answer a wrong path with their front page.
  if (start.startsWith('<')) return 'got HTML';
  return start.startsWith('version https://git-lfs') ? 'got a Git LFS pointer' : undefined;
}

/** Reads files, from those given or from the network. */
export class FileSource {
  readonly #downloader: Downloader;
  readonly #signal: AbortSignal;
  readonly #given: GivenFiles | undefined;
  readonly #atHand: ReadonlyMap<string, Blob> | undefined;
  readonly #base: string | URL;

  /** `atHand` has files that need no reading, by their exact paths. */
  constructor(
    { files, baseUrl = '', timeout = 10 }: ReaderOptions,
    signal: AbortSignal,
    atHand?: ReadonlyMap<string, Blob>,
  ) {
    this.#atHand = atHand;
    if (timeout !== Infinity) expectNumber(timeout, 'loadScore: timeout', 0.01, 3600);
    this.#given = files === undefined ? undefined : new GivenFiles(files);
    this.#base = baseUrl;
    this.#downloader = new Downloader(timeout, signal);
    this.#signal = signal;
  }

  /** One file. Its error does not name it. */
  async get(path: string | URL, options: DownloadOptions = {}): Promise<Download> {
    const blob = this.#atHand?.get(String(path)) ?? this.#given?.find(String(path));
    let file: Download;
    if (blob) {
      file = { blob, head: new Uint8Array(await blob.slice(0, 64).arrayBuffer()), url: '' };
    } else file = await this.#downloader.get(toUrl(path, toUrl(this.#base, document.baseURI)), options);
    const mistake = whatArrived(file.head);
    if (mistake) throw file.url.startsWith('http') ? serverError('missing', mistake) : new Error(mistake);
    return file;
  }

  /** Opens the first path that downloads and that `open` accepts. The error names each path and its cause. */
  async read<Value>(
    src: AssetSource,
    open: (blob: Blob, path: string) => Value | Promise<Value>,
    { onProgress, inspect }: DownloadOptions = {},
  ): Promise<Value> {
    const failures: { path: string; cause: unknown }[] = [];
    for (const path of [src].flat()) {
      try {
        const { blob } = await this.get(path, {
          inspect,
          onProgress: (share) => onProgress?.(share * DOWNLOAD_SHARE),
        });
        const value = await open(blob, path);
        onProgress?.(1);
        return value;
      } catch (cause) {
        this.#signal.throwIfAborted();
        failures.push({ path, cause });
        if (cause instanceof Refusal) break;
      }
    }
    const causes = failures.map(({ cause }) => cause);
    const cause = causes.find((each) => serverFaultOf(each) === 'outage') ?? causes.find(serverFaultOf);
    const named = failures.map((each) => `${each.path} (${messageOf(each.cause)})`);
    throw new Error(`Could not load ${named.join(' or ')}`, { cause: cause ?? causes.at(-1) });
  }
}
