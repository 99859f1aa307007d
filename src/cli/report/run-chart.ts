import { chart, INK, PLOT, plotX, plotY, tensionCurve } from '../chart.js';
import { type Markup, markup } from '../markup.js';
import { clock } from '../text.js';
import type { TimeRange, Study } from './study.js';

/** Each kind has its own shape, so that colour is never the only clue. */
export const MARK_SIGNS: ReadonlyMap<string, readonly [sign: string, color: string]> = new Map([
  ['death', ['✕', '#ff7a6b']],
  ['quit', ['■', '#ffffff']],
  ['reward', ['◆', '#f2b65a']],
  ['victory', ['★', '#f2b65a']],
]);

const STRIP_HEIGHT = 22;
const LETTER_WIDTH = 6.4;
const TICKS = [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600];

function strip(title: string, spans: readonly TimeRange[], y: number, x: (time: number) => number): Markup {
  const cells = spans.map(({ time, end, type }, index) => {
    const width = x(end) - x(time);
    const name = type.toLowerCase();
    const label = [`${index} ${name}`, name, String(index)].find(
      (text) => text.length * LETTER_WIDTH < width - 6,
    );
    return (
      width > 0.2 &&
      markup`<rect x="${x(time)}" y="${y}" width="${Math.max(0.5, width - 1)}" height="${STRIP_HEIGHT - 3}" rx="3" fill="${/boss|climax/.test(name) ? '#5b3340' : INK.line}"><title>${index} ${type}, from ${clock(time)}</title></rect>${
        label &&
        markup`<text x="${x(time) + 4}" y="${y + 13}" font-size="11" fill="${INK.text}" pointer-events="none">${label}</text>`
      }`
    );
  });
  return markup`<text x="${PLOT.left - 10}" y="${y + 13}" text-anchor="end">${title}</text>${cells}`;
}

/** One run: its curve and peaks, findings as bands, marks as pins, and its rooms and rows underneath. */
export function runChart({ run, valuePath, stressPath }: Study): Markup {
  const x = (time: number): number => plotX(time / (run.duration || 1));
  const roomsY = PLOT.bottom + 8;
  const axisY = roomsY + STRIP_HEIGHT * (run.rows.length > 0 ? 2 : 1) + 12;
  const tick = TICKS.find((seconds) => run.duration / seconds <= 12) ?? run.duration / 10;
  const axis = Array.from(
    { length: Math.floor(run.duration / tick) + 1 },
    (_, i) => markup`<text x="${x(i * tick)}" y="${axisY}" text-anchor="middle">${clock(i * tick)}</text>`,
  );
  const bands = run.findings
    .filter(({ place }) => place.to - place.from < run.duration)
    .map(
      ({ rule, place }) =>
        markup`<rect x="${x(place.from)}" y="${PLOT.top}" width="${Math.max(3, x(place.to) - x(place.from))}" height="${PLOT.bottom - PLOT.top}" fill="#fff" opacity="0.09"><title>${rule}, ${place.label}</title></rect>`,
    );
  const peaks = run.peaks.map(
    ({ time, intensity }) =>
      markup`<circle cx="${x(time)}" cy="${plotY(intensity)}" r="5" fill="${INK.paper}" stroke="${INK.text}" stroke-width="2"><title>Peak of ${intensity} at ${clock(time)}</title></circle>`,
  );
  const pins = run.marks.map(({ time, kind, label }) => {
    const [sign, color] = MARK_SIGNS.get(kind) ?? ['•', INK.muted];
    return markup`<path d="M${x(time)},${PLOT.top - 8}V${axisY - 14}" stroke="${color}" stroke-dasharray="2 3" opacity="0.6"/><text x="${x(time)}" y="${PLOT.top - 12}" text-anchor="middle" font-size="15" fill="${color}">${sign}<title>${kind} at ${clock(time)}${label && `: ${label}`}</title></text>`;
  });
  return chart(
    `Tension over time in ${run.file}`,
    axisY + 12,
    markup`${bands}<path d="${stressPath}" fill="none" stroke="${INK.muted}" opacity="0.45"/>${tensionCurve(valuePath)}${strip('rooms', run.rooms, roomsY, x)}${
      run.rows.length > 0 && strip('rows', run.rows, roomsY + STRIP_HEIGHT, x)
    }${pins}${peaks}${axis}`,
  );
}
