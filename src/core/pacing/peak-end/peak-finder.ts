import type { Seconds } from '../../math.js';

/** A point in a run. */
export interface Moment<Context = unknown> {
  time: Seconds;
  /** The value then, 0..1. */
  intensity: number;
  /** A copy of the context that was recorded with it, or null. */
  context: Context | null;
}

export interface Summit extends Moment {
  /** The lowest value between the summit before and this one. */
  valley: number;
}

/** How far a summit stands above the deepest dip on the way to higher ground. Of two equals, the later is higher. */
function prominence(summits: readonly Summit[], index: number): number {
  const { intensity } = summits[index]!;
  let saddle = 0;
  for (let at = index, dip = 1; at > 0; at--) {
    dip = Math.min(dip, summits[at]!.valley);
    if (summits[at - 1]!.intensity <= intensity) continue;
    saddle = dip;
    break;
  }
  for (let at = index + 1, dip = 1; at < summits.length; at++) {
    dip = Math.min(dip, summits[at]!.valley);
    if (summits[at]!.intensity >= intensity) return intensity - Math.max(saddle, dip);
  }
  return intensity - saddle;
}

/** Finds the peaks of a stream of values in bounded memory, by forgetting the least prominent. */
export class PeakFinder {
  /** In order of time. The last may still be climbing. */
  summits: Summit[] = [];
  /** The lowest value since the last summit. */
  low = 0;
  latest = 0;
  readonly capacity: number;
  readonly #minProminence: number;

  constructor(capacity: number, minProminence: number) {
    this.capacity = capacity;
    this.#minProminence = minProminence;
  }

  /** Returns the summit that this value has made or raised, for the caller to give it a context. */
  add(time: Seconds, value: number, separation: Seconds): Summit | undefined {
    const last = this.summits.at(-1);
    const { low } = this;
    // Only a climb can make a peak: the slope down from a bump that came too soon is not one.
    const isClimbing = value > this.latest;
    this.latest = value;
    this.low = Math.min(low, value);
    if (!isClimbing) return undefined;
    if (last) {
      const floor = low + this.#minProminence - 1e-9;
      const standsApart = last.intensity >= floor && time - last.time >= separation;
      if (standsApart ? value < floor : value <= last.intensity) return undefined;
      if (!standsApart) {
        this.low = last.intensity = value;
        last.time = time;
        return last;
      }
    }
    const summit = { time, intensity: value, context: null, valley: low };
    this.low = value;
    if (this.summits.push(summit) > this.capacity) this.#forgetOne();
    return summit;
  }

  /** The `count` most prominent summits, highest first. */
  best(count: number): Summit[] {
    return this.summits
      .map((summit, index) => ({ summit, rank: prominence(this.summits, index) }))
      .sort(
        (a, b) => b.rank - a.rank || b.summit.intensity - a.summit.intensity || b.summit.time - a.summit.time,
      )
      .slice(0, count)
      .map(({ summit }) => summit)
      .sort((a, b) => b.intensity - a.intensity || a.time - b.time);
  }

  /** Never the newest, whose height is not known yet. */
  #forgetOne(): void {
    const ranks = this.summits.slice(0, -1).map((_, index) => prominence(this.summits, index));
    const index = ranks.indexOf(Math.min(...ranks));
    const [{ valley }] = this.summits.splice(index, 1) as [Summit];
    const next = this.summits[index]!;
    next.valley = Math.min(next.valley, valley);
  }
}
