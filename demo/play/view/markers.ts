import type { ArtName } from '../../scene/art/catalogue.js';
import { MONSTER_LOOKS } from '../../scene/cast.js';
import { clamp, type Point } from '../../scene/geometry.js';
import { throneOf } from '../sim/bosses.js';
import type { Game } from '../sim/game.js';
import { centrepieceOf } from '../sim/loot.js';
import { ARRIVAL, BLAST, MONSTERS } from '../sim/tables.js';
import type { Monster } from '../sim/types.js';
import type { SpritePool } from './sprite-pool.js';

const SLANT = 0.72;
const SUMMONING = 0xe9a6ff;
const WARNING = 0xffb45e;
/** The radius at which the `ring` and `sigil` drawings have scale 1. */
const [RING, SIGIL] = [47, 29];

function circle(pool: SpritePool, art: ArtName, at: Point, scale: number, tint: number, alpha = 1): void {
  pool.place(art, at.x, at.y, { scale, tint, alpha }).scale.y *= SLANT;
}

function warnOf(pool: SpritePool, monster: Monster): void {
  const { attack } = MONSTERS[monster.kind];
  const { radius } = MONSTER_LOOKS[monster.kind];
  if (monster.state === 'arriving') {
    const share = clamp(1.2 - monster.timer / ARRIVAL, 0.1, 1);
    circle(pool, 'glow', monster, (share * radius) / 9, 0x5a1a8a, 0.7);
    circle(pool, 'sigil', monster, (share * radius * 1.7) / SIGIL, SUMMONING);
  }
  if (monster.state !== 'winding' || !attack?.lunge) return;
  const reach = attack.lunge * attack.duration * clamp(2.5 * (1 - monster.timer / attack.windup), 0, 1);
  for (let along = radius + 14; along < reach; along += radius * 1.5) {
    const [x, y] = [
      monster.x + Math.cos(monster.facing) * along,
      monster.y + Math.sin(monster.facing) * along,
    ];
    pool.place('chevron', x, y, {
      rotation: monster.facing + Math.PI / 2,
      scale: radius / 19,
      tint: WARNING,
      alpha: 0.8,
    });
  }
}

/** Draws on the floor what is about to happen. `buildUp` is 0..1 as a boss's landing nears. */
export function drawWarnings(pool: SpritePool, game: Game, buildUp: number): void {
  for (const monster of game.monsters) warnOf(pool, monster);
  for (const blast of game.blasts) {
    const share = 1 - blast.fuse / BLAST.fuse;
    pool.place('glow', blast.x, blast.y, {
      scale: BLAST.radius / 19,
      tint: 0xff8a30,
      alpha: 0.3 + share * 0.4,
    });
    pool.place('ring', blast.x, blast.y, { scale: BLAST.radius / RING, tint: WARNING });
    pool.place('sigil', blast.x, blast.y, {
      scale: (share * BLAST.radius) / SIGIL,
      tint: 0xfff0d0,
      rotation: share,
    });
  }
  for (const pickup of game.pickups) {
    if (pickup.claim > 0) circle(pool, 'ring', pickup, 1.2 - pickup.claim * 0.8, 0xffe9a0);
  }
  if (game.stage !== 'waiting') return;
  const throne = throneOf(game);
  circle(pool, 'glow', throne, 2 + buildUp * 3, 0x2a0a4a, 0.4 + buildUp * 0.5);
  circle(pool, 'circle', throne, 0.3 + buildUp * 0.6, SUMMONING, 0.5 + buildUp / 2);
  circle(pool, 'ring', throne, 3.6 - buildUp * 1.9, SUMMONING, buildUp);
}

/** Points at what to do next in a quiet room: its centrepiece, and then the way out. */
export function drawPointer(pool: SpritePool, game: Game, time: number): void {
  if (game.stage !== 'clear' || game.isLastRoom) return;
  const bob = Math.sin(time * 4) * 4;
  const centrepiece = game.visited ? undefined : centrepieceOf(game);
  const { door } = game.layout;
  if (!centrepiece) pool.place('chevron', door.x, door.y + 22 + bob);
  else
    pool.place('chevron', centrepiece.x, centrepiece.y - centrepiece.radius * 2 - 22 + bob, {
      rotation: Math.PI,
    });
}
