import { MONSTER_LOOKS } from '../../scene/cast.js';
import { clamp, distance } from '../../scene/geometry.js';
import { boonCount, wound } from './hero.js';
import { freshBoon } from './loot.js';
import { BLAST, BOSS_PHASES, HERO, MONSTERS, STEP } from './tables.js';
import type { Monster, Shot } from './types.js';
import type { World } from './world.js';

function slay(world: World, monster: Monster): void {
  const { hero, dice } = world;
  hero.kills++;
  hero.streak++;
  world.monsters = world.monsters.filter((other) => other !== monster);
  world.emit('effect', 'slay', monster, monster.kind);
  if (BOSS_PHASES[monster.kind]) {
    // What a boss has summoned goes with it.
    for (const minion of world.monsters) world.emit('effect', 'slay', minion, minion.kind);
    world.monsters = [];
    if (monster.kind === 'king') world.drop('crown', monster);
  } else if (monster.kind === 'knight') world.drop(freshBoon(world), monster);
  else if (dice.chance(hero.health <= 4 ? 0.1 : 0.025)) world.drop('heart', monster);
  else if (dice.chance(0.14)) world.drop('flask', monster);
  else if (dice.chance(0.4)) world.drop('coin', monster);
}

function strikes(shot: Shot, monster: Monster): boolean {
  const spine = { x: monster.x, y: clamp(shot.y, monster.y - MONSTERS[monster.kind].height, monster.y) };
  return monster.state !== 'arriving' && distance(shot, spine) < MONSTER_LOOKS[monster.kind].radius + 6;
}

function hitMonster(world: World, shot: Shot): boolean {
  const monster = world.monsters.find((candidate) => strikes(shot, candidate));
  if (!monster) return false;
  const push = MONSTERS[monster.kind].give * 0.3;
  monster.vx += shot.vx * push;
  monster.vy += shot.vy * push;
  monster.hurt = 1;
  monster.health -= 1 + 0.35 * boonCount(world.hero, 'might');
  world.emit('effect', 'hit', shot);
  if (monster.health <= 0) slay(world, monster);
  return true;
}

function hitHero(world: World, shot: Shot): boolean {
  if (world.hero.dashing > 0 || distance(shot, world.hero) > HERO.radius + 4) return false;
  wound(world, 1);
  return true;
}

function hitRoom(world: World, shot: Shot): boolean {
  const { layout } = world;
  const { left, right, top, bottom } = layout.floor;
  const prop = layout.props.find((it) => distance(shot, it) < (it.name === 'urn' ? 16 : it.radius * 0.8));
  if (prop?.name === 'urn') {
    layout.props = layout.props.filter((other) => other !== prop);
    world.emit('effect', 'smash', prop);
    world.drop('coin', prop, world.dice.whole(0, 2));
  }
  const stopped =
    !!prop || shot.x < left - 6 || shot.x > right + 6 || shot.y < top - 14 || shot.y > bottom + 18;
  if (stopped) world.emit('effect', shot.hostile ? 'fizzle' : 'hit', shot);
  return stopped;
}

export function stepShots(world: World): void {
  for (const shot of world.shots) {
    shot.x += shot.vx * STEP;
    shot.y += shot.vy * STEP;
    shot.spent ||= (shot.hostile ? hitHero(world, shot) : hitMonster(world, shot)) || hitRoom(world, shot);
  }
  world.shots = world.shots.filter(({ spent }) => !spent);
  for (const blast of world.blasts) {
    if ((blast.fuse -= STEP) > 0) continue;
    world.emit('effect', 'erupt', blast);
    if (distance(blast, world.hero) < BLAST.radius) wound(world, 1);
  }
  world.blasts = world.blasts.filter(({ fuse }) => fuse > 0);
}
