import { expectThat } from '../../core/errors.js';
import { clamp } from '../../core/math.js';
import { CENTER, isOnScreen, type Pool, Pools } from './pools.js';
import { type LightStyle, readStyle } from './style.js';
import { type FrameTime, Track } from './track.js';
import type { LightTarget, LookView, PointLight, PointLightOptions, ScreenPoint } from './types.js';

/** Of more lights than this on the screen, the least important are left out. */
export const MAX_LIGHTS = 32;
/** The vignette falls off about as a light of this radius does. */
export const FOCUS_RADIUS = 0.6;
/** A plain point that is more screens away than this was probably given in pixels. */
const MAX_SCREENS = 20;
const IN_PIXELS = 'the point looks like pixels. Give x and y from 0 to 1, or pass the object.';

type Whereabouts = ReturnType<LookView['locate']>;

interface Follower {
  /** Null once it has ended. */
  target: LightTarget | null;
  /** Null while the target is hidden. */
  track: Track | null;
}

interface Light extends Follower {
  style: LightStyle;
  readonly seed: number;
  /** Whether it should have a pool now. */
  wanted: boolean;
  pool: Pool | null;
}

function isPoint(target: object): target is ScreenPoint {
  const point = target as Partial<ScreenPoint> | undefined;
  return typeof point?.x === 'number' && typeof point.y === 'number';
}

function looksLikePixels({ x, y }: ScreenPoint): boolean {
  return Math.max(Math.abs(x), Math.abs(y)) > MAX_SCREENS;
}

function importance({ style }: Light): number {
  return style.intensity * style.radius ** 2;
}

/** The lights and the focus that the game asks for, and how far the screen is behind them. */
export class Lights {
  readonly pools = new Pools();
  /** True once the game has added a light or set the focus. */
  used = false;
  readonly #view: LookView | undefined;
  readonly #report: (error: Error) => void;
  readonly #lights = new Set<Light>();
  readonly #focus: Follower = { target: null, track: null };
  readonly #point = { x: 0, y: 0 };
  #added = 0;
  #scale = 1;
  /** Whether `pools` holds another attachment's. */
  #inherited = false;

  constructor(view: LookView | undefined, report: (error: Error) => void) {
    this.#view = view;
    this.#report = report;
  }

