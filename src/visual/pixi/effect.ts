import {
  CLEAR,
  type Container,
  type Effect,
  type Filter,
  FilterEffect,
  type Instruction,
  type InstructionSet,
  Rectangle,
  type Renderer,
  type RgbaArray,
} from 'pixi.js';

const PIPE = 'tensionLight';
/** Pixi cuts this down to the screen, so the vignette stays put however the world pans, turns and zooms. */
const EVERYWHERE = 1e9;

/**
 * Filters a container from outside its own `filters`, which stay the host's alone: neither they nor `filterArea`
 * are read or written, and the host may replace them at any time.
 */
export class LightEffect extends FilterEffect implements Effect {
  override pipe = PIPE;
  /** Effects nest in this order, so the light goes on last, after the host's filters and masks. */
  override priority = -1;
  override filters: readonly Filter[] = [];
  override filterArea = new Rectangle(-EVERYWHERE, -EVERYWHERE, 2 * EVERYWHERE, 2 * EVERYWHERE);
  /** The colour to draw the container over, so that the background is lit, and blends, as if it were part of it. */
  backdrop: RgbaArray | null = null;

  constructor(renderer: Renderer) {
    super();
    if (!(PIPE in renderer.renderPipes))
      Object.assign(renderer.renderPipes, { [PIPE]: new LightPipe(renderer) });
  }
}

interface BackdropInstruction extends Instruction {
  effect: LightEffect;
}

/** Pixi's own filter pipe, plus one instruction that paints the backdrop. It holds no state, so apps share none. */
class LightPipe {
  readonly #renderer: Renderer;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  push(effect: LightEffect, container: Container, instructions: InstructionSet): void {
    this.#renderer.renderPipes.filter.push(effect, container, instructions);
    const paint: BackdropInstruction = { renderPipeId: PIPE, canBundle: false, effect };
    instructions.add(paint);
  }

  pop(effect: LightEffect, container: Container, instructions: InstructionSet): void {
    this.#renderer.renderPipes.filter.pop(effect, container, instructions);
  }

  execute({ effect }: BackdropInstruction): void {
    if (effect.backdrop) this.#renderer.renderTarget.clear(undefined, CLEAR.COLOR, effect.backdrop);
  }

  destroy(): void {}
}
