import { clamp, lerp } from '../math.js';
import { blendPart, channelOf, type WeightedMood } from './blend.js';
import { MOOD_CHANNELS, type MoodChannel, type MoodModifiers } from './modifiers.js';
import type { Profile } from './types.js';

/** The `modify` of every mood that is on, combined. The tempo is not here, since `frame.bpm` has it. */
export interface Modifiers {
  /** These multiply, and are 1 with no mood on. */
  readonly brightness: number;
  readonly saturation: number;
  /** Red, green and blue in sRGB, from 0 to 1. */
  readonly tint: readonly [number, number, number];
  readonly volume: Readonly<Record<MoodChannel, number>>;
  /** These add, and are 0 with no mood on. `muffle` is 0..1 and `vignette` is -1..1. */
  readonly muffle: number;
  readonly vignette: number;
}

/** What sound and light need of the profile, with the moods worked in. */
export interface Mappings {
  readonly audio: Profile['audio'];
  readonly visual: Profile['visual'];
  readonly modifiers: Modifiers;
  /** The moods that have passed one half, from the bottom to the top. The list does not flap. */
  readonly activeMoods: readonly string[];
}

type ReadModifier = (modify: MoodModifiers) => number | undefined;

/** The product of one modifier over the moods, each by its weight. */
function multiplyModifiers(layers: readonly WeightedMood[], read: ReadModifier): number {
  let product = 1;
  for (const { mood, weight } of layers) product *= lerp(1, (mood.modify && read(mood.modify)) ?? 1, weight);
  return product;
}

function addModifiers(layers: readonly WeightedMood[], read: ReadModifier): number {
  return layers.reduce((sum, { mood, weight }) => sum + weight * (read(mood.modify ?? {}) ?? 0), 0);
}

function combineModifiers(layers: readonly WeightedMood[]): Modifiers {
  const tint = (channel: number): number =>
    multiplyModifiers(layers, (modify) => channelOf(modify.tint ?? '#ffffff', channel) / 255);
  const volumes = MOOD_CHANNELS.map((name) => [
    name,
    multiplyModifiers(layers, ({ volume }) => volume?.[name]),
  ]);
  return {
    brightness: multiplyModifiers(layers, ({ brightness }) => brightness),
    saturation: multiplyModifiers(layers, ({ saturation }) => saturation),
    tint: [tint(0), tint(1), tint(2)],
    volume: Object.fromEntries(volumes),
    muffle: clamp(addModifiers(layers, ({ muffle }) => muffle)),
    vignette: clamp(
      addModifiers(layers, ({ vignette }) => vignette),
      -1,
    ),
  };
}

/** `next`, with every part that equals the same part of `before` replaced by it. */
function keepUnchanged<Value>(before: Value | undefined, next: Value): Value {
  if (before === next || typeof before !== 'object' || typeof next !== 'object' || !before || !next)
    return next;
  const keys = Object.keys(next) as (keyof Value)[];
  const kept = (Array.isArray(next) ? [] : {}) as Value;
  for (const key of keys) kept[key] = keepUnchanged(before[key], next[key]);
  const same = keys.length === Object.keys(before).length && keys.every((key) => kept[key] === before[key]);
  return same ? before : kept;
}

/** Whatever has not changed since `before` is the same object as there, so outputs can cache by identity. */
export function resolveMappings(
  profile: Profile,
  layers: readonly WeightedMood[],
  before?: Mappings,
): Mappings {
  return keepUnchanged(before, {
    audio: blendPart(profile, 'audio', layers),
    visual: blendPart(profile, 'visual', layers),
    modifiers: combineModifiers(layers),
    activeMoods: layers.filter(({ active }) => active).map(({ name }) => name),
  });
}
