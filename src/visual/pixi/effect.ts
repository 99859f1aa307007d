import {
  CLEAR,
  type Container,
  type Effect,
  type Filter,
  FilterEffect,
  type FilterInstruction,
  type InstructionPipe,
  type Instruction,
  type InstructionSet,
  Rectangle,
  type Renderer,
  type RenderOptions,
  type RgbaArray,
} from 'pixi.js';
import { comesFirst, PIPE, prepareRedraw, readsBeneath } from './instructions.js';

/** Pixi cuts this down to the screen, so the vignette stays put however the world pans, turns and zooms. */
const EVERYWHERE = 1e9;

/**
 * How the lit picture meets what is already on the screen.
 * - `replace`: only the background is there. The container is drawn over that colour, so the two are lit as one.
 * - `over`: the container is drawn apart, lit, and laid over the rest.
 * - `difference`: its blend modes need what is there. It is drawn in place, and again apart to find what to change.
 */
export type Composition = 'replace' | 'over' | 'difference';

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
  /** Gives the filters for this frame. Null while there is nothing to draw. */
  chain: ((composition: Composition) => readonly Filter[]) | null = null;
  /** What is being rendered, and the colour that the screen was cleared to. */
  root: Container | null = null;
  background: RgbaArray | null = null;
}

interface LightInstruction extends FilterInstruction {
  filterEffect: LightEffect;
  /** Where the container's own instructions are. */
  set: InstructionSet;
  start: number;
  end: number;
}

const NO_FILTERS: readonly Filter[] = [];

/** Pixi's filter pipe, except that it picks its filters once it can see what is drawn around the container. */
export class LightPipe {
  /** How many frames have been drawn to the canvas. */
  frames = 0;
  readonly #renderer: Renderer;
  readonly #open: LightInstruction[] = [];

  private constructor(renderer: Renderer) {
    this.#renderer = renderer;
    renderer.runners.postrender.add(this);
  }

  /** Each renderer has one, for as long as it lives. */
  static of(renderer: Renderer): LightPipe {
    const pipes: object & { [PIPE]?: LightPipe } = renderer.renderPipes;
    return (pipes[PIPE] ??= new LightPipe(renderer));
  }

  postrender({ target }: RenderOptions): void {
    if (target === this.#renderer.view.renderTarget) this.frames++;
  }

  push(filterEffect: LightEffect, container: Container, set: InstructionSet): void {
    this.#endBatch(set);
    const start = set.instructionSize + 1;
    const instruction: LightInstruction = {
      renderPipeId: PIPE as 'filter',
      canBundle: false,
      action: 'pushFilter',
      container,
      filterEffect,
      set,
      start,
      end: start,
    };
    set.add(instruction);
    this.#open.push(instruction);
  }

  pop(filterEffect: LightEffect, container: Container, set: InstructionSet): void {
    this.#endBatch(set);
    this.#open.pop()!.end = set.instructionSize;
    this.#renderer.renderPipes.filter.pop(filterEffect, container, set);
  }

  execute(instruction: LightInstruction): void {
    const { filterEffect: effect, set, start, end } = instruction;
    let composition: Composition = 'over';
    if (effect.chain && effect.background && comesFirst(effect.root!.renderGroup.instructionSet, instruction))
      composition = 'replace';
    else if (effect.chain && readsBeneath(set, start, end)) {
      composition = 'difference';
      const pipes = this.#renderer.renderPipes as unknown as Record<string, InstructionPipe<Instruction>>;
      for (const inner of set.instructions.slice(start, end)) pipes[inner.renderPipeId]!.execute!(inner);
      prepareRedraw(effect.root!.renderGroup);
    }
    effect.filters = effect.chain?.(composition) ?? NO_FILTERS;
    this.#renderer.filter.push(instruction);
    if (composition === 'replace')
      this.#renderer.renderTarget.clear(undefined, CLEAR.COLOR, effect.background!);
  }

  destroy(): void {}

  /** Pixi draws an advanced blend mode with a filter that stays open until the next object, across our own. */
  #endBatch(set: InstructionSet): void {
    const { blendMode, batch } = this.#renderer.renderPipes;
    blendMode.setBlendMode(null!, 'normal', set);
    batch.break(set);
  }
}
