import type { JSX } from 'preact';
import type { MoodChannel } from 'tension-engine';
import { fieldsOf, type Path, sameJson, valueAt } from '../../base/path.js';
import { changeProfile, defaults, profile, profileDocument } from '../../state/profile.js';
import { STYLES } from '../../state/styles.js';
import { IconButton, Section, Select, Slider } from '../../ui/controls.js';
import { fieldName } from '../../base/field-names.js';
import { Fold } from '../../ui/fold.js';
import { words } from '../../base/format.js';
import { Icon } from '../../ui/icon.js';
import { CurveKeys, Lanes } from '../curves/lanes.js';
import { type Mapping, MAPPINGS, ownCurveMapping, toneOf } from '../../base/mappings.js';
import { KEY_OPTIONS } from '../panels/music.js';
import { PRESETS } from '../panels/presets.js';
import { ColourEntry } from '../panels/settings.js';
import { type Look, lookOf, withMoodField, withMoodLook } from './edits.js';

const CHANNELS: MoodChannel[] = [
  'master',
  'music',
  'ambient',
  'heartbeat',
  'stingers',
  'effects',
  'dialogue',
];
const FACTOR = { neutral: 1, min: 0, max: 2 };
const MODIFIERS = [
  { label: 'Tempo', path: ['tempo'], ...FACTOR, min: 0.25 },
  { label: 'Muffle', path: ['muffle'], neutral: 0, min: 0, max: 1 },
  { label: 'Brightness', path: ['brightness'], ...FACTOR },
  { label: 'Saturation', path: ['saturation'], ...FACTOR },
  { label: 'Vignette', path: ['vignette'], neutral: 0, min: -1, max: 1 },
];
const VOLUMES = CHANNELS.map((channel) => ({ label: words(channel), path: ['volume', channel], ...FACTOR }));
const NO_TINT = '#ffffff';

function editMood(mood: string, path: Path, value: unknown, gesture?: string): void {
  const label = `Changed ${fieldName(['profile', 'moods', mood, ...path])}`;
  changeProfile(label, (before) => withMoodField(before, mood, path, value), gesture);
}

/** A neutral value is left out, unless that would bring a built-in mood's default back. */
function setModifier(mood: string, path: Path, value: unknown, neutral: unknown): void {
  const place = ['modify', ...path];
  const unneeded = value === neutral && valueAt(defaults.moods, [mood, ...place]) === undefined;
  editMood(mood, place, unneeded ? undefined : value, `${mood} ${path.join()}`);
}

function ModifierSliders({ mood, list }: { mood: string; list: typeof MODIFIERS }): JSX.Element {
  return (
    <>
      {list.map(({ label, path, neutral, min, max }) => {
        const value =
          (valueAt(profile.value.moods, [mood, 'modify', ...path]) as number | undefined) ?? neutral;
        const sign = neutral === 1 ? '×' : value < 0 ? '−' : '+';
        return (
          <Slider
            key={label}
            label={label}
            value={value}
            text={`${sign}${Math.abs(value).toFixed(2)}`}
            min={min}
            max={Math.max(max, value)}
            tone={value === neutral ? 'var(--edge)' : undefined}
            onInput={(next) => setModifier(mood, path, next, neutral)}
            onRelease={() => profileDocument.endGesture()}
          />
        );
      })}
    </>
  );
}

export function MoodModifiers({ mood }: { mood: string }): JSX.Element {
  const { tint = NO_TINT, volume } = profile.value.moods[mood]?.modify ?? {};
  return (
    <Section title="It adds" aside={<span class="hint">On top of what tension gives</span>}>
      <div class="sliders">
        <ModifierSliders mood={mood} list={MODIFIERS} />
        <label class="slider colour-setting">
          <span>Tint</span>
          <ColourEntry
            label="Tint"
            value={tint}
            onInput={(next) => setModifier(mood, ['tint'], next, NO_TINT)}
          />
          <span class="number">{tint}</span>
        </label>
      </div>
      <Fold title="Volumes" note={Object.keys(volume ?? {}).join(' · ') || 'Unchanged'}>
        <div class="sliders">
          <ModifierSliders mood={mood} list={VOLUMES} />
        </div>
      </Fold>
    </Section>
  );
}

function setLook(mood: string, look: Look): void {
  const label = look === null ? `Took the look of mood ${mood} away` : `Gave mood ${mood} the ${look} look`;
  changeProfile(label, (before) => withMoodLook(before, mood, look));
}

export function MoodOverrides({ mood }: { mood: string }): JSX.Element {
  const base = profile.value;
  const own = base.moods[mood]?.profile;
  const curves = [...MAPPINGS, ...Object.keys(base.curves).map(ownCurveMapping)];
  const isSet = ({ path }: Mapping): boolean => valueAt(own, path) !== undefined;
  const lanes = curves.filter(isSet).map((mapping) => ({
    ...mapping,
    path: ['moods', mood, 'profile', ...mapping.path],
    base: mapping.path,
    tone: toneOf(mapping),
    layer: undefined,
  }));
  const shown = [['audio', 'style'], ['audio', 'key'], ...curves.map(({ path }) => path)];
  const others = fieldsOf(own).filter((path) => !shown.some((other) => sameJson(other, path)));
  const set = (path: Path, value: unknown): void => editMood(mood, ['profile', ...path], value);
  const same = [undefined, 'Unchanged'] as const;
  return (
    <Section title="It replaces" aside={<span class="hint">Blended in by its weight</span>}>
      <div class="fields mood-fields">
        <Select
          label="Style"
          value={own?.audio?.style}
          options={[same, ...STYLES.map((name) => [name, words(name)] as const)]}
          onChange={(style) => set(['audio', 'style'], style)}
        />
        <Select
          label="Key"
          value={own?.audio?.key}
          options={[same, ...KEY_OPTIONS]}
          onChange={(key) => set(['audio', 'key'], key)}
        />
        <Select
          label="Look"
          value={lookOf(base, mood)}
          other="Its own"
          options={[[null, 'Unchanged'], ...PRESETS.map(({ name }) => [name, name] as const)]}
          onChange={(look) => setLook(mood, look)}
        />
        <Select
          label="A curve"
          value={undefined}
          other="Add…"
          options={curves.filter((mapping) => !isSet(mapping)).map(({ path, name }) => [path, name])}
          onChange={(path) => set(path, valueAt(base, path))}
        />
      </div>
      {lanes.length > 0 && (
        <>
          <Lanes
            mappings={lanes}
            actions={({ path, base: field }) => (
              <button class="button small quiet" onClick={() => set(field!, undefined)}>
                <Icon name="reset" />
                {valueAt(defaults, path) ? 'Back to the default' : 'Remove from the mood'}
              </button>
            )}
          />
          <CurveKeys />
        </>
      )}
      {others.length > 0 && (
        <ul class="file-list" aria-label="Other fields that it replaces">
          {others.map((path) => (
            <li key={path.join()}>
              <span>
                {fieldName(['profile', ...path])}:{' '}
                <span class="number">{JSON.stringify(valueAt(own, path))}</span>
              </span>
              <IconButton
                small
                icon="close"
                label={`Remove ${fieldName(['profile', ...path])}`}
                onClick={() => set(path, undefined)}
              />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
