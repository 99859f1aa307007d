import type * as v from 'valibot';
import { curve, fields } from '../schema.js';

/** The `audio` part of a profile. */
export function soundSchema() {
  return fields({ layers: fields({ heartbeat: curve(0, 1) }) });
}

export type SoundProfile = v.InferOutput<ReturnType<typeof soundSchema>>;

export const DEFAULT_SOUND: SoundProfile = {
  layers: {
    heartbeat: [
      [0.6, 0],
      [0.8, 1],
    ],
  },
};
