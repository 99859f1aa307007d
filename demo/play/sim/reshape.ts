import { lerp, type Point, type Size } from '../../scene/geometry.js';
import { isWedged, keepOnFloor, moveToFloor, resizeRoom, type Layout } from '../../scene/room/layout.js';
import { MONSTER_LOOKS } from '../../scene/cast.js';
import { HERO } from './tables.js';
import type { World } from './world.js';

/** Props keep their size while the floor changes its shape, so a body may now stand in one. */
function stepClear(body: Point, radius: number, layout: Layout): void {
  keepOnFloor(body, radius, layout);
  for (let tries = 0; tries < 50 && isWedged(body, radius, layout.props); tries++) {
    body.x = lerp(body.x, layout.centre.x, 0.1);
    body.y = lerp(body.y, layout.centre.y, 0.1);
    keepOnFloor(body, radius, layout);
  }
}

/** Gives the room another shape in mid-play, as when a phone is turned. Everything keeps its place on the floor. */
export function reshape(world: World, size: Size): void {
  const { hero, monsters, shots, pickups, blasts } = world;
  const before = world.layout.floor;
  const layout = (world.layout = resizeRoom(world.layout, size));
  const bodies = [hero, ...monsters, ...shots, ...pickups];
  for (const thing of [...bodies, ...blasts]) Object.assign(thing, moveToFloor(thing, before, layout.floor));
  stepClear(hero, HERO.radius, layout);
  for (const monster of monsters) stepClear(monster, MONSTER_LOOKS[monster.kind].radius, layout);
  for (const body of bodies) body.last = { x: body.x, y: body.y };
}
