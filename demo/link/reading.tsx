import type { JSX } from 'preact';
import { WhyList } from '../preview/why-list.js';
import { Section, Select } from '../ui/controls.js';
import { clock, levelName } from '../base/format.js';
import { Icon } from '../ui/icon.js';
import { LEVEL_VALUES, seriesColour } from '../base/palette.js';
import { Warnings } from '../ui/warnings.js';
import { choice } from './chosen-game.js';
import {
  chooseGame,
  type Game,
  game,
  games,
  GRAPH_SECONDS,
  pull,
  pullRecording,
  type Status,
} from './games.js';

const MOST_SOURCES = 12;

function Graph({ samples, status }: { samples: Game['samples']; status: Status }): JSX.Element {
  const points = [...samples, status].map(
    ({ time, value }) => `${(time - status.time).toFixed(2)},${(1 - value).toFixed(3)}`,
  );
  const start = (samples[0]?.time ?? status.time) - status.time;
  return (
    <svg
      class="live-graph"
      viewBox={`${-GRAPH_SECONDS} -0.03 ${GRAPH_SECONDS} 1.06`}
      preserveAspectRatio="none"
      role="img"
      aria-label="The game's tension over the last minute"
    >
      <path
        class="live-rules"
        d={LEVEL_VALUES.map((value) => `M0 ${1 - value}H${-GRAPH_SECONDS}`).join('')}
      />
      <path class="live-area" d={`M${points.join('L')}V1H${start}Z`} />
      <path class="live-curve" d={`M${points.join('L')}`} />
    </svg>
  );
}

function warningsOf({ activity }: Status): string[] {
  return activity === 'stopped'
    ? ['The game is not calling update. Browsers stop a hidden tab, so give it a window of its own.']
    : [];
}

/** Shown when there is a choice: between several games, or between waiting and another one. */
export function GameChoice(): JSX.Element | null {
  const [all, chosen] = [games.value, game.value];
  if (all.length < (chosen ? 2 : 1)) return null;
  return (
    <Select
      label="Game"
      value={chosen?.id}
      other={`${choice.value.name} (away)`}
      options={all.map(({ id, name, key }) => [id, `${name} (${choice.value.met.indexOf(key) + 1})`])}
      onChange={(id) => chooseGame(all.find((other) => other.id === id)!)}
    />
  );
}

/** What the game's bus reads now, and why. */
export function Reading(): JSX.Element | null {
  const { name = '', status, samples = [] } = game.value ?? {};
  if (!status) return null;
  const { value, level, room, tempo, time, explanation } = status;
  const sources = explanation.sources
    .slice(0, MOST_SOURCES)
    .map((source, i) => ({ name: source.name, colour: seriesColour(i) }));
  return (
    <div class="panel live-panel live-reading" data-level={level}>
      <Section
        title={name}
        aside={
          <button class="button" aria-disabled={pull.value !== null} onClick={pullRecording}>
            <Icon name="outward" />
            {pull.value ? 'Pulling the recording' : 'Open its recording in Runs'}
          </button>
        }
      >
        <GameChoice />
        <Warnings label="Warnings about the game" texts={warningsOf(status)} />
        <dl class="live-stats">
          <div class="stat">
            <dt class="eyebrow">Tension</dt>
            <dd class="live-value">
              {value.toFixed(2)} <small>{levelName(level)}</small>
            </dd>
          </div>
          <div class="stat">
            <dt class="eyebrow">Room</dt>
            <dd data-readout="game-room">
              {room.type} <small>level {+room.level.toFixed(2)}</small>
            </dd>
          </div>
          <div class="stat">
            <dt class="eyebrow">Tempo</dt>
            <dd data-readout="game-tempo">
              {Math.round(tempo)} <small>BPM</small>
            </dd>
          </div>
          <div class="stat">
            <dt class="eyebrow">Game time</dt>
            <dd>
              {clock(time)} <small>{status.activity}</small>
            </dd>
          </div>
        </dl>
        <Graph samples={samples} status={status} />
      </Section>
      <Section title="Why">
        <WhyList explanation={{ ...explanation, moods: [] }} value={value} sources={sources} />
      </Section>
    </div>
  );
}
