import type { Seconds } from '../../core/math.js';

const ATTEMPTS = 2;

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

/** Fetches files, and gives up on those that hang. */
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

  /** The `url` of the result is where redirects led. */
  async get(url: URL, onProgress?: (share: number) => void): Promise<{ bytes: ArrayBuffer; url: string }> {
    for (let attempt = 1; ; attempt++) {
      this.#signal.throwIfAborted();
      const request = new AbortController();
      this.#running.add(request);
      this.#restartTimer();
      try {
        return await this.#fetch(url, request.signal, onProgress);
      } catch (error) {
        if (!request.signal.aborted) throw error;
        if (attempt === ATTEMPTS) throw request.signal.reason;
      } finally {
        this.#running.delete(request);
        this.#restartTimer();
      }
    }
  }

  async #fetch(
    url: URL,
    signal: AbortSignal,
    onProgress?: (share: number) => void,
  ): ReturnType<Downloader['get']> {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const size = Number(response.headers.get('content-length')) || Infinity;
    let received = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, out) => {
        this.#restartTimer();
        onProgress?.(Math.min(1, (received += chunk.length) / size));
        out.enqueue(chunk);
      },
    });
    const bytes = await new Response(response.body?.pipeThrough(counter, { signal })).arrayBuffer();
    return { bytes, url: response.url };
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
