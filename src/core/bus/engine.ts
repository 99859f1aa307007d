import { toValue } from '../levels.js';
import type { Seconds } from '../math.js';
import type { Profile } from '../profile/types.js';
import { type Binding, pollBindings } from './bindings.js';
import { Events } from './events.js';
import type { BusLink, InputTap, MusicalClock, PendingLanding } from './link.js';
import { Metronome } from './metronome.js';
import { MisuseWatch } from './misuse.js';
import { BusState } from './state.js';
import type { CueOptions, Frame, Room } from './types.js';

/** Only a bus that is never updated could queue more than this. */
const MAX_QUEUED = 256;

/** The order of things inside a bus: what is read, committed and announced when. Its inputs are already checked. */
export class BusEngine implements BusLink {
  readonly events: Events = new Events();
  readonly metronome: Metronome = new Metronome();
  readonly bindings: Map<string, Binding> = new Map();
  state: BusState;
  frame: Frame;
  pending: PendingLanding | null = null;
  disposed = false;
  delta: Seconds = 0;
  readonly #misuse = new MisuseWatch(this.events);
  readonly #disposers = new Set<() => void>();
  #taps: InputTap[] = [];
  #queued: (() => void)[] = [];
  #announced: Frame;
  #updating = false;
  landsNow = (): boolean => this.metronome.bar() >= this.pending!.anticipation.landBar - 1e-9;

  constructor(profile: Profile) {
    this.state = new BusState(profile);
    this.#announced = this.frame = this.state.advance(0);
  }

  update(delta: Seconds): Frame {
    if (this.disposed) return this.frame;
    if (this.#updating || this.events.busy) {
      this.report('nested update', new Error('update does nothing inside a listener or a getter.'));
      return this.frame;
    }
    this.#updating = true;
    const seconds = (this.delta = MisuseWatch.usable(delta));
    const problems = pollBindings(this.bindings, this.state.sources);
    this.metronome.advance(seconds, this.frame.bpm);
    const landing = this.pending && this.landsNow() ? this.pending : null;
    for (const tap of this.#taps) tap.update(seconds, landing !== null);
    if (landing) this.#land(landing);
    this.frame = this.state.advance(seconds, landing && this.state.override === null ? 1 : undefined);
    this.#announce(delta, problems);
    if (landing && !this.disposed) this.events.call('onLand', landing.onLand, this.frame);
    this.#updating = false;
    return this.frame;
  }

  enter(doorLevel: number, type: string): Room {
    const repeated = this.#misuse.door() && type === this.state.room.type;
    for (const tap of this.#taps) tap.room(doorLevel, type);
    if (!repeated) this.pending = null;
    return this.#open(
      doorLevel,
      type,
      repeated,
      repeated ? null : this.state.profile.rooms[type]?.cue,
      false,
    );
  }

  cue(name: string, { x, y }: CueOptions): void {
    const fire = (): void => {
      for (const tap of this.#taps) tap.cue(name, { x, y });
      this.events.emit('cue', name, Object.freeze({ x, y, anticipated: false }));
    };
    if (this.#updating || this.events.busy) this.#queue(fire);
    else fire();
  }

  /** Swaps in a restored or a fresh state. */
  jump(state: BusState): void {
    this.state = state;
    this.pending = null;
    this.#queued = [];
    this.#misuse.forgetDoor();
    for (const tap of this.#taps) tap.jump();
    // Listeners still to be called must all see the frame that was committed.
    if (!this.#updating && !this.disposed) this.frame = state.advance(0, 0);
  }

  report(cause: string, error: Error): void {
    if (this.events.isNews(cause)) this.events.report(cause, error);
  }

  setClock(clock: MusicalClock): () => void {
    const { metronome } = this;
    metronome.clocks = [clock, ...metronome.clocks];
    return () => void (metronome.clocks = metronome.clocks.filter((other) => other !== clock));
  }

  watch(now: Seconds): void {
    this.#misuse.output(now);
  }

  excuseMisuse(): void {
    this.#misuse.excused = true;
  }

  onDispose(dispose: () => void): () => void {
    this.#disposers.add(dispose);
    return () => void this.#disposers.delete(dispose);
  }

  tap(tap: InputTap): () => void {
    this.#taps = [...this.#taps, tap];
    return () => void (this.#taps = this.#taps.filter((other) => other !== tap));
  }

  mark(kind: string, label?: string): void {
    for (const tap of this.#taps) tap.mark(kind, label);
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.pending = null;
    for (const dispose of this.#disposers) this.events.call('dispose', dispose, undefined);
    this.#disposers.clear();
    this.bindings.clear();
    this.events.clear();
  }

  #land({ doorLevel, anticipation }: PendingLanding): void {
    this.pending = null;
    this.#open(doorLevel, anticipation.roomType, false, anticipation.cue, true);
  }

  #open(
    doorLevel: number,
    type: string,
    repeated: boolean,
    cue: string | null | undefined,
    anticipated: boolean,
  ): Room {
    const { state, events } = this;
    state.setRoom(doorLevel, type);
    state.baseline = toValue(doorLevel);
    if (!repeated && state.player.timeInRoom) state.player.timeInRoom = 0;
    const { room } = state;
    this.#queue(() => {
      events.emit('room', room, this.frame);
      if (cue) events.emit('cue', cue, Object.freeze({ anticipated }));
    });
    return room;
  }

  #queue(announce: () => void): void {
    if (this.#queued.push(announce) > MAX_QUEUED) this.#queued.shift();
  }

  #announce(delta: Seconds, problems: [string, Error][] | undefined): void {
    const { frame, events } = this;
    const before = this.#announced;
    this.#announced = frame;
    // Taken first: whatever a listener queues from here on waits for the next update.
    const queued = this.#queued.length > 0 ? this.#queued.splice(0) : undefined;
    this.#misuse.update(delta);
    this.#misuse.scales(this.bindings, this.state.player);
    problems?.forEach(([cause, error]) => events.report(cause, error));
    queued?.forEach((announce) => announce());
    if (frame.level !== before.level) events.emit('level', frame.level, frame);
    if (frame.phase !== before.phase) events.emit('phase', frame.phase, frame);
    events.emit('frame', frame);
  }
}
