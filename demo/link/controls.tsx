import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { toLevel } from 'tension-engine';
import { profile } from '../state/profile.js';
import { cueNames } from '../state/cue-edits.js';
import { Section, Slider } from '../ui/controls.js';
import { levelName, percent } from '../base/format.js';
import { game, request } from './games.js';

interface HoldProps {
  label: string;
  /** What the game has now, and what is held, if anything. */
  value: number;
  held: number | null;
  describe: (value: number) => string;
  onHold: (value: number) => void;
  onRelease: () => void;
}

/** A slider that follows the game until it is moved, and then holds the game. */
function Hold({ label, value, held, describe, onHold, onRelease }: HoldProps): JSX.Element {
  // The game's answer comes a moment later, and would pull the thumb back.
  const [dragged, setDragged] = useState<number>();
  const shown = dragged ?? held ?? value;
  const hold = (next: number): void => {
    setDragged(next);
    onHold(next);
  };
  if (dragged !== undefined && dragged === held) setDragged(undefined);
  const toggle = (): void => {
    setDragged(undefined);
    if (held === null) onHold(value);
    else onRelease();
  };
  return (
    <div class="live-slider">
      <Slider
        label={label}
        value={shown}
        text={describe(shown)}
        tone={held === null ? 'var(--edge)' : 'var(--level-1)'}
        onInput={hold}
      />
      <button class="button small" aria-pressed={held !== null} aria-label={`Hold ${label}`} onClick={toggle}>
        Hold
      </button>
    </div>
  );
}

export function Controls(): JSX.Element | null {
  const status = game.value?.status;
  if (!status) return null;
  return (
    <div class="panel live-panel live-controls">
      <Section title="Level">
        <Hold
          label="Tension"
          value={status.value}
          held={status.held}
          describe={(value) => levelName(toLevel(value))}
          onHold={(value) => request({ type: 'override', value })}
          onRelease={() => request({ type: 'override', value: null })}
        />
        <p class="hint">
          Move a slider to hold it there. The game takes over again when you turn Hold off or close this page.
        </p>
      </Section>
      <Section title="Moods">
        <div class="sliders">
          {status.moods.map(({ name, weight, held }) => (
            <Hold
              key={name}
              label={name}
              value={weight}
              held={held}
              describe={percent}
              onHold={(next) => request({ type: 'mood', name, weight: next })}
              onRelease={() => request({ type: 'releaseMood', name })}
            />
          ))}
        </div>
      </Section>
      <Section title="Fire a cue">
        <div class="row">
          {cueNames(profile.value).map((name) => (
            <button key={name} class="button small" onClick={() => request({ type: 'cue', name })}>
              {name}
            </button>
          ))}
        </div>
      </Section>
    </div>
  );
}
