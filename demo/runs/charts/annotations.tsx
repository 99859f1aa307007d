import type { JSX } from 'preact';
import type { Plot } from '../../plot/chart.js';
import { words } from '../../base/format.js';
import { tensionColour } from '../../base/palette.js';
import type { TimelineSpan, Study } from '../work/study.js';

export const MOST_FINDINGS = 40;
export const STRIP_HEIGHT = 28;
export const HOLD_COLOUR = '#ffffff30';
const MOST_MARKS = 200;
const PIN_SPACING = 21;

/** Drawn on a grid of 16. */
const GLYPHS = new Map([
  ['COMBAT', 'M3 3l10 10M13 3 3 13M2.5 10l3.5 3.5M13.5 10 10 13.5'],
  ['ELITE', 'm8 2 1.7 4.3L14 8l-4.3 1.7L8 14 6.3 9.7 2 8l4.3-1.7z'],
  ['BOSS', 'M3 12.5 2 4.5l3.5 3L8 3l2.5 4.5 3.5-3-1 8z'],
  ['EVENT', 'M5.5 5.5a2.5 2.5 0 1 1 3.8 2.1C8.5 8.1 8 8.7 8 9.8M8 13v.01'],
  ['TREASURE', 'M4.5 3h7L14 6.5 8 13.5 2 6.5zM2 6.5h12'],
  ['REST', 'M13 9.8A5.5 5.5 0 1 1 6.2 3 4.8 4.8 0 0 0 13 9.8'],
  ['exploration', 'M7 11.5a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9m3.2-1.3 3.3 3.3'],
  ['tension', 'M1.5 8.5h3L6.5 3l3 10 2-4.5h3'],
  ['relief', 'M2 6c2-2 4-2 6 0s4 2 6 0M2 10.5c2-2 4-2 6 0s4 2 6 0'],
  ['climax', 'M1.5 13 6 5.5l2 3L10.5 3l4 10z'],
  ['SHOP', 'M3.5 6h9l.5 7.5H3zm2.3 0V4.7a2.2 2.2 0 0 1 4.4 0V6'],
]);

const MARKS = new Map([
  ['death', 'var(--bad)'],
  ['quit', 'var(--bad)'],
  ['reward', 'var(--level-1)'],
  ['victory', 'var(--good)'],
]);

/** Leaves out what would be too thin to see, so a recording with thousands of rooms stays cheap. */
function visible(
  spans: readonly TimelineSpan[],
  { x }: Plot,
): { span: TimelineSpan; left: number; width: number }[] {
  return spans.flatMap((span) => {
    const width = x(span.to) - x(span.from);
    const gap = width > 8 ? 2 : 0;
    return width < 0.5 ? [] : [{ span, left: x(span.from) + gap / 2, width: width - gap }];
  });
}

/** Each room or row as a column up to its level. */
export function Columns({ spans, plot }: { spans: readonly TimelineSpan[]; plot: Plot }): JSX.Element {
  const { y } = plot;
  return (
    <g>
      {visible(spans, plot).map(({ span: { from, value }, left, width }) => (
        <rect
          key={from}
          x={left}
          y={y(value)}
          width={width}
          height={y(0) - y(value)}
          rx={3}
          fill={tensionColour(value)}
          opacity={0.24}
        />
      ))}
    </g>
  );
}

