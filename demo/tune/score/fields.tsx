import type { JSX } from 'preact';
import { LEVEL_NAMES } from 'tension-engine';
import { type Path, valueAt } from '../../base/path.js';
import { profile } from '../../state/profile.js';
import { draft } from '../../state/score.js';
import { Field, NumberEntry, Select, Switch, TextEntry } from '../../ui/controls.js';
import { levelName } from '../../base/format.js';
import { editScore } from './editing.js';

// Controls bound to single fields of the score. An empty box leaves the field out, and shows its default.

export interface FieldProps {
  label: string;
  /** Tells the control from its like in other rows, for a screen reader. */
  of?: string;
  path: Path;
}

export type Options = readonly (readonly [value: unknown, text: string])[];

export const LEVELS: Options = LEVEL_NAMES.map((_, i) => [i + 1, `${i + 1} ${levelName(i + 1)}`]);
export const FADE_CURVES: Options = [
  [undefined, 'Equal power'],
  ['linear', 'Linear'],
];
const STEPS = [1, 2, 3, 4].map((level) => [[level, level + 1], `Fade ${level}–${level + 1}`] as const);
/** A layer's `from` or `to`. */
export const EDGES: Options = [...LEVELS, ...STEPS];

export function edgeText(edge: unknown): string {
  return Array.isArray(edge) ? `Fade ${edge.join('–')}` : `Level ${String(edge)}`;
}

export function scoreValue(path: Path): unknown {
  return valueAt(draft.value?.score, path);
}

export function fullLabel({ label, of }: Omit<FieldProps, 'path'>): string {
  return of ? `${label}: ${of}` : label;
}

export function moodOptions(): Options {
  return [[undefined, 'None'], ...Object.keys(profile.value.moods).map((name) => [name, name] as const)];
}

export function ScoreNumber(
  props: FieldProps & { placeholder?: string | number; step?: number },
): JSX.Element {
  const { label, path, placeholder, step } = props;
  return (
    <Field label={label}>
      <NumberEntry
        label={fullLabel(props)}
        value={scoreValue(path) as number | undefined}
        placeholder={placeholder?.toString()}
        min={0}
        step={step}
        onCommit={(next) => editScore(path, next)}
        onClear={placeholder === undefined ? undefined : () => editScore(path, undefined)}
      />
    </Field>
  );
}

interface TextProps<Value> extends FieldProps {
  placeholder?: string;
  show?: (value: Value) => string;
  read?: (text: string) => Value;
}

export function ScoreText<Value = string>({
  placeholder,
  show = String,
  read,
  ...props
}: TextProps<Value>): JSX.Element {
  const value = scoreValue(props.path) as Value | undefined;
  return (
    <Field label={props.label}>
      <TextEntry
        label={fullLabel(props)}
        value={value === undefined ? '' : show(value)}
        placeholder={placeholder}
        onCommit={(text) =>
          editScore(props.path, text.trim() ? (read?.(text.trim()) ?? text.trim()) : undefined)
        }
      />
    </Field>
  );
}

/** `usual` is what the engine assumes when the field is left out. Choosing it leaves the field out. */
export function ScoreSelect(props: FieldProps & { options: Options; usual?: unknown }): JSX.Element {
  const { label, path, options, usual } = props;
  const stored = scoreValue(path);
  const value = stored === undefined ? usual : stored;
  return (
    <Select
      label={label}
      fullLabel={fullLabel(props)}
      value={value}
      options={options}
      other={options === EDGES ? edgeText(value) : undefined}
      onChange={(next) => editScore(path, next === usual ? undefined : next)}
    />
  );
}

export function ScoreSwitch({ label, path, usual = false }: FieldProps & { usual?: boolean }): JSX.Element {
  return (
    <Switch
      label={label}
      checked={Boolean(scoreValue(path) ?? usual)}
      onChange={(on) => editScore(path, on === usual ? undefined : on)}
    />
  );
}

/** Buttons that each put one name into a list, or take it out. */
export function ScoreNames({
  label,
  path,
  names,
  textOf = String,
}: FieldProps & { names: readonly string[]; textOf?: (name: string) => string }): JSX.Element {
  const chosen = (scoreValue(path) ?? []) as readonly string[];
  const toggle = (name: string): void => {
    const next = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    editScore(path, next.length > 0 ? next : undefined);
  };
  return (
    <div class="field" role="group" aria-label={label}>
      <span>{label}</span>
      <div class="row doors">
        {[...new Set([...names, ...chosen])].map((name) => (
          <button
            key={name}
            class="button small"
            aria-pressed={chosen.includes(name)}
            onClick={() => toggle(name)}
          >
            {textOf(name)}
          </button>
        ))}
      </div>
    </div>
  );
}
