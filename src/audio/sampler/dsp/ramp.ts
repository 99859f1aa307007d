import type { Seconds } from '../../../core/math.js';

interface Move {
  value: number;
  time: Seconds;
  seconds: Seconds;
}

/** A number that moves in straight lines. It is read at times that never go back. */
export class Ramp {
  #from: number;
  #move: Move;
  readonly #planned: Move[] = [];

  constructor(value: number) {
    this.#from = value;
    this.#move = { value, time: -Infinity, seconds: 0 };
  }

  /** Replaces whatever was planned for `time` or later, but for a jump at `time`, from which this then starts. */
  set(value: number, time: Seconds, seconds: Seconds): void {
    const planned = this.#planned;
    const replaces = (move: Move): boolean =>
      move.time > time || (move.time === time && (move.seconds > 0 || seconds === 0));
    while (planned.length > 0 && replaces(planned.at(-1)!)) planned.pop();
    planned.push({ value, time, seconds });
  }

  at(time: Seconds): number {
    const planned = this.#planned;
    while (planned.length > 0 && planned[0]!.time <= time) {
      this.#from = this.#along(planned[0]!.time);
      this.#move = planned.shift()!;
    }
    return this.#along(time);
  }

  #along(now: Seconds): number {
    const { value, time, seconds } = this.#move;
    if (now >= time + seconds) return value;
    return now <= time ? this.#from : this.#from + ((value - this.#from) * (now - time)) / seconds;
  }
}