/** The band under the plot that names each room or row, in words where they fit and else by a glyph. */
export function Strip({ spans, plot }: { spans: readonly TimelineSpan[]; plot: Plot }): JSX.Element {
  const top = plot.y(0) + 6;
  return (
    <g>
      {visible(spans, plot).map(({ span: { from, type, value }, left, width }) => {
        const glyph = width >= 11 ? GLYPHS.get(type) : undefined;
        const fits = width >= type.length * 6 + (glyph ? 34 : 8);
        const name = fits ? words(type) : !glyph && width >= 11 && words(type).charAt(0);
        const scale = Math.min(0.85, (width - 2) / 16);
        return (
          <g key={from} transform={`translate(${left} ${top})`} style={{ color: tensionColour(value) }}>
            <title>{words(type)}</title>
            <rect
              width={width}
              height={STRIP_HEIGHT - 6}
              rx={Math.min(4, width / 3)}
              fill="currentColor"
              opacity={glyph || name ? 0.14 : 0.4}
            />
            {glyph && (
              <path
                class="glyph"
                d={glyph}
                transform={`translate(${name ? 6 : width / 2 - 8 * scale} ${11 - 8 * scale}) scale(${scale})`}
              />
            )}
            {name && (
              <text
                class="strip-name"
                x={glyph ? 25 : width / 2}
                y={15}
                text-anchor={glyph ? 'start' : 'middle'}
              >
                {name}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

export function GlyphKey({ spans }: { spans: readonly TimelineSpan[] }): JSX.Element {
  return (
    <ul class="legend">
      {[...GLYPHS]
        .filter(([type]) => spans.some((span) => span.type === type))
        .map(([type, glyph]) => (
          <li key={type}>
            <svg width="13" height="13" viewBox="0 0 16 16" aria-hidden="true">
              <path class="glyph" d={glyph} />
            </svg>
            {words(type)}
          </li>
        ))}
    </ul>
  );
}

/** A numbered pin and a bracket over the stretch that each finding is about. */
export function FindingMarks({
  findings,
  plot: { x, y },
}: {
  findings: Study['findings'];
  plot: Plot;
}): JSX.Element {
  const end = x.range()[1]!;
  const pins: number[] = [];
  return (
    <g>
      {findings.slice(0, MOST_FINDINGS).map(({ from, to }, i) => {
        const [left, right] = [Math.min(x(from), end - 2), Math.max(x(to), x(from) + 2)];
        let pin = Math.min((left + right) / 2, end - 9);
        while (pins.some((other) => Math.abs(other - pin) < PIN_SPACING)) pin -= 3;
        pins.push(pin);
        // A finding about the whole run would only tint the whole chart.
        const local = right - left < (end - x(0)) * 0.9;
        return (
          <g key={i} class="finding" data-finding>
            {local && <rect x={left} y={y(1) - 8} width={right - left} height={y(0) - y(1) + 8} />}
            <path d={`M${left} ${y(1) - 3}v-5H${right}v5`} />
            {pin > 0 && (
              <g transform={`translate(${pin} ${y(1) - 20})`}>
                <circle r={9} />
                <text dy="0.35em">{i + 1}</text>
              </g>
            )}
          </g>
        );
      })}
    </g>
  );
}

export function marksOf({ trace }: Study): { time: number; kind: string; colour: string }[] {
  return trace.marks
    .flatMap(({ time, kind }) => (MARKS.has(kind) ? [{ time, kind, colour: MARKS.get(kind)! }] : []))
    .slice(0, MOST_MARKS);
}

/** The stretches in which the workbench or the overlay held the game. */
export function holdsOf({ trace }: Study): { from: number; to: number }[] {
  const holds: { from: number; to: number }[] = [];
  for (const { kind, time } of trace.marks) {
    if (kind === 'hold-start') holds.push({ from: time, to: trace.duration });
    else if (kind === 'hold-end' && holds.length > 0) holds.at(-1)!.to = time;
  }
  return holds.slice(0, MOST_MARKS);
}

export function Holds({ study, plot: { x, y } }: { study: Study; plot: Plot }): JSX.Element {
  return (
    <g>
      {holdsOf(study).map(({ from, to }, i) => (
        <rect
          key={i}
          data-hold
          x={x(from)}
          y={y(1)}
          width={Math.max(2, x(to) - x(from))}
          height={y(0) - y(1)}
          fill={HOLD_COLOUR}
        />
      ))}
    </g>
  );
}

/** Deaths, rewards and endings, as diamonds along the top. */
export function GameMarks({ study, plot: { x, y } }: { study: Study; plot: Plot }): JSX.Element {
  return (
    <g>
      {marksOf(study).map(({ time, colour }, i) => (
        <path
          key={i}
          d={`M${x(time)} ${y(1) - 5}l5 5-5 5-5-5z`}
          fill={colour}
          stroke="var(--surface)"
          stroke-width={1.5}
        />
      ))}
    </g>
  );
}
