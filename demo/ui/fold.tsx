import type { ComponentChildren, JSX } from 'preact';
import { Icon } from './icon.js';

/** A group of controls that is seldom needed, folded away. */
export function Fold({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <details class="fold">
      <summary>
        <Icon name="expand" />
        {title}
        <span class="hint">{note}</span>
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}
