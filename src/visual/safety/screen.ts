import type { Seconds } from '../../core/math.js';
import type { Pools } from '../lights/pools.js';
import type { LookView } from '../lights/types.js';
import type { FlashLimiter } from './flash-limiter.js';

/** With no count of frames, an attachment that comes this long after a disposal may have left a frame unlit. */
const GAP: Seconds = 0.002;

/** What a look showed, and the strokes that it spent. This outlives it. */
export interface Shown {
  readonly flashLimiter: FlashLimiter;
  readonly pools: Pools;
  /** When the screen began to show an unlit picture instead, if it did. */
  unlitSince?: Seconds;
}

/** One look on a screen. */
export interface Attachment {
  readonly bus: object;
  readonly view: LookView | undefined;
  /** What it lights. Undefined where the adapter does not say. */
  readonly picture: object | undefined;
  readonly shown: Shown;
}

const screens = /* @__PURE__ */ new WeakMap<object, Screen>();

/** The looks on one canvas. They hand the flash limiter's memory on, so that changing scenes does not renew it. */
export class Screen {
  readonly #key: object;
  /** Oldest first. */
  readonly #attachments = new Set<Attachment>();
  /** Those that have drawn on every frame since they last entered. */
  readonly #drawing = new Set<Attachment>();
  #last: Shown | undefined;
  #drawnAt = -Infinity;
  /** When the look that drew last was disposed, until the next is attached. */
  #left: { time: Seconds; frames: number | undefined } | undefined;

  private constructor(key: object) {
    this.#key = key;
  }

  static of(key: object): Screen {
    if (!screens.has(key)) screens.set(key, new Screen(key));
    return screens.get(key)!;
  }

  attach(attachment: Attachment, now: Seconds): void {
    this.#attachments.add(attachment);
    if (!this.#left) return;
    const { time, frames } = this.#left;
    const unlit = frames === undefined ? now - time > GAP : attachment.view?.countFrames?.() !== frames;
    if (unlit) this.#last!.unlitSince ??= time;
    this.#left = undefined;
  }

  detach(attachment: Attachment, now: Seconds): void {
    this.#attachments.delete(attachment);
    this.#drawing.delete(attachment);
    // One that never drew leaves the screen as it found it.
    const wasLast = attachment.shown === this.#last || this.#attachments.size === 0;
    if (this.#last && wasLast) this.#left = { time: now, frames: attachment.view?.countFrames?.() };
  }

  /** A newer look that lights the same picture, or a part of it. That one is drawn instead. */
  doubledBy(attachment: Attachment): Attachment | undefined {
    let newer = false;
    for (const other of this.#attachments) {
      if (newer && other.view?.isVisible?.() !== false && this.#overlap(attachment, other)) return other;
      newer ||= other === attachment;
    }
    return undefined;
  }

  /** Whether a look drew on the frame before, so that it simply goes on. */
  isDrawing(attachment: Attachment): boolean {
    return this.#drawing.has(attachment);
  }

  /**
   * What a look that starts to draw must go on from. A look of another bus that is still drawing has a part of the
   * screen to itself, so that leaves nothing to go on from.
   */
  shownBefore(attachment: Attachment, now: Seconds): Shown | undefined {
    // Only a game's tests turn the clock back, and then the memory would never run out.
    if (now < this.#drawnAt) return undefined;
    for (const other of this.#drawing) {
      if (other.shown === this.#last && other.bus !== attachment.bus && this.#isOn(other)) return undefined;
      // Looks that name no picture may be on different screens.
      if (other.shown === this.#last && !other.picture) return undefined;
    }
    return this.#last === attachment.shown && this.#last.unlitSince === undefined ? undefined : this.#last;
  }

  /** Notes that a look is drawing this frame. */
  draw(attachment: Attachment, now: Seconds): void {
    this.#drawnAt = now;
    for (const other of this.#drawing)
      if (other !== attachment && !this.#isOn(other)) this.#drawing.delete(other);
    this.#drawing.add(attachment);
    this.#last = attachment.shown;
    this.#left = attachment.shown.unlitSince = undefined;
  }

  #isOn(attachment: Attachment): boolean {
    return attachment.view?.isVisible?.() !== false && !this.doubledBy(attachment);
  }

  #overlap(a: Attachment, b: Attachment): boolean {
    if (!a.picture || !b.picture) return false;
    if (a.picture === b.picture || a.picture === this.#key || b.picture === this.#key) return true;
    return Boolean(a.view?.contains?.(b.picture) || b.view?.contains?.(a.picture));
  }
}
