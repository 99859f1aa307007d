import { scaleLinear } from 'd3-scale';
import { area, line } from 'd3-shape';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { traceRecording, type TraceSample } from 'tension-engine';
import { clock, levelName } from '../../base/format.js';
import { LEVEL_COLOURS, LEVEL_VALUES } from '../../base/palette.js';
import { useSize } from '../../ui/size.js';
import type { RunResult } from '../run.js';

const SAMPLES = 700;
const LEAST_HEIGHT = 60;
const MARGIN = { top: 26, right: 12, bottom: 20 };

/** The tension of a whole run, over the level that its rooms set, with its peaks numbered. */
export function RunCurve({ result: { recording, summary } }: { result: RunResult }): JSX.Element {
  const [ref, { width, height }] = useSize();
  const step = Math.max(0.1, summary.duration / SAMPLES);
  const { samples, duration } = useMemo(() => traceRecording(recording, { step }), [recording, step]);
  const left = width > 480 && height > 150 ? 58 : 8;
  const x = scaleLinear([0, duration], [left, width - MARGIN.right]);
  const y = scaleLinear([0, 1], [height - MARGIN.bottom, MARGIN.top]);
  const across = ({ time }: TraceSample): number => x(time);
  const up = ({ value }: TraceSample): number => y(value);
  const interval = duration > 150 ? 60 : 15;
  const times = Array.from({ length: Math.floor(duration / interval) + 1 }, (_, i) => i * interval);
  return (
    <div ref={ref} class="play-curve">
      {height >= LEAST_HEIGHT && (
        <svg
          width={width}
          height={height}
          role="img"
          aria-label={`Tension over the run's ${clock(duration)}`}
        >
          <linearGradient id="play-ramp" gradientUnits="userSpaceOnUse" x1={0} x2={0} y1={y(0)} y2={y(1)}>
            {LEVEL_VALUES.map((value, i) => (
              <stop key={value} offset={value} stop-color={LEVEL_COLOURS[i]} />
            ))}
          </linearGradient>
          {LEVEL_VALUES.map((value, i) => (
            <g key={value} transform={`translate(0 ${y(value)})`}>
              <line x1={left} x2={width - MARGIN.right} />
              {left > 8 && <text dy="0.32em">{levelName(i + 1)}</text>}
            </g>
          ))}
          {times.map((time) => (
            <text key={time} x={x(time)} y={height - 3} text-anchor={time ? 'middle' : 'start'}>
              {clock(time)}
            </text>
          ))}
          <path class="play-curve-fill" d={area(across, y(0), up)(samples) ?? ''} fill="url(#play-ramp)" />
          <path class="play-curve-line" d={line(across, up)(samples) ?? ''} stroke="url(#play-ramp)" />
          {summary.peaks.map(({ time, intensity }, i) => (
            <g key={time} class="play-curve-peak" transform={`translate(${x(time)} ${y(intensity)})`}>
              <circle r={2.5} />
              <circle cy={-15} r={9} />
              <text y={-15} dy="0.35em">
                {i + 1}
              </text>
            </g>
          ))}
        </svg>
      )}
    </div>
  );
}
