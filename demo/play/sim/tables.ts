import type { MonsterKind } from '../../scene/cast.js';
import type { Boon } from './types.js';

// Lengths are units of the room (the hero is 50 tall), and times are seconds.

export const STEP = 1 / 60;
export const ROOM_AREA = 500_000;

export const HERO = {
  radius: 11,
  speed: 205,
  health: 10,
  reload: 0.24,
  boltSpeed: 560,
  manaCost: 0.036,
  manaRefill: 0.085,
  restedRefill: 0.5,
  dashSpeed: 560,
  dashTime: 0.17,
  dashReload: 1,
  shield: 0.9,
} as const;

export const BLAST = { radius: 52, fuse: 1.05 } as const;
export const ARRIVAL = 0.9;

export interface MonsterRules {
  name: string;
  health: number;
  speed: number;
  /** Half hearts, while it strikes. Merely brushing against any monster costs one. */
  damage: number;
  /** How far above its feet a bolt still hits it. */
  height: number;
  /** The share of a bolt's push that it feels. */
  give: number;
  /** It attacks from within `range`, after a warning `windup` long. With a `lunge` speed it charges. */
  attack?: { range: number; windup: number; duration: number; rest: number; lunge?: number };
}

export const MONSTERS: Record<MonsterKind, MonsterRules> = {
  slime: { name: 'Slime', health: 4, speed: 88, damage: 1, height: 0, give: 1 },
  bat: { name: 'Bat', health: 2, speed: 150, damage: 1, height: 12, give: 1.2 },
  skeleton: {
    name: 'Skeleton',
    health: 6,
    speed: 86,
    damage: 1,
    height: 18,
    give: 0.7,
    attack: { range: 135, windup: 0.5, duration: 0.34, rest: 1.2, lunge: 400 },
  },
  hexer: {
    name: 'Hexer',
    health: 5,
    speed: 62,
    damage: 1,
    height: 20,
    give: 0.8,
    attack: { range: 520, windup: 0.55, duration: 0.2, rest: 1.7 },
  },
  knight: {
    name: 'The Gaoler',
    health: 42,
    speed: 60,
    damage: 2,
    height: 36,
    give: 0.1,
    attack: { range: 380, windup: 0.8, duration: 0.7, rest: 1.7, lunge: 480 },
  },
  watcher: { name: 'The Unblinking', health: 130, speed: 60, damage: 2, height: 48, give: 0 },
  king: { name: 'The Hollow King', health: 450, speed: 70, damage: 2, height: 70, give: 0 },
};

/** What the director may buy, and what fills a room at its door. */
export const RABBLE: readonly { name: MonsterKind; cost: number; weight: number }[] = [
  { name: 'slime', cost: 1, weight: 3 },
  { name: 'bat', cost: 1, weight: 2.5 },
  { name: 'skeleton', cost: 2, weight: 2.5 },
  { name: 'hexer', cost: 2, weight: 2 },
];

/** What the words in the engine's mechanics mean in this game: monsters' speed, and coins for a room. */
export const PACE: ReadonlyMap<string, number> = new Map([
  ['low', 0.85],
  ['medium', 0.95],
  ['high', 1.05],
  ['max', 1.12],
  ['extreme', 1.2],
]);
export const PURSE: ReadonlyMap<string, number> = new Map([
  ['low', 3],
  ['medium', 5],
  ['high', 8],
  ['very-high', 12],
  ['top', 20],
]);

/** How the game fills its rooms when the engine is off. */
export const UNPACED = {
  mechanics: { difficulty: 'medium', enemies: { min: 4, max: 4 }, reward: 'medium' },
  interval: 2.5,
} as const;

export const BOONS: Record<Boon, { name: string; detail: string; price: number }> = {
  might: { name: 'Keen Edge', detail: 'Bolts hit harder', price: 50 },
  haste: { name: 'Quill of Haste', detail: 'Cast faster, for less', price: 40 },
  split: { name: 'Prism', detail: 'Two more bolts on every third cast', price: 45 },
  vigour: { name: 'Golden Heart', detail: 'One more heart', price: 30 },
};

/** `shots` orbs over `arc` radians, `volleys` times, each turned `twist` further. With no orbs, floor blasts. */
export interface Pattern {
  shots: number;
  arc: number;
  volleys: number;
  interval: number;
  speed: number;
  twist: number;
}

const CIRCLE = Math.PI * 2;
const FAN: Pattern = { shots: 5, arc: 1.3, volleys: 3, interval: 0.5, speed: 190, twist: 0 };
const RING: Pattern = { shots: 16, arc: CIRCLE, volleys: 3, interval: 0.65, speed: 140, twist: 0.2 };
const SPIRAL: Pattern = { shots: 3, arc: CIRCLE, volleys: 22, interval: 0.13, speed: 155, twist: 0.3 };
const STREAM: Pattern = { shots: 1, arc: 0, volleys: 9, interval: 0.15, speed: 260, twist: 0 };
const QUAKE: Pattern = { shots: 0, arc: 0, volleys: 5, interval: 0.42, speed: 0, twist: 0 };

export interface BossPhase {
  cry: string;
  rest: number;
  patterns: readonly Pattern[];
}

/** A boss's health is shared equally among its phases. */
export const BOSS_PHASES: Partial<Record<MonsterKind, readonly BossPhase[]>> = {
  watcher: [
    { cry: 'It has never once looked away', rest: 1.5, patterns: [FAN, RING, STREAM] },
    {
      cry: 'Now it is looking at you',
      rest: 1.15,
      patterns: [SPIRAL, { ...FAN, shots: 7, arc: 1.8 }, RING, STREAM],
    },
  ],
  king: [
    { cry: 'Last of his line, and still on the throne', rest: 0.9, patterns: [RING, QUAKE, FAN] },
    {
      cry: 'The crown slips',
      rest: 0.65,
      patterns: [{ ...SPIRAL, shots: 4, twist: -0.24 }, QUAKE, STREAM, FAN],
    },
    {
      cry: 'He burns all that is left of him',
      rest: 0.4,
      patterns: [{ ...RING, shots: 22, volleys: 4 }, { ...QUAKE, volleys: 7 }, { ...SPIRAL, shots: 5 }, FAN],
    },
  ],
};
