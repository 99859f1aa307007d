import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { PlayerReport } from 'tension-engine';
import { showProblem } from '../state/messages.js';
import { profile } from '../state/profile.js';
import { Progress, Section } from '../ui/controls.js';
import { nameFields } from '../base/field-names.js';
import { clock, percent, words } from '../base/format.js';
import { PLAYER_COLOURS, SpreadChart } from './charts/spread.js';
import { LevelBar, LevelKey } from './level-bar.js';
import { showRecording } from '../state/shown-recording.js';
import { runJob, useJob } from './work/client.js';
import type { PlayerName, SimulatedPlan } from './work/jobs.js';

const RUNS = 60;

async function openRun(plan: SimulatedPlan, player: PlayerName, seed: number): Promise<void> {
  try {
    const content = await runJob('recordSimulatedRun', { plan, player, seed, profile: profile.peek() });
    showRecording(`${words(player)} player, seed ${seed}`, content);
    location.hash = '#/runs/recording';
  } catch (error) {
    showProblem('That run could not be opened', error);
  }
}

function PlayerCard({
  player,
  colour,
  plan,
}: {
  player: PlayerReport;
  colour: string;
  plan: SimulatedPlan;
}): JSX.Element {
  const { name, deaths, spikes, reliefGap, timeAtLevel, findings, badRuns } = player;
  const figures = [
    ['Crisis or worse', percent(timeAtLevel[3]! + timeAtLevel[4]!)],
    ['Spikes', spikes.median.toFixed(0)],
    ['Mean deaths', deaths.mean.toFixed(1)],
    ['Without relief', clock(reliefGap.median)],
  ];
  const bad = badRuns[0];
  return (
    <li class="player-card">
      <h3>
        <span class="dot" style={{ '--tone': colour }} /> {words(name)} player
      </h3>
      <LevelBar shares={timeAtLevel} />
      <dl>
        {figures.map(([label, figure]) => (
          <div key={label} class="stat">
            <dt class="hint">{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <ul class="player-findings hint">
        {findings.length === 0 && <li>No findings in any run</li>}
        {findings.map(({ rule, runs }) => (
          <li key={rule}>
            <code>{rule}</code> in {runs} of {RUNS}
          </li>
        ))}
      </ul>
      <button
        class="button small"
        onClick={() => void openRun(plan, name as PlayerName, Number(bad?.seed ?? 1))}
      >
        {bad ? 'Open a run with findings' : 'Open one run'}
      </button>
    </li>
  );
}

export function Simulation({ plan, numbers }: { plan: SimulatedPlan; numbers?: number[] }): JSX.Element {
  const edited = profile.value;
  const { result, problem, progress } = useJob(
    'simulate',
    useMemo(() => ({ plan, profile: edited, runs: RUNS }), [plan, edited]),
  );
  return (
    <div class="panel simulation" aria-busy={progress !== null}>
      <Section
        title="From weak to strong players"
        aside={progress !== null && <Progress label="Simulating" share={progress} />}
      >
        <p class="hint">
          {RUNS} seeded runs each, through the real bus, pacer and director. The players are simple models,
          and a model is no playtest.
        </p>
        {problem && (
          <p class="problem-line" role="alert">
            {nameFields(problem)}
          </p>
        )}
        {result && (
          <>
            <SpreadChart report={result} numbers={numbers} />
            <div class="row spread player-key">
              <h3 class="eyebrow">Time at each level</h3>
              <LevelKey />
            </div>
            <ul class="player-cards">
              {result.players.map((player, i) => (
                <PlayerCard key={player.name} player={player} colour={PLAYER_COLOURS[i]!} plan={plan} />
              ))}
            </ul>
          </>
        )}
      </Section>
    </div>
  );
}
