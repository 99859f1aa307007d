import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SimulationReport } from 'tension-engine';
import { showProblem } from '../state/messages.js';
import { profile } from '../state/profile.js';
import { Progress, Section } from '../ui/controls.js';
import { clock, words } from '../ui/format.js';
import { PLAYER_COLOURS, SpreadChart } from './charts/spread.js';
import { LevelBar } from './level-bar.js';
import { recording } from './sources/store.js';
import { runJob, useJob } from './work/client.js';
import type { PlayerName, SimulatedPlan } from './work/jobs.js';

type Player = SimulationReport['players'][number];

const RUNS = 60;

async function openRun(plan: SimulatedPlan, player: PlayerName, seed: number): Promise<void> {
  try {
    const content = await runJob('recordSimulatedRun', { plan, player, seed, profile: profile.peek() });
    recording.value = { name: `${words(player)} player, seed ${seed}`, content };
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
  player: Player;
  colour: string;
  plan: SimulatedPlan;
}): JSX.Element {
  const { name, duration, deaths, spikes, reliefGap, timeAtLevel, findings, badRuns } = player;
  const figures = [
    ['Length', clock(duration.median)],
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
            <dt class="eyebrow">{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">
        {findings.length === 0 && 'No findings in any run.'}
        {findings.map(({ rule, runs }, i) => (
          <span key={rule}>
            {i > 0 && ', '}
            <code>{rule}</code> in {runs}
          </span>
        ))}
        {findings.length > 0 && ` of ${RUNS} runs.`}
      </p>
      <button
        class="button small"
        onClick={() => void openRun(plan, name as PlayerName, Number(bad?.seed ?? 1))}
      >
        {bad ? 'Open a run with findings' : 'Open one run'}
      </button>
    </li>
  );
}

/** `rows` says that the plan stands in for a beat sheet. */
export function Simulation({ plan, rows }: { plan: SimulatedPlan; rows?: boolean }): JSX.Element {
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
          {rows &&
            ' Each row is played as a room of its level, so its length and spawn interval play no part.'}
        </p>
        {problem && (
          <p class="problem-line" role="alert">
            {problem}
          </p>
        )}
        {result && (
          <>
            <SpreadChart report={result} firstIndex={rows ? 1 : 0} />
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
