import {
  type Container,
  type Effect,
  type InstructionPipe,
  type Instruction,
  type InstructionSet,
  type Renderer,
  type RenderLayer,
} from 'pixi.js';
import type { UnlitObjects } from '../look/unlit.js';
import { prepareRedraw } from './instructions.js';

// The unlit objects are left out while Pixi lists what the lit container draws, and listed after its filter has
// ended. Each render group has a list and a transform of its own. So a group inside the container sets its share of
// them aside, and its parent's list says when to draw that.

const PIPE = 'tensionUnlit';
/** `globalDisplayStatus` of an object that is visible, renderable and not culled. */
const SHOWN = 7;

interface GroupInstruction extends Instruction {
  readonly root: Container;
  readonly drawing: UnlitDrawing;
}

type UnlitEffect = Effect & { readonly drawing: UnlitDrawing };

/** What is drawn inside an object. An object that is attached to a layer is drawn by that layer. */
function drawnIn(node: Container): readonly Container[] {
  return (node as RenderLayer).renderLayerChildren ?? node.children;
}

function layerIn(node: Container, layer: RenderLayer | null): RenderLayer | null {
  return 'renderLayerChildren' in node ? (node as RenderLayer) : layer;
}

function isDrawnBy({ parentRenderLayer }: Container, layer: RenderLayer | null): boolean {
  return !parentRenderLayer || parentRenderLayer === layer;
}

function skip(): void {}

/** Draws a container's unlit objects after it, in their order and under their parents' masks. */
export class UnlitDrawing {
  readonly #renderer: Renderer;
  readonly #container: Container;
  readonly #unlit: UnlitObjects;
  /** Effects nest by priority, so this one is outside the light's. */
  readonly #effect: UnlitEffect = { pipe: PIPE, priority: -2, drawing: this, destroy: skip };
  /** The outermost unlit objects, and all that hold any. */
  #picked = new Set<Container>();
  #holders = new Set<Container>();
  /** The containers that have the effect, each with the instructions that it has set aside. */
  readonly #roots = new Map<Container, Instruction[]>();
  /** The own method of each object that is being left out. */
  readonly #hidden = new Map<Container, Container['collectRenderables']>();
  #lastOrder: Container[] = [];

  constructor(renderer: Renderer, container: Container, unlit: UnlitObjects) {
    this.#renderer = renderer;
    this.#container = container;
    this.#unlit = unlit;
    const pipes: object & { [PIPE]?: object } = renderer.renderPipes;
    pipes[PIPE] ??= {
      push: ({ drawing }: UnlitEffect, root: Container) => drawing.#hide(root),
      pop: ({ drawing }: UnlitEffect, root: Container, set: InstructionSet) => drawing.#list(root, set),
      execute: ({ drawing, root }: GroupInstruction) => drawing.#drawGroup(root),
      destroy: skip,
    };
  }

  /** Finds this frame's unlit objects, and has Pixi list anew if they are not the last frame's. */
  update(): void {
    if (!this.#unlit.used) return;
    this.#picked = new Set();
    this.#holders = new Set();
    this.#search(this.#container, null);
    const holders = [...this.#holders];
    const roots = holders.filter((node) => node === this.#container || node.renderGroup);
    const order = [...this.#picked, ...holders, ...roots];
    const same =
      order.length === this.#lastOrder.length && order.every((node, i) => node === this.#lastOrder[i]);
    this.#lastOrder = order;
    // A parent's mask is listed twice, and between listings Pixi moves only the second copy.
    if (same && !holders.some((node) => node.mask)) return;
    this.destroy();
    for (const root of roots) {
      this.#roots.set(root, []);
      root.addEffect(this.#effect);
    }
  }

  destroy(): void {
    for (const root of this.#roots.keys()) if (!root.destroyed) root.removeEffect(this.#effect);
    this.#roots.clear();
  }

  /** Whether an object holds one that is unlit. A cached one is a single picture. */
  #search(node: Container, outerLayer: RenderLayer | null): boolean {
    if (node.isCachedAsTexture) return false;
    const layer = layerIn(node, outerLayer);
    let holds = false;
    for (const child of drawnIn(node)) {
      if (!isDrawnBy(child, layer) || !child.includeInBuild) continue;
      const isPicked = this.#unlit.has(child);
      if (isPicked) this.#picked.add(child);
      holds = isPicked || this.#search(child, layer) || holds;
    }
    if (holds) this.#holders.add(node);
    return holds;
  }

  /** Visits the unlit objects that are in one root's own list. */
  #eachPicked(node: Container, visit: (picked: Container) => void): void {
    for (const child of drawnIn(node)) {
      if (this.#picked.has(child)) visit(child);
      else if (this.#holders.has(child) && !this.#roots.has(child)) this.#eachPicked(child, visit);
    }
  }

  #hide(root: Container): void {
    this.#eachPicked(root, (picked) => {
      // oxlint-disable-next-line unbound-method -- it goes back on the same object
      if (!this.#hidden.has(picked)) this.#hidden.set(picked, picked.collectRenderables);
      picked.collectRenderables = skip;
    });
  }

  #list(root: Container, set: InstructionSet): void {
    this.#eachPicked(root, (picked) => {
      const own = this.#hidden.get(picked);
      if (own) picked.collectRenderables = own;
      this.#hidden.delete(picked);
    });
    const { blendMode, batch } = this.#renderer.renderPipes;
    const endBatch = (): void => {
      blendMode.setBlendMode(null!, 'normal', set);
      batch.break(set);
    };
    endBatch();
    const start = set.instructionSize;
    this.#listInside(root, null, set);
    if (root === this.#container) return;
    endBatch();
    this.#roots.set(root, set.instructions.slice(start, set.instructionSize));
    set.instructionSize = start;
  }

  #listInside(node: Container, outerLayer: RenderLayer | null, set: InstructionSet): void {
    const pipes = this.#renderer.renderPipes as unknown as Record<
      string,
      Required<InstructionPipe<Instruction>>
    >;
    const masks = node.effects!.filter((effect) => 'mask' in effect);
    const layer = layerIn(node, outerLayer);
    for (const mask of masks) pipes[mask.pipe]!.push(mask, node, set);
    for (const child of drawnIn(node)) {
      if (!isDrawnBy(child, layer) || child.globalDisplayStatus < SHOWN) continue;
      if (this.#picked.has(child)) child.collectRenderables(set, this.#renderer, layer!);
      else if (this.#roots.has(child)) {
        const instruction: GroupInstruction = {
          renderPipeId: PIPE,
          canBundle: false,
          root: child,
          drawing: this,
        };
        this.#renderer.renderPipes.batch.break(set);
        set.add(instruction);
      } else if (this.#holders.has(child)) this.#listInside(child, layer, set);
    }
    for (const mask of masks.toReversed()) pipes[mask.pipe]!.pop(mask, node, set);
  }

  #drawGroup(root: Container): void {
    const { instructionSet } = root.renderGroup;
    const { instructions, instructionSize } = instructionSet;
    const setAside = this.#roots.get(root) ?? [];
    Object.assign(instructionSet, { instructions: setAside, instructionSize: setAside.length });
    prepareRedraw(root.renderGroup);
    this.#renderer.renderPipes.renderGroup.execute(root.renderGroup);
    Object.assign(instructionSet, { instructions, instructionSize });
  }
}
