import * as v from 'valibot';
import type { Frame } from '../../bus/types.js';
import type { Emitter } from '../../emitter.js';
import { expectOptions, expectThat } from '../../errors.js';
import { clamp, type Seconds } from '../../math.js';
import { hashSeed, Random } from '../../random.js';
import { fields, range } from '../../schema.js';
import { Follower } from '../follower.js';
import { atLeast, listOf, oneOf, readSnapshot, whole } from '../options.js';
import {
  DIRECTOR_PHASES,
  type DirectorOptions,
  type DirectorPhase,
  type DirectorSettings,
  type DirectorSnapshot,
  readDirectorOptions,
} from './director-options.js';
import { NO_SPAWNS, SpawnBudget } from './spawn-budget.js';
import { DEFAULT_PLAYER, MAX_PLAYERS, Team } from './team.js';

/** What the director is told of one player. A field that is left out keeps its last value. */
export interface DirectedPlayer {
  /** Default `player`, who is there from the start. A new id joins the team. */
  id?: string;
  /** 0..1, or null to read the bus's stress, as each player does at first. */
  stress?: number | null;
  /** True while this player is in a fight. Their intensity holds, and the fade waits. */
  engaged?: boolean;
}

/** Each event of a `Director` and its listener. */
export interface DirectorEvents {
  phase: (phase: DirectorPhase) => void;
  /** Once, from the `takeSpawns` that finds the room's last enemy gone. */
  cleared: () => void;
}

const MAX_FIGURE = 1e15;

/**
 * Paces a fight by changing how often threats come: build up, sustain the peak, fade, relax. It follows Michael
 * Booth's 2009 talk on Left 4 Dead. Advice only: the game does the spawning.
 */
export class Director {
  readonly #settings: DirectorSettings;
  readonly #follower: Follower;
  readonly #events: Emitter<DirectorEvents>;
  readonly #spawns: SpawnBudget;
  readonly #team = new Team();
  readonly #random = new Random(0);
  #phase: DirectorPhase = 'build-up';
  #rate = 0;
  #timeLeft: Seconds = 0;
  #travelled = 0;
  #bossFight = false;
  #pressure = 1;
  #room: DirectorSnapshot['room'];

