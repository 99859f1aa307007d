import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../ui/icon.js';
import { seriesColour } from '../../base/palette.js';
import { useTuning } from '../tuning.js';
import { isHeard } from '../mix.js';
import { MixControls } from '../mix-controls.js';

interface Props {
  section: string;
  name: string;
  index: number;
  /** A waveform or a piano roll. */
  picture: ComponentChildren;
  /** The few controls that are always on show. */
  controls: ComponentChildren;
  /** The rest, which a click on the name opens. */
  children: ComponentChildren;
}

/** One layer of a section, stem or MIDI. Its name wraps, since long names often differ only at their ends. */
export function Track({ section, name, index, picture, controls, children }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  const layer = `${section}/${name}`;
  const silent = !isHeard(useTuning().mix.value, layer);
  return (
    <li
      class={`track${open ? ' open' : ''}${silent ? ' silent' : ''}`}
      style={{ '--tone': seriesColour(index) }}
      aria-label={name}
    >
      <div class="track-head">
        <button class="lane-name" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="expand" />
          {name}
        </button>
        <MixControls name={name} layer={layer} />
      </div>
      <div class="track-body">
        <div class="track-picture">{picture}</div>
        {controls}
      </div>
      {open && <div class="stack track-details">{children}</div>}
    </li>
  );
}
