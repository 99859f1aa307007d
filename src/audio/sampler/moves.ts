import type { Seconds } from '../../core/math.js';
import type { GroupParam } from './types.js';

/** A straight line to `value`. */
interface Move {
  value: number;
  time: Seconds;
  seconds: Seconds;
}

function along(from: number, { value, time, seconds }: Move, now: Seconds): number {
  if (now >= time + seconds) return value;
  return now <= time ? from : from + ((value - from) * (now - time)) / seconds;
}

/** A number, and the moves that are planned for it. */
export class Moves {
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

  /** Forgets what came before `time`, so the times must never go back. */
  at(time: Seconds): number {
    const planned = this.#planned;
    while (planned.length > 0 && planned[0]!.time <= time) {
      this.#from = along(this.#from, this.#move, planned[0]!.time);
      this.#move = planned.shift()!;
    }
    return along(this.#from, this.#move, time);
  }

  /** As `at`, but forgets nothing. */
  ahead(time: Seconds): number {
    let [from, move] = [this.#from, this.#move];
    for (const next of this.#planned)
      if (next.time <= time) [from, move] = [along(from, move, next.time), next];
    return along(from, move, time);
  }
}

/** A new group's params, at rest. */
export function createMoves(): Record<GroupParam, Moves> {
  return {
    gain: new Moves(1),
    fade: new Moves(1),
    pan: new Moves(0),
    bend: new Moves(0),
    vibrato: new Moves(0),
    brightness: new Moves(0),
    reverb: new Moves(1),
  };
}
