import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { sampleCurve } from 'tension-engine';
import { LayerMeter } from '../../preview/hud.js';
import { sameJson } from '../../state/path.js';
import { NumberEntry } from '../../ui/controls.js';
import { Icon } from '../../ui/icon.js';
import { useDesk } from '../desk.js';
import { isHeard, type Layer, toggled } from '../mix.js';
import { ColourEntry } from '../panels/settings.js';
import { ColourPlot } from './colour-plot.js';
import { colourAt } from './colours.js';
import { Ruler } from './cursor.js';
import { type Mapping, toneOf } from './mappings.js';
import { formatOutput, NumberPlot } from './number-plot.js';
import { PointList } from './point-list.js';
import { type Axis, fitOutput } from './points.js';
import { type CurveEditor, useCurve } from './use-curve.js';
import './curves.css';

function Reading({ textAt }: { textAt: (value: number) => string }): JSX.Element {
  return <span class="lane-reading number">{textAt(useDesk().monitor.value.value)}</span>;
}

function LayerControls({ name, layer }: { name: string; layer: Layer }): JSX.Element {
  const { mix, monitor } = useDesk();
  const toggle = (list: 'muted' | 'soloed', verb: string): JSX.Element => (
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

interface LaneProps {
  mapping: Mapping;
  editor: Pick<CurveEditor<unknown>, 'curve' | 'shipped'>;
  textAt: (value: number) => string;
  plot: ComponentChildren;
  points: ComponentChildren;
}

function Lane({ mapping, editor, textAt, plot, points }: LaneProps): JSX.Element {
  const { name, about, layer } = mapping;
  const [open, setOpen] = useState(false);
  const { mix } = useDesk();
  const silent = layer !== undefined && !isHeard(mix.value, layer);
  return (
    <div
      class={`lane${open ? ' open' : ''}${silent ? ' silent' : ''}`}
      role="group"
      aria-label={name}
      style={{ '--tone': toneOf(mapping) }}
    >
      <div class="lane-head">
        <button class="lane-name" aria-expanded={open} title={about} onClick={() => setOpen(!open)}>
          <Icon name="expand" />
          {name}
          {!sameJson(editor.curve, editor.shipped) && <span class="dot" role="img" aria-label="changed" />}
        </button>
        <Reading textAt={textAt} />
        {layer && <LayerControls name={name} layer={layer} />}
      </div>
      {plot}
      {open && points}
    </div>
  );
}

function NumberLane({ mapping, axis }: { mapping: Mapping; axis: Axis }): JSX.Element {
  const editor = useCurve<number>(mapping);
  const outputAt = (value: number): number => fitOutput(sampleCurve(editor.curve, value), axis);
  return (
    <Lane
      mapping={mapping}
      editor={editor}
      textAt={(value) => formatOutput(outputAt(value), axis)}
      plot={<NumberPlot name={mapping.name} axis={axis} editor={editor} />}
      points={
        <PointList
          mapping={mapping}
          editor={editor}
          outputAt={outputAt}
          entry={(label, output, commit) => (
            <NumberEntry {...axis} label={label} value={output} onCommit={commit} />
          )}
        />
      }
    />
  );
}

function ColourLane({ mapping }: { mapping: Mapping }): JSX.Element {
  const editor = useCurve<string>(mapping);
  const outputAt = (value: number): string => colourAt(editor.curve, value);
  return (
    <Lane
      mapping={mapping}
      editor={editor}
      textAt={outputAt}
      plot={<ColourPlot name={mapping.name} editor={editor} />}
      points={
        <PointList
          mapping={mapping}
          editor={editor}
          outputAt={outputAt}
          entry={(label, colour, commit) => (
            <ColourEntry label={label} value={colour} onInput={(next) => commit(next, label)} />
          )}
        />
      }
    />
  );
}

/** Mappings stacked on one tension axis, like the tracks of a sequencer. */
export function Lanes({ mappings }: { mappings: readonly Mapping[] }): JSX.Element {
  return (
    <div class="lanes">
      <Ruler />
      {mappings.map((mapping) =>
        mapping.axis ? (
          <NumberLane key={mapping.name} mapping={mapping} axis={mapping.axis} />
        ) : (
          <ColourLane key={mapping.name} mapping={mapping} />
        ),
      )}
    </div>
  );
}

/** Every handle points at this for its description. */
export function CurveKeys(): JSX.Element {
  return (
    <p id="curve-keys" class="hint curve-keys">
      Drag a point, or focus it and use the arrows, with <kbd>Shift</kbd> for ten steps. Double-click or{' '}
      <kbd>Enter</kbd> adds one, <kbd>Delete</kbd> removes it, and <kbd>Space</kbd> picks its colour.
    </p>
  );
}
