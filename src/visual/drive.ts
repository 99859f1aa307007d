import * as v from 'valibot';
import type { TensionBus } from '../core/bus/bus.js';
import { portOf } from '../core/bus/port.js';
import { type Curve, sampleCurve } from '../core/curve.js';
import { expectThat } from '../core/errors.js';
import { colorSchema } from '../core/profile/light.js';
import { curve as numberCurve, curveOf, validate } from '../core/schema.js';
import { channelCurves } from './grade/color.js';

/** What the timeline helpers need of a GSAP timeline or tween. */
export interface Scrubbable {
  /** Stops it playing by itself. */
  pause(): unknown;
  /** Moves it to a share of its length, 0 to 1. */
  progress(value: number): unknown;
}

export function expectTimeline(timeline: Scrubbable, call: string): void {
  const usable = typeof timeline?.pause === 'function' && typeof timeline.progress === 'function';
  expectThat(usable, `${call}: timeline`, 'a GSAP timeline or tween', timeline);
}

/** Applies the present value at once, and then each new one. */
function follow(bus: TensionBus, apply: (value: number) => void): () => void {
  let applied = bus.frame.value;
  apply(applied);
  return bus.on('frame', ({ value }) => {
    if (value !== applied) apply((applied = value));
  });
}

function colorReader(curve: Curve<string>, asText: boolean): (value: number) => number | string {
  const channels = channelCurves(curve);
  return (value) => {
    const bits = channels.reduce(
      (sum, channel) => sum * 256 + Math.round(255 * sampleCurve(channel, value)),
      0,
    );
    return asText ? `#${bits.toString(16).padStart(6, '0')}` : bits;
  };
}

/**
 * Keeps one property of any object on a curve of the tension, and returns the function that stops it. A curve of
 * `#rrggbb` colours writes text where the property holds text, and `0xrrggbb` otherwise. Not flash-limited.
 */
export function driveProperty<Target extends object>(
  bus: TensionBus,
  target: Target,
  key: keyof Target,
  curve: Curve | Curve<string>,
): () => void {
  portOf(bus, 'driveProperty');
  expectThat(Object(target) === target, 'driveProperty: target', 'an object', target);
  expectThat(key in target, 'driveProperty: key', 'a property that the target has', key);
  const field = 'driveProperty: curve';
  let read: (value: number) => unknown;
  if (typeof curve?.[0]?.[1] === 'string') {
    read = colorReader(validate(curveOf(colorSchema()), curve, field), typeof target[key] === 'string');
  } else {
    const finite = v.pipe(v.number('a finite number'), v.finite('a finite number'));
    const points = validate(curveOf(finite), curve, field);
    read = (value) => sampleCurve(points, value);
  }
  return follow(bus, (value) => {
    target[key] = read(value) as Target[keyof Target];
  });
}

/**
 * Pauses a GSAP timeline and keeps its progress at the tension value, or at a curve of it. Returns the function
 * that stops, which leaves the timeline paused where it is. Not flash-limited.
 */
export function scrubTimeline(bus: TensionBus, timeline: Scrubbable, curve?: Curve): () => void {
  portOf(bus, 'scrubTimeline');
  expectTimeline(timeline, 'scrubTimeline');
  const points = curve === undefined ? null : validate(numberCurve(0, 1), curve, 'scrubTimeline: curve');
  timeline.pause();
  return follow(bus, (value) => timeline.progress(points ? sampleCurve(points, value) : value));
}