  constructor(options: DirectorOptions = {}) {
    const { bus, enemies, maxBudget } = (this.#settings = readDirectorOptions(options));
    this.#spawns = new SpawnBudget(enemies, maxBudget);
    this.#follower = new Follower(bus, {
      name: 'Director',
      step: (seconds, frame) => this.#step(seconds, frame),
    });
    this.#events = this.#follower.createEmitter(['phase', 'cleared']);
    this.reset();
  }

  get phase(): DirectorPhase {
    return this.#phase;
  }

  /** The team's intensity, 0..1: that of its most stressed player. */
  get intensity(): number {
    return this.#team.intensity;
  }

  /** What has been saved up for spawns. */
  get budget(): number {
    return this.#spawns.budget;
  }

  /** How many of the room's enemies are still to come. Infinity until `startRoom` gives a total. */
  get remaining(): number {
    return this.#room?.remaining ?? Infinity;
  }

  /** True once all of the room's enemies have come, and `takeSpawns` has been told that none is alive. */
  get cleared(): boolean {
    return this.#room?.cleared ?? false;
  }

  /** Sets how many enemies the room has in all: a number, or one drawn from a range such as `mechanics.enemies`. */
  startRoom(total: number | { min: number; max: number }): void {
    const { min, max } = typeof total === 'object' && total ? total : { min: total, max: total };
    const isCount = Number.isFinite(min) && min >= 0 && max >= min && max <= MAX_FIGURE;
    expectThat(isCount, 'startRoom: total', 'a number of enemies, or { min, max }', total);
    const remaining = Math.floor(this.#random.between(Math.round(min), Math.round(max) + 1));
    this.#room = { remaining, alive: 0, cleared: false };
  }

  /** One player's intensity, 0..1. An unknown id has 0. */
  getIntensity(id: string = DEFAULT_PLAYER): number {
    return this.#team.find(id)?.intensity ?? 0;
  }

  /** Updates the given fields of one player. A bad field is reported and keeps its last value. */
  setPlayer(player: DirectedPlayer): void {
    const follower = this.#follower;
    if (typeof player !== 'object' || !player) return follower.reject('setPlayer', 'an object', player);
    try {
      expectOptions(player, 'Director.setPlayer', ['id', 'stress', 'engaged']);
    } catch (error) {
      // It is called on every frame, where nothing throws.
      follower.report('setPlayer', error as Error);
    }
    const { id = DEFAULT_PLAYER, stress, engaged } = player;
    const member = typeof id === 'string' ? (this.#team.find(id) ?? this.#team.add(id)) : undefined;
    if (!member)
      return follower.reject('setPlayer: id', `text, for one of at most ${MAX_PLAYERS} players`, id);
    if (engaged !== undefined) member.engaged = Boolean(engaged);
    if (stress === null) member.stress = null;
    else if (stress !== undefined && follower.accepts(stress, 'setPlayer: stress'))
      member.stress = clamp(stress);
  }

  /** Takes a player out of the team, so that one who has left or died no longer holds it at a peak. */
  removePlayer(id: string): void {
    this.#team.members = this.#team.members.filter((member) => member.id !== id);
  }

  /** Adds to the team's progress, which ends a relax once it reaches `relaxDistance`. */
  travel(distance: number): void {
    if (this.#follower.accepts(distance, 'travel', 0))
      this.#travelled = Math.min(MAX_FIGURE, this.#travelled + distance);
  }

  /** Multiplies the rate at which the budget grows: the place for a run pacer's or an encounter's advice. */
  setPressure(multiplier: number): void {
    if (this.#follower.accepts(multiplier, 'setPressure', 0))
      this.#pressure = Math.min(MAX_FIGURE, multiplier);
  }

  /** Bosses are exempt: no fade and no relax starts until the fight is over. A bus's BOSS room counts as one. */
  setBossFight(active: boolean): void {
    this.#bossFight = Boolean(active);
  }

  /** Spends the budget, and returns the names of the enemies to spawn now. `cap` can lower the population cap. */
  takeSpawns(alive: number, cap: number = this.#settings.populationCap): readonly string[] {
    const follower = this.#follower;
    const usable =
      follower.accepts(alive, 'takeSpawns: alive', 0) && follower.accepts(cap, 'takeSpawns: cap', 0);
    if (!usable || follower.disposed) return NO_SPAWNS;
    const space = Math.min(cap, this.#settings.populationCap) - alive;
    const spawns = this.#spawns.spend(Math.min(space, this.remaining));
    const room = this.#room;
    if (!room || room.cleared) return spawns;
    room.remaining -= spawns.length;
    room.alive = alive + spawns.length;
    room.cleared = room.remaining + room.alive === 0;
    if (room.cleared) this.#events.emit('cleared');
    return spawns;
  }

  /** Lets time pass, and returns the phase. Only for a director with no bus. */
  update(seconds: Seconds): DirectorPhase {
    this.#follower.update(seconds);
    return this.#phase;
  }

  /** Subscribes, and returns the function that unsubscribes. */
  on<Type extends keyof DirectorEvents>(type: Type, listener: DirectorEvents[Type]): () => void {
    return this.#events.on(type, listener);
  }

  snapshot(): DirectorSnapshot {
    return {
      version: 1,
      kind: 'Director',
      phase: this.#phase,
      timeLeft: this.#timeLeft,
      travelled: this.#travelled,
      bossFight: this.#bossFight,
      pressure: this.#pressure,
      random: this.#random.state,
      spawns: this.#spawns.save(),
      players: this.#team.members.map((member) => ({ ...member })),
      ...(this.#room && { room: { ...this.#room } }),
    };
  }

  /** Goes back to a snapshot, or its JSON text. A bad one throws and changes nothing. */
  restore(snapshot: DirectorSnapshot | string): void {
    const [share, random] = [range(0, 1), whole(0, 2 ** 32 - 1)];
    const player = fields({
      id: v.string(),
      intensity: share,
      stress: v.nullable(share),
      engaged: v.boolean(),
    });
    const saved = readSnapshot('Director', snapshot, {
      phase: oneOf(DIRECTOR_PHASES),
      timeLeft: atLeast(0),
      travelled: range(0, MAX_FIGURE),
      bossFight: v.boolean(),
      pressure: range(0, MAX_FIGURE),
      random,
      spawns: fields({ budget: atLeast(0), random }),
      players: listOf(player, 0, MAX_PLAYERS),
      room: v.optional(fields({ remaining: whole(0), alive: atLeast(0), cleared: v.boolean() })),
    });
    const ids = new Set(saved.players.map(({ id }) => id));
    expectThat(ids.size === saved.players.length, 'snapshot.players', 'each id once', saved.players);
    this.#load(saved);
  }

  /** Starts again from the seed, with one player. */
  reset(): void {
    const { seed } = this.#settings;
    this.#load({
      phase: 'build-up',
      timeLeft: 0,
      travelled: 0,
      bossFight: false,
      pressure: 1,
      random: hashSeed(seed),
      spawns: { budget: 0, random: hashSeed(`${seed} spawns`) },
      players: [],
    });
    this.#team.add(DEFAULT_PLAYER);
  }

  /** Stops, and leaves the bus. */
  dispose(): void {
    this.#follower.dispose();
  }

  #load(saved: Omit<DirectorSnapshot, 'version' | 'kind'>): void {
    this.#phase = saved.phase;
    this.#rate = this.#settings.budgetRates[saved.phase];
    this.#timeLeft = saved.timeLeft;
    this.#travelled = saved.travelled;
    this.#bossFight = saved.bossFight;
    this.#pressure = saved.pressure;
    this.#random.state = saved.random;
    this.#spawns.load(saved.spawns);
    this.#team.members = saved.players;
    this.#room = saved.room;
  }

  #step(seconds: Seconds, frame?: Frame): void {
    if (this.#events.busy) return;
    this.#team.step(this.#settings.decayRate * seconds, frame?.stress ?? 0);
    // The player cannot leave before the last enemy has come, so a breather must not leave the room empty for long.
    const waits = this.#room?.alive === 0 && this.#room.remaining > 0;
    const rate = waits ? Math.max(this.#rate, this.#settings.budgetRates['build-up']) : this.#rate;
    this.#spawns.earn(rate * this.#pressure * seconds);
    this.#timeLeft = Math.max(0, this.#timeLeft - seconds);
    const next = this.#nextPhase(this.#bossFight || frame?.room.type === 'BOSS');
    if (next) this.#enter(next);
  }

  #nextPhase(isBossFight: boolean): DirectorPhase | false {
    const { peakThreshold, relaxDistance } = this.#settings;
    const isOver = this.#timeLeft <= 1e-9;
    switch (this.#phase) {
      case 'build-up':
        return this.#team.intensity >= peakThreshold && 'sustain';
      case 'sustain':
        return isOver && !isBossFight && 'fade';
      case 'fade':
        if (isBossFight) return 'build-up';
        return this.#team.intensity < peakThreshold && !this.#team.engaged && 'relax';
      case 'relax':
        return (isOver || isBossFight || this.#travelled >= relaxDistance) && 'build-up';
    }
  }

  #enter(phase: DirectorPhase): void {
    this.#phase = phase;
    this.#rate = this.#settings.budgetRates[phase];
    this.#travelled = 0;
    this.#timeLeft =
      phase === 'sustain' || phase === 'relax' ? this.#random.between(...this.#settings[phase]) : 0;
    // Savings from the build-up would refill the room just as the player clears it.
    if (phase === 'fade') this.#spawns.budget = 0;
    this.#events.emit('phase', phase);
  }
}
