import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { route } from '../state/route.js';
import { Segmented, Switch } from '../ui/controls.js';
import { count, levelName } from '../base/format.js';
import { Icon } from '../ui/icon.js';
import { LEVEL_VALUES } from '../base/palette.js';
import { game, gameId, gameValue, hasSeenGame, releaseGame, request, showsPreview } from './games.js';
import { connection } from './socket.js';
import { fileSync } from './start.js';
import './bar.css';

const FILE_STATES = {
  saved: 'Saved',
  saving: 'Saving',
  missing: 'Not created yet',
  invalid: 'Not saved',
  unwritable: 'Not saved',
};

/** Holds the game at a level, or gives it back. */
function HoldLevel(): JSX.Element {
  const held = useComputed(() => game.value?.status?.held ?? null).value;
  return (
    <div class="row live-hold">
      <span class="eyebrow" aria-hidden="true">
        Hold
      </span>
      <Segmented<number | null>
        label="Hold the game's level"
        value={held}
        options={[[null, 'Off'], ...LEVEL_VALUES.map((value, i) => [value, `${i + 1}`] as const)]}
        onChange={(value) => request({ type: 'override', value })}
      />
    </div>
  );
}

/** Held moods and a pause would otherwise be out of sight on most views. */
function OtherHolds(): JSX.Element | null {
  const text = useComputed(() => {
    const { moods = [], holdsPause } = game.value?.status ?? {};
    return [
      ...moods.flatMap(({ name, held }) => (held === null ? [] : name)),
      ...(holdsPause ? ['a pause'] : []),
    ].join(', ');
  }).value;
  if (!text) return null;
  return (
    <button class="button small live-holds" onClick={releaseGame}>
      <span class="live-name">Holding {text}</span>
      Let go
    </button>
  );
}

function GameSummary(): JSX.Element {
  const { name, status, log } = game.value ?? {};
  if (!status)
    return (
      <a class="live-game" href="#/live">
        <span class="dot" />
        Waiting for your game
      </a>
    );
  return (
    <a class="live-game" href="#/live" data-level={status.level}>
      <span class="dot" />
      <span class="live-name">{name}</span>
      <span class="number" data-readout="game-value">
        {status.value.toFixed(2)}
      </span>
      <span class="live-level">
        {status.activity === 'running' ? levelName(status.level) : status.activity}
      </span>
      {log && log.errors.length > 0 && <span class="chip live-bad">{count(log.errors.length, 'error')}</span>}
    </a>
  );
}

function Problem(): JSX.Element | null {
  const { name = '', state, problem } = fileSync.value?.report.value ?? {};
  const [title, advice] =
    connection.value === 'lost'
      ? [
          'The command has stopped.',
          'Start tension-engine tune again. Your changes are kept here until then.',
        ]
      : state === 'invalid'
        ? [
            `${name} is not valid.`,
            'It is not applied. Your changes are kept, and are saved once you have fixed it.',
          ]
        : state === 'unwritable'
          ? [`${name} could not be saved.`, 'Your changes are kept, and saving is tried again every second.']
          : [];
  if (!title) return null;
  return (
    <p class="live-problem" role="alert">
      <Icon name="warning" />
      <span>
        <strong>{title}</strong> {advice} {connection.value === 'open' && <code>{problem}</code>}
      </span>
    </p>
  );
}

/** The game and its file, in sight on every view. */
export function LiveBar(): JSX.Element {
  const sync = fileSync.value!;
  const report = sync.report.value;
  return (
    <section class="live-bar" aria-label="Live link">
      <div class="live-line">
        <GameSummary />
        <OtherHolds />
        {hasSeenGame.value && route.value.view === 'tune' && (
          <Switch label="Preview" checked={showsPreview.value} onChange={(on) => (showsPreview.value = on)} />
        )}
        {gameId.value !== undefined && <HoldLevel />}
        {report && (
          <span class="live-file" title={report.path}>
            <span class="live-name">{report.name}</span>
            <span data-readout="file">
              {connection.value === 'open' ? FILE_STATES[sync.state.value] : 'Offline'}
            </span>
          </span>
        )}
      </div>
      <Problem />
    </section>
  );
}

/** Marks the game's value on a curve whose own cursor is the preview's. */
export function GameCursor(): JSX.Element | null {
  const value = gameValue.value;
  return value === undefined || !showsPreview.value ? null : (
    <span class="game-cursor" style={{ left: `${value * 100}%` }} />
  );
}
