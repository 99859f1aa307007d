import * as v from 'valibot';
import { fields, range } from '../schema.js';
import { colorSchema } from './light.js';

/** The channels whose volume a mood can change. */
export type MoodChannel = 'master' | 'music' | 'ambient' | 'heartbeat' | 'stingers' | 'effects' | 'dialogue';

// prettier-ignore
export const MOOD_CHANNELS: readonly MoodChannel[] = [
  'master', 'music', 'ambient', 'heartbeat', 'stingers', 'effects', 'dialogue',
];

/** What a mood does on top of whatever the tension gives. Each is scaled by the mood's weight. */
export interface MoodModifiers {
  /** Multiplies the tempo: 0.25 to 4. The result stays within 30 to 240 BPM. */
  tempo?: number;
  /** Multiplies the picture's brightness: 0 to 2. */
  brightness?: number;
  /** Multiplies the picture's saturation: 0 to 2. */
  saturation?: number;
  /** Multiplies the picture's colour: `#rrggbb`. */
  tint?: string;
  /** Multiplies the volume of each channel: 0 to 2. */
  volume?: Partial<Record<MoodChannel, number>>;
  /** Adds to how muffled the sound is: 0 to 1. */
  muffle?: number;
  /** Adds to the vignette: -1 to 1. */
  vignette?: number;
}

export function modifiersSchema(): v.GenericSchema<MoodModifiers> {
  const factor = v.optional(range(0, 2));
  return fields({
    tempo: v.optional(range(0.25, 4)),
    brightness: factor,
    saturation: factor,
    tint: v.optional(colorSchema()),
    volume: v.optional(fields(Object.fromEntries(MOOD_CHANNELS.map((channel) => [channel, factor])))),
    muffle: v.optional(range(0, 1)),
    vignette: v.optional(range(-1, 1)),
  });
}
