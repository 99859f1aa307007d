import type { Seconds } from '../../../core/math.js';
import { createMoves } from '../moves.js';
import type { GroupParam } from '../types.js';

/** A group on the audio thread. Its values, with its parents', are folded into each voice whenever they change. */
export class GroupState {
  readonly parent: GroupState | undefined;
  readonly output: number;
  readonly params = createMoves();
  gain = 1;
  pan = 0;
  /** The bend, as a ratio. */
  rate = 1;
  vibrato = 0;
  brightness = 0;
  reverb = 1;
  /** Counts the changes of those values, so that voices and the groups inside it can tell when to follow. */
  version = 0;
  /** The sum of squares since the meters were last sent. */
  energy = 0;
  /** Its values stand still from this time, so they need not be worked out again. */
  #settlesAt: Seconds = 0;
  #updatedAt: Seconds = -1;
  #checkedAt: Seconds = -1;
  #parentVersion = 0;

  constructor(parent: GroupState | undefined, output: number) {
    this.parent = parent;
    this.output = output;
  }

  set(param: GroupParam, value: number, time: Seconds, seconds: Seconds): void {
    this.params[param].set(value, time, seconds);
    this.#settlesAt = Math.max(this.#settlesAt, time + seconds);
    this.#updatedAt = -1;
  }

  /** Works its values out for the end of a block. */
  update(time: Seconds): void {
    const { parent, params } = this;
    if (time === this.#checkedAt) return;
    this.#checkedAt = time;
    parent?.update(time);
    const inherited = parent ? parent.version : 0;
    const moving = this.#updatedAt < this.#settlesAt;
    if (!moving && inherited === this.#parentVersion) return;
    this.#updatedAt = time;
    this.#parentVersion = inherited;
    this.version++;
    this.gain = params.gain.at(time) * Math.sin((params.fade.at(time) * Math.PI) / 2) * (parent?.gain ?? 1);
    this.pan = params.pan.at(time) + (parent?.pan ?? 0);
    this.rate = 2 ** (params.bend.at(time) / 12) * (parent?.rate ?? 1);
    this.vibrato = params.vibrato.at(time) + (parent?.vibrato ?? 0);
    this.brightness = params.brightness.at(time) + (parent?.brightness ?? 0);
    this.reverb = params.reverb.at(time) * (parent?.reverb ?? 1);
  }

  isWithin(other: GroupState): boolean {
    return this === other || (this.parent?.isWithin(other) ?? false);
  }
}
