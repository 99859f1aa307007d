import type { TensionBus } from '../../core/bus/bus.js';
import { type BusPort, portOf } from '../../core/bus/port.js';
import { tickRealTime } from '../../core/bus/real-time.js';
import { expectOptions } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { Accent } from '../../core/profile/light.js';
import { ABERRATION, BLOOM, darkness, differs, GOD_RAYS, isNeutral } from '../grade/vector.js';
import { LightMapPainter } from '../lights/light-map.js';
import { Lights } from '../lights/lights.js';
import type { LookView } from '../lights/types.js';
import { FlashLimiter } from '../safety/flash-limiter.js';
import { type Attachment, Screen } from '../safety/screen.js';
import { expectQuality, type LightQuality } from '../shader/quality.js';
import {
  type LightMap,
  MAX_ABERRATION,
  MAX_GRAIN,
  MAX_PULSE,
  MAX_SHAKE,
  packLook,
  U_ABERRATION,
  U_GRAIN,
  U_PULSE,
  U_SEED,
  U_SHAKE_X,
  U_SHAKE_Y,
  UNIFORM_VECTORS,
} from '../shader/uniforms.js';
import type { AccentLevels } from './screen-effect.js';
import { Scheduler } from './scheduler.js';
import { LIGHT_OPTIONS, type Lighting, type LightOptions, Settings } from './settings.js';
import { UnlitObjects } from './unlit.js';

/** What an adapter tells its look about itself. */
export interface LookAdapter {
  /** The call to name in errors, such as `attachPixi`. */
  name?: string;
  /** The accents that it draws. The rest are skipped. Default: `shake`, which `lookShader` draws by itself. */
  accents?: readonly Accent[];
  /** Called once, when the handle or the bus is disposed: take the effect off here. */
  onDispose?: () => void;
  /** The canvas. Looks on one canvas share the flash limiter's memory. By default those of one bus do. */
  screen?: object;
  /** Given by an adapter that draws `lightMap`. Without it, `addLight` and `focus` are reported and do nothing. */
  view?: LookView;
  /** Given by an adapter that draws `unlit` objects apart: whether a target is one that it can. */
  canBeUnlit?: (target: object) => boolean;
}

export const GRAIN_FRAMES_PER_SECOND = 24;
/** The share of a beat over which the pulse comes on, ahead of the beat on which it is deepest. */
export const PULSE_LEAD = 0.1;
/** With less than this to give back, lights cannot be seen, so they need neither a fade nor the shader. */
const UNSEEN = 0.002;

/** Real time, and no way to supply another: fast-forward must not speed the flash limiter up. */
function realTime(): Seconds {
  return performance.now() / 1000;
}

/** A stroke may end a hair off its goal, and a trace of glow would keep its passes running. */
function glowOf(shown: number): number {
  return shown > 1e-5 ? Math.min(1, shown) : 0;
}

/**
 * The lighting with no renderer, already flash-limited. An adapter calls `refresh()` on each frame that it
 * renders, and unless `neutral` is true, draws `lookShader(quality)` with `uniforms`.
 */
export class Look {
  /** The values of `uLook`. Always the same array, and its layout is private to `lookShader`. */
  readonly uniforms: Float32Array = new Float32Array(UNIFORM_VECTORS * 4);
  /** To pass to `lookShader`. */
  readonly quality: LightQuality;
  /** For the adapter to return to the game. */
  readonly handle: Lighting;
  /** The objects to leave out of the lighting, and to draw after it. */
  readonly unlit: UnlitObjects;
  readonly #name: string;
  readonly #port: BusPort;
  readonly #settings: Settings;
  readonly #flashLimiter = new FlashLimiter();
  readonly #scheduler: Scheduler;
  readonly #lights: Lights;
  readonly #lightMap = new LightMapPainter();
  readonly #screen: Screen;
  readonly #attachment: Attachment;
  #now = Number.NaN;
  #neutral = true;
  #disposed = false;

