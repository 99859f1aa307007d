import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { showNote, showProblem } from '../state/messages.js';
import { defaults, isChanged, profile } from '../state/profile.js';
import { recordedScore } from '../state/score.js';
import { Code } from '../ui/code.js';
import { IconButton } from '../ui/controls.js';
import { useTuning } from './tuning.js';
import { callsFor } from './inputs.js';
import { placedLights } from './picture/document.js';
import { lightCalls } from './picture/lights.js';

function Outcome(): JSX.Element {
  const { monitor } = useTuning();
  const text = useComputed(() => {
    const { value, level, phase } = monitor.frame.value;
    return `// bus.frame: value ${value.toFixed(2)}, level ${level},\n// phase '${phase}'. bus.tempo(): ${monitor.bpm.value}`;
  });
  return <span class="comment">{text}</span>;
}

/** The calls that would take a game's bus to what is on show. */
export function Call(): JSX.Element {
  const { inputs, lastCall, playsDefaults } = useTuning();
  const source = [
    ...(isChanged.value && !playsDefaults.value ? ['bus.setProfile(exportedProfile);'] : []),
    ...(recordedScore.value ? ["await audio.loadScore('score.json');"] : []),
    ...callsFor(inputs.value, playsDefaults.value ? defaults : profile.value),
    ...(lastCall.value ? [lastCall.value.call] : []),
    ...lightCalls(placedLights.value),
  ].join('\n');

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(source);
      showNote('Copied the code');
    } catch {
      showProblem(
        'The code could not be copied',
        'The browser keeps the clipboard closed. Select the text instead.',
      );
    }
  };

  return (
    <section class="panel readout">
      <header class="row spread">
        <h2 class="eyebrow">In your game</h2>
        <IconButton small icon="copy" label="Copy the code" onClick={() => void copy()} />
      </header>
      <pre class="code" tabIndex={0} role="group" aria-label="The calls that produce this">
        <Code source={source} />
        {'\n'}
        <Outcome />
      </pre>
    </section>
  );
}
