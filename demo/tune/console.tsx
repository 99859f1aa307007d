import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { toLevel } from 'tension-engine';
import { profile } from '../state/profile.js';
import { Segmented } from '../ui/controls.js';
import { levelName, words } from '../base/format.js';
import { LEVEL_VALUES, tensionColour } from '../base/palette.js';
import { useTuning } from './tuning.js';
import { ROOM_TYPES } from './inputs.js';
import { PauseButton } from './moods/moods-panel.js';
import { cueNames } from '../state/cue-edits.js';
import './console.css';

/** Says why the value is not where the slider is. */
function Remark(): JSX.Element {
  const { explanation, inputs } = useTuning();
  const remark = useComputed(() => {
    const { baseline, mixed, ceiling, override, target } = explanation.value;
    if (inputs.value.paused) return 'The game is paused, so the value stands still.';
    if (override !== null) return `An override holds it at ${target.toFixed(2)}.`;
    if (ceiling < Math.min(1, mixed) || ceiling === 0)
      return `${words(inputs.value.roomType)} rooms hold it to ${ceiling.toFixed(2)}.`;
    if (target > baseline + 0.005)
      return `The slider sets the floor. Play adds ${(target - baseline).toFixed(2)}.`;
    return 'Drag it. Music, light and mechanics all follow.';
  });
  return <p class="hint">{remark}</p>;
}

/** The one slider. Its thumb is the room's baseline, and the lit bar is the value gliding after it. */
function Fader(): JSX.Element {
  const tuning = useTuning();
  const { monitor, inputs } = tuning;
  const baseline = tuning.baseline.value;
  const figure = useComputed(() => monitor.value.value.toFixed(2));
  const glide = useComputed(() => `--fill:${monitor.value.value}`);
  return (
    <div class="fader">
      <div class="fader-head">
        <label for="tension" class="title">
          Tension
        </label>
        <Remark />
        {inputs.value.paused && <PauseButton />}
        <span class="fader-value number" data-readout="value" data-level={monitor.level}>
          {figure}
        </span>
      </div>
      <div class="fader-track">
        <span class="fader-glide" style={glide} />
        <input
          id="tension"
          type="range"
          min={0}
          max={1}
          step={0.01}
          value={baseline}
          style={{ '--tone': tensionColour(baseline) }}
          aria-valuetext={`${baseline.toFixed(2)}, ${levelName(toLevel(baseline))}`}
          onInput={(event) => tuning.slideTo(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="fader-levels" role="group" aria-label="Level">
        {LEVEL_VALUES.map((value, i) => (
          <button
            key={value}
            style={{ '--at': value }}
            data-level={i + 1}
            aria-pressed={inputs.value.level === i + 1}
            onClick={() => tuning.enter(i + 1, inputs.peek().roomType)}
          >
            <b>{i + 1}</b> {levelName(i + 1)}
          </button>
        ))}
      </div>
    </div>
  );
}

export function AnticipateButton(): JSX.Element {
  const tuning = useTuning();
  const waiting = tuning.anticipating.value;
  const { roomType, bars } = tuning.landing.value;
  return (
    <button class="button small anticipate" data-level="5" onClick={() => tuning.toggleAnticipation()}>
      {waiting
        ? 'Cancel the landing'
        : `Anticipate: ${roomType.toLowerCase()} in ${bars} ${bars === 1 ? 'bar' : 'bars'}`}
    </button>
  );
}

const MOST_CUE_BUTTONS = 8;

export function Console(): JSX.Element {
  const tuning = useTuning();
  const roomType = useComputed(() => tuning.inputs.value.roomType).value;
  return (
    <section class="panel console" aria-label="Console">
      <Fader />
      <div class="console-rows">
        <span class="eyebrow">Room</span>
        <Segmented
          label="Room"
          value={roomType}
          options={ROOM_TYPES.map((type) => [type, words(type)])}
          onChange={(type) => tuning.enter(tuning.inputs.peek().level, type)}
        />
        <span class="eyebrow">Cue</span>
        <div class="row console-cues" role="group" aria-label="Fire a cue">
          {cueNames(profile.value)
            .slice(0, MOST_CUE_BUTTONS)
            .map((name) => (
              <button key={name} class="button small" onClick={() => tuning.cue(name)}>
                <span>{words(name)}</span>
              </button>
            ))}
          <AnticipateButton />
        </div>
      </div>
    </section>
  );
}
