import type { Seconds } from '../../core/math.js';
import { type GridUnit, startsA, type TempoMap } from './tempo-map.js';
import type { Cancel, Harmony, StepEvent, Stinger } from './types.js';

/** Plays a sound at a time, in the harmony of that time. */
export type Play = (time: Seconds, harmony: Harmony | null) => void;

/** Times the one-off sounds: at once or on the grid, and no more often than their cooldowns allow. */
export class Stingers {
  readonly #find: (cue: string) => Stinger | undefined;
  readonly #map: TempoMap;
  /** Only cues that have a stinger get in here, so a game's made-up names cannot grow it. */
  readonly #lastCued = new Map<string, Seconds>();
  readonly #lastSounded = new Map<string, Seconds>();
  /** By cue name, so that a cue waits only once, or by the function itself. */
  readonly #waiting = new Map<string | Play, { unit: GridUnit; play: Play }>();

  constructor(find: (cue: string) => Stinger | undefined, map: TempoMap) {
    this.#find = find;
    this.#map = map;
  }

  cue(name: string, now: Seconds): void {
    const stinger = this.#find(name);
    if (!stinger || now < (this.#lastCued.get(name) ?? -Infinity) + (stinger.cooldown ?? 0)) return;
    this.#lastCued.set(name, now);
    this.schedule(stinger.quantize ?? 'now', now, (time) => void this.#play(name, stinger, time), name);
  }

  /** Plays an anticipation's cue on its downbeat, whatever the cooldown. Returns the function that takes it back. */
  land(name: string, time: Seconds): Cancel | undefined {
    const stinger = this.#find(name);
    return stinger && this.#play(name, stinger, time);
  }

  schedule(unit: GridUnit | 'now', now: Seconds, play: Play, key: string | Play = play): void {
    if (unit === 'now') return play(now, this.#harmonyAt(now));
    const step = this.#map.find((event) => event.time >= now && startsA(unit, event));
    if (step) play(step.event.time, step.event.harmony);
    else this.#waiting.set(key, { unit, play });
  }

  /** Plays what was waiting for a step that has just been scheduled. */
  step(event: StepEvent): void {
    for (const [key, { unit, play }] of this.#waiting) {
      if (startsA(unit, event) && this.#waiting.delete(key)) play(event.time, event.harmony);
    }
  }

  clear(): void {
    this.#waiting.clear();
  }

  #harmonyAt(time: Seconds): Harmony | null {
    return this.#map.at(time)?.event.harmony ?? null;
  }

  #play(name: string, stinger: Stinger, time: Seconds): Cancel | undefined {
    // The same sound twice at the same instant would only be louder.
    if (this.#lastSounded.get(name) === time) return undefined;
    this.#lastSounded.set(name, time);
    const cancel = stinger.play(time, this.#harmonyAt(time));
    return (at) => {
      this.#lastSounded.delete(name);
      cancel(at);
    };
  }
}
