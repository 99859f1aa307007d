import type { ComponentChildren, JSX } from 'preact';
import { showProblem } from '../state/messages.js';
import { sameJson } from '../base/path.js';
import { Icon, type IconName } from './icon.js';
import { useDraft } from './use-draft.js';

export function Switch(props: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface SliderProps {
  label: string;
  value: number;
  /** The value as it is shown and read out. */
  text: string;
  min?: number;
  max?: number;
  step?: number;
  tone?: string;
  onInput: (value: number) => void;
  onRelease?: () => void;
}

export function Slider({
  label,
  value,
  text,
  min = 0,
  max = 1,
  step = 0.01,
  tone,
  onInput,
  onRelease,
}: SliderProps): JSX.Element {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        class="range"
        type="range"
        min={min}
        max={max}
        step={step}
        value={value}
        aria-label={label}
        aria-valuetext={text}
        style={{ '--fill': Math.min(1, (value - min) / (max - min)), '--tone': tone }}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
        onChange={onRelease}
      />
      <span class="number" aria-hidden="true">
        {text}
      </span>
    </label>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value | undefined;
  options: readonly (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}

export function Segmented<Value>({ label, value, options, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <div class="segmented" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** `other` is shown while the value is none of the options. `fullLabel` is read out in place of the label. */
export function Select<Value>(
  props: ChoiceProps<Value> & { other?: string; fullLabel?: string },
): JSX.Element {
  const { label, fullLabel = label, value, options, other, onChange } = props;
  const chosen = options.findIndex(([option]) => sameJson(option, value));
  return (
    <Field label={label}>
      <select
        class="input"
        aria-label={fullLabel}
        value={chosen}
        onChange={(event) => onChange(options[Number(event.currentTarget.value)]![0])}
      >
        {chosen < 0 && (
          <option value={-1} disabled>
            {other ?? String(value)}
          </option>
        )}
        {options.map(([, text], i) => (
          <option key={i} value={i}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface EntryProps<Value> {
  label: string;
  value: Value;
  placeholder?: string;
  onCommit: (value: Value) => void;
}

/** Commits on Enter or on leaving, and then shows the stored value again, so a refused entry does not linger. */
export function TextEntry({
  label,
  value,
  onCommit,
  ...rest
}: EntryProps<string> & Partial<Record<'min' | 'max' | 'step', number>>): JSX.Element {
  const draft = useDraft(onCommit);
  const numeric = 'step' in rest;
  return (
    <input
      {...rest}
      class={numeric ? 'input number' : 'input'}
      {...(numeric ? { type: 'number' } : { type: 'text' })}
      aria-label={label}
      spellcheck={false}
      value={draft.text ?? value}
      {...draft.handlers}
    />
  );
}

interface NumberProps
  extends Omit<EntryProps<number>, 'value'>, Partial<Record<'min' | 'max' | 'step', number>> {
  value: number | undefined;
  /** Refuses a fraction. */
  whole?: boolean;
  /** Called when the box is emptied. Without it, the old value comes back. */
  onClear?: () => void;
}

export function NumberEntry({
  value,
  step = 1,
  whole,
  onCommit,
  onClear,
  ...rest
}: NumberProps): JSX.Element {
  const commit = (text: string): void => {
    if (text === '') onClear?.();
    else if (!whole || Number.isInteger(Number(text))) onCommit(Number(text));
    else showProblem('That change was not made', `${rest.label}: expected a whole number, received ${text}`);
  };
  return <TextEntry {...rest} step={step} value={String(value ?? '')} onCommit={commit} />;
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  small?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

/** Uses aria-disabled, so that focus is not lost when a press disables it, as the last undo does. */
export function IconButton({ icon, label, small, disabled, onClick }: IconButtonProps): JSX.Element {
  return (
    <button
      class={`button quiet square${small ? ' small' : ''}`}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Progress({ label, share }: { label: string; share: number }): JSX.Element {
  return (
    <div class="meter progress" role="progressbar" aria-label={label} aria-valuenow={Math.round(share * 100)}>
      <span style={{ '--fill': share }} />
    </div>
  );
}

/** A titled part of a panel. */
export function Section(props: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="section" aria-label={props.title}>
      <header class="row spread">
        <h2 class="title">{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}
