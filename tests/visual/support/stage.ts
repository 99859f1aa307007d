import { type ProfileInput, TensionBus } from 'tension-engine';
import { type Accent, type LightOptions, Look } from 'tension-engine/visual';
import { ACCENTS } from '../../../src/core/profile/light.js';
import { shadeColor } from '../../../src/visual/shader/shade.js';
import { U_POOL_SHADOW, U_PULSE } from '../../../src/visual/shader/uniforms.js';
import { useClock } from './clock.js';
import { flatView } from './model.js';
import { luminance } from './wcag.js';

export const FRAME = 1 / 60;
/** More than a stroke's overshoot, and less than the first frame of the softest flash. */
const NOTICED = 0.1;

/** A bus and its look on a stepped clock, with no renderer. */
export class Stage {
  readonly clock = useClock();
  readonly bus: TensionBus;
  readonly look: Look;
  readonly errors: Error[] = [];
  /** When each flash began, and the count of bars then. */
  readonly flashes: { time: number; bar: number }[] = [];
  time = 0;

  constructor(
    level: number,
    profile: ProfileInput = {},
    options?: LightOptions,
    accents: readonly Accent[] = ACCENTS,
  ) {
    this.bus = new TensionBus({ profile });
    this.bus.on('error', (error) => this.errors.push(error));
    this.bus.setTension(level);
    this.bus.update(3);
    this.look = new Look(this.bus, options, { accents, view: flatView() });
    this.look.refresh();
  }

  /** How much a flash adds to the weakest channel of a pool's shadows, which nothing else raises. */
  get flash(): number {
    const [red, green, blue, own] = this.look.lightMap.uniforms.subarray(U_POOL_SHADOW);
    return Math.max(0, Math.round(1e6 * (Math.min(red!, green!, blue!) + own! - 1)) / 1e6);
  }

  get pulse(): number {
    return this.look.uniforms[U_PULSE]!;
  }

  /** Plays frames, and returns what `read` gave after each. */
  play<Reading>(seconds: number, read?: () => Reading): Reading[] {
    return Array.from({ length: Math.round(seconds / FRAME) }, () => {
      const dark = this.flash < NOTICED;
      this.time += FRAME;
      this.clock.advance(FRAME);
      this.bus.update(FRAME);
      this.look.refresh();
      if (dark && this.flash >= NOTICED) this.flashes.push({ time: this.time, bar: this.bus.bar() });
      return read?.() as Reading;
    });
  }

  /** A grey as it is lit, on the diagonal from a corner (0) to the centre (0.5). */
  color(place = 0.5, grey = 128): [number, number, number] {
    return this.shade([grey, grey, grey], place, place);
  }

  shade(color: readonly number[], x = 0.5, y = 0.5): [number, number, number] {
    const out: [number, number, number] = [0, 0, 0];
    shadeColor(
      this.look.uniforms,
      color.map((code) => code / 255),
      x,
      y,
      out,
      this.look.lightMap,
    );
    return [Math.round(out[0] * 255), Math.round(out[1] * 255), Math.round(out[2] * 255)];
  }

  /** The share of its luminance that the grey keeps. */
  kept(place = 0.5, grey = 128): number {
    return luminance(...this.color(place, grey)) / luminance(grey, grey, grey);
  }
}
