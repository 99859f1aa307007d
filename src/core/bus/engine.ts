import { Emitter } from '../emitter.js';
import type { Command } from '../kernel/commands.js';
import { isFading } from '../kernel/moods.js';
import type { KernelEvent, State } from '../kernel/state.js';
import type { Seconds } from '../math.js';
import { parseProfile } from '../profile/index.js';
import type { Mappings } from '../profile/mappings.js';
import type { Profile } from '../profile/types.js';
import { BeatEvents } from './beats.js';
import { type Binding, pollBindings } from './bindings.js';
import { Countdown, type LandingCallbacks } from './countdown.js';
import { Events } from './events.js';
import { Metronome } from './metronome.js';
import { MisuseWatch, usableDelta } from './misuse.js';
import type {
  BusPort,
  CommandChannel,
  CommandListener,
  Landing,
  MusicalClock,
  ReplayControls,
} from './port.js';
import { RealTime } from './real-time.js';
import { KernelRunner } from './runner.js';
import type { Anticipation, CueDetails, Frame } from './types.js';

/** Only cues that fire more cues without end come to this many in one frame. */
const MAX_WAITING_CUES = 4096;

/** The order of things inside a bus: what is sent, stepped and announced when. Its inputs are already checked. */
export class BusEngine implements BusPort, CommandChannel {
  readonly kernel: KernelRunner;
  readonly events: Events = new Events((error) => {
    for (const listener of this.#listeners) listener.error?.(error);
  });
  readonly metronome: Metronome = new Metronome(() => this.kernel.frame.bpm);
  readonly beats: BeatEvents = new BeatEvents(this.metronome);
  readonly misuse: MisuseWatch = new MisuseWatch(this.events);
  readonly bindings: Map<string, Binding> = new Map();
  delta: Seconds = 0;
  disposed = false;
  justRestored = false;
  withoutHolds: (() => State) | undefined;
  readonly #realTime = new RealTime();
  readonly #claims = new Set<string>();
  /** Apart from the game's events, since an output's listener may send a cue or dispose at once. */
  readonly #outputs = new Emitter<{ landing: () => void }>(['landing'], (cause, error) =>
    this.report(cause, error),
  );
  readonly #disposers = new Set<() => void>();
  #listeners: CommandListener[] = [];
  #countdown: Countdown | undefined;
  #announcedLanding: Anticipation | undefined;
  #waitingCues = 0;
  #updating = false;
  #updatedSinceTick = false;
  #replaying = false;

  constructor(profile: Profile) {
    this.kernel = new KernelRunner(profile);
  }

  get state(): State {
    return this.kernel.state;
  }

  get mappings(): Mappings {
    return this.kernel.mappings;
  }

  /** The timing of the kernel's anticipation, for as long as the kernel has it. */
  get countdown(): Countdown | undefined {
    return this.#countdown;
  }

  get landing(): Landing | null {
    return this.countdown?.forecast(this.state) ?? null;
  }

