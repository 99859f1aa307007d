import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { settings } from '../state/settings.js';
import { levelName, words } from '../base/format.js';
import { layerColour, LAYERS } from '../base/layers.js';
import type { Monitor } from './monitor.js';

interface Props {
  monitor: Monitor;
}

const MOST_OWN_MECHANICS = 3;

export function LevelReadout({ monitor }: Props): JSX.Element {
  const level = monitor.level.value;
  return (
    <div class="hud hud-level glass" data-level={level}>
      <span class="hud-numeral" aria-hidden="true">
        {level}
      </span>
      <div>
        <output class="hud-name" aria-label="Level">
          {levelName(level)}
        </output>
        <p class="hud-note">
          {words(monitor.roomType.value)} · {monitor.phase.value}
        </p>
        {monitor.moods.value && (
          <p class="hud-note" data-readout="moods">
            {monitor.moods}
          </p>
        )}
      </div>
    </div>
  );
}

function Beats({ monitor }: Props): JSX.Element {
  const lit = settings.value.motion ? monitor.beat.value : -1;
  return (
    <span class="hud-beats" aria-hidden="true">
      {Array.from({ length: monitor.beatsPerBar.value }, (_, beat) => (
        <i key={beat} class={beat === lit ? 'lit' : undefined} />
      ))}
    </span>
  );
}

/** The meter of one layer. It follows its signal without rendering again. */
export function LayerMeter({ monitor, layer, tone }: Props & { layer: string; tone?: string }): JSX.Element {
  const style = useComputed(() => `--fill:${monitor.meters.value[layer] ?? 0}`);
  return (
    <span class="meter" style={{ '--tone': tone }} data-meter={layer} aria-hidden="true">
      <span style={style} />
    </span>
  );
}

export function TempoReadout({ monitor }: Props): JSX.Element {
  return (
    <div class="hud hud-tempo glass" data-level={monitor.level.value}>
      <p class="hud-name">
        <span data-readout="bpm">{monitor.bpm}</span> <small>BPM</small>
      </p>
      <span class="hud-layers">
        {LAYERS.map((layer) => (
          <LayerMeter key={layer} monitor={monitor} layer={layer} tone={layerColour(layer)} />
        ))}
      </span>
      <Beats monitor={monitor} />
    </div>
  );
}

export function MechanicsReadout({ monitor }: Props): JSX.Element {
  const { difficulty, enemies, reward, ...own } = monitor.mechanics.value;
  const entries = [
    ['difficulty', words(difficulty)],
    ['enemies', `${enemies.min}–${enemies.max}`],
    ['reward', words(reward)],
    ...Object.entries(own)
      .slice(0, MOST_OWN_MECHANICS)
      .map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  ];
  return (
    <dl class="hud hud-mechanics glass">
      {entries.map(([name, text]) => (
        <div key={name}>
          <dt class="eyebrow">{name}</dt>
          <dd data-readout={name}>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function BuildUpReadout({ monitor }: Props): JSX.Element | null {
  const share = monitor.buildUp.value;
  return share === null ? null : (
    <div class="hud hud-build-up glass" data-level="5">
      <span class="eyebrow">Landing on the downbeat</span>
      <span class="meter">
        <span style={{ '--fill': share }} />
      </span>
    </div>
  );
}
