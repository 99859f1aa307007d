import * as v from 'valibot';
import { expectNumber, expectThat } from '../../errors.js';
import type { Seconds } from '../../math.js';
import { hashSeed, Random, type Seed } from '../../random.js';
import { busOption, Follower, type FollowOptions } from '../follower.js';
import {
  countOption,
  numberOption,
  group,
  readOptions,
  readSnapshot,
  seedOption,
  whole,
} from '../options.js';

/** Advice for the next room. */
export interface Encounter {
  type: 'baseline' | 'spike' | 'recovery';
  difficulty: 'normal' | 'hard' | 'easy';
  /** How long a spike lasts. Null for the others, which last as long as the room. */
  duration: Seconds | null;
  /** What to multiply the room's threats by. Recovery keeps minor ones. */
  threat: number;
  /** True in recovery, which is the place for a reward. */
  reward: boolean;
}

/** With a `bus`, the pacer reads the player's stress from it. */
export interface EncounterPacerOptions extends FollowOptions {
  /** Default 1. */
  seed?: Seed;
  /** No spike comes before this many rooms. Default 2. */
  minRooms?: number;
  /** A spike is due after this many rooms. Default 5. */
  dueRooms?: number;
  /** In between, the chance of a spike grows from 0 toward this. Default 0.4. */
  spikeChance?: number;
  /** Default 15. */
  spikeDuration?: Seconds;
  /** The stress from which a player gets recovery first. Default 0.8, where the spike phase starts. */
  recoverAt?: number;
  /** How many decisions a due spike can be put off for. Default 2. */
  maxPostponed?: number;
  /** Each encounter's `threat`. Defaults 1, 1.5 and 0.4. */
  threat?: { baseline?: number; spike?: number; recovery?: number };
}

/** An `EncounterPacer`'s state as plain JSON. */
export interface EncounterPacerSnapshot {
  version: 1;
  kind: 'EncounterPacer';
  random: number;
  roomsSinceLastSpike: number;
  postponed: number;
  justSpiked: boolean;
}

type Settings = Required<Omit<EncounterPacerOptions, 'bus' | 'threat'>> & {
  threat: Record<Encounter['type'], number>;
};

const MAX_COUNT = 1e9;
const DIFFICULTY = { baseline: 'normal', spike: 'hard', recovery: 'easy' } as const;

/** What a snapshot holds beside its version and kind. */
export function encounterPacerFields(): {
  [Field in Exclude<keyof EncounterPacerSnapshot, 'version' | 'kind'>]: v.GenericSchema<
    EncounterPacerSnapshot[Field]
  >;
} {
  const rooms = whole(0, MAX_COUNT);
  return {
    random: whole(0, 2 ** 32 - 1),
    roomsSinceLastSpike: rooms,
    postponed: rooms,
    justSpiked: v.boolean(),
  };
}

/** Decides, room by room, between an ordinary fight, a spike and a breather. Advice only. */
export class EncounterPacer {
  readonly #settings: Settings;
  readonly #follower: Follower;
  readonly #random: Random;
  #rooms = 0;
  #postponed = 0;
  #justSpiked = false;

  constructor(options: EncounterPacerOptions = {}) {
    const { bus, ...settings } = readOptions('EncounterPacer', options, {
      bus: busOption(),
      seed: seedOption(),
      minRooms: countOption(2),
      dueRooms: countOption(5),
      spikeChance: numberOption(0.4, 0, 1),
      spikeDuration: numberOption(15),
      recoverAt: numberOption(0.8, 0, 1),
      maxPostponed: countOption(2),
      threat: group({ baseline: numberOption(1), spike: numberOption(1.5), recovery: numberOption(0.4) }),
    });
    const { minRooms, dueRooms } = settings;
    const accepted = `at least minRooms (${minRooms})`;
    expectThat(dueRooms >= minRooms, 'EncounterPacer: options.dueRooms', accepted, dueRooms);
    this.#settings = settings;
    this.#random = new Random(settings.seed);
    this.#follower = new Follower(bus, { name: 'EncounterPacer' });
  }

  /**
   * Call it once for each room. Left out, `roomsSinceLastSpike` is the pacer's own count, and `stress` is the
   * bus's, or 0 with no bus.
   */
  decideNextEncounter(
    roomsSinceLastSpike: number = this.#rooms,
    stress: number = this.#follower.disposed ? 0 : (this.#follower.bus?.frame.stress ?? 0),
  ): Encounter {
    expectNumber(roomsSinceLastSpike, 'decideNextEncounter: roomsSinceLastSpike', 0, MAX_COUNT);
    expectNumber(stress, 'decideNextEncounter: stress', 0, 1);
    const { dueRooms, spikeDuration, threat } = this.#settings;
    const type = this.#choose(roomsSinceLastSpike, stress);
    const isSpike = type === 'spike';
    this.#postponed = !isSpike && roomsSinceLastSpike >= dueRooms ? this.#postponed + 1 : 0;
    this.#rooms = isSpike ? 0 : Math.min(MAX_COUNT, Math.floor(roomsSinceLastSpike) + 1);
    this.#justSpiked = isSpike;
    return {
      type,
      difficulty: DIFFICULTY[type],
      duration: isSpike ? spikeDuration : null,
      threat: threat[type],
      reward: type === 'recovery',
    };
  }

  snapshot(): EncounterPacerSnapshot {
    return {
      version: 1,
      kind: 'EncounterPacer',
      random: this.#random.state,
      roomsSinceLastSpike: this.#rooms,
      postponed: this.#postponed,
      justSpiked: this.#justSpiked,
    };
  }

  /** Goes back to a snapshot, or its JSON text. A bad one throws and changes nothing. */
  restore(snapshot: EncounterPacerSnapshot | string): void {
    const saved = readSnapshot('EncounterPacer', snapshot, encounterPacerFields());
    this.#random.state = saved.random;
    this.#rooms = saved.roomsSinceLastSpike;
    this.#postponed = saved.postponed;
    this.#justSpiked = saved.justSpiked;
  }

  /** Starts again from the seed. */
  reset(): void {
    this.#random.state = hashSeed(this.#settings.seed);
    this.#rooms = this.#postponed = 0;
    this.#justSpiked = false;
  }

  /** Leaves the bus. */
  dispose(): void {
    this.#follower.dispose();
  }

  #choose(rooms: number, stress: number): Encounter['type'] {
    const { minRooms, dueRooms, spikeChance, recoverAt, maxPostponed } = this.#settings;
    // Drawn every time, so that one player's stress does not shift the luck of later rooms.
    const roll = this.#random.next();
    const isStressed = stress >= recoverAt;
    if (rooms >= dueRooms) return isStressed && this.#postponed < maxPostponed ? 'recovery' : 'spike';
    if (isStressed) return 'recovery';
    if (rooms < minRooms) return this.#justSpiked ? 'recovery' : 'baseline';
    return roll < (spikeChance * (rooms - minRooms)) / (dueRooms - minRooms) ? 'spike' : 'baseline';
  }
}
