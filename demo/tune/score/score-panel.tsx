import { signal, useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { LEVEL_NAMES } from 'tension-engine';
import { LayerMeter } from '../../preview/hud.js';
import { recordedScore } from '../../state/score.js';
import { Field, NumberEntry, Progress, Select, Switch } from '../../ui/controls.js';
import { download, FileButton } from '../../ui/files.js';
import { words } from '../../ui/format.js';
import { Icon } from '../../ui/icon.js';
import { readableJson } from '../../ui/json.js';
import { seriesColour } from '../../ui/palette.js';
import { useDesk } from '../desk.js';
import { EXAMPLE, loading, openStems, ownScore, playScore, playStems, warnings } from './loading.js';
import { barsOf, scoreOf, type StemSet } from './stems.js';

const SOURCES = [
  ['built-in', 'Built in'],
  ['example', 'Example stems'],
  ['own', 'Your stems'],
] as const;
type Source = (typeof SOURCES)[number][0];

/** "Your stems" was chosen before there were any. */
const awaitingStems = signal(false);

/** What is on its way, or else what is playing: after a failed load the box goes back by itself. */
function chosenSource(): Source {
  if (awaitingStems.value && !ownScore.value) return 'own';
  const score = loading.value ? loading.value.score : recordedScore.value;
  return score === null ? 'built-in' : score === EXAMPLE ? 'example' : 'own';
}

export function ScoreChoice(): JSX.Element {
  const { audio } = useDesk();
  const choose = (source: Source): void => {
    awaitingStems.value = source === 'own';
    if (source !== 'own') void playScore(audio, source === 'example' ? EXAMPLE : null);
    else if (ownScore.value) void playScore(audio, ownScore.value);
  };
  return <Select label="Score" value={chosenSource()} options={SOURCES} onChange={choose} />;
}

function ChooseFiles({ label }: { label: string }): JSX.Element {
  const { audio } = useDesk();
  return (
    <FileButton
      multiple
      class="small"
      accept="audio/*,.json"
      onFiles={(files) => void openStems(audio, files)}
    >
      {label}
    </FileButton>
  );
}

function Arrangement({ set, files }: { set: StemSet; files: File[] }): JSX.Element {
  const { audio } = useDesk();
  const change = (part: Partial<StemSet>): void => void playStems(audio, { ...set, ...part }, files);
  return (
    <>
      <div class="fields">
        <Field label="Tempo of the stems">
          <NumberEntry
            label="Tempo of the stems"
            value={set.bpm}
            min={30}
            max={240}
            step={0.01}
            onCommit={(bpm) => change({ bpm })}
          />
        </Field>
        <Field label="Beats in a bar">
          <NumberEntry
            label="Beats in a bar"
            value={set.beatsPerBar}
            min={1}
            max={16}
            onCommit={(beatsPerBar) => change({ beatsPerBar })}
          />
        </Field>
      </div>
      <table class="table entries">
        <thead>
          <tr>
            <th>Stem</th>
            <th>Bars</th>
            <th>Plays from</th>
          </tr>
        </thead>
        <tbody>
          {set.stems.map((stem, i) => (
            <tr key={i}>
              <th scope="row">
                <span class="stem-name">{stem.name}</span>
              </th>
              <td class="stem-bars">
                <NumberEntry
                  label={`Bars of ${stem.name}`}
                  value={barsOf(stem, set)}
                  min={1}
                  onCommit={(bars) => change({ stems: set.stems.with(i, { ...stem, bars }) })}
                />
              </td>
              <td>
                <select
                  class="input"
                  aria-label={`${stem.name} plays from`}
                  value={stem.from}
                  onChange={(event) =>
                    change({ stems: set.stems.with(i, { ...stem, from: Number(event.currentTarget.value) }) })
                  }
                >
                  {LEVEL_NAMES.map((name, level) => (
                    <option key={name} value={level + 1}>
                      {words(name)}
                    </option>
                  ))}
                </select>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Switch
        label="The files have tails that ring over the loop"
        checked={set.tails}
        onChange={(tails) => change({ tails })}
      />
    </>
  );
}

/** The engine names a stem's meter `section/layer`. */
function StemMeters(): JSX.Element {
  const { monitor } = useDesk();
  const names: string[] = JSON.parse(
    useComputed(() => JSON.stringify(Object.keys(monitor.meters.value).filter((name) => name.includes('/'))))
      .value,
  );
  if (names.length === 0) return <p class="hint">The stems show here while they sound.</p>;
  return (
    <ul class="stem-meters" aria-label="Stems now playing">
      {names.map((name, i) => (
        <li key={name}>
          <span class="stem-name">{name.replace('/', ' · ')}</span>
          <LayerMeter monitor={monitor} layer={name} tone={seriesColour(i)} />
        </li>
      ))}
    </ul>
  );
}

function Playing(): JSX.Element {
  const own = recordedScore.value === ownScore.value ? ownScore.value : null;
  return (
    <div class="score-box">
      <p class="hint">
        A recorded score brings its own tempo and layers. The beds and the heartbeat below can play on with
        it.
      </p>
      {own?.set && <Arrangement set={own.set} files={own.files!} />}
      <StemMeters />
      {warnings.value.length > 0 && (
        <ul class="score-warnings" aria-label="Warnings">
          {warnings.value.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      )}
      {own && (
        <div class="row">
          <ChooseFiles label="Other stems" />
          {own.set && (
            <button
              class="button small"
              onClick={() => download('score.json', readableJson(scoreOf(own.set!)))}
            >
              <Icon name="save" />
              Export score.json
            </button>
          )}
        </div>
      )}
    </div>
  );
}

export function ScoreDetails(): JSX.Element {
  const busy = loading.value;
  const vacant = awaitingStems.value && !ownScore.value;
  return (
    <>
      {busy && (
        <div class="row">
          <Progress label="Loading the score" share={busy.progress} />
          <button class="button small quiet" onClick={busy.cancel}>
            Cancel
          </button>
        </div>
      )}
      {vacant && (
        <div class="score-box score-drop">
          <p class="hint">
            Drop loops of one piece anywhere on the page, with or without a score.json. They never leave this
            browser.
          </p>
          <ChooseFiles label="Choose stems" />
        </div>
      )}
      {!vacant && recordedScore.value && <Playing />}
    </>
  );
}
