import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { changeSettings, settings } from '../state/settings.js';
import { Switch } from '../ui/controls.js';
import { Icon } from '../ui/icon.js';

const WAVE_STEPS = 480;

/** A string that trembles faster and wider from left to right. */
function wavePath(): string {
  const points = Array.from({ length: WAVE_STEPS + 1 }, (_, i) => {
    const t = i / WAVE_STEPS;
    const swing = (3 + 37 * t ** 1.7) * Math.sin(2 * Math.PI * (2 * t + 7 * t ** 2.6));
    return `${(t * 480).toFixed(1)} ${(48 - swing).toFixed(1)}`;
  });
  return `M${points.join('L')}`;
}

/** The photosensitivity notice. Nothing flashes until it is answered, and Escape means no flashes. */
export function Notice(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [{ sound, motion }, setDraft] = useState(settings.peek());
  const answer = (flashes: boolean): void => changeSettings({ flashes, sound, motion });
  useLayoutEffect(() => dialog.current!.showModal(), []);

  return (
    <dialog
      ref={dialog}
      class="notice"
      aria-labelledby="notice-title"
      aria-describedby="notice-text"
      onClose={() => answer(false)}
    >
      <svg class="notice-wave" viewBox="0 0 480 96" aria-hidden="true">
        <linearGradient id="notice-ramp">
          {[0, 0.3, 0.6, 0.8, 1].map((offset, i) => (
            <stop key={offset} offset={offset} stop-color={`var(--level-${i + 1})`} />
          ))}
        </linearGradient>
        <path d={wavePath()} stroke="url(#notice-ramp)" />
      </svg>
      <div class="notice-body">
        <h2 id="notice-title" class="display">
          One number drives the music, the light and the fight.
        </h2>
        <p id="notice-text" class="notice-warning">
          <Icon name="flash" />
          <span>
            <strong>Photosensitivity notice.</strong> At high tension the picture darkens, pulses and flashes
            like lightning. The flashes are limited, but they may still affect people with photosensitive
            epilepsy.
          </span>
        </p>
        <div class="notice-answers">
          <button class="button large" autofocus onClick={() => answer(false)}>
            Continue without flashes
          </button>
          <button class="button large" onClick={() => answer(true)}>
            Allow flashes
          </button>
        </div>
        <div class="row notice-more">
          <Switch
            label="Sound"
            checked={sound}
            onChange={(on) => setDraft((draft) => ({ ...draft, sound: on }))}
          />
          <Switch
            label="Motion"
            checked={motion}
            onChange={(on) => setDraft((draft) => ({ ...draft, motion: on }))}
          />
          <span class="hint">Change these later in the header.</span>
        </div>
      </div>
    </dialog>
  );
}
