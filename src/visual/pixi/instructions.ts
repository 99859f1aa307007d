import type { Filter, Instruction, InstructionSet, RenderGroup } from 'pixi.js';

// Pixi turns a scene into a list of instructions. The list tells what is really drawn, and in what order, with
// layers, masks and render groups worked out.

export const PIPE = 'tensionLight';

/** The members that matter here, of any kind of instruction. */
interface AnyInstruction extends Instruction, Partial<Pick<RenderGroup, 'instructionSet'>> {
  isCachedAsTexture?: boolean;
  blendMode?: string;
  groupBlendMode?: string;
  filterEffect?: { filters: readonly Filter[] | null };
}

/** The list of a render group that draws its children on this frame. A cached one is drawn as a sprite. */
function innerSet({ instructionSet, isCachedAsTexture }: AnyInstruction): InstructionSet | undefined {
  return isCachedAsTexture ? undefined : instructionSet;
}

/** Whether nothing is drawn, masked or filtered before `wanted`. Undefined if the list has neither it nor any of those. */
export function comesFirst(set: InstructionSet, wanted: Instruction): boolean | undefined {
  for (let i = 0; i < set.instructionSize; i++) {
    const instruction: AnyInstruction = set.instructions[i]!;
    if (instruction === wanted) return true;
    const inner = innerSet(instruction);
    if (inner) {
      const first = comesFirst(inner, wanted);
      if (first !== undefined) return first;
    } else if (instruction.renderPipeId !== 'filter' && instruction.renderPipeId !== PIPE) return false;
    else if (instruction.filterEffect?.filters?.some((filter) => filter.enabled)) return false;
  }
  return undefined;
}

/** Whether what a stretch of a list draws depends on what lies beneath it, as it does under any blend mode but `normal`. */
export function readsBeneath(set: InstructionSet, start = 0, end = set.instructionSize): boolean {
  for (let i = start; i < end; i++) {
    const instruction: AnyInstruction = set.instructions[i]!;
    const inner = innerSet(instruction);
    if (inner && readsBeneath(inner)) return true;
    if (!isNormal(instruction.groupBlendMode ?? instruction.blendMode)) return true;
    const filters = instruction.renderPipeId === PIPE ? null : instruction.filterEffect?.filters;
    if (filters?.some((filter) => filter.enabled && (filter.blendRequired || !isNormal(filter.blendMode))))
      return true;
  }
  return false;
}

function isNormal(blendMode: string | undefined): boolean {
  return blendMode === undefined || blendMode.startsWith('normal');
}

/** Pixi gives a render group its transform only the first time in a frame that it is drawn. This lets it be drawn again. */
export function prepareRedraw(group: RenderGroup): void {
  group.invalidateMatrices();
  for (const inner of group.renderGroupChildren) prepareRedraw(inner);
}
