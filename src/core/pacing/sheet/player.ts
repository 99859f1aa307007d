import * as v from 'valibot';
import type { Emitter } from '../../emitter.js';
import { type CommandChannel, commandsOf } from '../../bus/port.js';
import { expectName, expectThat } from '../../errors.js';
import { toValue } from '../../levels.js';
import type { Seconds } from '../../math.js';
import type { Profile } from '../../profile/types.js';
import { range } from '../../schema.js';
import { busOption, Follower, type FollowOptions } from '../follower.js';
import { atLeast, readOptions, readSnapshot, whole } from '../options.js';
import {
  type BeatSheetInput,
  type BeatSheetRow,
  checkSheet,
  levelOf,
  type RowLevels,
  rowLevelsOption,
} from './sheet.js';

/** With a `bus`, each row sets its baseline, fires its signal as a cue, and is marked in its recordings. */
export interface BeatSheetPlayerOptions extends FollowOptions {
  levels?: RowLevels;
}

/** Each event of a `BeatSheetPlayer` and its listener. */
export interface BeatSheetEvents {
  row: (row: Readonly<BeatSheetRow>, index: number) => void;
  /** As the row starts, and after each of its spawn intervals. */
  spawn: (row: Readonly<BeatSheetRow>) => void;
  end: () => void;
}

/** A `BeatSheetPlayer`'s place as plain JSON. It does not hold the sheet. */
export interface BeatSheetPlayerSnapshot {
  version: 1;
  kind: 'BeatSheetPlayer';
  /** How many rows the sheet has, to refuse a snapshot of another one. */
  rows: number;
  index: number;
  started: boolean;
  timeInRow: Seconds;
  spawned: number;
  /** The bus's baseline (0..1), when the game has moved it away from the row's level. */
  baseline?: number;
}

/** After a huge delta, a row fires this many of the spawns that it owes and drops the rest. */
const MAX_SPAWNS_AT_ONCE = 1000;
/** Summed deltas fall a hair short of whole seconds. */
const SLACK: Seconds = 1e-6;

const ENDINGS = ['TITLE', 'VICTORY', 'DEFEAT'];

/** Designers type in any case, so `Boss` in a sheet finds the profile's `boss`. */
function cueFor(signal: string, { audio, visual }: Profile): string {
  const names = [...Object.keys(audio.stingers), ...Object.keys(visual.cues)];
  if (names.includes(signal)) return signal;
  return names.find((name) => name.toLowerCase() === signal.toLowerCase()) ?? signal;
}

/** Plays a beat sheet row by row, and says when to spawn. The first row starts on the first update. */
export class BeatSheetPlayer {
  readonly #rows: readonly Readonly<BeatSheetRow>[];
  readonly #levels: Required<RowLevels>;
  readonly #follower: Follower;
  readonly #commands: CommandChannel | undefined;
  readonly #events: Emitter<BeatSheetEvents>;
  /** Replaced at each move, which is how a step notices that a listener has moved the player. */
  #place = { index: 0, started: false, timeInRow: 0, spawned: 0 };
  /** The bus's count of rooms when the sheet was last started, at its top or at a row. */
  #roomAtStart: number | undefined;

  constructor(sheet: BeatSheetInput, options: BeatSheetPlayerOptions = {}) {
    this.#rows = checkSheet(sheet, 'BeatSheetPlayer: sheet').rows.map((row) => Object.freeze(row));
    const { bus, levels } = readOptions('BeatSheetPlayer', options, {
      bus: busOption(),
      levels: rowLevelsOption(),
    });
    this.#levels = levels;
    this.#commands = bus && commandsOf(bus, 'BeatSheetPlayer');
    this.#follower = new Follower(bus, { name: 'BeatSheetPlayer', step: (seconds) => this.#step(seconds) });
    this.#events = this.#follower.createEmitter(['row', 'spawn', 'end']);
  }

  /** The current row, or null after the last. */
  get row(): Readonly<BeatSheetRow> | null {
    return this.#rows[this.index] ?? null;
  }

  /** From 0. After the last row it is the number of rows. */
  get index(): number {
    return this.#place.index;
  }

