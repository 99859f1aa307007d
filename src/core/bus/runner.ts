import { apply } from '../kernel/apply.js';
import type { Command } from '../kernel/commands.js';
import type { Rules } from '../kernel/rules.js';
import { initialState, type KernelEvent, NO_EVENTS, type State } from '../kernel/state.js';
import { frameOf, step } from '../kernel/step.js';
import type { Seconds } from '../math.js';
import { type Mappings, resolveMappings } from '../profile/mappings.js';
import type { Profile } from '../profile/types.js';
import type { Frame } from './types.js';

/** Bounds the memory of a bus that is never updated. */
const MAX_BATCH = 1024;

/** Holds the kernel's state and its latest frame. Commands wait to be applied together, which copies the state once. */
export class KernelRunner {
  frame: Frame;
  /** These are as in `state`, and can be read on every frame without applying the commands that wait. */
  profile: Profile;
  paused = false;
  #state: State;
  #batch: Command[] = [];
  /** The rules that outputs follow, and the mappings that were last resolved. */
  #shown: Rules;
  #resolved: { rules: Rules; mappings: Mappings } | undefined;

  constructor(profile: Profile) {
    this.#state = initialState((this.profile = profile));
    this.frame = frameOf(this.#state);
    this.#shown = this.#state.rules;
  }

  get state(): State {
    this.#applyBatch();
    return this.#state;
  }

  /** The moods as they stand. Outside a pause, a command that still waits cannot have begun a fade on real time. */
  get moods(): State['moods'] {
    return (this.paused ? this.state : this.#state).moods;
  }

  get mappings(): Mappings {
    const { profile, moods } = this.#shown;
    const last = this.#resolved;
    if (last?.rules.profile === profile && last.rules.moods === moods) return last.mappings;
    this.#resolved = { rules: this.#shown, mappings: resolveMappings(profile, moods, last?.mappings) };
    return this.#resolved.mappings;
  }

  add(command: Command): void {
    const { type } = command;
    const isUrgent = type === 'profile' || type === 'pause' || type === 'resume';
    if (this.#batch.push(command) >= MAX_BATCH || isUrgent) this.#applyBatch();
  }

  /** Makes the next frame, and returns its events. */
  step(seconds: Seconds): readonly KernelEvent[] {
    const { state, frame, events } = step(this.#state, this.#batch, seconds);
    this.#batch = [];
    this.#state = state;
    this.frame = frame;
    this.#shown = state.rules;
    return events;
  }

  /** Lets outputs follow a change of profile or moods that no step has taken in. */
  showMappings(): void {
    this.#shown = this.state.rules;
  }

  /** The same for the frame. */
  showFrame(): void {
    this.showMappings();
    this.frame = frameOf(this.state);
  }

  /** Goes to the state of another step, with none of its events. */
  seek(state: State): void {
    const { announcedLevelRow, announcedPhaseRow } = this.state;
    this.#adopt({ ...state, announcedLevelRow, announcedPhaseRow, waiting: NO_EVENTS });
  }

  #applyBatch(): void {
    if (this.#batch.length > 0) this.#adopt(apply(this.#state, this.#batch.splice(0)));
  }

  #adopt(state: State): void {
    this.#state = state;
    this.profile = state.profile;
    this.paused = state.paused;
  }
}
