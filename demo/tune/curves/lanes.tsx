import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { sampleCurve } from 'tension-engine';
import { sameJson } from '../../base/path.js';
import { showsPreview } from '../../link/games.js';
import { NumberEntry } from '../../ui/controls.js';
import { Icon } from '../../ui/icon.js';
import { useTuning } from '../tuning.js';
import { MixControls } from '../mix-controls.js';
import { isHeard } from '../mix.js';
import { ColourEntry } from '../panels/settings.js';
import { ColourPlot } from './colour-plot.js';
import { colourAt } from './colours.js';
import { Ruler } from './cursor.js';
import { type Axis, type Mapping, toneOf } from '../../base/mappings.js';
import { formatOutput, NumberPlot } from './number-plot.js';
import { PointList } from './point-list.js';
import { axisFor, fitOutput } from './points.js';
import { type CurveEditor, useCurve } from './use-curve.js';
import './curves.css';

function Reading({ textAt }: { textAt: (value: number) => string }): JSX.Element {
  return <span class="lane-reading number">{textAt(useTuning().monitor.value.value)}</span>;
}

interface LaneProps {
  mapping: Mapping;
  editor: Pick<CurveEditor<unknown>, 'curve' | 'shipped'>;
  textAt: (value: number) => string;
  plot: ComponentChildren;
  points: ComponentChildren;
}

function Lane({ mapping, editor, textAt, plot, points }: LaneProps): JSX.Element {
  const { name, about } = mapping;
  // A game's layers cannot be muted or metered from here.
  const layer = showsPreview.value ? mapping.layer : undefined;
  const [open, setOpen] = useState(false);
  const { mix } = useTuning();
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
          <span>{name}</span>
          {!sameJson(editor.curve, editor.shipped) && <span class="dot" role="img" aria-label="changed" />}
        </button>
        <Reading textAt={textAt} />
        {layer && <MixControls name={name} layer={layer} />}
      </div>
      {plot}
      {open && points}
    </div>
  );
}

interface MappingProps {
  mapping: Mapping;
  actions: ComponentChildren;
}

/** A fitted axis changes only when a point lies outside it, or it would slide under one that is being dragged. */
function useAxis({ axis }: Mapping, { curve, shipped }: CurveEditor<number>): Axis {
  const fitted = useRef<Axis>(null);
  if (axis !== 'fitted') return axis!;
  const outputs = [...curve, ...shipped].map(([, output]) => output);
  const { min, max } = fitted.current ?? { min: 1, max: 0 };
  if (outputs.some((output) => output < min || output > max)) fitted.current = axisFor(outputs);
  return fitted.current!;
}

function NumberLane({ mapping, actions }: MappingProps): JSX.Element {
  const editor = useCurve<number>(mapping);
  const axis = useAxis(mapping, editor);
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
          actions={actions}
          entry={(label, output, commit) => (
            <NumberEntry step={axis.step} label={label} value={output} onCommit={commit} />
          )}
        />
      }
    />
  );
}

function ColourLane({ mapping, actions }: MappingProps): JSX.Element {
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
          actions={actions}
          entry={(label, colour, commit) => (
            <ColourEntry label={label} value={colour} onInput={(next) => commit(next, label)} />
          )}
        />
      }
    />
  );
}

interface LanesProps {
  mappings: readonly Mapping[];
  /** What an opened lane offers in place of going back to the default. */
  actions?: (mapping: Mapping) => ComponentChildren;
}

/** Mappings stacked on one tension axis, like the tracks of a sequencer. */
export function Lanes({ mappings, actions }: LanesProps): JSX.Element {
  return (
    <div class="lanes">
      <Ruler />
      {mappings.map((mapping) => {
        const AnyLane = mapping.axis ? NumberLane : ColourLane;
        return <AnyLane key={mapping.path.join()} mapping={mapping} actions={actions?.(mapping)} />;
      })}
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
