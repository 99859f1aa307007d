import { area, line } from 'd3-shape';
import type { JSX } from 'preact';
import type { Trace } from 'tension-engine';
import { Chart, Legend, type LegendEntry, type Plot } from '../../plot/chart.js';
import { clock, count, words } from '../../base/format.js';
import type { Playback } from '../playback.js';
import { ROOM_SECONDS, type Study } from '../work/study.js';
import {
  Columns,
  FindingMarks,
  GameMarks,
  GlyphKey,
  HOLD_COLOUR,
  Holds,
  holdsOf,
  marksOf,
  Strip,
  STRIP_HEIGHT,
} from './annotations.js';
import { Scrubber } from './scrubber.js';
import { stackOf } from './stack.js';
import { indexTicks, timeTicks } from './ticks.js';

const EDITED_COLOUR = 'var(--level-1)';

function pathOf({ samples }: Trace, { x, y }: Plot): string {
  return line().digits(1)(samples.map(({ time, value }) => [x(time), y(value)]))!;
}

function StackedSources({ trace, plot: { x, y } }: { trace: Trace; plot: Plot }): JSX.Element {
  const reached = trace.samples.map(() => 0);
  return (
    <g>
      {stackOf(trace).bands.map(({ colour, amounts }, index) => {
        const edges = amounts.map((amount, i) => [
          x(trace.samples[i]!.time),
          y(reached[i]!),
          y((reached[i]! += amount)),
        ]);
        const outline = area<number[]>(
          (edge) => edge[0]!,
          (edge) => edge[1]!,
          (edge) => edge[2]!,
        ).digits(1);
        return <path key={index} data-band d={outline(edges)!} fill={colour} opacity={0.72} />;
      })}
    </g>
  );
}

function largestGap(recorded: Trace, edited: Trace): number {
  return recorded.samples.reduce(
    (most, { value }, i) => Math.max(most, Math.abs(value - (edited.samples[i]?.value ?? value))),
    0,
  );
}

function RecordingKey({ study, shown }: { study: Study; shown: Trace }): JSX.Element {
  const gap = largestGap(study.trace, study.edited!.trace);
  const marks = new Map(marksOf(study).map(({ kind, colour }) => [kind, colour]));
  const entries: LegendEntry[] = [
    { name: 'As recorded', colour: 'var(--text)', mark: 'line' },
    { name: 'Your profile', colour: EDITED_COLOUR, mark: 'dashes' },
    ...stackOf(shown).bands,
    ...(holdsOf(study).length > 0
      ? [{ name: 'Held by you, which the lint leaves out', colour: HOLD_COLOUR }]
      : []),
    ...[...marks].map(([kind, colour]) => ({ name: words(kind), colour, mark: 'diamond' as const })),
  ];
  return (
    <>
      <Legend entries={entries} />
      <p class="hint" data-readout="gap">
        {gap < 0.005 ? (
          <>
            The two curves coincide. Change a glide, a ceiling or the player factor in{' '}
            <a href="#/tune/mechanics">Tune</a> to part them.
          </>
        ) : (
          `Your profile moves the curve by up to ${gap.toFixed(2)}.`
        )}
      </p>
    </>
  );
}

function describe({ study: { kind, spans }, trace, findings }: Playback): string {
  const peak = trace.samples.reduce((highest, sample) => (sample.value > highest.value ? sample : highest));
  const parts = count(spans.length, kind === 'beat-sheet' ? 'row' : 'room');
  return `Tension over ${parts}. It peaks at ${peak.value.toFixed(2)} at ${clock(peak.time)}, with ${count(findings.length, 'finding')}.`;
}

export function Timeline({ playback }: { playback: Playback }): JSX.Element {
  const { study, findings } = playback;
  const { kind, spans, trace, edited } = study;
  return (
    <>
      <Chart
        class="timeline"
        label={describe(playback)}
        domain={[0, trace.duration || 1]}
        ticks={(most) =>
          kind === 'plan' ? indexTicks(spans.length, most, ROOM_SECONDS) : timeTicks(trace.duration, most)
        }
        above={findings.length > 0 ? 32 : 14}
        below={STRIP_HEIGHT}
        overlay={<Scrubber playback={playback} />}
      >
        {(plot) => (
          <>
            <FindingMarks findings={findings} plot={plot} />
            {edited ? (
              <StackedSources trace={playback.trace} plot={plot} />
            ) : (
              <Columns spans={spans} plot={plot} />
            )}
            <Holds study={study} plot={plot} />
            <Strip spans={spans} plot={plot} />
            <path
              class={edited ? 'chart-line thin' : 'chart-line'}
              data-curve="played"
              d={pathOf(trace, plot)}
              stroke={edited ? 'var(--text)' : plot.ramp}
            />
            {edited && (
              <path
                class="chart-line thin dashed"
                data-curve="edited"
                d={pathOf(edited.trace, plot)}
                stroke={EDITED_COLOUR}
              />
            )}
            <GameMarks study={study} plot={plot} />
          </>
        )}
      </Chart>
      {!edited && <GlyphKey spans={spans} />}
      {edited && <RecordingKey study={study} shown={playback.trace} />}
    </>
  );
}
