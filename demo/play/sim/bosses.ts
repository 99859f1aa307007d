import { angleTo, ease, type Point } from '../../scene/geometry.js';
import { keepOnFloor } from '../../scene/room/layout.js';
import { BLAST, STEP, type BossPhase } from './tables.js';
import type { Monster } from './types.js';
import type { World } from './world.js';

/** A boss draws breath this long as each phase begins. */
export const ROAR = 2;
const WINDUP = 0.5;

export function throneOf({ layout: { floor, centre } }: World): Point {
  return { x: centre.x, y: Math.max(floor.top + 110, floor.top + (floor.bottom - floor.top) * 0.3) };
}

function drift(world: World, boss: Monster): void {
  const { floor } = world.layout;
  const throne = throneOf(world);
  const x = throne.x + Math.sin(boss.age * 0.45) * (floor.right - floor.left) * 0.24;
  const y = throne.y + (1 - Math.cos(boss.age * 0.7)) * (floor.bottom - floor.top) * 0.1;
  const share = ease(boss.state === 'roaming' ? 1.1 : 0.3, STEP);
  boss.x += (x - boss.x) * share;
  boss.y += (y - boss.y) * share;
}

/** Aims a blast a little ahead of the hero, so that running straight on is not safe. */
function markFloor({ hero, blasts, layout }: World): void {
  const blast = { x: hero.x + hero.vx * 0.35, y: hero.y + hero.vy * 0.35, fuse: BLAST.fuse };
  keepOnFloor(blast, 0, layout, []);
  blasts.push(blast);
}

function beginPhase(world: World, boss: Monster, phases: readonly BossPhase[], phase: number): void {
  Object.assign(boss, { phase, state: 'roaming', timer: ROAR, attacks: 0 });
  for (const shot of world.shots) shot.spent ||= shot.hostile;
  world.drop('flask', boss);
  world.drop('heart', boss);
  world.emit('effect', 'roar', boss, boss.kind);
  world.emit('notice', phases[phase]?.cry ?? '', `Phase ${phase + 1} of ${phases.length}`);
  world.emit('bossPhase', phases.length - 1 - phase);
}

export function stepBoss(world: World, boss: Monster, phases: readonly BossPhase[]): void {
  const due = Math.min(phases.length - 1, Math.floor((1 - boss.health / boss.maxHealth) * phases.length));
  if (due > boss.phase) beginPhase(world, boss, phases, due);
  drift(world, boss);
  const { hero } = world;
  const phase = phases[boss.phase];
  const pattern = phase?.patterns[boss.attacks % phase.patterns.length];
  if (boss.timer > 0 || !pattern) return;
  const mouth = { x: boss.x, y: boss.y - 30 };
  if (boss.state === 'roaming') {
    // The first phase is announced once the entrance is over.
    if (boss.phase === 0 && boss.attacks === 0) world.emit('bossPhase', phases.length - 1);
    Object.assign(boss, { state: 'winding', timer: WINDUP, volleys: pattern.volleys });
    boss.facing = angleTo(mouth, hero);
  } else if (boss.volleys-- > 0) {
    boss.facing = pattern.twist ? boss.facing + pattern.twist : angleTo(mouth, hero);
    if (pattern.shots) world.volley(mouth, boss.facing, pattern.shots, pattern.arc, pattern.speed);
    else markFloor(world);
    Object.assign(boss, { state: 'striking', timer: pattern.interval });
  } else Object.assign(boss, { state: 'roaming', timer: phase.rest, attacks: boss.attacks + 1 });
}
