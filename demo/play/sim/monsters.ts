import { MONSTER_LOOKS } from '../../scene/cast.js';
import { angleTo, distance, ease, TAU } from '../../scene/geometry.js';

import { stepBoss } from './bosses.js';
import { wound } from './hero.js';
import { BOSS_PHASES, HERO, MONSTERS, STEP } from './tables.js';
import type { Monster } from './types.js';
import type { World } from './world.js';

/** Each kind has its own gait: slimes hop, bats weave, and hexers keep their distance. */
function roam(world: World, monster: Monster): void {
  const { kind, age } = monster;
  const far = distance(monster, world.hero);
  let heading = (monster.facing = angleTo(monster, world.hero));
  let speed = MONSTERS[kind].speed * world.pace;
  if (kind === 'slime') speed *= 0.3 + 2 * Math.max(0, Math.sin(age * MONSTER_LOOKS.slime.pace * TAU));
  if (kind === 'bat') heading += Math.sin(age * 3.1) * 1.05;
  if (kind === 'hexer' && far < 290) heading += far < 200 ? Math.PI : Math.sign(Math.sin(age * 0.6)) * 1.57;
  monster.vx += (Math.cos(heading) * speed - monster.vx) * ease(8, STEP);
  monster.vy += (Math.sin(heading) * speed - monster.vy) * ease(8, STEP);
}

function fight(world: World, monster: Monster): void {
  const { attack } = MONSTERS[monster.kind];
  if (monster.state === 'roaming') roam(world, monster);
  else if (monster.state === 'winding') [monster.vx, monster.vy] = [monster.vx * 0.85, monster.vy * 0.85];
  if (!attack || monster.timer > 0) return;
  if (monster.state === 'roaming') {
    if (distance(monster, world.hero) > attack.range) return;
    Object.assign(monster, { state: 'winding', timer: attack.windup });
  } else if (monster.state === 'winding') {
    Object.assign(monster, { state: 'striking', timer: attack.duration });
    monster.vx = Math.cos(monster.facing) * (attack.lunge ?? 0);
    monster.vy = Math.sin(monster.facing) * (attack.lunge ?? 0);
    if (!attack.lunge) world.volley(monster, angleTo(monster, world.hero), world.pace > 1 ? 3 : 1, 0.9, 175);
  } else {
    Object.assign(monster, { state: 'roaming', timer: attack.rest * world.dice.between(0.8, 1.3) });
    if (monster.kind !== 'knight') return;
    world.volley(monster, monster.facing, 12, TAU, 150);
    world.emit('effect', 'slam', monster);
  }
}

function jostle(monster: Monster, others: readonly Monster[]): void {
  for (const other of others) {
    const gap = distance(monster, other);
    const overlap = MONSTER_LOOKS[monster.kind].radius + MONSTER_LOOKS[other.kind].radius - gap;
    if (gap === 0 || overlap <= 0) continue;
    monster.x += ((monster.x - other.x) / gap) * overlap * 0.2;
    monster.y += ((monster.y - other.y) / gap) * overlap * 0.2;
  }
}

export function stepMonster(world: World, monster: Monster): void {
  const { kind } = monster;
  const { radius } = MONSTER_LOOKS[kind];
  monster.age += STEP;
  monster.timer -= STEP;
  monster.hurt = Math.max(0, monster.hurt - STEP * 6);
  if (monster.state === 'arriving') {
    if (monster.timer > 0) return;
    Object.assign(monster, { state: 'roaming', timer: world.dice.between(0.3, 1.2) });
    world.emit('effect', 'arrive', monster);
  }
  const phases = BOSS_PHASES[kind];
  if (phases) stepBoss(world, monster, phases);
  else {
    fight(world, monster);
    monster.x += monster.vx * STEP;
    monster.y += monster.vy * STEP;
    jostle(monster, world.monsters);
    world.settle(monster, radius, kind === 'bat' ? [] : undefined);
  }
  if (distance(monster, world.hero) < radius * 0.85 + HERO.radius) {
    wound(world, monster.state === 'striking' ? MONSTERS[kind].damage : 1);
  }
}
