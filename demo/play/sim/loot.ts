import { angleTo, distance } from '../../scene/geometry.js';
import { keepOnFloor, type Prop } from '../../scene/room/layout.js';
import { boonCount, heal } from './hero.js';
import { BOONS, STEP } from './tables.js';
import type { Boon, Loot, Pickup } from './types.js';
import { bodyAt, type World } from './world.js';

const ALL_BOONS = Object.keys(BOONS) as Boon[];
/** Buying takes a moment, so that nobody does it by walking past. */
const BUYING_TIME = 0.6;
const CHAIN_TIME = 1.5;
const MENDING_TIME = 0.35;

export function isBoon(loot: Loot): loot is Boon {
  return loot in BOONS;
}

/** One of the boons that there are fewest of, held or lying about. */
export function freshBoon({ hero, pickups, dice }: World): Boon {
  const plenty = (boon: Boon): number =>
    boonCount(hero, boon) + (pickups.some(({ loot }) => loot === boon) ? 9 : 0);
  const fewest = Math.min(...ALL_BOONS.map(plenty));
  return dice.pick(ALL_BOONS.filter((boon) => plenty(boon) === fewest));
}

export function stockShop(world: World): void {
  for (const pedestal of world.layout.props.filter(({ name }) => name === 'pedestal')) {
    const loot = freshBoon(world);
    world.pickups.push({ ...bodyAt(pedestal), loot, age: 1, price: BOONS[loot].price, claim: 0 });
  }
}

function extendChain(world: World): void {
  const { chain, timeInRoom } = world;
  const length = Math.abs(timeInRoom - chain.time) < CHAIN_TIME ? chain.length : 0;
  world.chain = { length: length + 1, time: timeInRoom };
  world.emit('pickup', length);
}

function collect(world: World, { loot, price }: Pickup): void {
  const { hero } = world;
  hero.coins += (loot === 'coin' ? 1 : 0) - price;
  hero.crowned ||= loot === 'crown';
  if (loot === 'flask') hero.mana = 1;
  if (loot === 'vigour') hero.maxHealth += 2;
  if (loot === 'heart' || loot === 'vigour') heal(world, 2);
  world.emit('effect', isBoon(loot) || loot === 'crown' ? 'bless' : 'collect', hero);
  if (!isBoon(loot)) return extendChain(world);
  hero.boons.push(loot);
  world.emit('notice', BOONS[loot].name, BOONS[loot].detail);
  world.emit('reward', BOONS[loot].name);
}

/** Returns whether the hero takes it in this step. */
function stepPickup(world: World, pickup: Pickup): boolean {
  const { hero } = world;
  const far = distance(pickup, hero);
  pickup.age += STEP;
  if (pickup.price > 0) {
    pickup.claim = far < 34 && hero.coins >= pickup.price ? pickup.claim + STEP / BUYING_TIME : 0;
    return pickup.claim >= 1;
  }
  const wanted = pickup.loot !== 'heart' || hero.health < hero.maxHealth;
  const ready = wanted && pickup.age > (isBoon(pickup.loot) ? 1 : 0.55);
  const drawn = ready && (far < 64 || world.stage === 'clear');
  const heading = angleTo(pickup, hero);
  pickup.vx = pickup.vx * 0.92 + (drawn ? Math.cos(heading) * 46 : 0);
  pickup.vy = pickup.vy * 0.92 + (drawn ? Math.sin(heading) * 46 : 0);
  pickup.x += pickup.vx * STEP;
  pickup.y += pickup.vy * STEP;
  if (!drawn) keepOnFloor(pickup, 8, world.layout);
  return ready && far < 20;
}

/** The spring, fire or chest that a quiet room is built round. */
export function centrepieceOf({ layout }: World): Prop | undefined {
  return layout.props.find(({ name }) => name === 'fountain' || name === 'campfire' || name === 'chest');
}

function visit(world: World, prop: Prop): void {
  const { hero } = world;
  if (prop.name === 'campfire') {
    if (hero.health < hero.maxHealth && world.timeInRoom % MENDING_TIME < STEP) heal(world, 1);
    world.visited = hero.health === hero.maxHealth;
  } else if (!world.visited) {
    world.visited = true;
    world.drop(freshBoon(world), { x: prop.x, y: prop.y - 1 });
    world.emit('effect', 'bless', prop);
    if (prop.name !== 'chest') return;
    prop.name = 'chestOpen';
    world.drop('coin', prop, 18);
    world.drop('heart', prop, 3);
  }
}

export function stepLoot(world: World): void {
  world.pickups = world.pickups.filter((pickup) => {
    const taken = stepPickup(world, pickup);
    if (taken) collect(world, pickup);
    return !taken;
  });
  const prop = centrepieceOf(world);
  if (prop && distance(prop, world.hero) < prop.radius + (prop.name === 'campfire' ? 70 : 26))
    visit(world, prop);
}
