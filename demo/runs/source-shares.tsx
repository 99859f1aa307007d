import type { JSX } from 'preact';
import { Section } from '../ui/controls.js';
import { clock, percent } from '../base/format.js';
import { stackOf } from './charts/stack.js';
import { LevelBar, LevelKey } from './level-bar.js';
import type { Playback } from './playback.js';

/** The whole recording at a glance: where its tension came from, and how long it spent at each level. */
export function SourceShares({ playback }: { playback: Playback }): JSX.Element {
  const { samples } = playback.trace;
  const rows = stackOf(playback.trace).bands.map(({ name, colour, amounts }) => {
    const most = Math.max(...amounts);
    return {
      name,
      colour,
      most,
      time: samples[amounts.indexOf(most)]!.time,
      total: amounts.reduce((sum, amount) => sum + amount, 0),
    };
  });
  const whole = rows.reduce((sum, { total }) => sum + total, 0);
  const timeAtLevel = [1, 2, 3, 4, 5].map(
    (level) => samples.filter((sample) => sample.level === level).length / samples.length,
  );

  return (
    <div class="panel">
      <Section title="Where the tension came from">
        <table class="table shares">
          <thead>
            <tr>
              <th>Part</th>
              <th colSpan={2}>Share of the run</th>
              <th>At its highest</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, colour, most, time, total }, i) => (
              <tr key={i} style={{ '--tone': colour }}>
                <th scope="row">{name}</th>
                <td class="shares-bar">
                  <div class="meter">
                    <span style={{ '--fill': total / whole }} />
                  </div>
                </td>
                <td class="number">{percent(total / whole)}</td>
                <td>
                  <button class="button small quiet number" onClick={() => playback.seek(time)}>
                    {most.toFixed(2)} at {clock(time)}
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        <div class="row spread">
          <h3 class="eyebrow">Time at each level</h3>
          <LevelKey />
        </div>
        <LevelBar shares={timeAtLevel} />
      </Section>
    </div>
  );
}
