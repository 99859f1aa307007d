import type { CommandChannel } from '../../bus/port.js';
import type { Frame, Room } from '../../bus/types.js';
import type { Seconds } from '../../math.js';
import type { Mark } from '../../recording/replay.js';
import type { Session } from '../lint/types.js';

/** What is kept of one simulated run: samples for the lint, and tallies of every step for the report. */
export class RunLog implements Session {
  readonly times: Seconds[] = [];
  readonly values: number[] = [];
  readonly stresses: number[] = [];
  readonly holds: number[] = [];
  readonly rooms: Session['rooms'][number][] = [];
  readonly marks: Mark[] = [];
  readonly sourceNames: string[] = [];
  /** The steps spent at each level, from level 1. */
  readonly levelSteps: number[] = [0, 0, 0, 0, 0];
  /** Each room's mean value. */
  readonly roomValues: number[] = [];
  readonly #commands: CommandChannel;
  readonly #enoughSources: number;
  #ceiling = 1;
  #sum = 0;
  #steps = 0;

  constructor(commands: CommandChannel, enoughSources: number) {
    this.#commands = commands;
    this.#enoughSources = enoughSources;
  }

  enter({ type, level }: Room, rowType?: string): void {
    const { time, rules } = this.#commands.state;
    this.rooms.push({ time, end: time, type, level });
    this.#ceiling = rules.pace.ceiling;
    this.#sum = this.#steps = 0;
    if (rowType) this.mark('row', rowType);
  }

  leave(): void {
    this.rooms.at(-1)!.end = this.#commands.state.time;
    this.roomValues.push(this.#sum / this.#steps);
  }

  count({ value, level }: Frame): void {
    this.levelSteps[level - 1]!++;
    this.#sum += value;
    this.#steps++;
  }

  sample({ time, value, stress }: Frame): void {
    const { override, sources } = this.#commands.state;
    this.times.push(time);
    this.values.push(value);
    this.stresses.push(stress);
    this.holds.push(override ?? this.#ceiling);
    if (this.sourceNames.length >= this.#enoughSources) return;
    for (const { name } of sources.list()) if (!this.sourceNames.includes(name)) this.sourceNames.push(name);
  }

  /** Also marks any recording that is being made of the run. */
  mark(kind: string, label?: string): void {
    this.marks.push({ time: this.#commands.state.time, kind, label });
    this.#commands.mark(kind, label);
  }
}
