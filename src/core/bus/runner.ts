import { applyCommand } from '../kernel/apply.js';
import type { Command } from '../kernel/commands.js';
import type { Rules } from '../kernel/rules.js';
import {
  type Draft,
  draftOf,
  initialState,
  type KernelEvent,
  NO_EVENTS,
  settleRules,
  type State,
} from '../kernel/state.js';
import { advance, frameOf } from '../kernel/step.js';
import type { Seconds } from '../math.js';
import { type Mappings, resolveMappings } from '../profile/mappings.js';
import type { Profile } from '../profile/types.js';
import type { Frame } from './types.js';

/**
 * Holds the kernel's state and its latest frame. It runs the two halves of the kernel's `step` apart, as commands and
 * time come in, and copies the state only when somebody else has the old one: a copy doubles the cost of an update.
 */
export class KernelRunner {
  frame: Frame;
  #draft: Draft;
  #handedOut = false;
  /** The rules that outputs follow, and the mappings that were last resolved. */
  #shown: Rules;
  #resolved: { rules: Rules; mappings: Mappings } | undefined;

  constructor(profile: Profile) {
    this.#draft = initialState(profile);
    this.frame = frameOf(this.#draft);
    this.#shown = this.#draft.rules;
  }

  /** The inputs as they stand, to read and not to keep. */
  get inputs(): Omit<State, 'rules'> {
    return this.#draft;
  }

  /** The whole state, which will never change. */
  get state(): State {
    settleRules(this.#draft);
    this.#handedOut = true;
    return this.#draft;
  }

  get mappings(): Mappings {
    const { profile, moods } = this.#shown;
    const last = this.#resolved;
    if (last?.rules.profile === profile && last.rules.moods === moods) return last.mappings;
    this.#resolved = { rules: this.#shown, mappings: resolveMappings(profile, moods, last?.mappings) };
    return this.#resolved.mappings;
  }

  get hasUnshownMoods(): boolean {
    return this.#shown.moods !== this.#draft.moods;
  }

  apply(command: Command): void {
    applyCommand(this.#ownDraft(), command);
  }

  /** Makes the next frame, and returns its events. */
  advance(seconds: Seconds): readonly KernelEvent[] {
    const { state, frame, events } = advance(this.#ownDraft(), seconds);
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
    const { announcedLevelRow, announcedPhaseRow } = this.#draft;
    this.#draft = draftOf({ ...state, announcedLevelRow, announcedPhaseRow, waiting: NO_EVENTS });
  }

  #ownDraft(): Draft {
    if (this.#handedOut) this.#draft = draftOf(this.#draft);
    this.#handedOut = false;
    return this.#draft;
  }
}