  #isBusy(): boolean {
    return this.#updating || this.events.busy;
  }

  #isStopped(): boolean {
    return this.kernel.inputs.paused || this.#realTime.gameStopped;
  }

  send(given: Command, callbacks?: LandingCallbacks): void {
    if (given.type === 'cue') return this.#sendCue(given);
    if (given.type === 'pause') this.#holdCountdown();
    const command = given.type === 'profile' ? { ...given, profile: parseProfile(given.profile) } : given;
    this.kernel.apply(command);
    const ended = this.#countdown?.command === this.kernel.inputs.anticipation ? undefined : this.#countdown;
    if (ended) this.#countdown = undefined;
    for (const listener of this.#listeners) listener.command?.(command);

    if (command.type === 'anticipate' && this.disposed) this.#callOff(callbacks);
    else if (command.type === 'anticipate') {
      this.#countdown = new Countdown(command, this.state, this.metronome, callbacks);
      if (this.#isStopped()) this.#holdCountdown();
    } else if (command.type === 'restore') {
      this.justRestored = true;
      this.#showFrame();
    } else if (command.type === 'resume') this.beats.skip();
    else if (command.type === 'profile' && !this.#updating) this.kernel.showMappings();
    if (!this.#updating) this.#announceLanding();
    if (command.type !== 'land') this.#callOff(ended?.callbacks);
  }

  update(delta: Seconds): Frame {
    const { kernel, events } = this;
    if (this.disposed) return kernel.frame;
    if (this.#isBusy()) {
      this.report('nested update', new Error('update does nothing inside a listener or a getter.'));
      return kernel.frame;
    }
    this.#updating = this.#updatedSinceTick = true;
    const problems = pollBindings(this.bindings, kernel, this.misuse);
    this.#passRealTime('updates', usableDelta(delta));
    const seconds = (this.delta = kernel.inputs.paused ? 0 : usableDelta(delta));
    const landed = this.#passMusicalTime(seconds);
    for (const listener of this.#listeners) listener.update?.(kernel.state, seconds);
    const fired = kernel.advance(seconds);
    const { frame } = kernel;
    this.#waitingCues = 0;
    this.justRestored = false;

    this.misuse.update(delta, kernel.inputs);
    problems?.forEach(([cause, error]) => events.report(cause, error));
    for (const event of fired) this.#fire(event, frame);
    if (this.#isStopped()) this.beats.skip();
    else this.beats.fire(events, frame, this);
    events.emit('frame', frame);
    if (this.disposed) this.#callOff(landed?.callbacks);
    else if (landed) events.call('onLand', landed.callbacks.onLand, [frame]);
    this.#updating = false;
    this.#announceLanding();
    return frame;
  }

  tick(now: Seconds): void {
    if (this.disposed) return;
    this.misuse.tick(now);
    const faded = this.#passRealTime('ticks', this.#realTime.tick(now));
    // A paused game may never update, so a mood that has no fade left must be shown from here too.
    const moved = faded || (this.kernel.inputs.paused && this.kernel.hasUnshownMoods);
    if (moved && !this.#updatedSinceTick) this.#showFrame();
    this.#updatedSinceTick = false;
    if (!this.#isStopped()) return;
    this.beats.skip();
    this.#holdCountdown();
    this.#announceLanding();
  }

  onLandingChange(listener: () => void): () => void {
    return this.#outputs.on('landing', listener);
  }

  setClock(clock: MusicalClock): () => void {
    return this.metronome.addClock(clock);
  }

  claim(name: string): (() => void) | null {
    if (this.#claims.has(name)) return null;
    this.#claims.add(name);
    let held = true;
    return () => {
      if (held) this.#claims.delete(name);
      held = false;
    };
  }

  report(cause: string, error: Error): void {
    this.events.reportOnce(cause, error);
  }

  onDispose(dispose: () => void): () => void {
    this.#disposers.add(dispose);
    return () => void this.#disposers.delete(dispose);
  }

  listen(listener: CommandListener): () => void {
    this.#listeners = [...this.#listeners, listener];
    return () => void (this.#listeners = this.#listeners.filter((other) => other !== listener));
  }

  mark(kind: string, label?: string): void {
    for (const listener of this.#listeners) listener.mark?.(kind, label);
  }

  disableMisuseReports(): void {
    this.misuse.enabled = false;
  }

  replay(): ReplayControls {
    this.#replaying = true;
    return {
      seek: (state) => {
        this.kernel.seek(state);
        this.#countdown = state.anticipation
          ? new Countdown(state.anticipation, state, this.metronome)
          : undefined;
        this.#showFrame();
      },
      planLanding: (bars, recordedTime) => {
        this.countdown?.plan(bars, recordedTime);
        this.#announceLanding();
      },
    };
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    const pending = this.#countdown;
    this.#countdown = undefined;
    this.#callOff(pending?.callbacks);
    for (const dispose of this.#disposers) this.events.call('dispose', dispose, []);
    this.#disposers.clear();
    this.bindings.clear();
    this.events.clear();
  }

  #callOff(callbacks: LandingCallbacks | undefined): void {
    if (callbacks?.onCancel) this.events.call('onCancel', callbacks.onCancel, []);
  }

  #announceLanding(): void {
    const { countdown } = this;
    const landing = countdown?.waiting ? undefined : countdown?.anticipation;
    if (landing === this.#announcedLanding) return;
    this.#announcedLanding = landing;
    this.#outputs.emit('landing');
  }

  /** A landing that can no longer be kept from the speakers happens now, in an update in which no time passes. */
  #holdCountdown(): void {
    const { countdown } = this;
    if (!countdown || this.#replaying) return;
    countdown.hold();
    if (countdown.due && !this.#isBusy()) this.update(0);
  }

  /** Returns whether a fade moved. */
  #passRealTime(by: 'ticks' | 'updates', seconds: Seconds): boolean {
    const fading = !this.#replaying && isFading(this.kernel.inputs.moods, true);
    const passed = this.#realTime.measureFade(by, seconds, fading);
    if (passed > 0) this.send({ type: 'wait', seconds: passed });
    return passed > 0;
  }

  /** Returns the countdown that ends in this update, if one does. */
  #passMusicalTime(seconds: Seconds): Countdown | undefined {
    const { countdown, metronome } = this;
    if (seconds > 0) {
      const heard = this.#realTime.gameTimePassed(seconds);
      countdown?.release();
      // Sound keeps its pace in slow motion, and a player who has it off must get the same beats.
      metronome.advance(metronome.hasClock && !this.#replaying ? heard : seconds);
    }
    countdown?.followTempo();
    if (this.#replaying || !countdown?.due) return undefined;
    metronome.startBarAt(countdown.anticipation.landBar);
    this.send({ type: 'land' });
    return countdown;
  }

  /** Not inside an update, whose listeners must all see the frame that it made. */
  #showFrame(): void {
    if (!this.#updating && !this.disposed) this.kernel.showFrame();
  }

  /** A cue changes no state, so it fires at once. One from a listener waits in the kernel for the next update. */
  #sendCue(command: Command & { type: 'cue' }): void {
    const { name, x, y } = command;
    if (!this.#isBusy()) return this.#fireCue(name, Object.freeze({ x, y, anticipated: false }));
    if (this.#waitingCues++ < MAX_WAITING_CUES) return this.kernel.apply(command);
    const message = `Listeners fired over ${MAX_WAITING_CUES} cues in one frame. The rest are dropped.`;
    this.report('cues', new RangeError(message));
  }

  #fireCue(name: string, details: CueDetails): void {
    const { x, y } = details;
    for (const listener of this.#listeners) listener.command?.({ type: 'cue', name, x, y });
    this.events.emit('cue', name, details);
  }

  #fire(event: KernelEvent, frame: Frame): void {
    const { events } = this;
    if (event.type === 'level') events.emit('level', event.level, frame);
    else if (event.type === 'phase') events.emit('phase', event.phase, frame);
    else if (event.type === 'cue') this.#fireCue(event.name, event.details);
    else {
      events.emit('room', event.room, frame);
      if (event.cue) events.emit('cue', event.cue, Object.freeze({ anticipated: event.anticipated }));
    }
  }
}
