import { mismatch } from '../errors.js';
import { SAME_ROOM } from '../kernel/apply.js';
import type { State } from '../kernel/state.js';
import type { Seconds } from '../math.js';
import { unevenMechanics } from '../profile/overlays.js';
import type { Profile } from '../profile/types.js';
import type { Events } from './events.js';

/** A 240 Hz frame is 4.2 ms, so a delta in milliseconds is seldom below this. */
const SUSPECT_DELTA = 4;
/** A number this large was not meant as a share of 1. */
export const SUSPECT_SHARE = 5;
const PATIENCE: Seconds = 3;

/** The time that passes for this delta: none, when the delta is bad. */
export function usableDelta(seconds: Seconds): Seconds {
  return typeof seconds === 'number' && seconds > 0 && seconds <= 1e9 ? seconds : 0;
}

/** Notices wiring mistakes that no single call shows, and reports each once. It changes nothing. */
export class MisuseWatch {
  enabled = true;
  readonly #events: Events;
  readonly #suspectBindings: string[] = [];
  #updated = false;
  #firstTick: Seconds | undefined;
  #longDeltas = 0;
  #rapidRooms = 0;
  #checkedProfile: Profile | undefined;

  constructor(events: Events) {
    this.#events = events;
  }

  update(seconds: Seconds, { profile, player }: Pick<State, 'profile' | 'player'>): void {
    const usable = usableDelta(seconds);
    this.#updated = true;
    if (usable !== seconds) {
      const message = mismatch('update', 'the seconds since the last update', seconds);
      this.#events.report('delta', new RangeError(message));
    }
    this.#longDeltas = usable >= SUSPECT_DELTA ? this.#longDeltas + 1 : 0;
    if (this.#longDeltas === 10)
      this.#report(`update takes seconds, and ${seconds} looks like milliseconds.`, 'ms');

    // Numbers on a scale of their own, for which the game forgot to give the top.
    if (!player.maxHealth && (player.health ?? 0) > SUSPECT_SHARE)
      this.#report('setPlayer: health is far above 1. Give maxHealth.');
    while (this.#suspectBindings.length > 0)
      this.#report(`bind("${this.#suspectBindings.shift()}") is far above 1. Give its max.`);

    // Here and not where the profile is given, which for a new bus is before anybody can listen.
    if (profile === this.#checkedProfile || !this.enabled) return;
    this.#checkedProfile = profile;
    for (const message of unevenMechanics(profile)) this.#report(message);
  }

  /** It is reported with the rest, once the frame stands. */
  suspectBinding(name: string): void {
    this.#suspectBindings.push(name);
  }

  /** `setTension` is being called on a bus in this state. */
  room({ sinceRoomChange }: State): void {
    if (sinceRoomChange >= SAME_ROOM) this.#rapidRooms = 0;
    else if (sinceRoomChange > 0 && ++this.#rapidRooms === 30)
      this.#report('setTension starts a room, and is called every frame. For a live value, call bus.bind.');
  }

  tick(now: Seconds): void {
    if (this.#updated || now - (this.#firstTick ??= now) < PATIENCE) return;
    this.#updated = true;
    this.#report('The bus is never updated. Call bus.update(seconds) every frame, or autoUpdate(bus).');
  }

  #report(message: string, cause = message): void {
    if (this.enabled) this.#events.reportOnce(cause, new Error(message));
  }
}
