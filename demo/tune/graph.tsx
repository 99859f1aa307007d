import { area, line } from 'd3-shape';
import type { JSX } from 'preact';
import { Chart, Legend, type Plot } from '../plot/chart.js';
import { tensionColour } from '../base/palette.js';
import { HISTORY_SECONDS, type Sample, useTuning } from './tuning.js';

const TICKS = [
  { at: -HISTORY_SECONDS, text: `−${HISTORY_SECONDS} s` },
  { at: -HISTORY_SECONDS / 2, text: `−${HISTORY_SECONDS / 2} s` },
  { at: 0, text: 'now' },
];

function Traces({ x, y, ramp }: Plot): JSX.Element | null {
  const samples = useTuning().history.value;
  const now = samples.at(-1);
  if (!now) return null;
  const across = (sample: Sample): number => x(sample.time - now.time);
  const up = (sample: Sample): number => y(sample.value);
  return (
    <>
      <path d={area(across, y(0), up)(samples)!} fill={ramp} opacity={0.16} />
      <path
        class="chart-line dashed"
        d={line(across, (sample) => y(sample.target))(samples)!}
        stroke="var(--faint)"
      />
      <path class="chart-line" d={line(across, up)(samples)!} stroke={ramp} />
      <circle cx={x(0)} cy={up(now)} r={3.5} fill={tensionColour(now.value)} />
    </>
  );
}

export function Graph(): JSX.Element {
  return (
    <section class="panel readout">
      <header class="row spread">
        <h2 class="eyebrow">Tension over time</h2>
        <Legend
          entries={[
            { name: 'Value', colour: 'var(--text)', mark: 'line' },
            { name: 'Target', colour: 'var(--faint)', mark: 'dashes' },
          ]}
        />
      </header>
      <Chart
        class="graph"
        label={`Tension over the last ${HISTORY_SECONDS} seconds`}
        domain={[-HISTORY_SECONDS, 0]}
        ticks={() => TICKS}
      >
        {(plot) => <Traces {...plot} />}
      </Chart>
    </section>
  );
}
