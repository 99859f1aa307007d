import { signal, type Signal } from '@preact/signals';
import { angleTo, distance, type Point } from '../scene/geometry.js';
import type { Input } from './sim/types.js';

/** A thumb on the glass: where it came down and where it is now, in pixels of the stage. */
export interface Thumb {
  id: number;
  role: 'move' | 'aim';
  origin: Point;
  at: Point;
}

/** Pixels of drag for full tilt, and the drag under which a thumb counts as still. */
export const STICK_REACH = 44;
const DEAD_ZONE = 10;

// Codes, not letters, so that the same four keys work on any keyboard layout.
const MOVE_KEYS = ['KeyA', 'KeyD', 'KeyW', 'KeyS'] as const;
const AIM_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'] as const;
const DASH_KEYS = ['KeyE', 'ShiftLeft', 'ShiftRight'];
const GAME_KEYS = new Set<string>([...MOVE_KEYS, ...AIM_KEYS, ...DASH_KEYS, 'Space']);

export function isGameKey(code: string): boolean {
  return GAME_KEYS.has(code);
}

/** Turns keys, mouse and thumbs into the game's `Input`. */
export class Controls {
  readonly thumbs: Signal<readonly Thumb[]> = signal([]);
  readonly #held = new Set<string>();
  /** Keys pressed since the last read, so that a tap between two frames still counts. */
  readonly #tapped = new Set<string>();
  #mouse: Point | null = null;

  /** Returns whether the key is one of the game's. */
  press(code: string): boolean {
    if (!isGameKey(code)) return false;
    this.#held.add(code);
    this.#tapped.add(code);
    return true;
  }

  release(code: string): void {
    this.#held.delete(code);
  }

  dash(): void {
    this.#tapped.add('KeyE');
  }

  /** Where the held mouse button points, or null. */
  point(at: Point | null): void {
    this.#mouse = at;
  }

  touch(id: number, role: Thumb['role'], at: Point): void {
    this.thumbs.value = [
      ...this.thumbs.value.filter((thumb) => thumb.role !== role),
      { id, role, origin: at, at },
    ];
  }

  drag(id: number, at: Point): void {
    this.thumbs.value = this.thumbs.value.map((thumb) => (thumb.id === id ? { ...thumb, at } : thumb));
  }

  lift(id: number): void {
    this.thumbs.value = this.thumbs.value.filter((thumb) => thumb.id !== id);
  }

  releaseAll(): void {
    this.#held.clear();
    this.#tapped.clear();
    this.#mouse = null;
    this.thumbs.value = [];
  }

  /** `hero` is where the hero's staff is, in pixels of the stage. */
  read(hero: Point): Input {
    const input = {
      move: this.#readMove(),
      aim: this.#readAim(hero),
      dash: DASH_KEYS.some((code) => this.#down(code)),
    };
    this.#tapped.clear();
    return input;
  }

  #down(code: string): boolean {
    return this.#held.has(code) || this.#tapped.has(code);
  }

  #axes([left, right, up, down]: readonly [string, string, string, string]): Point {
    return { x: +this.#down(right) - +this.#down(left), y: +this.#down(down) - +this.#down(up) };
  }

  #readMove(): Point {
    const thumb = this.thumbs.peek().find(({ role }) => role === 'move');
    let { x, y } = this.#axes(MOVE_KEYS);
    if (thumb && distance(thumb.origin, thumb.at) > DEAD_ZONE) {
      [x, y] = [(thumb.at.x - thumb.origin.x) / STICK_REACH, (thumb.at.y - thumb.origin.y) / STICK_REACH];
    }
    const length = Math.max(1, Math.hypot(x, y));
    return { x: x / length, y: y / length };
  }

  #readAim(hero: Point): Input['aim'] {
    const thumb = this.thumbs.peek().find(({ role }) => role === 'aim');
    if (thumb)
      return distance(thumb.origin, thumb.at) > DEAD_ZONE * 2 ? angleTo(thumb.origin, thumb.at) : 'nearest';
    if (this.#mouse) return angleTo(hero, this.#mouse);
    const { x, y } = this.#axes(AIM_KEYS);
    if (x !== 0 || y !== 0) return Math.atan2(y, x);
    return this.#down('Space') ? 'nearest' : null;
  }
}
