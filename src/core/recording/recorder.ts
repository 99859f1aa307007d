import type { TensionBus } from '../bus/bus.js';
import { type BusLink, linkTo, type PendingLanding } from '../bus/link.js';
import { saveState } from '../bus/snapshot.js';
import { expectName, expectThat } from '../errors.js';
import type { Seconds } from '../math.js';
import { diffProfile, type Profile } from '../profile/index.js';
import { MAX_EVENTS, MAX_NUMBERS, type RecordedEvent, type Recording, TICKS_PER_SECOND } from './schema.js';
import { TrackWriter } from './tracks.js';

/** Lint and reports know these kinds. A game may use others too. */
export type MarkKind = 'death' | 'quit' | 'victory' | 'reward' | 'row' | (string & {});

type Unplaced<Event> = Event extends unknown ? Omit<Event, 'step'> : never;

/** Keeps all that goes into a bus from now on, for replay, lint, reports and offline rendering. */
export class Recorder {
  readonly #link: BusLink;
  readonly #head: Pick<Recording, 'profile' | 'start'>;
  readonly #steps: number[] = [];
  readonly #events: RecordedEvent[] = [];
  readonly #writer = new TrackWriter();
  #profile: Profile;
  #pending: PendingLanding | null = null;
  /** The part of a tick that rounding has left over, so that time never drifts. */
  #owed = 0;
  #detach: (() => void) | undefined;

  constructor(bus: TensionBus) {
    const link = (this.#link = linkTo(bus, 'Recorder'));
    this.#profile = bus.profile;
    this.#head = { profile: diffProfile(bus.profile), start: saveState(link.state) };
    this.#writer.believe(link.state);
    this.#detach = link.tap({
      update: (seconds, landing) => this.#update(seconds, landing),
      room: (level, roomType) => {
        // First, because the room's cue comes from the profile.
        this.#noteProfile();
        this.#add({ type: 'room', level, roomType });
        this.#writer.doubtRoom();
      },
      cue: (name, { x, y }) =>
        this.#add({ type: 'cue', name, ...(x !== undefined && { x }), ...(y !== undefined && { y }) }),
      jump: () => {
        this.#add({ type: 'restore', snapshot: saveState(link.state) });
        this.#writer.believe(link.state);
      },
      mark: (kind, label) => this.mark(kind, label),
    });
  }

  /** Notes something that happened in the game, now. */
  mark(kind: MarkKind, label?: string): void {
    expectName(kind, 'mark: kind');
    expectThat(label === undefined || typeof label === 'string', 'mark: label', 'text', label);
    this.#add({ type: 'mark', kind, ...(label !== undefined && { label }) });
  }

  /** A copy of what has been recorded so far. It can still be had after `dispose`. */
  recording(): Recording {
    return structuredClone({
      version: 1,
      ...this.#head,
      steps: this.#steps,
      tracks: this.#writer.tracks,
      events: this.#events,
    });
  }

  /** Stops recording. */
  dispose(): void {
    this.#detach?.();
    this.#detach = undefined;
  }

  #add(event: Unplaced<RecordedEvent>): void {
    if (this.#detach) this.#events.push({ step: this.#steps.length, ...event });
  }

  #noteProfile(): void {
    const { profile } = this.#link.state;
    if (profile !== this.#profile) this.#add({ type: 'profile', profile: diffProfile(profile) });
    this.#profile = profile;
  }

  #update(seconds: Seconds, landing: boolean): void {
    const { state, pending } = this.#link;
    // The margin leaves room for one more update and the closing marks.
    if (
      this.#writer.size + this.#steps.length > MAX_NUMBERS * 0.99 ||
      this.#events.length > MAX_EVENTS * 0.99
    ) {
      this.dispose();
      return this.#link.report(
        'recording',
        new RangeError('The recording is full and has stopped. What it holds is kept.'),
      );
    }
    this.#noteProfile();
    if (pending !== this.#pending) this.#noteAnticipation(pending);
    if (landing) {
      this.#add({ type: 'land' });
      this.#pending = null;
    }

    this.#owed += seconds * TICKS_PER_SECOND;
    const ticks = Math.max(0, Math.round(this.#owed));
    this.#owed -= ticks;
    const player = this.#writer.write(this.#steps.length, state, ticks / TICKS_PER_SECOND);
    if (player) this.#add({ type: 'player', player });
    if (landing) this.#writer.doubtRoom();
    this.#steps.push(ticks);
  }

  #noteAnticipation(pending: PendingLanding | null): void {
    this.#pending = pending;
    if (!pending) return this.#add({ type: 'cancel' });
    const { roomType, cue, startBar, landBar } = pending.anticipation;
    this.#add({ type: 'anticipate', level: pending.doorLevel, roomType, cue, bars: landBar - startBar });
  }
}
