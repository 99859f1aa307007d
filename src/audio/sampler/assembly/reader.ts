import { feed } from './host';
import { FRACTION_BITS, readMono, readStereo } from './interpolate';

/** Its 4096 mono frames are as many as a place can count. */
export const WINDOW_BYTES = 8192;
/** Seven octaves up. Four such steps must fit in the window. */
export const LONGEST_STEP: f64 = 128;

/**
 * Reads a sample through a small window, which the host keeps filled, with any loop written out. The samples stay out
 * of the kernel's memory, which could grow but never shrink.
 */
@unmanaged
export class Reader {
  window: usize = 0;
  isStereo: bool = false;
  /** These three are in frames of the window. */
  private position: f64 = 0;
  private filled: i32 = 0;
  private end: f64 = 0;

  get isOver(): bool {
    return this.position >= this.end;
  }

  /** Begins `lead` frames before the sample does. */
  reset(lead: f64): void {
    this.filled = <i32>ceil(lead) + 1;
    this.position = ceil(lead) - lead;
    this.end = Infinity;
    memory.fill(this.window, 0, 4 * this.filled);
  }

  /** Fills `from` up to `to` for `voice`. One that `isMuted` only keeps its place. */
  read(voice: usize, step: f64, from: usize, to: usize, isReleased: bool, isMuted: bool): void {
    const scale = <f64>(1 << FRACTION_BITS);
    while (from < to) {
      const position = this.position;
      const room = <f64>(this.filled - 4) - position;
      let count = <i32>((to - from) >> 2);
      if (<f64>count * step > room) count = <i32>(room / step) & ~3;
      if (count <= 0) {
        this.refill(voice, isReleased);
        continue;
      }
      const until = from + 4 * count;
      if (!isMuted) {
        if (this.isStereo) readStereo(this.window, <u32>(position * scale), <u32>(step * scale), from, until);
        else readMono(this.window, <u32>(position * scale), <u32>(step * scale), from, until);
      }
      this.position = position + <f64>count * step;
      from = until;
    }
  }

  private refill(voice: usize, isReleased: bool): void {
    const shift = this.isStereo ? 2 : 1;
    const used = <i32>this.position;
    const kept = this.filled - used;
    const free = this.window + (kept << shift);
    const room = (WINDOW_BYTES >> shift) - kept;
    memory.copy(this.window, this.window + (used << shift), kept << shift);
    this.position -= <f64>used;
    this.end -= <f64>used;
    let added = this.end < Infinity ? 0 : feed(voice, free, room, isReleased);
    if (added === 0) {
      this.end = min(this.end, <f64>kept);
      memory.fill(free, 0, room << shift);
      added = room;
    }
    this.filled = kept + added;
  }
}
