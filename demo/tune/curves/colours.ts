import { type Curve, sampleCurve } from 'tension-engine';
import { extended } from './points.js';

/** The `#rrggbb` that a curve of colours gives at a tension value. */
export function colourAt(curve: Curve<string>, value: number): string {
  const channels = [1, 3, 5].map((start) => {
    const channel: Curve = curve.map(([at, colour]) => [at, parseInt(colour.slice(start, start + 2), 16)]);
    return Math.round(sampleCurve(channel, value)).toString(16).padStart(2, '0');
  });
  return `#${channels.join('')}`;
}

export function gradientOf(curve: Curve<string>): string {
  return `linear-gradient(90deg, ${extended(curve)
    .map(([at, colour]) => `${colour} ${at * 100}%`)
    .join(', ')})`;
}
