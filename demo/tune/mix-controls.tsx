import type { JSX } from 'preact';
import { LayerMeter } from '../preview/hud.js';
import { useTuning } from './tuning.js';
import { type Mix, toggled } from './mix.js';

/** Mute, solo and the meter of a built-in layer, or of a score's `section/layer`. */
export function MixControls({ name, layer }: { name: string; layer: string }): JSX.Element {
  const { mix, monitor } = useTuning();
  const toggle = (list: keyof Mix, verb: string): JSX.Element => (
    <button
      class={`lane-toggle ${list}`}
      aria-label={`${verb} ${name}`}
      title={verb}
      aria-pressed={mix.value[list].includes(layer)}
      onClick={() => (mix.value = toggled(mix.peek(), list, layer))}
    >
      {verb[0]}
    </button>
  );
  return (
    <div class="lane-controls">
      {toggle('muted', 'Mute')}
      {toggle('soloed', 'Solo')}
      <LayerMeter monitor={monitor} layer={layer} />
    </div>
  );
}