  /** The current row's level. The last row's stays after the end, as it does on the bus. */
  get level(): number {
    return levelOf(this.row ?? this.#rows.at(-1)!, this.#levels);
  }

  get timeInRow(): Seconds {
    return this.#place.timeInRow;
  }

  get done(): boolean {
    return this.index === this.#rows.length;
  }

  /** Ends the current row if it waits for this trigger, in any letter case. Returns whether it did. */
  trigger(name: string): boolean {
    expectName(name, 'trigger: name');
    const matches =
      !this.#follower.disposed && this.row?.trigger?.toLowerCase() === name.trim().toLowerCase();
    if (matches) this.#jump(this.index + 1);
    return matches;
  }

  /** Starts a row, counted from 0: a checkpoint, a loop, a skip. */
  goTo(index: number): void {
    const fits = Number.isInteger(index) && index >= 0 && index < this.#rows.length;
    expectThat(fits, 'goTo: index', `a whole number from 0 to ${this.#rows.length - 1}`, index);
    this.#roomAtStart = this.#commands?.state.roomsEntered;
    if (!this.#follower.disposed) this.#jump(index);
  }

  /** Lets time pass. Only for a player with no bus. */
  update(seconds: Seconds): void {
    this.#follower.update(seconds);
  }

  /** Subscribes, and returns the function that unsubscribes. */
  on<Type extends keyof BeatSheetEvents>(type: Type, listener: BeatSheetEvents[Type]): () => void {
    return this.#events.on(type, listener);
  }

  snapshot(): BeatSheetPlayerSnapshot {
    const baseline = this.#commands?.state.baseline;
    const moved =
      this.#place.started && !this.done && baseline !== undefined && baseline !== toValue(this.level);
    const rows = this.#rows.length;
    return { version: 1, kind: 'BeatSheetPlayer', rows, ...this.#place, ...(moved && { baseline }) };
  }

  /** Goes back to a snapshot, or its JSON text, without firing the row's signal again. A bad one changes nothing. */
  restore(snapshot: BeatSheetPlayerSnapshot | string): void {
    const { length } = this.#rows;
    const { index, started, timeInRow, spawned, baseline } = readSnapshot('BeatSheetPlayer', snapshot, {
      rows: v.literal(length, `${length}, as this sheet has`),
      index: whole(0, length),
      started: v.boolean(),
      timeInRow: atLeast(0),
      spawned: whole(0),
      baseline: v.optional(range(0, 1)),
    });
    this.#place = { index, started, timeInRow, spawned };
    // A bus that was restored along with this has its own baseline back.
    if (!started || this.done || this.#follower.disposed || this.#commands?.justRestored) return;
    this.#roomAtStart = undefined;
    this.#leaveCalmRoom();
    this.#commands?.send({ type: 'baseline', value: baseline ?? toValue(this.level) });
  }

  /** Goes back to before the first row. */
  reset(): void {
    this.#roomAtStart = undefined;
    this.#moveTo(0, 0);
  }

  /** Stops, and leaves the bus at its current baseline. */
  dispose(): void {
    this.#follower.dispose();
  }

  #moveTo(index: number, timeInRow: Seconds): void {
    this.#place = { index, started: false, timeInRow: index < this.#rows.length ? timeInRow : 0, spawned: 0 };
  }

  /** As on the bus, a move that a listener makes is announced on the next update. */
  #jump(index: number): void {
    this.#moveTo(index, 0);
    if (!this.#events.busy) this.#start();
  }

  #start(): void {
    const { row, index } = this;
    const { bus } = this.#follower;
    this.#place.started = true;
    if (!row) return this.#events.emit('end');
    this.#leaveCalmRoom();
    bus?.setBaseline(this.level);
    this.#commands?.mark('row', row.type);
    this.#events.emit('row', row, index);
    if (bus && row.signal && !this.#follower.disposed) bus.cue(cueFor(row.signal, bus.profile));
  }

  /** A rest room would hold a tense row at level 1. A game that has ended while the sheet ran stays ended. */
  #leaveCalmRoom(): void {
    if (!this.#commands) return;
    const { rules, room, roomsEntered, anticipation } = this.#commands.state;
    this.#roomAtStart ??= roomsEntered;
    const hasEnded = ENDINGS.includes(room.type) && roomsEntered !== this.#roomAtStart;
    if (this.level > 1 && rules.pace.ceiling === 0 && !hasEnded && !anticipation)
      this.#follower.bus!.setTension(this.level);
  }

  #step(seconds: Seconds): void {
    if (this.#events.busy) return;
    if (!this.done) this.#place.timeInRow += seconds;
    for (;;) {
      const [place, row] = [this.#place, this.row];
      const isCurrent = (): boolean => this.#place === place && !this.#follower.disposed;
      if (!place.started) this.#start();
      if (!row) return;
      const length = row.trigger === null ? row.length! : Infinity;
      if (row.spawnInterval > 0) {
        // None on the row's last instant, where it would spill into the relief that follows.
        const due = Math.floor(Math.min(place.timeInRow + SLACK, length - SLACK) / row.spawnInterval) + 1;
        for (let owed = Math.min(due - place.spawned, MAX_SPAWNS_AT_ONCE); owed > 0 && isCurrent(); owed--) {
          place.spawned = Math.min(due - owed + 1, Number.MAX_SAFE_INTEGER);
          this.#events.emit('spawn', row);
        }
      }
      if (!isCurrent() || place.timeInRow < length - SLACK) return;
      this.#moveTo(place.index + 1, Math.max(0, place.timeInRow - length));
    }
  }
}
