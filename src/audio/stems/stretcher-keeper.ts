import { messageOf } from '../../core/errors.js';
import { Retry, serverFaultOf } from '../assets/failures.js';
import { importScript } from '../assets/scripts.js';
import type { SectionOrder } from '../score/section-kind.js';
import type { Stretcher, StretcherOptions } from './stretch/stretcher.js';

/**
 * Opens the stretcher for the first section that needs it. When its script arrives late or its worklet fails, the
 * sections that asked for it are loaded again.
 */
export class StretcherKeeper {
  readonly #host: StretcherOptions;
  readonly #retry = new Retry();
  readonly #reloads = new Set<() => void>();
  #opening: Promise<Stretcher | undefined> | undefined;
  #stretcher: Stretcher | undefined;
  #disposed = false;

  constructor(host: StretcherOptions) {
    this.#host = host;
  }

  /** Gives undefined where there is none to be had, which is reported. The section then plays at its own tempo. */
  async get({
    reload,
    assets,
  }: Pick<SectionOrder<unknown>, 'reload' | 'assets'>): Promise<Stretcher | undefined> {
    const stretcher = await (this.#opening ??= this.#open());
    assets.signal.throwIfAborted();
    this.#reloads.add(reload);
    assets.signal.addEventListener('abort', () => this.#reloads.delete(reload));
    return stretcher;
  }

  async flush(): Promise<void> {
    await this.#stretcher?.flush();
  }

  dispose(): void {
    this.#disposed = true;
    this.#retry.reset();
    this.#stretcher?.dispose();
  }

  async #open(): Promise<Stretcher | undefined> {
    try {
      const { openStretcher } = await importScript(() => import('./stretch/stretcher.js'));
      this.#stretcher = await openStretcher(this.#host, () => this.#replace());
      this.#retry.reset();
      if (this.#disposed) this.#stretcher.dispose();
      else this.#reloadAll();
    } catch (cause) {
      if (this.#disposed) return undefined;
      const message = `Recorded music cannot follow the tempo here, so it plays at its own: ${messageOf(cause)}`;
      this.#host.report(new Error(message, { cause }));
      if (serverFaultOf(cause)) {
        this.#opening = undefined;
        this.#retry.after(cause, () => void (this.#opening ??= this.#open()));
      }
    }
    return this.#stretcher;
  }

  #replace(): void {
    this.#stretcher?.dispose();
    this.#stretcher = this.#opening = undefined;
    this.#reloadAll();
  }

  #reloadAll(): void {
    const reloads = [...this.#reloads];
    this.#reloads.clear();
    for (const reload of reloads) reload();
  }
}