  add(target: LightTarget, options: PointLightOptions): PointLight {
    this.#expectTarget(target, 'addLight');
    const style = readStyle(options, 'addLight');
    const light: Light = { target, track: null, style, seed: this.#added++, wanted: false, pool: null };
    if (this.#view) this.#lights.add(light);
    this.used = true;
    return {
      set: (changes) => void (light.style = readStyle(changes, 'light.set', light.style)),
      dispose: () => {
        light.target = null;
        if (!light.pool) this.#lights.delete(light);
      },
    };
  }

  focus(target: LightTarget | null): void {
    if (target !== null) this.#expectTarget(target, 'focus');
    if (target === this.#focus.target || !this.#view) return;
    this.#focus.target = target;
    this.#focus.track = null;
    this.used ||= target !== null;
  }

  /** Lets go of every target. The pools stay, for the next attachment to fade from. */
  clear(): void {
    this.#lights.clear();
    this.#focus.target = null;
  }

  /** Shows another attachment's pools until the next fade. */
  inherit(pools: Pools): void {
    this.pools.copy(pools);
    for (const light of this.#lights) light.pool = null;
    this.#inherited = this.pools.all.size > 0;
  }

  /** Reads where every target is. `scale` is the profile's, for each radius. */
  update(time: FrameTime, scale: number): void {
    if (!this.#view) return;
    // A picture with no size has no aspect.
    const aspect = clamp(this.#view.aspect() || 1, 0.01, 100);
    this.pools.extent.width = Math.max(1, aspect);
    this.pools.extent.height = Math.max(1, 1 / aspect);
    this.#scale = scale;
    this.#follow(this.#focus, FOCUS_RADIUS, time);
    let onScreen = 0;
    for (const light of this.#lights) {
      this.#follow(light, light.style.radius * scale, time);
      light.wanted = light.track !== null && importance(light) * scale > 0;
      if (this.#wantsScreen(light)) onScreen++;
    }
    if (onScreen <= MAX_LIGHTS) return;
    const ranked = [...this.#lights].filter((light) => this.#wantsScreen(light));
    ranked.sort((a, b) => importance(b) - importance(a));
    for (const light of ranked.slice(MAX_LIGHTS)) light.wanted = false;
  }

  /** Makes the changes that are off the screen, and returns whether any are left. Call it between fades. */
  changeUnseen(): boolean {
    let left = this.#inherited || this.pools.focusTo !== (this.#focus.track ?? CENTER);
    for (const light of this.#lights) {
      if (this.#isShown(light)) continue;
      const { pool } = light;
      if (this.#wantsScreen(light) || (pool && isOnScreen(pool.place, pool.radius, this.pools.extent)))
        left = true;
      else {
        if (pool) this.pools.all.delete(pool);
        this.#replacePool(light, 1);
      }
    }
    return left;
  }

  /** Starts a fade from what is shown to what is asked for. */
  startFade(): void {
    this.pools.settle();
    if (this.#inherited) for (const pool of this.pools.all) pool.to = 0;
    this.#inherited = false;
    for (const light of this.#lights) {
      if (!this.#isShown(light)) this.#replacePool(light, 0);
    }
    this.pools.focusTo = this.#focus.track ?? CENTER;
  }

  /** Shows what is asked for at once. */
  cut(): void {
    this.startFade();
    this.pools.settle();
  }

  #expectTarget(target: LightTarget, call: string): void {
    if (typeof target === 'function') return;
    const isObject = Object(target) === target && (!this.#view || this.#view.isObject(target));
    const accepted =
      'an object of the engine, or a point such as { x: 0.5, y: 0.5 }, or a function that returns one';
    expectThat(isObject || isPoint(target), `${call}: target`, accepted, target);
    if (!isObject && isPoint(target) && looksLikePixels(target))
      this.#report(new RangeError(`${call}: ${IN_PIXELS}`));
  }

  #locate(target: object, point: { x: number; y: number }): Whereabouts {
    if (this.#view!.isObject(target)) return this.#view!.locate(target, point);
    if (!isPoint(target)) return 'hidden';
    point.x = target.x;
    point.y = target.y;
    return 'shown';
  }

  /** A function may name another object on the next frame, so it never ends its light. */
  #ask(target: () => object | null | undefined, point: { x: number; y: number }): Whereabouts {
    try {
      const place = target();
      if (!place || this.#locate(place, point) !== 'shown') return 'hidden';
      if (looksLikePixels(point) && !this.#view!.isObject(place))
        this.#report(new RangeError(`A light's function: ${IN_PIXELS}`));
      return 'shown';
    } catch (cause) {
      this.#report(new Error("A light's function threw, so that light is off.", { cause }));
      return 'hidden';
    }
  }

  #follow(follower: Follower, radius: number, time: FrameTime): void {
    const { target } = follower;
    const point = this.#point;
    let state: Whereabouts = 'destroyed';
    if (target) state = typeof target === 'function' ? this.#ask(target, point) : this.#locate(target, point);
    if (state === 'destroyed') follower.target = null;
    // One uniform that is not a number would turn the whole screen black.
    if (state !== 'shown' || !Number.isFinite(point.x) || !Number.isFinite(point.y)) follower.track = null;
    else if (!follower.track?.follow(point, radius, this.pools.extent, time))
      follower.track = new Track(point);
  }

  #wantsScreen({ wanted, track, style }: Light): boolean {
    return wanted && isOnScreen(track!, style.radius * this.#scale, this.pools.extent);
  }

  #isShown({ target, wanted, pool, track, style }: Light): boolean {
    if (!wanted) return pool === null && target !== null;
    return pool?.place === track && pool.style === style && pool.radius === style.radius * this.#scale;
  }

  #replacePool(light: Light, from: 0 | 1): void {
    const { track, style, seed } = light;
    if (light.pool) light.pool.to = 0;
    light.pool = light.wanted
      ? { place: track!, style, radius: style.radius * this.#scale, seed, from, to: 1 }
      : null;
    if (light.pool) this.pools.all.add(light.pool);
    if (!light.target) this.#lights.delete(light);
  }
}
