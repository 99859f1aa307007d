import { angleTo, ease, nearest } from '../../scene/geometry.js';

import { HERO, STEP } from './tables.js';
import type { Boon, Hero, Input } from './types.js';
import { bodyAt, type World } from './world.js';

/** Mana comes back faster once the staff has been idle this long. */
const RESTED = 0.35;

export function boonCount(hero: Hero, boon: Boon): number {
  return hero.boons.filter((held) => held === boon).length;
}

export function wound(world: World, damage: number): void {
  const { hero } = world;
  if (hero.shielded > 0 || hero.dashing > 0 || world.outcome) return;
  hero.health = Math.max(0, hero.health - damage);
  hero.shielded = HERO.shield;
  hero.streak = 0;
  world.emit('effect', 'wound', hero);
  world.emit('wounded', damage);
  if (hero.health === 0) world.finish('defeat');
}

export function heal(world: World, amount: number): void {
  const { hero } = world;
  hero.health = Math.min(hero.maxHealth, hero.health + amount);
  world.emit('effect', 'heal', hero);
}

function cast(world: World): void {
  const { hero } = world;
  const haste = 1 + 0.22 * boonCount(hero, 'haste');
  // An empty staff still fires, slowly, so that no fight can become unwinnable.
  hero.reload = (HERO.reload / haste) * (hero.mana < HERO.manaCost ? 1.9 : 1);
  hero.mana = Math.max(0, hero.mana - HERO.manaCost / haste);
  const tip = { x: hero.x + Math.cos(hero.facing) * 26, y: hero.y + Math.sin(hero.facing) * 22 };
  const extra = ++world.casts % 3 === 0 ? boonCount(hero, 'split') : 0;
  for (let i = -extra; i <= extra; i++) {
    world.shots.push({
      ...bodyAt(tip, hero.facing + i * 0.17, HERO.boltSpeed),
      hostile: false,
      spent: false,
    });
  }
  world.emit('effect', 'cast', tip);
}

export function stepHero(world: World, { move, aim, dash }: Input): void {
  const { hero } = world;
  const moving = move.x !== 0 || move.y !== 0;
  hero.reload -= STEP;
  hero.dashing -= STEP;
  hero.dashReload -= STEP;
  hero.shielded -= STEP;
  hero.mana = Math.min(1, hero.mana + STEP * (hero.reload < -RESTED ? HERO.restedRefill : HERO.manaRefill));

  if (dash && hero.dashReload <= 0) {
    const heading = moving ? Math.atan2(move.y, move.x) : hero.facing;
    hero.vx = Math.cos(heading) * HERO.dashSpeed;
    hero.vy = Math.sin(heading) * HERO.dashSpeed;
    hero.dashing = HERO.dashTime;
    hero.dashReload = HERO.dashReload;
  }
  if (hero.dashing > 0) world.emit('effect', 'dash', hero);
  else {
    hero.vx += (move.x * HERO.speed - hero.vx) * ease(18, STEP);
    hero.vy += (move.y * HERO.speed - hero.vy) * ease(18, STEP);
  }
  hero.x += hero.vx * STEP;
  hero.y += hero.vy * STEP;
  world.settle(hero, HERO.radius);

  const present = aim === 'nearest' ? world.monsters.filter(({ state }) => state !== 'arriving') : [];
  const target = nearest(hero, present);
  if (typeof aim === 'number') hero.facing = aim;
  else if (target) hero.facing = angleTo(hero, target);
  else if (moving) hero.facing = Math.atan2(move.y, move.x);
  if (aim !== null && hero.reload <= 0) cast(world);
}
