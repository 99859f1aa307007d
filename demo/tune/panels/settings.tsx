import type { JSX } from 'preact';
import { endGesture } from '../../state/document.js';
import { type Path, valueAt } from '../../base/path.js';
import { editProfile, profile } from '../../state/profile.js';
import { Select, Slider } from '../../ui/controls.js';

// Controls bound to single fields of the profile.

interface SettingProps {
  label: string;
  path: Path;
  /** What the engine assumes when the field is left out. */
  fallback?: number;
  min?: number;
  max?: number;
  step?: number;
  unit?: string;
}

export function Setting({ label, path, fallback = 0, unit, ...range }: SettingProps): JSX.Element {
  const value = (valueAt(profile.value, path) as number | undefined) ?? fallback;
  return (
    <Slider
      {...range}
      label={label}
      value={value}
      text={unit ? `${Number(value.toFixed(2))} ${unit}` : value.toFixed(2)}
      onInput={(next) => editProfile(path, next, path.join('.'))}
      onRelease={() => endGesture()}
    />
  );
}

export function ColourEntry(props: {
  label: string;
  value: string;
  onInput: (colour: string) => void;
}): JSX.Element {
  return (
    <input
      class="input colour"
      type="color"
      aria-label={props.label}
      value={props.value}
      onInput={(event) => props.onInput(event.currentTarget.value)}
      onChange={() => endGesture()}
    />
  );
}

export function ColourSetting({
  label,
  path,
  fallback,
}: {
  label: string;
  path: Path;
  fallback?: string;
}): JSX.Element {
  const value = (valueAt(profile.value, path) as string | undefined) ?? fallback!;
  return (
    <label class="slider colour-setting">
      <span>{label}</span>
      <ColourEntry label={label} value={value} onInput={(next) => editProfile(path, next, path.join('.'))} />
      <span class="number">{value}</span>
    </label>
  );
}

const EASES = ['none', 'sine.inOut', 'power1.out', 'power2.out', 'power3.out', 'expo.out', 'power2.in'];

/** Offers the usual GSAP eases. Any other that a file brings is shown, and kept. */
export function EaseSetting({ path, fallback }: { path: Path; fallback?: string }): JSX.Element {
  return (
    <div class="inline-field">
      <Select
        label="Ease"
        value={valueAt(profile.value, path) ?? fallback}
        options={EASES.map((ease) => [ease, ease])}
        onChange={(next) => editProfile(path, next)}
      />
    </div>
  );
}
