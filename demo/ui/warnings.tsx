import type { JSX } from 'preact';
import { Icon } from './icon.js';

const MOST_SHOWN = 5;

/** Things that work, but are probably not what was meant. */
export function Warnings({ label, texts }: { label: string; texts: readonly string[] }): JSX.Element | null {
  if (texts.length === 0) return null;
  const more = texts.length - MOST_SHOWN;
  return (
    <ul class="warnings" aria-label={label}>
      {[...texts.slice(0, MOST_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])].map((text) => (
        <li key={text}>
          <Icon name="warning" />
          {text}
        </li>
      ))}
    </ul>
  );
}
