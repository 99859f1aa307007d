import { type ScaleLinear, scaleLinear } from 'd3-scale';
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { levelName } from '../base/format.js';
import { LEVEL_COLOURS, LEVEL_VALUES } from '../base/palette.js';
import { useSize } from '../ui/size.js';
import './chart.css';

export interface Plot {
  x: ScaleLinear<number, number>;
  /** From a tension value. */
  y: ScaleLinear<number, number>;
  /** Paints each height in the colour of its tension. */
  ramp: string;
}

export interface Tick {
  at: number;
  text: string;
}

interface ChartProps {
  label: string;
  class: string;
  domain: readonly [number, number];
  /** Given how many labels there is room for. */
  ticks: (most: number) => Tick[];
  /** Room above and below the plot for what `children` draws there. */
  above?: number;
  below?: number;
  children: (plot: Plot) => ComponentChildren;
  /** HTML laid exactly over the plotted area. */
  overlay?: ComponentChildren;
}

const NAMED_LEVELS_WIDTH = 560;
const TICK_SPACING = 64;

/** The frame that every chart shares: tension upwards, ruled at the five levels. */
export function Chart({
  label,
  domain,
  ticks,
  above = 6,
  below = 0,
  children,
  overlay,
  ...rest
}: ChartProps): JSX.Element {
  const [ref, { width, height }] = useSize();
  const id = useId();
  const named = width >= NAMED_LEVELS_WIDTH;
  const [left, right, bottom] = [named ? 60 : 18, width - 2, height - 20 - below];
  const x = scaleLinear(domain, [left, right]);
  const y = scaleLinear([0, 1], [bottom, above]);
  const anchor = (at: number): string =>
    x(at) < left + 12 ? 'start' : x(at) > right - 14 ? 'end' : 'middle';

  return (
    <div ref={ref} class={`chart ${rest.class}`}>
      {width > 0 && (
        <svg width={width} height={height} role="img" aria-label={label}>
          <linearGradient id={id} gradientUnits="userSpaceOnUse" x1="0" x2="0" y1={bottom} y2={above}>
            {LEVEL_VALUES.map((value, i) => (
              <stop key={value} offset={value} stop-color={LEVEL_COLOURS[i]} />
            ))}
          </linearGradient>
          {LEVEL_VALUES.map((value, i) => (
            <g key={value} transform={`translate(0 ${Math.round(y(value)) + 0.5})`}>
              <line class="chart-rule" x1={left} x2={right} />
              <text class="chart-level" dy="0.35em">
                {named ? levelName(i + 1) : i + 1}
              </text>
            </g>
          ))}
          {ticks(Math.floor((right - left) / TICK_SPACING)).map(({ at, text }) => (
            <text key={at} class="chart-tick" x={x(at)} y={height - 3} text-anchor={anchor(at)}>
              {text}
            </text>
          ))}
          {children({ x, y, ramp: `url(#${id})` })}
        </svg>
      )}
      {overlay && (
        <div class="chart-overlay" style={{ inset: `${above}px 2px 20px ${left}px` }}>
          {overlay}
        </div>
      )}
    </div>
  );
}

export interface LegendEntry {
  name: string;
  colour: string;
  mark?: 'area' | 'line' | 'dashes' | 'diamond';
}

export function Legend({ entries }: { entries: readonly LegendEntry[] }): JSX.Element {
  return (
    <ul class="legend">
      {entries.map(({ name, colour, mark = 'area' }, i) => (
        <li key={i} style={{ '--tone': colour }}>
          <i class={mark} />
          <span>{name}</span>
        </li>
      ))}
    </ul>
  );
}
