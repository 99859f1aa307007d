import type { TensionBus } from '../../core/bus/bus.js';
import { type BusPort, portOf } from '../../core/bus/port.js';
import { expectThat } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import type { Seconds } from '../../core/math.js';
import type { Accent } from '../../core/profile/light.js';
import {
  MAX_ABERRATION,
  MAX_GRAIN,
  MAX_PULSE,
  MAX_SHAKE,
  packLight,
  U_ABERRATION,
  U_GRAIN,
  U_PULSE,
  U_SEED_X,
  U_SEED_Y,
  U_SHAKE_X,
  U_SHAKE_Y,
  UNIFORM_VECTORS,
} from '../shader/uniforms.js';
import { Conductor } from './conductor.js';
import type { AccentLevels } from './kick-player.js';
import { ABERRATION, BLOOM, GOD_RAYS, isNeutral } from './light.js';
import { expectQuality, type Lighting, type LightOptions, type LightQuality, Settings } from './settings.js';

/** What an adapter tells its look about itself. */
export interface LookAdapter {
  /** The call to name in errors, such as `attachPixi`. */
  name?: string;
  /** The accents that it draws. The rest are skipped. Default: `shake`, which `lookShader` draws by itself. */
  accents?: readonly Accent[];
  /** Called once, when the handle or the bus is disposed: take the effect off here. */
  onDispose?: () => void;
}

const GRAIN_FRAMES_PER_SECOND = 24;
/** The share of a beat over which the pulse comes on, ahead of the beat on which it is deepest. */
const PULSE_LEAD = 0.1;

/**
 * The lighting with no renderer, already flash-limited. An adapter calls `refresh()` on each frame that it
 * renders, and unless `neutral` is true, draws `lookShader(quality)` with `uniforms`.
 */
export class Look {
  /** The values of `uLook`. Always the same array, and its layout is private to `lookShader`. */
  readonly uniforms: Float32Array = new Float32Array(UNIFORM_VECTORS * 4);
  readonly quality: LightQuality;
  /** For the adapter to return to the game. */
  readonly handle: Lighting;
  readonly #port: BusPort;
  readonly #settings: Settings;
  readonly #conductor: Conductor;
  /** Passed down in an object, because a fraction passed by itself is copied to the heap at each call. */
  readonly #clock = { now: Number.NaN };
  #neutral = true;
  #disposed = false;

  constructor(bus: TensionBus, options: LightOptions = {}, adapter: LookAdapter = {}) {
    const { name = 'Look', accents = ['shake'], onDispose } = adapter;
    this.#port = portOf(bus, name);
    expectThat(isRecord(options), `${name}: options`, 'an object', options);
    const { quality = 'medium', ...chosen } = options as LightOptions;
    expectQuality(quality, `${name}: quality`);
    this.quality = quality;
    const settings = (this.#settings = new Settings(chosen, name));
    const drawn = accents.filter((accent) => quality !== 'low' || accent === 'shake');
    this.#conductor = new Conductor(bus, drawn, quality);
    packLight(this.#conductor.limiter.shown, this.uniforms);

    const stopCues = bus.on('cue', (cue, details) => {
      this.#conductor.cue(cue, details, performance.now() / 1000, settings.current.latency);
    });
    const dispose = (): void => {
      if (this.#disposed) return;
      this.#disposed = this.#neutral = true;
      stopCues();
      withdraw();
      settings.dispose();
      onDispose?.();
    };
    const withdraw = this.#port.disposed ? (): void => {} : this.#port.onDispose(dispose);
    this.handle = {
      get settings() {
        return settings.current;
      },
      set: (changes) => settings.set(changes, 'lighting.set'),
      dispose,
    };
    // The adapter is still being built, so it hears of a bus that is already gone once it is whole.
    if (this.#port.disposed) queueMicrotask(dispose);
  }

  /** True while drawing would change no pixel, so the pass can be skipped. */
  get neutral(): boolean {
    return this.#neutral;
  }

  /** Always the same object. */
  get accents(): Readonly<AccentLevels> {
    return this.#conductor.kicks.levels;
  }

  /** Brings everything up to the present. The first call starts at the bus's look, with no fade. */
  refresh(): void {
    if (this.#disposed || this.#port.disposed) return;
    // Real time, and no way to supply another: fast-forward must not speed the limiter up.
    const now: Seconds = (this.#clock.now = performance.now() / 1000);
    const settings = this.#settings.current;
    this.#port.tick(now);
    this.#conductor.step(this.#clock, settings);

    const { uniforms } = this;
    const { limiter, target, heard, kicks } = this.#conductor;
    const { shown } = limiter;
    packLight(shown, uniforms);
    const phase = heard.beat - Math.floor(heard.beat);
    const lead = (phase - 1 + PULSE_LEAD) / PULSE_LEAD;
    uniforms[U_PULSE] =
      MAX_PULSE * target.pulse * (lead > 0 ? lead * lead : (1 - phase / (1 - PULSE_LEAD)) ** 2);
    uniforms[U_GRAIN] = MAX_GRAIN * target.grain;
    const grainFrame = settings.motion ? Math.floor(now * GRAIN_FRAMES_PER_SECOND) : 0;
    uniforms[U_SEED_X] = (grainFrame * 0.7548777) % 1;
    uniforms[U_SEED_Y] = (grainFrame * 0.5698403) % 1;
    uniforms[U_ABERRATION] = MAX_ABERRATION * shown[ABERRATION]!;
    uniforms[U_SHAKE_X] = MAX_SHAKE * kicks.levels.shake * Math.cos(kicks.angle);
    uniforms[U_SHAKE_Y] = MAX_SHAKE * kicks.levels.shake * Math.sin(kicks.angle);
    kicks.levels.bloom = shown[BLOOM]! > 1e-5 ? Math.min(1, shown[BLOOM]!) : 0;
    kicks.levels.godRays = shown[GOD_RAYS]! > 1e-5 ? Math.min(1, shown[GOD_RAYS]!) : 0;
    this.#neutral = target.pulse + target.grain < 1e-5 && !kicks.playing && isNeutral(shown);
  }
}
