import { Emitter } from '../emitter.js';
import { apply } from '../kernel/apply.js';
import type { Command } from '../kernel/commands.js';
import { isFading } from '../kernel/moods.js';
import type { Rules } from '../kernel/rules.js';
import { initialState, type KernelEvent, NO_EVENTS, type State } from '../kernel/state.js';
import { forecast, frameOf, step } from '../kernel/step.js';
import type { Seconds } from '../math.js';
import { parseProfile } from '../profile/index.js';
import { type Mappings, resolveMappings } from '../profile/mappings.js';
import type { Profile } from '../profile/types.js';
import { BeatEvents } from './beats.js';
import { type Binding, pollBindings } from './bindings.js';
import { Countdown } from './countdown.js';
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
import type { Anticipation, CueDetails, Frame } from './types.js';

/** Commands wait to be applied together, which copies the state once. This bounds a bus that is never updated. */
const MAX_BATCH = 1024;
/** Only cues that fire more cues without end come to this many in one frame. */
const MAX_WAITING_CUES = 4096;

/** Runs the kernel for a bus: sends it commands, steps it, and fires its events. Its inputs are already checked. */
export class BusEngine implements BusPort, CommandChannel {
  readonly events: Events = new Events();
  readonly metronome: Metronome = new Metronome();
  readonly beats: BeatEvents = new BeatEvents(this.metronome);
  readonly misuse: MisuseWatch = new MisuseWatch(this.events);
  readonly bindings: Map<string, Binding> = new Map();
  /** As `state.profile`, without applying the batch. */
  profile: Profile;
  frame: Frame;
  delta: Seconds = 0;
  disposed = false;
  justRestored = false;
  readonly #realTime = new RealTime();
  readonly #disposers = new Set<() => void>();
  readonly #claims = new Set<string>();
  readonly #landingEvents = new Emitter<{ change: () => void }>(['change'], (cause, error) =>
    this.report(cause, error),
  );
  #announcedLanding: Anticipation | undefined;
  #listeners: CommandListener[] = [];
  #state: State;
  #batch: Command[] = [];
  #countdown: Countdown | undefined;
  /** The rules behind `frame`, and the mappings that were last resolved, from whichever rules. */
  #frameRules: Rules;
  #resolved: { rules: Rules; mappings: Mappings } | undefined;
  #forecast: { state: State; landing: Landing } | undefined;
  #waitingCues = 0;
  #updating = false;
  #updatedSinceTick = false;
  #replaying = false;

  constructor(profile: Profile) {
    this.#state = initialState((this.profile = profile));
    this.frame = frameOf(this.#state);
    this.#frameRules = this.#state.rules;
  }

  get state(): State {
    if (this.#batch.length > 0) this.#state = apply(this.#state, this.#batch.splice(0));
    return this.#state;
  }

  /** The timing of the kernel's anticipation, for as long as the kernel has it. */
  get countdown(): Countdown | undefined {
    if (this.#countdown && this.#countdown.command !== this.state.anticipation) this.#countdown = undefined;
    return this.#countdown;
  }

  get mappings(): Mappings {
    const { profile, moods } = this.#frameRules;
    const last = this.#resolved;
    if (last?.rules.profile === profile && last.rules.moods === moods) return last.mappings;
    const mappings = resolveMappings(profile, moods, last?.mappings);
    this.#resolved = { rules: this.#frameRules, mappings };
    return mappings;
  }

  get landing(): Landing | null {
    const { countdown, state } = this;
    if (!countdown || countdown.waiting) return null;
    const { anticipation, recordedTime } = countdown;
    if (this.#forecast?.state !== state || this.#forecast.landing.anticipation !== anticipation) {
      const { frame } = forecast(state, this.metronome.secondsUntil(anticipation.landBar, this.frame.bpm));
      this.#forecast = { state, landing: { anticipation, frame, recordedTime } };
    }
    return this.#forecast.landing;
  }

  get #busy(): boolean {
    return this.#updating || this.events.busy;
  }

  send(command: Command): void {
    if (command.type === 'cue') return this.#sendCue(command);
    if (command.type === 'pause') this.#holdCountdown();
    if (command.type === 'profile')
      command = { type: 'profile', profile: (this.profile = parseProfile(command.profile)) };
    if (this.#batch.length >= MAX_BATCH) void this.state;
    this.#batch.push(command);
    for (const listener of this.#listeners) listener.command?.(command);

    if (command.type === 'anticipate' && !this.disposed) {
      this.#countdown = new Countdown(command, this.state, this.metronome);
      if (this.#isStopped()) this.#holdCountdown();
    } else if (command.type === 'resume') {
      this.beats.skip();
    } else if (command.type === 'restore') {
      this.justRestored = true;
      this.#showState();
    } else if (command.type === 'profile' && !this.#updating) {
      // Sound and light follow a new profile at once, also in a game that is not being updated.
      this.#frameRules = this.state.rules;
    }
    if (!this.#updating) this.#announceLanding();
  }

  update(delta: Seconds): Frame {
    if (this.disposed) return this.frame;
    if (this.#busy) {
      this.report('nested update', new Error('update does nothing inside a listener or a getter.'));
      return this.frame;
    }
    this.#updating = this.#updatedSinceTick = true;
    const problems = pollBindings(this.bindings, this.#batch);
    this.#passRealTime('updates', usableDelta(delta));
    const seconds = (this.delta = this.#isPaused() ? 0 : usableDelta(delta));
    const landed = this.#passMusicalTime(seconds);
    for (const listener of this.#listeners) listener.update?.(this.state, seconds);

    const batch = this.#batch;
    this.#batch = [];
    const { state, frame, events } = step(this.#state, batch, seconds);
    this.#state = state;
    this.frame = frame;
    this.#frameRules = state.rules;
    this.#waitingCues = 0;
    this.justRestored = false;

    this.misuse.update(delta, state, this.bindings);
    problems?.forEach(([cause, error]) => this.events.report(cause, error));
    for (const event of events) this.#fire(event, frame);
    if (state.paused || this.#realTime.gameStopped) this.beats.skip();
    else this.beats.fire(this.events, frame, this);
    this.events.emit('frame', frame);
    if (landed && !this.disposed) this.events.call('onLand', landed.onLand, frame);
    this.#updating = false;
    this.#announceLanding();
    return frame;
  }

  tick(now: Seconds): void {
    if (this.disposed) return;
    this.misuse.tick(now);
    const faded = this.#passRealTime('ticks', this.#realTime.tick(now));
    if (faded && !this.#updatedSinceTick) this.#showState();
    this.#updatedSinceTick = false;
    if (this.countdown && this.#isStopped()) this.#holdCountdown();
    this.#announceLanding();
  }

  onLandingChange(listener: () => void): () => void {
    return this.#landingEvents.on('change', listener);
  }

  setClock(clock: MusicalClock): () => void {
    return this.metronome.addClock(clock);
  }

  claim(name: string): (() => void) | null {
    if (this.#claims.has(name)) return null;
    let held = !!this.#claims.add(name);
    return () => void (held &&= !this.#claims.delete(name));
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
        const { announcedLevelRow, announcedPhaseRow } = this.state;
        this.#state = { ...state, announcedLevelRow, announcedPhaseRow, waiting: NO_EVENTS };
        this.profile = state.profile;
        this.#countdown = state.anticipation
          ? new Countdown(state.anticipation, state, this.metronome)
          : undefined;
        this.#showState();
      },
      planLanding: (bars, recordedTime) => {
        const { countdown } = this;
        countdown?.plan(bars);
        if (countdown) countdown.recordedTime = recordedTime;
      },
    };
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.#countdown = undefined;
    for (const dispose of this.#disposers) this.events.call('dispose', dispose);
    this.#disposers.clear();
    this.bindings.clear();
    this.events.clear();
  }

  #announceLanding(): void {
    const { countdown } = this;
    const landing = countdown?.waiting ? undefined : countdown?.anticipation;
    if (landing === this.#announcedLanding) return;
    this.#announcedLanding = landing;
    this.#landingEvents.emit('change');
  }

  #isPaused(): boolean {
    for (let i = this.#batch.length - 1; i >= 0; i--) {
      const { type } = this.#batch[i]!;
      if (type === 'pause' || type === 'resume') return type === 'pause';
    }
    return this.#state.paused;
  }

  #isStopped(): boolean {
    return this.#isPaused() || this.#realTime.gameStopped;
  }

  /** A landing that can no longer be kept from the speakers happens now, in an update in which no time passes. */
  #holdCountdown(): void {
    const { countdown } = this;
    if (!countdown || this.#replaying) return;
    countdown.hold();
    if (countdown.due && !this.#busy) this.update(0);
  }

  /** Returns whether a fade moved. */
  #passRealTime(by: 'ticks' | 'updates', seconds: Seconds): boolean {
    const mayFade = this.#state.moods.length > 0 || this.#isPaused();
    if (this.#replaying || !mayFade || !isFading((this.#isPaused() ? this.state : this.#state).moods, true)) {
      this.#realTime.endFade();
      return false;
    }
    const passed = this.#realTime.measureFade(by, seconds);
    if (passed > 0) this.send({ type: 'wait', seconds: passed });
    return passed > 0;
  }

  /** Returns the countdown that ends in this update, if one does. */
  #passMusicalTime(seconds: Seconds): Countdown | undefined {
    const { countdown } = this;
    if (seconds > 0) {
      this.#realTime.gameTimePassed(seconds);
      countdown?.release();
    }
    this.metronome.advance(seconds, this.frame.bpm);
    if (this.#replaying || !countdown?.due) return undefined;
    this.send({ type: 'land' });
    return countdown;
  }

  /** Shows a change that no update has stepped. Inside an update, listeners must all see the frame that it made. */
  #showState(): void {
    if (this.#updating || this.disposed) return;
    this.frame = frameOf(this.state);
    this.#frameRules = this.state.rules;
  }

  /** A cue changes no state, so it fires at once. One from a listener waits in the kernel for the next update. */
  #sendCue(command: Command & { type: 'cue' }): void {
    const { name, x, y } = command;
    if (!this.#busy) return this.#fireCue(name, Object.freeze({ x, y, anticipated: false }));
    if (this.#waitingCues++ < MAX_WAITING_CUES) return void this.#batch.push(command);
    this.report(
      'cues',
      new RangeError(`Listeners fired over ${MAX_WAITING_CUES} cues in one frame. The rest are dropped.`),
    );
  }

  #fireCue(name: string, details: CueDetails): void {
    for (const listener of this.#listeners)
      listener.command?.({ type: 'cue', name, x: details.x, y: details.y });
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
