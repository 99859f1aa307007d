import type { CommandChannel } from '../core/bus/port.js';
import type { Command } from '../core/kernel/commands.js';

/**
 * The level and the moods that a workbench holds. They win over what the game sets, even on every frame. What the
 * game sets meanwhile is remembered, and comes back when the workbench lets go.
 */
export class Overrides {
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
    this.#listen();
    this.value = value;
    this.#send({ type: 'override', value: value ?? this.#gameValue });
  }

  holdMood(name: string, weight: number): void {
    this.#listen();
    for (const other of weight > 0 ? this.#groupOf(name) : []) this.moods.delete(other);
    this.moods.set(name, weight);
    this.#send({ type: 'mood', name, weight });
  }

  releaseMood(name: string): void {
    if (!this.moods.delete(name)) return;
    for (const other of this.#groupOf(name))
      this.#send({ type: 'mood', name: other, weight: this.#gameMoods.get(other) ?? 0 });
    this.#repeatMoods(name);
  }

  releaseAll(): void {
    if (this.value !== null) this.holdValue(null);
    for (const name of this.moods.keys()) this.releaseMood(name);
    this.#stopListening?.();
    this.#stopListening = undefined;
  }

  /** As late as can be, so that a recorder hears each command of the game before the answer to it. */
  #listen(): void {
    if (this.#stopListening) this.#stopListening();
    else this.#readGame();
    this.#stopListening = this.#channel.listen({ command: (command) => this.#answer(command) });
  }

  /** A snapshot that was taken during a hold has the held figures in it, and they are not the game's. */
  #readGame(): void {
    const { override, moods, profile } = this.#channel.state;
    if (override === null || override !== this.value) this.#gameValue = override;
    for (const name of Object.keys(profile.moods)) {
      const target = moods.find((mood) => mood.name === name)?.target ?? 0;
      if (target !== this.moods.get(name)) this.#gameMoods.set(name, target);
    }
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
