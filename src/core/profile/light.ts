import type * as v from 'valibot';
import { curve, fields } from '../schema.js';

/** The `visual` part of a profile. */
export function lightSchema() {
  return fields({ vignette: curve(0, 1) });
}

export type LightProfile = v.InferOutput<ReturnType<typeof lightSchema>>;

export const DEFAULT_LIGHT: LightProfile = {
  vignette: [
    [0.3, 0],
    [1, 1],
  ],
};
