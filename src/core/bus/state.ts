import { sampleCurve } from '../curve.js';
import {
  countReached,
  LEVEL_NAMES,
  LEVEL_THRESHOLDS,
  PHASE_THRESHOLDS,
  PHASES,
  toLevel,
  toValue,
} from '../levels.js';
import { approach, type Seconds } from '../math.js';
import { playerFactor, type PlayerState } from '../player.js';
import type { Profile } from '../profile/types.js';
import { SourceSet } from '../sources.js';
import type { Explanation, Frame, Room } from './types.js';

/** The arithmetic of the bus: checked inputs in, a frame out. It knows nothing of listeners or clocks. */
export class BusState {
  readonly sources: SourceSet = new SourceSet();
  player: PlayerState = {};
  baseline = 0;
  override: number | null = null;
  time: Seconds = 0;
  value = 0;
  /** Rows count from 0. They are state, because a row is held a little below its threshold. */
  levelRow = 0;
  phaseRow = 0;
  /** The level passed at the door, before any ceiling. */
  doorLevel = 1;
  room!: Room;
  profile!: Profile;
  #ceiling = 1;
  #fall: Seconds = 0;

  constructor(profile: Profile) {
    this.setProfile(profile);
  }

  setProfile(profile: Profile): void {
    this.profile = profile;
    this.setRoom(this.doorLevel, this.room?.type ?? 'COMBAT');
  }

  describeRoom(doorLevel: number, type: string): Room {
    const level = Math.min(doorLevel, toLevel(this.profile.rooms[type]?.ceiling ?? 1));
    const row = LEVEL_NAMES[countReached(LEVEL_THRESHOLDS, toValue(level))]!;
    return Object.freeze({ type, level, mechanics: this.profile.mechanics[row] });
  }

  setRoom(doorLevel: number, type: string): void {
    const rules = this.profile.rooms[type];
    this.doorLevel = doorLevel;
    this.room = this.describeRoom(doorLevel, type);
    this.#ceiling = rules?.ceiling ?? 1;
    this.#fall = rules?.fall ?? this.profile.glide.fall;
  }

  /** `reach` is how far the value may move, in place of the glide's own pace. */
  advance(seconds: Seconds, reach?: number): Frame {
    const { profile } = this;
    const live = this.sources.decay(seconds);
    const factor = playerFactor(this.player, profile.player);
    const target = this.#target(this.#mix(live, factor));
    const glide = target > this.value ? profile.glide.rise : this.#fall;
    const value = approach(this.value, target, reach ?? (glide > 0 ? seconds / glide : 1));
    this.value = value;
    this.time += seconds;
    this.levelRow = countReached(LEVEL_THRESHOLDS, value, this.levelRow);
    this.phaseRow = countReached(PHASE_THRESHOLDS, value, this.phaseRow);
    return Object.freeze({
      time: this.time,
      value,
      target,
      stress: Math.min(1, live * factor),
      level: this.levelRow + 1,
      phase: PHASES[this.phaseRow]!,
      bpm: sampleCurve(profile.bpm, value),
      mechanics: profile.mechanics[LEVEL_NAMES[this.levelRow]!],
      room: this.room,
    });
  }

  explain(): Explanation {
    const live = this.sources.total;
    const factor = playerFactor(this.player, this.profile.player);
    const mixed = this.#mix(live, factor);
    return {
      baseline: this.baseline,
      sources: Array.from(this.sources.active.values(), ({ name, amount }) => ({ name, amount })),
      live,
      playerFactor: factor,
      stress: Math.min(1, live * factor),
      mixed,
      ceiling: this.#ceiling,
      override: this.override,
      target: this.#target(mixed),
    };
  }

  #mix(live: number, factor: number): number {
    return Math.max(this.baseline, (this.baseline + (1 - this.baseline) * live) * factor);
  }

  #target(mixed: number): number {
    return this.override ?? Math.min(mixed, this.#ceiling);
  }
}
