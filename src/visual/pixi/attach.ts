import {
  type Container,
  type Filter,
  type Renderer,
  RendererType,
  type RenderOptions,
  type RgbaArray,
} from 'pixi.js';
import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import { expectThat } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import { ACCENTS, type LightProfile } from '../../core/profile/light.js';
import { Look } from '../look/look.js';
import type { Lighting, LightOptions } from '../look/settings.js';
import { LightEffect } from './effect.js';
import { Passes } from './passes.js';

/** The options of `attachPixi`. */
export interface PixiLightOptions extends LightOptions {
  /** What to light. Default: the stage. Name the world here, and a HUD beside it stays as it is. */
  container?: Container;
}

const NO_FILTERS: readonly Filter[] = [];

/** A layer that is still empty draws nothing. */
function draws(node: Container): boolean {
  return (
    node.visible && (Boolean(node.renderPipeId) || 'renderLayerChildren' in node || node.children.some(draws))
  );
}

/** Whether `container` is drawn when `root` is, and whether anything is drawn before it. */
function placeIn(root: Container, container: Container): 'outside' | 'first' | 'later' {
  let first = true;
  for (let node = container; node !== root; node = node.parent!) {
    const { parent } = node;
    if (!parent) return 'outside';
    if (parent.sortableChildren) parent.sortChildren();
    for (let i = 0; first && parent.children[i] !== node; i++) first = !draws(parent.children[i]!);
  }
  return first ? 'first' : 'later';
}

/**
 * Lights a Pixi application from the bus, on WebGL or WebGPU. Rendering a frame is enough to refresh it. It ends
 * with the handle, the bus, the container or the renderer, whichever is disposed first.
 */
export function attachPixi(
  bus: TensionBus,
  app: { readonly renderer: Renderer; readonly stage: Container },
  options: PixiLightOptions = {},
): Lighting {
  const port = portOf(bus, 'attachPixi');
  const renderer = app?.renderer;
  expectThat(renderer?.renderPipes, 'attachPixi: app', 'a Pixi 8 Application, after `await app.init()`', app);
  expectThat(isRecord(options), 'attachPixi: options', 'an object', options);
  const { container = app.stage, ...lightOptions } = options as PixiLightOptions;
  const usable = typeof container?.addEffect === 'function' && !container.destroyed;
  expectThat(usable, 'attachPixi: container', 'a Pixi Container that is not destroyed', container);

  let detach: (() => void) | undefined;
  const look = new Look(bus, lightOptions, {
    name: 'attachPixi',
    accents: ACCENTS,
    onDispose: () => detach?.(),
  });
  if (!(renderer.type & RendererType.BOTH)) {
    // Pixi falls back to this renderer by itself on some players' machines, so it is no set-up mistake.
    port.report(
      'pixi canvas',
      new Error("attachPixi: Pixi's canvas renderer draws no filters. Use attachCss."),
    );
    look.handle.dispose();
    return look.handle;
  }

  const passes = new Passes(look);
  const effect = new LightEffect(renderer);
  let profile: LightProfile = bus.profile.visual;
  let cold = false;
  const frozen = new Error(
    'attachPixi: cacheAsTexture freezes the light. Cache a child of the lit container instead.',
  );
  passes.build(profile);
  passes.warmUp(renderer);

  const hooks = {
    prerender({ container: root, clear, clearColor }: RenderOptions): void {
      const place = placeIn(root, container);
      if (place === 'outside') return;
      if (container.isCachedAsTexture) port.report('pixi cache', frozen);
      if (profile !== bus.profile.visual) cold = passes.build((profile = bus.profile.visual)) || cold;
      if (cold) passes.warmUp(renderer);
      cold = false;
      look.refresh();
      const overBackground = !look.neutral && place === 'first' && clear !== false;
      effect.backdrop = overBackground ? ((clearColor as RgbaArray | undefined) ?? null) : null;
      effect.filters = look.neutral ? NO_FILTERS : passes.chain(renderer.screen, overBackground);
    },
    contextChange(): void {
      cold = true;
    },
    destroy: () => look.handle.dispose(),
  };
  renderer.runners.prerender.add(hooks);
  renderer.runners.contextChange.add(hooks);
  renderer.runners.destroy.add(hooks);
  container.once('destroyed', hooks.destroy);
  container.addEffect(effect);

  detach = () => {
    if (!container.destroyed) container.removeEffect(effect);
    container.off('destroyed', hooks.destroy);
    effect.filters = NO_FILTERS;
    effect.backdrop = null;
    // A runner cannot lose an item while it is running, and this may be inside one.
    hooks.prerender = hooks.contextChange = (): void => {};
    queueMicrotask(() => {
      for (const runner of Object.values(renderer.runners)) if (runner.items) runner.remove(hooks);
    });
    passes.destroy();
  };
  return look.handle;
}
