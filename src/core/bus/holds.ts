import type { Command } from '../kernel/commands.js';
import type { State } from '../kernel/state.js';
import { step } from '../kernel/step.js';
import { type CommandChannel, commandsOf } from './port.js';

/** The marks that stand around a hold in a recording. */
export const HOLD_START = 'hold-start';
export const HOLD_END = 'hold-end';

const holdsByBus = /* @__PURE__ */ new WeakMap<object, Holds>();

/** One for each bus, so that the workbench and the overlay do not take each other for the game. */
export function holdsOf(bus: object, call: string): Holds {
  if (!holdsByBus.has(bus)) holdsByBus.set(bus, new Holds(commandsOf(bus, call)));
  return holdsByBus.get(bus)!;
}

/**
 * The level and the moods that a tool holds. They win over what the game sets, even on every frame. What the game
 * sets meanwhile is remembered: it is what a snapshot saves, and it comes back when the tool lets go.
 */
export class Holds {
  value: number | null = null;
  readonly moods: Map<string, number> = new Map();
  readonly #channel: CommandChannel;
  readonly #gameMoods = new Map<string, number>();
  #gameValue: number | null = null;
  #stopListening: (() => void) | undefined;
  #isSending = false;

  constructor(channel: CommandChannel) {
    this.#channel = channel;
  }

  /** Null gives the level back to the game. */
  holdValue(value: number | null): void {
    if (value === this.value) return;
    this.#begin();
    this.value = value;
    this.#send({ type: 'override', value: value ?? this.#gameValue });
    this.#endIfEmpty();
  }

  holdMood(name: string, weight: number): void {
    this.#begin();
    for (const other of weight > 0 ? this.#groupOf(name) : []) this.moods.delete(other);
    this.moods.set(name, weight);
    this.#send({ type: 'mood', name, weight });
  }

  releaseMood(name: string): void {
    if (!this.moods.delete(name)) return;
    for (const command of this.#gameCommands(name)) this.#send(command);
    this.#repeatMoods(name);
    this.#endIfEmpty();
  }

  /** Listens as late as can be, so that a recorder hears each command of the game before the answer to it. */
  #begin(): void {
    const channel = this.#channel;
    if (this.#stopListening) this.#stopListening();
    else {
      this.#readGame();
      channel.withoutHolds = () => this.#gameState();
      channel.mark(HOLD_START);
    }
    this.#stopListening = channel.listen({ command: (command) => this.#answer(command) });
  }

  #endIfEmpty(): void {
    if (this.value !== null || this.moods.size > 0) return;
    this.#stopListening?.();
    this.#stopListening = this.#channel.withoutHolds = undefined;
    this.#channel.mark(HOLD_END);
  }

  #readGame(): void {
    const { override, moods } = this.#channel.state;
    this.#gameValue = override;
    // A restore leaves the mood of the pause as it is, held or not.
    const keeps = (name: string): boolean => name === 'paused' && this.moods.has(name);
    for (const name of this.#gameMoods.keys()) if (!keeps(name)) this.#gameMoods.delete(name);
    for (const { name, target } of moods) if (!keeps(name)) this.#gameMoods.set(name, target);
  }

  /** What puts a mood and its group back as the game has them. */
  #gameCommands(held: string, fade?: number): Command[] {
    return this.#groupOf(held).map((name) => ({
      type: 'mood',
      name,
      weight: this.#gameMoods.get(name) ?? 0,
      fade,
    }));
  }

  /** A held value says nothing of the game's, which is taken to be at its target. */
  #gameState(): State {
    const moods = [...this.moods.keys()].flatMap((name) => this.#gameCommands(name, 0));
    const { state, frame } = step(
      this.#channel.state,
      [{ type: 'override', value: this.#gameValue }, ...moods],
      0,
    );
    return this.value === null ? state : step({ ...state, value: frame.target }, [], 0).state;
  }

  #answer(command: Command): void {
    if (this.#isSending) return;
    const { type } = command;
    if (type === 'mood' || type === 'pause' || type === 'resume') {
      const { name, weight, fade } =
        type === 'mood' ? command : { name: 'paused', weight: +(type === 'pause'), fade: undefined };
      for (const other of weight > 0 ? this.#groupOf(name) : []) this.#gameMoods.delete(other);
      this.#gameMoods.set(name, weight);
      return this.#repeatMoods(name, fade);
    }
    if (type === 'override') this.#gameValue = command.value;
    else if (type === 'restore') {
      this.#readGame();
      for (const name of this.moods.keys()) this.#repeatMoods(name);
    } else return;
    if (this.value !== null) this.#send({ type: 'override', value: this.value });
  }

  #repeatMoods(changed: string, fade?: number): void {
    for (const name of this.#groupOf(changed)) {
      const weight = this.moods.get(name);
      if (weight !== undefined) this.#send({ type: 'mood', name, weight, fade });
    }
  }

  /** The mood itself, and those that it turns off. */
  #groupOf(name: string): string[] {
    const { moods } = this.#channel.state.profile;
    const group = moods[name]?.group;
    return Object.keys(moods).filter((other) => other === name || (group && moods[other]!.group === group));
  }

  #send(command: Command): void {
    this.#isSending = true;
    this.#channel.send(command);
    this.#isSending = false;
  }
}
