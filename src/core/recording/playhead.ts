import { TensionBus } from '../bus/bus.js';
import { type CommandChannel, commandsOf, type ReplayControls } from '../bus/port.js';
import type { Command } from '../kernel/commands.js';
import { isFading } from '../kernel/moods.js';
import type { State } from '../kernel/state.js';
import { clamp, type Seconds } from '../math.js';
import type { Profile } from '../profile/index.js';
import { type RecordedEvent, type Recording, TICKS_PER_SECOND } from './schema.js';
import type { Timeline } from './timeline.js';

/** All that is needed to carry on from a place in a recording. */
export interface Position {
  readonly step: number;
  readonly event: number;
  readonly state: State;
}

/** The events after which an anticipation is over, unless it is a room that is only repeated. */
const ENDINGS: readonly RecordedEvent['type'][] = ['land', 'cancel', 'anticipate', 'restore'];

/** The `wait` events of one fade come closer together than this. */
const WAITS_APART: Seconds = 0.25;

/** The command that a track's move stands for. */
function commandOf({ tracks, moodTracks }: Recording, track: number, value: number): Command {
  if (track >= tracks.length) {
    const { name, fade } = moodTracks![track - tracks.length]!;
    return { type: 'mood', name, weight: clamp(value), fade };
  }
  const { input, name = '', decayRate } = tracks[track]!;
  // Halfway to ABSENT, since fine figures can round to just below 0.
  const absent = value < -0.5;
  if (input === 'source')
    return absent ? { type: 'removeSource', name } : { type: 'source', name, amount: value, decayRate };
  if (input === 'baseline') return { type: 'baseline', value: clamp(value) };
  if (input === 'override') return { type: 'override', value: absent ? null : clamp(value) };
  return {
    type: 'player',
    player: { [input]: input === 'maxHealth' ? Math.max(value, Number.MIN_VALUE) : value },
  };
}

/** Sends a recording's commands, step by step, to a real bus. */
export class Playhead {
  readonly bus: TensionBus;
  step = 0;
  readonly #timeline: Timeline;
  readonly #commands: CommandChannel;
  readonly #controls: ReplayControls;
  readonly #ownProfile: boolean;
  #event = 0;

  /** A given `profile` stands in for every profile in the recording. */
  constructor(timeline: Timeline, profile?: Profile) {
    this.#timeline = timeline;
    this.#ownProfile = profile !== undefined;
    this.bus = new TensionBus({ profile: profile ?? timeline.recording.profile });
    this.#commands = commandsOf(this.bus, 'Replay');
    this.#controls = this.#commands.replay();
    this.#commands.send({ type: 'restore', snapshot: timeline.recording.start });
    // Recorded mistakes were reported when they were made, and an idle replay is not a bus that nobody updates.
    this.#commands.disableMisuseReports();
  }

  get state(): State {
    return this.#commands.state;
  }

  get position(): Position {
    return { step: this.step, event: this.#event, state: this.state };
  }

  set position({ step, event, state }: Position) {
    this.step = step;
    this.#event = event;
    this.#controls.seek(state);
    this.#planLanding();
  }

  /** Plays on until `step` steps are done. */
  playTo(step: number): void {
    const { recording, firstMove, moveTracks, moveValues } = this.#timeline;
    const { events, steps } = recording;
    while (this.step < step) {
      const seconds = steps[this.step]! / TICKS_PER_SECOND;
      if (this.#ownProfile) this.#finishFades(seconds);
      let exactPlayer: Command | undefined;
      let landing: RecordedEvent | undefined;
      while (events[this.#event]?.step === this.step) {
        const event = events[this.#event++]!;
        // These come after the tracks: one corrects them, and the tracks may hold the inputs from before the other.
        if (event.type === 'player') exactPlayer = event;
        else if (event.type === 'land') landing = event;
        else this.#play(event);
      }
      for (let move = firstMove[this.step]!, end = firstMove[this.step + 1]!; move < end; move++)
        this.#commands.send(commandOf(recording, moveTracks[move]!, moveValues[move]!));
      if (exactPlayer) this.#commands.send(exactPlayer);
      if (landing) this.#play(landing);
      this.step++;
      this.bus.update(seconds);
    }
  }

  /** Plays the cues that came after the last update, such as the one for a defeat. */
  playEnding(): void {
    const { events, steps } = this.#timeline.recording;
    if (this.step < steps.length) return;
    for (const event of events.slice(this.#event)) if (event.type === 'cue') this.#play(event);
    this.#event = events.length;
  }

  #play(event: RecordedEvent): void {
    if (event.type === 'mark' || (event.type === 'profile' && this.#ownProfile)) return;
    if (event.type === 'land' && !this.state.anticipation) this.#anticipateAgain();
    this.#commands.send('roomType' in event ? { ...event, roomType: event.roomType.toUpperCase() } : event);
    if (event.type === 'anticipate') this.#planLanding();
  }

  /** Real time was recorded only while a fade needed it. Where another profile's fade is longer, game time stands in. */
  #finishFades(seconds: Seconds): void {
    if (seconds === 0 || !isFading(this.state.moods, true)) return;
    const { times, recording } = this.#timeline;
    const { events } = recording;
    const soon = times[this.step]! + WAITS_APART;
    for (let i = this.#event; i < events.length && times[events[i]!.step]! <= soon; i++)
      if (events[i]!.type === 'wait') return;
    this.#commands.send({ type: 'wait', seconds });
  }

  /** It was heard, so it lands, even if rounded steps made a new room out of one that was only repeated. */
  #anticipateAgain(): void {
    const { events } = this.#timeline.recording;
    const announced = events.filter((event, i) => i < this.#event && event.type === 'anticipate').at(-1);
    if (announced) this.#play(announced);
  }

  /** This bus counts its own bars, so it aims for the downbeat nearest to the recorded landing. */
  #planLanding(): void {
    const { times, recording } = this.#timeline;
    const { anticipation, time } = this.state;
    if (!anticipation) return;
    let next = this.#event;
    while (next < recording.events.length && !ENDINGS.includes(recording.events[next]!.type)) next++;
    const ending = recording.events[next];
    const wait =
      ending?.type === 'land' ? (times[ending.step + 1] ?? Infinity) - times[this.step]! : Infinity;
    const asked = anticipation.bars ?? ((anticipation.seconds ?? 0) * this.bus.tempo()) / 240;
    const bars = wait < Infinity ? (wait * this.bus.tempo()) / 240 - 0.5 : asked;
    this.#controls.planLanding(clamp(bars, 0.5, 64), time + wait);
  }
}
