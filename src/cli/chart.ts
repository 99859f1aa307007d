import { LEVEL_NAMES, toValue } from '../core/index.js';
import { type Markup, markup } from './markup.js';

export const LEVEL_COLORS = ['#f2b65a', '#a9c98f', '#7fb0e8', '#f0705f', '#c792f5'];
export const INK = { paper: '#15141a', text: '#ece8e1', muted: '#aaa5b0', line: '#34323c' };
export const PLOT = { width: 1000, left: 72, right: 984, top: 34, bottom: 214 };

export function plotY(value: number): number {
  return PLOT.bottom - value * (PLOT.bottom - PLOT.top);
}

/** `share` is 0 at the plot's left edge and 1 at its right. */
export function plotX(share: number): number {
  return PLOT.left + share * (PLOT.right - PLOT.left);
}

/** The path of a curve. One with more points than pixels keeps each pixel's lowest and highest. */
export function curvePath(points: readonly (readonly [share: number, value: number])[]): string {
  const columns = new Map<number, [first: number, low: number, high: number, last: number]>();
  for (const [share, value] of points) {
    const x = Math.round(plotX(share));
    const [first, low, high] = columns.get(x) ?? [value, value, value];
    columns.set(x, [first, Math.min(low, value), Math.max(high, value), value]);
  }
  const steps = [...columns].flatMap(([x, [first, low, high, last]]) =>
    [...new Set(first <= last ? [low, high] : [high, low])].map((value) => `${x},${plotY(value).toFixed(1)}`),
  );
  return `M${steps.join('L')}`;
}

/** A chart with the five levels as its grid. `url(#levels)` paints each height in its level's colour. */
export function chart(title: string, height: number, content: Markup): Markup {
  const grid = LEVEL_NAMES.map((name) => {
    const y = plotY(toValue(name));
    return markup`<path d="M${PLOT.left},${y}H${PLOT.right}" stroke="${INK.line}"/><text x="${PLOT.left - 10}" y="${y + 4}" text-anchor="end">${name}</text>`;
  });
  const stops = LEVEL_NAMES.map(
    (name, i) => markup`<stop offset="${toValue(name)}" stop-color="${LEVEL_COLORS[i]}"/>`,
  );
  return markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${PLOT.width} ${height}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="${INK.muted}">
<title>${title}</title>
<linearGradient id="levels" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="${PLOT.bottom}" y2="${PLOT.top}">${stops}</linearGradient>
<rect width="100%" height="100%" rx="10" fill="${INK.paper}"/>${grid}
${content}
</svg>`;
}

/** A tension curve, and the tinted area under it. */
export function tensionCurve(path: string): Markup {
  return markup`<path d="${path}V${PLOT.bottom}H${path.slice(1, path.indexOf(','))}Z" fill="url(#levels)" opacity="0.14"/>
<path d="${path}" fill="none" stroke="url(#levels)" stroke-width="2" stroke-linejoin="round"/>`;
}
