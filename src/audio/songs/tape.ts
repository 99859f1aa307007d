// Reads a recording as an endless tape: its start, and then its loop over and over, with the seam mended.
import type { Seconds } from '../../core/math.js';
import { healSeam, SEAM } from '../stems/clip.js';
import type { TimeRange } from '../score/song-types.js';
import type { Recording } from './recording.js';

/** Enough of each end of a loop for `healSeam` to work with. */
const CONTEXT: Seconds = 0.25;

/**
 * Fades from `old` into `fresh`, in `fresh`. The level holds whether the two are the same sound or unrelated.
 */
export function crossfade(old: readonly Float32Array[], fresh: readonly Float32Array[]): void {
  let [both, power] = [0, 1e-12];
  old.forEach((data, side) =>
    data.forEach((value, i) => {
      both += 2 * value * fresh[side]![i]!;
      power += value ** 2 + fresh[side]![i]! ** 2;
    }),
  );
  const likeness = Math.max(0, both / power);
  old.forEach((data, side) =>
    data.forEach((value, i) => {
      const share = Math.sin((((i + 0.5) / data.length) * Math.PI) / 2) ** 2;
      const level = Math.sqrt(1 - 2 * share * (1 - share) * (1 - likeness));
      fresh[side]![i] = (value * (1 - share) + fresh[side]![i]! * share) / level;
    }),
  );
}

/** Samples that take the place of others, from the place `start` on. */
export interface Patch {
  readonly start: number;
  readonly channels: readonly Float32Array[];
}

/** Writes as much of a patch as falls into `into`, which begins at the place `from`. */
export function applyPatch({ start, channels }: Patch, into: readonly Float32Array[], from: number): void {
  const [first, end] = [Math.max(start, from), Math.min(start + channels[0]!.length, from + into[0]!.length)];
  if (first < end)
    into.forEach((data, side) =>
      data.set(channels[side]!.subarray(first - start, end - start), first - from),
    );
}

/** Places are in samples. Outside the recording it is silent. */
export class Tape {
  readonly recording: Recording;
  /** In samples. Infinity if it does not loop. */
  readonly loopLength: number = Infinity;
  readonly #end: number = Infinity;
  readonly #seam: Patch | undefined;

  /** `fade` is the longest crossfade that the seam may have. */
  constructor(recording: Recording, loop: TimeRange | undefined, fade: Seconds) {
    this.recording = recording;
    if (!loop) return;
    const [start, end] = [this.toSamples(loop.start), this.toSamples(loop.end)];
    this.#end = end;
    this.loopLength = end - start;
    const before = Math.min(this.toSamples(fade), start, this.loopLength >> 1);
    this.#seam = loop.start >= SEAM ? this.#fadeBefore(start, end, before) : this.#heal(start, end);
  }

  toSamples(seconds: Seconds): number {
    return Math.round(seconds * this.recording.sampleRate);
  }

  read(from: number, count: number): Float32Array<ArrayBuffer>[] {
    const into = this.#copy(from, Math.min(count, Math.max(0, this.#end - from)), count);
    if (!this.#seam) return into;
    const firstLap = Math.max(0, Math.floor((from - this.#end) / this.loopLength));
    for (let lap = firstLap; this.#seam.start + lap * this.loopLength < from + count; lap++) {
      const lapStart = this.#end + lap * this.loopLength;
      const [first, end] = [Math.max(from, lapStart), Math.min(from + count, lapStart + this.loopLength)];
      if (first < end)
        applyPatch(
          { start: first, channels: this.#copy(first - (lap + 1) * this.loopLength, end - first) },
          into,
          from,
        );
      applyPatch(this.#seam, into, from - lap * this.loopLength);
    }
    return into;
  }

  #copy(from: number, count: number, room = count): Float32Array<ArrayBuffer>[] {
    const { channels, scale } = this.recording;
    return channels.map((data) => {
      const into = new Float32Array(room);
      const end = Math.min(count, data.length - from);
      for (let i = Math.max(0, -from); i < end; i++) into[i] = data[from + i]! * scale;
      return into;
    });
  }

  /** The end of the loop fades into what leads up to its start. */
  #fadeBefore(start: number, end: number, length: number): Patch {
    const channels = this.#copy(start - length, length);
    crossfade(this.#copy(end - length, length), channels);
    return { start: end - length, channels };
  }

  /** Where nothing leads up to the start, the seam is mended as that of a stem is. */
  #heal(start: number, end: number): Patch {
    const context = Math.min(this.toSamples(CONTEXT), this.loopLength >> 1);
    const reach = Math.min(this.toSamples(SEAM) + 1, context);
    const ends = this.#copy(start, context, 2 * context + this.toSamples(SEAM) + 1);
    applyPatch({ start: context, channels: this.#copy(end - context, context) }, ends, 0);
    healSeam(ends, 2 * context, this.recording.sampleRate);
    const channels = ends.map((data) =>
      data.slice(2 * context - reach, 2 * context + reach).map((value, i) => value + (data[i - reach] ?? 0)),
    );
    return { start: end - reach, channels };
  }
}
