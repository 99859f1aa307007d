import { blendCurve, type Curve } from '../curve.js';
import { isRecord } from '../json.js';
import { lerp } from '../math.js';
import { profileUnder } from './overlays.js';
import type { Mood, Profile } from './types.js';

/** A mood with its weight. Lists of layers run from the bottom to the top. */
export interface WeightedMood {
  readonly name: string;
  readonly mood: Mood;
  readonly weight: number;
  /** Whether the things that cannot blend have switched to this mood. */
  readonly active: boolean;
}

/** A layer at one place in the profile: what its overlay has there, alone and merged over the base. */
interface Overlay extends WeightedMood {
  readonly patch: unknown;
  readonly merged: unknown;
}

type Shade = number | string;

/**
 * Blends one number. Each layer that has it takes its weight of what the layers above it left. The moods of a group
 * take theirs from the same whole, so that the base does not show through in a crossfade between them.
 */
export function blendNumber<Item extends WeightedMood>(
  base: number,
  layers: readonly Item[],
  read: (layer: Item, index: number) => number | undefined,
): number {
  let sum = 0;
  let left = 1;
  let whole = 1;
  let group: string | undefined;
  for (let i = layers.length - 1; i >= 0; i--) {
    const layer = layers[i]!;
    const number = read(layer, i);
    if (number === undefined) continue;
    if (group === undefined || layer.mood.group !== group) whole = left;
    group = layer.mood.group;
    const share = Math.min(left, layer.weight * whole);
    sum += share * number;
    left -= share;
  }
  return sum + left * base;
}

/** Red, green or blue (0 to 2) of `#rrggbb`, from 0 to 255. */
export function channelOf(color: string, channel: number): number {
  return Number.parseInt(color.slice(1 + 2 * channel, 3 + 2 * channel), 16);
}

function isShade(value: unknown): value is Shade {
  return typeof value === 'number' || (typeof value === 'string' && /^#[\da-f]{6}$/i.test(value));
}

/** The blend of numbers or colours, or of curves of them at one tension value. */
function blendAt(base: Shade | Curve<Shade>, overlays: readonly Overlay[], value: number): Shade {
  const blendChannel = (channel: number): number => {
    const number = (shade: Shade): number => (typeof shade === 'number' ? shade : channelOf(shade, channel));
    const sample = (from: Shade | Curve<Shade>): number =>
      isShade(from)
        ? number(from)
        : blendCurve(from, value, (a, b, share) => lerp(number(a), number(b), share));
    return blendNumber(sample(base), overlays, ({ patch }) => sample(patch as typeof base));
  };
  if (typeof (isShade(base) ? base : base[0]![1]) === 'number') return blendChannel(0);
  const hex = (channel: number): string => Math.round(blendChannel(channel)).toString(16).padStart(2, '0');
  return `#${hex(0)}${hex(1)}${hex(2)}`;
}

/** Straight lines blend into straight lines, so a point wherever any of the curves has one is exact. */
function blendCurves(base: Curve<Shade>, overlays: readonly Overlay[]): Curve<Shade> {
  const values = new Set<number>();
  for (const curve of [base, ...overlays.map(({ patch }) => patch as Curve<Shade>)]) {
    // Two points at one value make a step, whose foot needs a point of its own.
    curve.forEach(([value], i) => values.add(value === curve[i + 1]?.[0] ? value - 1e-9 : value));
  }
  return [...values].sort((a, b) => a - b).map((value) => [value, blendAt(base, overlays, value)]);
}

function blendFields(base: Record<string, unknown>, overlays: readonly Overlay[]): Record<string, unknown> {
  const result = { ...base };
  const fieldOf = (parent: unknown, key: string): unknown =>
    Object.hasOwn(parent as object, key) ? (parent as Record<string, unknown>)[key] : undefined;
  for (const key of new Set(overlays.flatMap(({ patch }) => Object.keys(patch as object)))) {
    const inner = overlays
      .map((overlay) => ({
        ...overlay,
        patch: fieldOf(overlay.patch, key),
        merged: fieldOf(overlay.merged, key),
      }))
      .filter(({ patch }) => patch !== undefined);
    const field = blend(fieldOf(base, key), inner);
    if (field !== undefined) result[key] = field;
  }
  return result;
}

function blend(base: unknown, overlays: readonly Overlay[]): unknown {
  if (isRecord(base) && overlays.every(({ patch }) => isRecord(patch))) return blendFields(base, overlays);
  const top = overlays.at(-1)!;
  if (top.weight === 1) return top.merged;
  if (isShade(base) && overlays.every(({ patch }) => isShade(patch))) return blendAt(base, overlays, 0);
  if (Array.isArray(base)) return blendCurves(base, overlays);
  const switched = overlays.filter(({ active }) => active).at(-1);
  return switched ? switched.merged : base;
}

/** One part of a profile under its moods. What no mood touches is the very same object as in the profile. */
export function blendPart<Part extends 'player' | 'audio' | 'visual'>(
  profile: Profile,
  part: Part,
  layers: readonly WeightedMood[],
): Profile[Part] {
  let overlays: Overlay[] | undefined;
  for (const layer of layers) {
    const patch = layer.mood.profile?.[part];
    if (!patch || layer.weight === 0) continue;
    (overlays ??= []).push({ ...layer, patch, merged: profileUnder(profile, layer.name)[part] });
  }
  return overlays ? (blend(profile[part], overlays) as Profile[Part]) : profile[part];
}
