import { messageOf } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { Refusal, serverError, serverFaultOf } from './failures.js';

export interface Download {
  readonly blob: Blob;
  /** Its first bytes. */
  readonly head: Uint8Array;
  /** Where redirects led. */
  readonly url: string;
}

export interface DownloadOptions {
  readonly onProgress?: (share: number) => void;
  /** Sees the first bytes, and the least that the length can be. It may throw a `Refusal`, which ends the download. */
  readonly inspect?: (head: Uint8Array, size: number) => void;
}

/** Before the second try. Any more are for `Retry` to time. */
const PAUSE_MS = 200;

/**
 * A path as a URL. In the name of a file, as in `pad_C#m.wav`, `#`, `?` and a lone `%` are part of the name. After its
 * extension, or before `name=`, they mean what they do in a URL.
 */
export function toUrl(path: string | URL, base: string | URL): URL {
  if (typeof path !== 'string' || path.startsWith('data:')) return new URL(path, base);
  const [, name = '', rest = ''] = /^(.*?\.\w{2,4})(\?.*|#[^/]*)?$/s.exec(path) ?? [];
  if (!name || /\?.*=/.test(name)) return new URL(path, base);
  return new URL(name.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent) + rest, base);
}

/** Fetches files. One that hangs, or that meets an outage, is tried a second time. */
export class Downloader {
  readonly #timeout: Seconds;
  readonly #signal: AbortSignal;
  readonly #running = new Set<AbortController>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(timeout: Seconds, signal: AbortSignal) {
    this.#timeout = timeout;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.#abortAll(signal.reason));
  }

  async get(url: URL, options: DownloadOptions = {}): Promise<Download> {
    try {
      return await this.#attempt(url, options);
    } catch (error) {
      if (serverFaultOf(error) !== 'outage') throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      return this.#attempt(url, options);
    }
  }

  async #attempt(url: URL, options: DownloadOptions): Promise<Download> {
    this.#signal.throwIfAborted();
    const request = new AbortController();
    this.#running.add(request);
    this.#restartTimer();
    try {
      return await this.#fetch(url, request.signal, options);
    } catch (thrown) {
      this.#signal.throwIfAborted();
      const error: unknown = request.signal.aborted ? request.signal.reason : thrown;
      const isKnown = error instanceof Refusal || serverFaultOf(error) || !url.protocol.startsWith('http');
      throw isKnown ? error : serverError('outage', messageOf(error), error);
    } finally {
      // Ends a download that has been refused.
      request.abort();
      this.#running.delete(request);
      this.#restartTimer();
    }
  }

  async #fetch(url: URL, signal: AbortSignal, { onProgress, inspect }: DownloadOptions): Promise<Download> {
    const response = await fetch(url, { signal });
    const { status } = response;
    // Capacitor on iOS answers with the file and a status of 0.
    if (!response.ok && status !== 0)
      throw serverError(
        status >= 500 || status === 408 || status === 429 ? 'outage' : 'missing',
        `HTTP ${status}`,
      );
    const size = Number(response.headers.get('content-length'));
    const reader = response.body?.getReader();
    // Making one Blob of a large file would hold up a frame, while joining Blobs costs nothing.
    const parts: Blob[] = [];
    let received = 0;
    let head: Uint8Array = new Uint8Array();
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      this.#restartTimer();
      if (received === 0) {
        head = chunk.slice(0, 65536);
        inspect?.(head, Math.max(size, head.length));
      }
      received += chunk.length;
      onProgress?.(size ? Math.min(1, received / size) : 0);
      parts.push(new Blob([chunk]));
    }
    const blob = new Blob(parts);
    signal.throwIfAborted();
    return { blob, head, url: response.url || url.href };
  }

  /** One timer serves all requests, because a browser makes some of them wait while others are busy. */
  #restartTimer(): void {
    clearTimeout(this.#timer);
    if (this.#running.size === 0 || this.#timeout === Infinity) return;
    const giveUp = (): void =>
      this.#abortAll(new Error(`timed out: nothing arrived for ${this.#timeout} s, twice`));
    this.#timer = setTimeout(giveUp, this.#timeout * 1000);
  }

  #abortAll(reason: unknown): void {
    for (const request of this.#running) request.abort(reason);
  }
}
