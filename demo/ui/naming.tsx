import type { JSX } from 'preact';
import { showProblem } from '../state/messages.js';
import { Field, TextEntry } from './controls.js';

interface Props {
  label: string;
  /** Left out for a box that names something new. */
  value?: string;
  placeholder?: string;
  /** The names that it must not take, since their owners would be overwritten. */
  taken: readonly string[];
  onCommit: (name: string) => void;
}

/** A box for naming or renaming one of several things. */
export function NameField({ label, value = '', placeholder, taken, onCommit }: Props): JSX.Element {
  const commit = (text: string): void => {
    const name = text.trim();
    if (!name || name === value) return;
    if (taken.includes(name))
      showProblem('That change was not made', `${label}: "${name}" is already in use.`);
    else onCommit(name);
  };
  return (
    <Field label={label}>
      <TextEntry label={label} value={value} placeholder={placeholder} onCommit={commit} />
    </Field>
  );
}
