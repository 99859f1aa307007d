import type { JSX } from 'preact';
import { LEVEL_NAMES, type LevelName, type Profile } from 'tension-engine';
import { valueAt } from '../../base/path.js';
import { defaults, editProfile, profile } from '../../state/profile.js';
import { IconButton, NumberEntry, Section, TextEntry } from '../../ui/controls.js';
import { words } from '../../base/format.js';
import { NameField } from '../../ui/naming.js';
import { useTuning } from '../tuning.js';
import { ROOM_TYPES } from '../inputs.js';
import { EnemiesPlot, setEnemies } from './enemies-plot.js';
import { OwnCurves } from './own-curves.js';
import { Setting } from './settings.js';

const MOST_OWN_COLUMNS = 12;
const PLAYER_RULES: Record<keyof Profile['player'], string> = {
  criticalHealth: 'Critical health',
  lowHealth: 'Low health',
  lowResources: 'Low resources',
  killStreak: 'Kill streak',
  timeInRoom: 'Seconds in room',
};

function ownMechanics({ mechanics }: Profile): string[] {
  const names = new Set(LEVEL_NAMES.flatMap((level) => Object.keys(mechanics[level])));
  return [...names].filter((name) => !Object.hasOwn(defaults.mechanics.normal, name));
}

/** Undefined takes the mechanic away. */
function setInEveryRow(name: string, value: unknown): void {
  const { mechanics } = profile.peek();
  editProfile(
    ['mechanics'],
    Object.fromEntries(LEVEL_NAMES.map((level) => [level, { ...mechanics[level], [name]: value }])),
  );
}

/** A game's own mechanic may be any JSON. What does not read as JSON is taken as text. */
function readCell(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function Row({ level, index, own }: { level: LevelName; index: number; own: string[] }): JSX.Element {
  const row = profile.value.mechanics[level];
  const current = useTuning().monitor.level.value === index + 1;
  const cell = (name: string, read: (text: string) => unknown): JSX.Element => {
    const value = valueAt(row, [name]);
    const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
    return (
      <td key={name}>
        <TextEntry
          label={`${words(name)} when ${level}`}
          value={text}
          onCommit={(next) => editProfile(['mechanics', level, name], read(next))}
        />
      </td>
    );
  };
  return (
    <tr data-level={index + 1} aria-current={current}>
      <th scope="row">
        <span class="level-number" aria-hidden="true">
          {index + 1}
        </span>
        <span class="level-word">{words(level)}</span>
      </th>
      {cell('difficulty', String)}
      {(['min', 'max'] as const).map((bound) => (
        <td key={bound} class="narrow">
          <NumberEntry
            label={`Enemies when ${level}, ${bound}`}
            value={row.enemies[bound]}
            min={0}
            whole
            onCommit={(amount) => setEnemies(level, bound, amount)}
          />
        </td>
      ))}
      {cell('reward', String)}
      {own.map((name) => cell(name, readCell))}
    </tr>
  );
}

function Rows(): JSX.Element {
  const own = ownMechanics(profile.value).slice(0, MOST_OWN_COLUMNS);
  const taken = [...Object.keys(defaults.mechanics.normal), ...ownMechanics(profile.value)];
  return (
    <>
      <div class="table-scroll">
        <table class="table entries mechanics">
          <thead>
            <tr>
              <th>Level</th>
              <th>Difficulty</th>
              <th colSpan={2}>Enemies</th>
              <th>Reward</th>
              {own.map((name) => (
                <th key={name}>
                  {name}{' '}
                  <IconButton
                    small
                    icon="close"
                    label={`Remove ${name}`}
                    onClick={() => setInEveryRow(name, undefined)}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {LEVEL_NAMES.map((level, index) => (
              <Row key={level} level={level} index={index} own={own} />
            ))}
          </tbody>
        </table>
      </div>
      <NameField
        label="Add a mechanic of your own"
        placeholder="trapDensity"
        taken={taken}
        onCommit={(name) => setInEveryRow(name, 1)}
      />
    </>
  );
}

function PlayerRules(): JSX.Element {
  return (
    <table class="table entries rules">
      <tbody>
        {Object.entries(profile.value.player).map(([rule, figures]) => {
          const name = PLAYER_RULES[rule as keyof Profile['player']];
          const [side, threshold] = 'below' in figures ? ['below', figures.below] : ['above', figures.above];
          return (
            <tr key={rule}>
              <th scope="row">{name}</th>
              <td class="hint">{side}</td>
              <td>
                <NumberEntry
                  label={`${name}: ${side}`}
                  value={threshold}
                  whole={rule === 'killStreak'}
                  step={side === 'below' ? 0.05 : 1}
                  onCommit={(next) => editProfile(['player', rule, side], next)}
                />
              </td>
              <td class="hint">times</td>
              <td>
                <NumberEntry
                  label={`${name}: factor`}
                  value={figures.factor}
                  step={0.05}
                  onCommit={(next) => editProfile(['player', rule, 'factor'], next)}
                />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function MechanicsPanel(): JSX.Element {
  return (
    <>
      <Section title="Enemies and rewards" aside={<span class="hint">Whole rows, never blended</span>}>
        <EnemiesPlot />
        <Rows />
      </Section>
      <OwnCurves />
      <Section title="Glide" aside={<span class="hint">From one end to the other</span>}>
        <div class="sliders">
          <Setting label="Rise" path={['glide', 'rise']} max={20} step={0.1} unit="s" />
          <Setting label="Fall" path={['glide', 'fall']} max={20} step={0.1} unit="s" />
          {ROOM_TYPES.filter((type) => profile.value.rooms[type]?.fall !== undefined).map((type) => (
            <Setting
              key={type}
              label={`Fall in ${type.toLowerCase()}`}
              path={['rooms', type, 'fall']}
              max={20}
              step={0.1}
              unit="s"
            />
          ))}
        </div>
      </Section>
      <Section title="Room ceilings" aside={<span class="hint">The most that each allows</span>}>
        <div class="sliders">
          {ROOM_TYPES.map((type) => (
            <Setting key={type} label={words(type)} path={['rooms', type, 'ceiling']} fallback={1} />
          ))}
        </div>
      </Section>
      <Section title="Player factor">
        <PlayerRules />
      </Section>
    </>
  );
}
