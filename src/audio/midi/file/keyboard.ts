import type { Beats } from '../../transport/types.js';
import type { Note } from '../sequence.js';

/** A note whose lengths are filled in when it ends. */
export type OpenNote = { -readonly [Field in keyof Note]: Note[Field] };

/** The keys and pedals of one channel, which decide when each note ends. */
export class Keyboard {
  /** By key, the oldest first. */
  readonly #down = new Map<number, OpenNote[]>();
  /** By key, those that a pedal holds. */
  readonly #ringing = new Map<number, OpenNote>();
  /** The keys for which the file has too few note-offs. */
  readonly #unmatched: ReadonlySet<number>;
  #sustainSince: Beats = Infinity;
  /** What the sostenuto pedal caught, while it is down. */
  #caught: Set<OpenNote> | undefined;

  constructor(unmatched: ReadonlySet<number>) {
    this.#unmatched = unmatched;
  }

  press(key: number, note: OpenNote): void {
    this.#damp(key, note.beat);
    const down = this.#down.get(key) ?? [];
    // A note that is never ended lasts until its key is struck again. So does the oldest of too many.
    while (down[0] && (down.length >= 16 || (this.#unmatched.has(key) && down[0].beat < note.beat))) {
      const old = down.shift()!;
      old.held = old.length = note.beat - old.beat;
    }
    down.push(note);
    this.#down.set(key, down);
  }

  /** Ends the oldest note on the key. Where the file has too few note-offs, it ends every note struck before it. */
  release(key: number, beat: Beats): void {
    const down = this.#down.get(key) ?? [];
    if (this.#unmatched.has(key)) this.#letGoBefore(key, beat);
    else if (down[0]) this.#letGo(key, down.shift()!, beat);
  }

  /** Lets go of every key that was struck before `beat`. The pedals still hold. */
  releaseAll(beat: Beats): void {
    for (const key of this.#down.keys()) this.#letGoBefore(key, beat);
  }

  setSustain(isDown: boolean, beat: Beats): void {
    this.#sustainSince = isDown ? Math.min(this.#sustainSince, beat) : Infinity;
    if (!isDown) this.#dampUnheld(beat);
  }

  setSostenuto(isDown: boolean, beat: Beats): void {
    this.#caught = isDown ? (this.#caught ?? new Set([...this.#down.values()].flat())) : undefined;
    if (!isDown) this.#dampUnheld(beat);
  }

  /** Ends every note that began before `beat`, whatever holds it. */
  silence(beat: Beats): void {
    this.releaseAll(beat);
    for (const key of this.#ringing.keys()) this.#damp(key, beat);
  }

  #letGoBefore(key: number, beat: Beats): void {
    const down = this.#down.get(key) ?? [];
    while (down[0] && down[0].beat < beat) this.#letGo(key, down.shift()!, beat);
    if (down.length === 0) this.#down.delete(key);
  }

  #letGo(key: number, note: OpenNote, beat: Beats): void {
    note.held = note.length = beat - note.beat;
    const isStruckAgain = !!this.#down.get(key)?.length;
    if (!isStruckAgain && this.#isHeld(note, beat)) this.#ringing.set(key, note);
  }

  /** A pedal that goes down just as the key comes up does not catch it. */
  #isHeld(note: OpenNote, beat: Beats): boolean {
    return this.#sustainSince < beat || !!this.#caught?.has(note);
  }

  #dampUnheld(beat: Beats): void {
    for (const [key, note] of this.#ringing) if (!this.#isHeld(note, beat)) this.#damp(key, beat);
  }

  #damp(key: number, beat: Beats): void {
    const note = this.#ringing.get(key);
    if (note) note.held = Math.max(note.length, beat - note.beat);
    this.#ringing.delete(key);
  }
}
