import { area, curveMonotoneX, line } from 'd3-shape';
import type { JSX } from 'preact';
import type { PlayerReport, SimulationReport } from 'tension-engine';
import { Chart, Legend } from '../../plot/chart.js';
import { words } from '../../base/format.js';
import { indexTicks } from './ticks.js';

type Room = PlayerReport['rooms'][number];

export const PLAYER_COLOURS = ['#f08fc0', '#f0d878', '#5fd0c5'];

/** For each player, the median tension in each room and the band that eight runs in ten stay within. */
export function SpreadChart({
  report: { players },
  numbers,
}: {
  report: SimulationReport;
  /** Of a sheet's rows. Rooms count from 0. */
  numbers: readonly number[] | undefined;
}): JSX.Element {
  const planned = players[0]!.rooms;
  return (
    <>
      <Chart
        class="spread-chart"
        label="Simulated tension in each room, for weak, average and strong players"
        domain={[0, planned.length]}
        ticks={(most) => indexTicks(planned.length, most, 1, numbers)}
      >
        {({ x, y }) => {
          const across = ({ index }: Room): number => x(index + 0.5);
          const band = area<Room>(
            across,
            ({ tension }) => y(tension.p10),
            ({ tension }) => y(tension.p90),
          ).curve(curveMonotoneX);
          const through = (height: (room: Room) => number, rooms: Room[]): string =>
            line<Room>(across, (room) => y(height(room))).curve(curveMonotoneX)(rooms)!;
          return (
            <>
              {players.map(({ name, rooms }, i) => (
                <path key={name} d={band(rooms)!} fill={PLAYER_COLOURS[i]} opacity={0.16} />
              ))}
              <path
                class="chart-line dashed"
                d={through((room) => room.planned, planned)}
                stroke="var(--muted)"
              />
              {players.map(({ name, rooms }, i) => (
                <path
                  key={name}
                  class="chart-line thin"
                  data-player={name}
                  d={through(({ tension }) => tension.median, rooms)}
                  stroke={PLAYER_COLOURS[i]}
                />
              ))}
            </>
          );
        }}
      </Chart>
      <Legend
        entries={[
          ...players.map(({ name }, i) => ({
            name: words(name),
            colour: PLAYER_COLOURS[i]!,
            mark: 'line' as const,
          })),
          { name: '10th to 90th percentile', colour: 'var(--line-strong)' },
          { name: 'Planned', colour: 'var(--muted)', mark: 'dashes' },
        ]}
      />
    </>
  );
}
