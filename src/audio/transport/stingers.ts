import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import { mismatch } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { childPath } from '../../core/schema.js';
import type { StepEvent } from './grid.js';
import type { Library } from '../score/library.js';
import type { ScoreStinger } from '../score/types.js';
import { type Cancel, onEach, type Stage } from './stage.js';

interface Stinger extends Omit<ScoreStinger, 'src'> {
  readonly sound: AudioBuffer | string;
}

function isDue({ quantize }: Stinger, { step }: StepEvent): boolean {
  return (quantize === 'bar' ? step : step % 4) === 0;
}

/** Turns cues into stingers: at once or on the grid, and no oftener than their cooldowns allow. */
export class Stingers {
  library: Library | undefined;
  readonly #bus: TensionBus;
  readonly #stages: readonly Stage[];
  /** Only cues that have a stinger get in here, so a game's made-up names cannot grow it. */
  readonly #lastCued = new Map<string, Seconds>();
  readonly #lastSounded = new Map<string, Seconds>();
  readonly #waiting = new Map<string, Stinger>();

  constructor(bus: TensionBus, stages: readonly Stage[]) {
    this.#bus = bus;
    this.#stages = stages;
  }

  /** `laid` holds the steps that are scheduled already, where the next beat may be. */
  cue(name: string, now: Seconds, laid: readonly StepEvent[]): void {
    const stinger = this.#find(name);
    if (!stinger || now < (this.#lastCued.get(name) ?? -Infinity) + (stinger.cooldown ?? 0)) return;
    this.#lastCued.set(name, now);
    const onGrid = (stinger.quantize ?? 'now') !== 'now';
    const time = onGrid ? laid.find((step) => step.time >= now && isDue(stinger, step))?.time : now;
    if (time === undefined) this.#waiting.set(name, stinger);
    else this.#play(name, stinger, time);
  }

  /** Plays an anticipation's cue on its downbeat, whatever the cooldown. Returns the function that takes it back. */
  land(name: string, time: Seconds): Cancel | undefined {
    const stinger = this.#find(name);
    return stinger && this.#play(name, stinger, time);
  }

  step(step: StepEvent): void {
    for (const [name, stinger] of this.#waiting) {
      if (isDue(stinger, step) && this.#waiting.delete(name)) this.#play(name, stinger, step.time);
    }
  }

  clear(): void {
    this.#waiting.clear();
  }

  #play(name: string, { sound, gain = 1 }: Stinger, time: Seconds): Cancel | undefined {
    // The same sound twice at the same instant would only be louder.
    if (this.#lastSounded.get(name) === time) return undefined;
    this.#lastSounded.set(name, time);
    return onEach(this.#stages, (stage) => stage.playStinger(sound, time, gain));
  }

  #find(name: string): Stinger | undefined {
    const recorded = this.library?.stingers.get(name);
    if (recorded) return { ...this.library!.sections.score.stingers![name], sound: recorded };
    const { stingers } = this.#bus.profile.audio;
    const stinger = Object.hasOwn(stingers, name) ? stingers[name] : null;
    if (!stinger || this.#stages[0]!.band.hasStinger(stinger.sound)) return stinger ?? undefined;
    const path = `${childPath('profile.audio.stingers', name)}.sound`;
    portOf(this.#bus, path).report(
      path,
      new TypeError(mismatch(path, "one of the style's sounds", stinger.sound)),
    );
    return undefined;
  }
}
