import { toValue } from '../../../core/levels.js';
import { lerp } from '../../../core/math.js';
import { layerGain } from '../../score/fades.js';
import type { MusicInputs } from '../../transport/types.js';
import type { Part } from '../piece.js';

type Inputs = Pick<MusicInputs, 'value' | 'moods'>;

/** A part's gain by level and mood. What stands in for the tune is there at every level. */
export function partGain(part: Part, inputs: Inputs): number {
  return part.leadBalance === undefined ? layerGain(part, inputs) : (part.gain ?? 1);
}

/** The same at a level, with no mood on. */
export function partGainAt(part: Part, level: number): number {
  return partGain(part, { value: toValue(level), moods: {} });
}

/** A part's gain among the others. A stand-in steps back as the rest of its part comes in. */
export function balanceOf({ balance, leadBalance, from }: Part, inputs: Inputs): number {
  return leadBalance === undefined ? balance : lerp(leadBalance, balance, layerGain({ from }, inputs));
}
