import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { Section } from '../ui/controls.js';
import { clock } from '../base/format.js';
import { game } from './games.js';

const LOGS = [
  ['errors', 'Errors'],
  ['rooms', 'Rooms'],
  ['cues', 'Cues'],
] as const;

/** What has happened in the game, the newest first. */
export function Logs(): JSX.Element {
  const log = useComputed(() => game.value?.log).value;
  return (
    <div class="panel live-panel live-logs">
      {LOGS.map(([kind, title]) => (
        <Section key={kind} title={title}>
          {log?.[kind].length ? (
            <ol class={`live-log ${kind}`}>
              {log[kind].map(({ time, text, count }, i) => (
                <li key={i}>
                  <span class="number">{clock(time)}</span>
                  <span>{text}</span>
                  {count > 1 && <span class="number">×{count}</span>}
                </li>
              ))}
            </ol>
          ) : (
            <p class="hint">None so far.</p>
          )}
        </Section>
      ))}
    </div>
  );
}
