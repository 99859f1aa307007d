import { TensionBus } from '../bus/bus.js';
import { type BusLink, linkTo } from '../bus/link.js';
import type { BusSnapshot } from '../bus/snapshot.js';
import { clamp } from '../math.js';
import type { PlayerState } from '../player.js';
import type { Profile } from '../profile/index.js';
import { type RecordedEvent, TICKS_PER_SECOND } from './schema.js';
import type { Timeline } from './timeline.js';

/** All that is needed to carry on from a place in a recording. */
export interface Position {
  readonly step: number;
  readonly event: number;
  readonly snapshot: BusSnapshot;
  readonly profile: Profile;
  /** The index of the `anticipate` event that has not landed yet, or -1. */
  readonly announcement: number;
}

/** Feeds a recording, step by step, to a real bus. */
export class Playhead {
  readonly bus: TensionBus;
  step = 0;
  readonly #timeline: Timeline;
  readonly #link: BusLink;
  readonly #ownProfile: boolean;
  #event = 0;
  #announcement = -1;
  #landing = false;
  #exactPlayer: PlayerState | undefined;

  /** A given `profile` stands in for every profile in the recording. */
  constructor(timeline: Timeline, profile?: Profile) {
    this.#timeline = timeline;
    this.#ownProfile = profile !== undefined;
    this.bus = new TensionBus({ profile: profile ?? timeline.recording.profile });
    this.#link = linkTo(this.bus, 'Replay');
    this.#link.landsNow = () => this.#landing;
    this.bus.restore(timeline.recording.start);
    // Recorded mistakes were reported when they were made, and an idle replay is not a bus that nobody updates.
    this.#link.excuseMisuse();
  }

  get position(): Position {
    const { bus, step } = this;
    return {
      step,
      event: this.#event,
      snapshot: bus.snapshot(),
      profile: bus.profile,
      announcement: this.#announcement,
    };
  }

  set position({ step, event, snapshot, profile, announcement }: Position) {
    this.step = step;
    this.#event = event;
    this.#announcement = announcement;
    this.bus.setProfile(profile);
    this.bus.restore(snapshot);
    this.#announce();
  }

  /** Plays on until `step` steps are done. */
  playTo(step: number): void {
    const { steps, tracks } = this.#timeline.recording;
    const { firstMove, moveTracks, moveValues } = this.#timeline;
    while (this.step < step) {
      this.#playEvents();
      const { state } = this.#link;
      for (let move = firstMove[this.step]!, end = firstMove[this.step + 1]!; move < end; move++) {
        const { input, name, decayRate } = tracks[moveTracks[move]!]!;
        const value = moveValues[move]!;
        // Halfway to ABSENT, since fine figures can round to just below 0.
        const absent = value < -0.5;
        if (input === 'source') {
          if (absent) state.sources.remove(name!);
          else state.sources.set(name!, value, decayRate);
        } else if (input === 'baseline') state.baseline = clamp(value);
        else if (input === 'override') state.override = absent ? null : clamp(value);
        else state.player[input] = input === 'maxHealth' ? Math.max(value, Number.MIN_VALUE) : value;
      }
      if (this.#exactPlayer) state.player = { ...this.#exactPlayer };
      this.bus.update(steps[this.step++]! / TICKS_PER_SECOND);
      this.#landing = false;
      this.#exactPlayer = undefined;
    }
  }

  /** Plays the cues that came after the last update, such as the one for a defeat. */
  playEnding(): void {
    const { events, steps } = this.#timeline.recording;
    if (this.step < steps.length) return;
    for (const event of events.slice(this.#event)) if (event.type === 'cue') this.#play(event);
    this.#event = events.length;
  }

  #playEvents(): void {
    const { events } = this.#timeline.recording;
    while (events[this.#event]?.step === this.step) this.#play(events[this.#event++]!);
  }

  #play(event: RecordedEvent): void {
    const { bus } = this;
    if (event.type === 'room') bus.setTension(event.level, event.roomType);
    else if (event.type === 'cue') bus.cue(event.name, { x: event.x, y: event.y });
    else if (event.type === 'player') this.#exactPlayer = event.player;
    else if (event.type === 'restore') bus.restore(event.snapshot);
    else if (event.type === 'profile' && !this.#ownProfile) bus.setProfile(event.profile);
    else if (event.type === 'anticipate' || event.type === 'cancel') {
      this.#announcement = event.type === 'cancel' ? -1 : this.#event - 1;
      this.#announce();
    } else if (event.type === 'land') {
      if (!bus.anticipation) this.#announce();
      this.#announcement = -1;
      this.#landing = true;
    }
  }

  #announce(): void {
    const { times, recording } = this.#timeline;
    const link = this.#link;
    const event = recording.events[this.#announcement];
    link.pending = null;
    if (event?.type !== 'anticipate') return;
    let next = this.#announcement + 1;
    while (/^(?!land|cancel|anticipate)./.test(recording.events[next]?.type ?? '')) next++;
    const ending = recording.events[next];
    const wait =
      ending?.type === 'land' ? (times[ending.step + 1] ?? Infinity) - times[this.step]! : Infinity;
    // This bus counts its own bars, so it aims for the downbeat nearest to the recorded landing.
    const bars = wait < Infinity ? (wait * this.bus.frame.bpm) / 240 : event.bars;
    this.bus.anticipate(event.level, event.roomType, { cue: event.cue, bars: clamp(bars - 0.5, 0.5, 64) });
    const { pending } = this.#link;
    if (pending) link.pending = { ...pending, landTime: link.state.time + wait };
  }
}
