import type { JSX } from 'preact';
import { BuildUpReadout, LevelReadout, MechanicsReadout, TempoReadout } from '../preview/hud.js';
import { Stage } from '../preview/stage.js';
import { route } from '../state/route.js';
import { noticeAnswered, settings } from '../state/settings.js';
import { percent } from '../base/format.js';
import { Icon } from '../ui/icon.js';
import { useTuning } from './tuning.js';
import { art, placedLights } from './picture/document.js';
import { LightHandles } from './picture/lights.js';

const LEAST_UNLIT = 0.02;

/** A wipe between the unlit picture and the lit one. */
function Wipe(): JSX.Element {
  const { unlitShare } = useTuning();
  const share = unlitShare.value;
  return (
    <>
      {share > 0 && (
        <div class="stage-fit wipe" style={{ '--at': share }}>
          <input
            type="range"
            min={LEAST_UNLIT}
            max={1 - LEAST_UNLIT}
            step={0.01}
            value={share}
            aria-label="Unlit share of the picture"
            aria-valuetext={percent(share)}
            onInput={(event) => (unlitShare.value = event.currentTarget.valueAsNumber)}
          />
          <span class="wipe-handle" aria-hidden="true">
            Unlit <Icon name="split" /> Lit
          </span>
        </div>
      )}
      <button
        class="button small hud-action"
        aria-pressed={share > 0}
        onClick={() => (unlitShare.value = share > 0 ? 0 : 0.5)}
      >
        <Icon name="split" />
        Unlit
      </button>
    </>
  );
}

function SoundPrompt(): JSX.Element | null {
  const state = useTuning().audioState.value;
  if (!noticeAnswered.value || !settings.value.sound || (state !== 'locked' && state !== 'preparing'))
    return null;
  return (
    <p class="hud hud-prompt glass" role="status">
      <Icon name="sound" />
      {state === 'locked' ? 'Click anywhere for sound' : 'Tuning the instruments…'}
    </p>
  );
}

export function Preview(): JSX.Element {
  const { bus, monitor, quality, unlitShare } = useTuning();
  return (
    <div class="tune-preview">
      <Stage bus={bus} quality={quality.value} unlitShare={unlitShare} art={art.value} lights={placedLights}>
        <Wipe />
        <LevelReadout monitor={monitor} />
        <SoundPrompt />
        <TempoReadout monitor={monitor} />
        <MechanicsReadout monitor={monitor} />
        <BuildUpReadout monitor={monitor} />
        {route.value.section === 'light' && <LightHandles />}
      </Stage>
    </div>
  );
}
