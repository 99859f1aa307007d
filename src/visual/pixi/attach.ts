import { Container, type Renderer, type RenderOptions, type RgbaArray, VERSION } from 'pixi.js';
import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import { expectOptions, expectThat } from '../../core/errors.js';
import type { Profile } from '../../core/profile/index.js';
import { ACCENTS } from '../../core/profile/light.js';
import { Look } from '../look/look.js';
import { LIGHT_OPTIONS, type Lighting, type LightOptions } from '../look/settings.js';
import { LightEffect } from './effect.js';
import { Passes } from './passes.js';
import { whyUnsupported } from './support.js';
import { UnlitDrawing } from './unlit.js';
import { isInside, PixiView } from './view.js';

/** The options of `attachPixi`. */
export interface PixiLightOptions extends LightOptions {
  /** What to light. Default: the stage. What is beside it stays as it is. */
  container?: Container;
}

function isCached(node: Container | null): boolean {
  return node !== null && (node.isCachedAsTexture || isCached(node.parent));
}

/**
 * Lights a Pixi application from the bus, on WebGL or WebGPU. Rendering a frame is enough to refresh it. It ends
 * with the handle, the bus, the container or the renderer, whichever is disposed first.
 */
export function attachPixi(
  bus: TensionBus,
  app: { readonly renderer: Renderer; readonly stage: Container },
  options: PixiLightOptions = {},
): Lighting<Container> {
  const port = portOf(bus, 'attachPixi');
  const renderer = app?.renderer;
  expectThat(renderer?.renderPipes, 'attachPixi: app', 'a Pixi 8 Application, after `await app.init()`', app);
  expectOptions(options, 'attachPixi', ['container', ...LIGHT_OPTIONS]);
  const { container = app.stage, ...lightOptions } = options;
  const usable = typeof container?.addEffect === 'function' && !container.destroyed;
  expectThat(usable, 'attachPixi: container', 'a Pixi Container that is not destroyed', container);

  let detach: (() => void) | undefined;
  const view = new PixiView(renderer, app.stage, container);
  const look = new Look(bus, lightOptions, {
    name: 'attachPixi',
    accents: ACCENTS,
    screen: renderer.canvas,
    view,
    canBeUnlit: (target) => target instanceof Container,
    onDispose: () => detach?.(),
  });
  const unsupported = whyUnsupported(renderer.name, VERSION);
  if (unsupported) {
    // Pixi picks its renderer by the player's machine, so this is reported and not thrown.
    port.report('pixi renderer', new Error(`attachPixi: ${unsupported}`));
    look.handle.dispose();
    return look.handle;
  }

  const passes = new Passes(look, renderer);
  const effect = new LightEffect();
  const unlit = new UnlitDrawing(renderer, container, look.unlit);
  let profile: Profile | undefined;
  // With those of every mood, so that turning one on compiles nothing.
  const buildAccents = (): void => {
    profile = bus.profile;
    const overlays = Object.values(profile.moods).map((mood) => mood.profile?.visual ?? {});
    passes.buildAccents([profile.visual, ...overlays]);
  };
  buildAccents();
  passes.warmUp();

  const hooks = {
    prerender({ container: root, target, clear, clearColor }: RenderOptions): void {
      if (!isInside(container, root)) return;
      view.root = effect.root = root;
      view.size = renderer.renderTarget.getRenderTarget(target!);
      if (!view.isVisible()) return;
      if (isCached(container)) {
        const message =
          'attachPixi: cacheAsTexture freezes the light. Cache a child of the lit container instead.';
        port.report('pixi cache', new Error(message));
      }
      look.refresh();
      effect.chain = look.neutral ? null : passes.chain;
      effect.background = clear === false ? null : ((clearColor as RgbaArray | undefined) ?? null);
      // An `error` listener may have disposed the lighting meanwhile.
      if (!detach) return;
      unlit.update();
      if (profile !== bus.profile) buildAccents();
      if (look.lightMap.used) passes.buildLights();
      if (passes.cold) passes.warmUp();
    },
    contextChange(): void {
      passes.cold = true;
    },
    destroy: () => look.handle.dispose(),
  };
  const runners = [renderer.runners.prerender, renderer.runners.contextChange, renderer.runners.destroy];
  for (const runner of runners) runner.add(hooks);
  container.once('destroyed', hooks.destroy);
  container.addEffect(effect);

  detach = () => {
    if (!container.destroyed) container.removeEffect(effect);
    container.off('destroyed', hooks.destroy);
    effect.chain = null;
    unlit.destroy();
    detach = undefined;
    // A runner cannot lose an item while it is running, and this may be inside one.
    hooks.prerender = hooks.contextChange = (): void => {};
    queueMicrotask(() => {
      for (const runner of runners) if (runner.items) runner.remove(hooks);
    });
    passes.destroy();
  };
  return look.handle;
}
