import type { MonsterKind } from '../../scene/cast.js';
import type { Point } from '../../scene/geometry.js';

export type Outcome = 'victory' | 'defeat';
export type Boon = 'might' | 'haste' | 'split' | 'vigour';
export type Loot = 'coin' | 'heart' | 'flask' | 'crown' | Boon;

/** What a player, or the bot, asks for in one step. */
export interface Input {
  /** No longer than 1. */
  move: Point;
  /** An angle in radians, `nearest` for the nearest monster, or null to hold fire. */
  aim: number | 'nearest' | null;
  dash: boolean;
}

export interface RoomPlan {
  type: string;
  level: number;
}

export interface Body extends Point {
  /** Where it was a step ago, so that a fast display can draw in between. */
  last: Point;
  vx: number;
  vy: number;
}

/** The timers are seconds left. */
export interface Hero extends Body {
  facing: number;
  /** In half hearts. */
  health: number;
  maxHealth: number;
  /** 0..1. */
  mana: number;
  coins: number;
  kills: number;
  /** Kills in this room since the last wound. */
  streak: number;
  boons: Boon[];
  crowned: boolean;
  reload: number;
  dashing: number;
  dashReload: number;
  shielded: number;
}

export interface Monster extends Body {
  kind: MonsterKind;
  health: number;
  maxHealth: number;
  state: 'arriving' | 'roaming' | 'winding' | 'striking';
  /** Seconds left in this state. */
  timer: number;
  age: number;
  facing: number;
  /** 1 when hit, falling to 0. */
  hurt: number;
  /** For bosses: the phase, the attacks made, and the volleys left in this one. */
  phase: number;
  attacks: number;
  volleys: number;
}

export interface Shot extends Body {
  hostile: boolean;
  spent: boolean;
}

/** A marked patch of floor that erupts when its fuse runs out. */
export interface Blast extends Point {
  fuse: number;
}

export interface Pickup extends Body {
  loot: Loot;
  age: number;
  /** 0 unless it is for sale. */
  price: number;
  /** 0..1 while the hero stands at it to buy. */
  claim: number;
}

export type Effect =
  | 'cast'
  | 'hit'
  | 'fizzle'
  | 'arrive'
  | 'slay'
  | 'slam'
  | 'erupt'
  | 'dash'
  | 'wound'
  | 'smash'
  | 'collect'
  | 'heal'
  | 'bless'
  | 'roar';

export interface GameEvents {
  /** The hero has come through a door. The room is empty until `populate` is called. */
  door: [room: RoomPlan];
  bossPhase: [phasesLeft: number];
  cleared: [];
  wounded: [damage: number];
  /** `chain` counts those taken just before it, in quick succession. */
  pickup: [chain: number];
  reward: [name: string];
  end: [outcome: Outcome];
  /** For the picture only. */
  effect: [effect: Effect, place: Point, kind?: MonsterKind];
  notice: [title: string, detail: string];
}
