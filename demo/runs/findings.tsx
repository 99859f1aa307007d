import type { JSX } from 'preact';
import { Section } from '../ui/controls.js';
import { count } from '../base/format.js';
import { Icon } from '../ui/icon.js';
import { MOST_FINDINGS } from './charts/annotations.js';
import type { Playback } from './playback.js';

/** Numbered as on the chart. Choosing one moves the playhead there. */
export function Findings({ playback }: { playback: Playback }): JSX.Element {
  const { findings } = playback;
  const clean = findings.length === 0;
  return (
    <div class="panel reading-findings">
      <Section
        title="Pacing lint"
        aside={
          <span class="chip" style={{ '--tone': clean ? 'var(--good)' : 'var(--bad)' }}>
            {clean ? 'Clean' : count(findings.length, 'finding')}
          </span>
        }
      >
        {clean ? (
          <p class="hint findings-clean">
            <Icon name="check" />
            No rule fired. Flat stretches, cliffs, missing relief and weak endings would be marked on the
            curve.
          </p>
        ) : (
          <ol class="findings">
            {findings.slice(0, MOST_FINDINGS).map((finding, i) => (
              <li key={i}>
                <button onClick={() => playback.seekInto(finding)}>
                  <span class="findings-pin">{i + 1}</span>
                  <span>
                    <code>{finding.rule}</code> <span class="muted">{finding.place.label}</span>
                  </span>
                  <span>{finding.message}</span>
                  <span class="muted">{finding.remedy}</span>
                </button>
              </li>
            ))}
          </ol>
        )}
        {findings.length > MOST_FINDINGS && (
          <p class="hint">And {findings.length - MOST_FINDINGS} more. The lint command lists them all.</p>
        )}
      </Section>
    </div>
  );
}