  constructor(bus: TensionBus, options: LightOptions = {}, adapter: LookAdapter = {}) {
    const { name = 'Look', accents = ['shake'], onDispose, screen, view, canBeUnlit } = adapter;
    this.#name = name;
    const port = (this.#port = portOf(bus, name));
    expectOptions(options, name, LIGHT_OPTIONS);
    const { quality = 'medium', ...chosen } = options;
    expectQuality(quality, `${name}: quality`);
    this.quality = quality;
    const settings = (this.#settings = new Settings(bus, chosen, name));
    const drawn = accents.filter((accent) => quality !== 'low' || accent === 'shake');
    this.#scheduler = new Scheduler(bus, this.#flashLimiter, drawn, quality);
    const report = (error: Error): void => port.report(error.message, error);
    const lights = (this.#lights = new Lights(view, report));
    this.unlit = new UnlitObjects(canBeUnlit ?? (() => true), report);
    packLook(this.#flashLimiter.shown, this.uniforms);

    const shown = { flashLimiter: this.#flashLimiter, pools: lights.pools };
    this.#attachment = { bus, view, picture: view?.picture ?? screen, shown };
    this.#screen = Screen.of(screen ?? bus);
    this.#screen.attach(this.#attachment, realTime());

    const stopCues = bus.on('cue', (cue, details) => {
      this.#scheduler.cue(cue, details, realTime(), settings.current.latency);
    });
    const dispose = (): void => {
      if (this.#disposed) return;
      this.#disposed = this.#neutral = true;
      this.#screen.detach(this.#attachment, realTime());
      lights.clear();
      stopCues();
      withdraw();
      settings.dispose();
      onDispose?.();
    };
    const withdraw = port.disposed ? (): void => {} : port.onDispose(dispose);
    const reportIfUndrawn = (): void => {
      if (!view)
        port.report(`${name} lights`, new Error(`${name}: this adapter draws no lights and no focus.`));
    };
    this.handle = {
      get settings() {
        return settings.current;
      },
      set: (changes) => settings.set(changes, 'lighting.set'),
      addLight: (target, lightOptions) => (reportIfUndrawn(), lights.add(target, lightOptions)),
      focus: (target) => (reportIfUndrawn(), lights.focus(target)),
      unlit: (target) => {
        if (!canBeUnlit)
          report(new Error(`${name}: here nothing can be unlit. Put it in an element above the lit one.`));
        return this.unlit.add(target);
      },
      dispose,
    };
    // The adapter is still being built, so it hears of a bus that is already gone once it is whole.
    if (port.disposed) queueMicrotask(dispose);
  }

  /** True while drawing would change no pixel, so the pass can be skipped. */
  get neutral(): boolean {
    return this.#neutral;
  }

  /** The accents to draw on this frame. Always the same object. */
  get accents(): Readonly<AccentLevels> {
    return this.#scheduler.screenEffect.levels;
  }

  /** The lights and the focus to draw on this frame. Always the same object. */
  get lightMap(): LightMap {
    return this.#lightMap;
  }

  /** Brings everything up to the present. The first call starts at the bus's look, with no fade unless that could flash. */
  refresh(): void {
    if (this.#disposed || this.#port.disposed) return;
    const now = tickRealTime(this.#port);
    const newer = this.#screen.doubledBy(this.#attachment);
    if (newer) {
      this.#neutral = true;
      const message = `${this.#name}: one picture is lit twice, so only the newer lighting is drawn. Dispose the older one.`;
      for (const port of [this.#port, portOf(newer.bus, this.#name)])
        port.report('lit twice', new Error(message));
      return;
    }
    const flashLimiter = this.#flashLimiter;
    const lights = this.#lights;
    const scheduler = this.#scheduler;
    flashLimiter.tick(now);
    scheduler.read(now, this.#settings.current);
    // An `error` listener may have disposed the lighting meanwhile.
    if (this.#disposed) return;
    if (lights.used) lights.update({ now, elapsed: now - this.#now || 0 }, scheduler.target.lightRadius);
    if (!this.#screen.isDrawing(this.#attachment)) this.#enter(now);
    this.#screen.draw(this.#attachment, now);
    this.#now = now;

    if (darkness(flashLimiter.shown) < UNSEEN) lights.cut();
    const lightsChanged = flashLimiter.fade === 1 && lights.changeUnseen();
    if (scheduler.play(lightsChanged)) lights.startFade();
    if (flashLimiter.fade === 1) lights.pools.settle();
    this.#writeUniforms(now);
  }

  /** Starts to draw. The look and the lights come on at once if the screen's flash limiter has room, else by strokes. */
  #enter(now: Seconds): void {
    const flashLimiter = this.#flashLimiter;
    const target = this.#scheduler.target.look;
    const before = this.#screen.shownBefore(this.#attachment, now);
    if (before) {
      flashLimiter.inherit(before.flashLimiter);
      this.#lights.inherit(before.pools);
      if (before.unlitSince !== undefined) flashLimiter.countUnlit(before.unlitSince);
      const changes = differs(flashLimiter.shown, target, 1e-6) || this.#lights.changeUnseen();
      if (changes && flashLimiter.tryCut(target)) this.#lights.cut();
    } else if (Number.isNaN(this.#now)) {
      flashLimiter.jump(target);
      this.#lights.cut();
    }
  }

  #writeUniforms(now: Seconds): void {
    const { uniforms } = this;
    const { target, heard, screenEffect } = this.#scheduler;
    const { shown, fade } = this.#flashLimiter;
    packLook(shown, uniforms);
    const phase = heard.beat - Math.floor(heard.beat);
    const lead = (phase - 1 + PULSE_LEAD) / PULSE_LEAD;
    uniforms[U_PULSE] =
      MAX_PULSE * target.pulse * (lead > 0 ? lead * lead : (1 - phase / (1 - PULSE_LEAD)) ** 2);
    uniforms[U_GRAIN] = MAX_GRAIN * target.grain;
    const grainFrame = this.#settings.current.motion ? Math.floor(now * GRAIN_FRAMES_PER_SECOND) : 0;
    uniforms[U_SEED] = (grainFrame * 0.7548777) % 1;
    uniforms[U_ABERRATION] = MAX_ABERRATION * shown[ABERRATION]!;
    uniforms[U_SHAKE_X] = MAX_SHAKE * screenEffect.levels.shake * Math.cos(screenEffect.angle);
    uniforms[U_SHAKE_Y] = MAX_SHAKE * screenEffect.levels.shake * Math.sin(screenEffect.angle);
    screenEffect.levels.bloom = glowOf(shown[BLOOM]!);
    screenEffect.levels.godRays = glowOf(shown[GOD_RAYS]!);
    this.#neutral = target.pulse + target.grain < 1e-5 && !screenEffect.playing && isNeutral(shown);

    const lightMap = this.#lightMap;
    if (darkness(shown) < UNSEEN) lightMap.clear(shown);
    else lightMap.paint(this.#lights.pools, shown, fade, target.flicker, now);
    // The pools of the attachment before may still be fading out.
    lightMap.used ||= this.#lights.used || lightMap.active;
  }
}
