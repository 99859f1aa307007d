import type { TensionBus } from '../bus/bus.js';
import { HOLD_START } from '../bus/holds.js';
import { type BusPort, type CommandChannel, commandsOf, portOf } from '../bus/port.js';
import { expectName, expectThat } from '../errors.js';
import type { Command, MoodCommand } from '../kernel/commands.js';
import { saveSnapshot } from '../kernel/save.js';
import type { State } from '../kernel/state.js';
import type { Seconds } from '../math.js';
import { diffProfile } from '../profile/index.js';
import { pinScreenRooms } from './screen-rooms.js';
import { type RecordedEvent, type Recording, TICKS_PER_SECOND } from './schema.js';
import { RecordingSize } from './size.js';
import { TrackWriter } from './tracks.js';

/** Lint and reports know these kinds. A game may use others too. */
export type MarkKind = 'death' | 'quit' | 'victory' | 'reward' | 'row' | (string & {});

type Unplaced<Event> = Event extends unknown ? Omit<Event, 'step'> : never;

/** A deep copy, without the fields that are undefined. */
function copyJson<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data));
}

function copyTrack<Kind extends { gaps: number[]; changes: number[] }>(track: Kind): Kind {
  return { ...track, gaps: [...track.gaps], changes: [...track.changes] };
}

/** Keeps all that goes into a bus from now on, for replay, lint, reports and offline rendering. */
export class Recorder {
  readonly #port: BusPort;
  readonly #commands: CommandChannel;
  readonly #head: Pick<Recording, 'profile' | 'start'>;
  readonly #steps: number[] = [];
  readonly #events: RecordedEvent[] = [];
  readonly #size = new RecordingSize();
  readonly #writer = new TrackWriter(this.#size);
  /** The mood commands since the last update, which go on tracks unless their order among the events matters. */
  #moods: MoodCommand[] = [];
  /** The part of a tick that rounding has left over, so that time never drifts. */
  #owed = 0;
  #detach: (() => void) | undefined;

  constructor(bus: TensionBus) {
    this.#port = portOf(bus, 'Recorder');
    const { state } = (this.#commands = commandsOf(bus, 'Recorder'));
    this.#head = { profile: diffProfile(bus.profile), start: saveSnapshot(state) };
    // With the names of the other fields, for an exact count.
    this.#size.addItem({ version: 1, ...this.#head, steps: [], tracks: [], moodTracks: [], events: [] });
    this.#writer.startFrom(state);
    this.#detach = this.#commands.listen({
      command: (command) => this.#record(command),
      update: (stepped, seconds) => this.#update(stepped, seconds),
      mark: (kind, label) => this.mark(kind, label),
    });

    this.#addUnsaved(state);
  }

  /** Notes something that happened in the game, now. */
  mark(kind: MarkKind, label?: string): void {
    expectName(kind, 'mark: kind');
    expectThat(label === undefined || typeof label === 'string', 'mark: label', 'text', label);
    this.#add({ type: 'mark', kind, label });
  }

  /** A copy of what has been recorded so far. It can still be had after `dispose`. */
  recording(): Recording {
    const { tracks, moodTracks } = this.#writer;
    return pinScreenRooms({
      version: 1,
      ...copyJson(this.#head),
      steps: [...this.#steps],
      tracks: tracks.map(copyTrack),
      ...(moodTracks.length > 0 && { moodTracks: moodTracks.map(copyTrack) }),
      events: copyJson(this.#events),
    });
  }

  /** Stops recording. */
  dispose(): void {
    this.#detach?.();
    this.#detach = undefined;
  }

  /** Adds what the snapshot at the start leaves out. */
  #addUnsaved({ moods, paused, anticipation }: State): void {
    if (paused) this.#add({ type: 'pause' });
    const mood = moods.find(({ name }) => name === 'paused');
    if (mood || paused) this.#add({ type: 'mood', name: 'paused', weight: mood?.weight ?? 0, fade: 0 });
    if (mood && mood.target !== mood.weight) {
      const { name, target: weight, fade, realTime } = mood;
      this.#add(realTime && !paused ? { type: 'resume' } : { type: 'mood', name, weight, fade });
    }
    if (anticipation) this.#add(anticipation);
    if (this.#commands.withoutHolds) this.mark(HOLD_START);
  }

  #record(command: Command): void {
    switch (command.type) {
      case 'source':
      case 'impulse':
      case 'removeSource':
      case 'baseline':
      case 'override':
      case 'player':
        // The tracks take their outcome from the state, at the update.
        return;
      case 'mood':
        return this.#holdMood(command);
      case 'cue':
        return this.#add(command);
    }
    for (const mood of this.#moods.splice(0)) this.#add(mood);
    this.#add(
      command.type === 'profile' ? { type: 'profile', profile: diffProfile(command.profile) } : command,
    );
    if (command.type === 'room' || command.type === 'land') this.#writer.markRoomStale();
    if (command.type === 'restore') this.#writer.startFrom(this.#commands.state);
  }

  #holdMood(command: MoodCommand): void {
    // Only a game that sets moods and never updates holds more.
    if (this.#moods.push(command) > 256) for (const mood of this.#moods.splice(0)) this.#add(mood);
  }

  #add(event: Unplaced<RecordedEvent>): void {
    if (!this.#detach) return;
    const placed = { step: this.#steps.length, ...event };
    this.#size.addItem(placed);
    if (this.#size.full) this.#stop();
    else this.#events.push(placed);
  }

  #update(state: State, seconds: Seconds): void {
    const step = this.#steps.length;
    const moods = this.#moods.splice(0);
    if (!this.#writer.writeMoods(step, moods, state.profile)) for (const mood of moods) this.#add(mood);
    this.#owed += seconds * TICKS_PER_SECOND;
    const ticks = Math.max(0, Math.round(this.#owed));
    this.#owed -= ticks;
    const player = this.#writer.write(step, state, ticks / TICKS_PER_SECOND);
    if (player) this.#add({ type: 'player', player });
    this.#size.addNumber(ticks);
    if (!this.#size.full) return void this.#steps.push(ticks);
    this.#writer.takeBack(step);
    this.#stop();
  }

  #stop(): void {
    this.dispose();
    this.#port.report(
      'recording',
      new RangeError('The recording is full and has stopped. What it holds is kept.'),
    );
  }
}
