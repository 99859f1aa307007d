import type { ComponentChildren, JSX } from 'preact';
import { sameJson } from '../../base/path.js';
import { editProfile } from '../../state/profile.js';
import { IconButton, NumberEntry } from '../../ui/controls.js';
import { Icon } from '../../ui/icon.js';
import { useTuning } from '../tuning.js';
import type { Mapping } from '../../base/mappings.js';
import { TENSION_STEP } from './points.js';
import { type CurveEditor, MOST_HANDLES } from './use-curve.js';

interface Props<Output> {
  mapping: Mapping;
  editor: CurveEditor<Output>;
  outputAt: (value: number) => Output;
  actions: ComponentChildren;
  entry: (label: string, output: Output, commit: (output: Output, gesture?: string) => void) => JSX.Element;
}

/** A curve's points as figures, for exact entry and for those who cannot drag. */
export function PointList<Output>({ mapping, editor, outputAt, actions, entry }: Props<Output>): JSX.Element {
  const { monitor } = useTuning();
  const { curve, shipped } = editor;
  return (
    <div class="points">
      <p class="hint">{mapping.about}</p>
      <ol>
        {curve.slice(0, MOST_HANDLES).map(([at, output], i) => (
          <li key={i}>
            {entry(`${mapping.name} at point ${i + 1}`, output, (next, gesture) => {
              editor.reveal(i);
              editor.move(i, at, next, gesture);
            })}
            <span class="hint">at</span>
            <NumberEntry
              label={`Tension of point ${i + 1}`}
              value={at}
              min={0}
              max={1}
              step={TENSION_STEP}
              onCommit={(next) => editor.move(i, next, output)}
            />
            <IconButton
              small
              icon="close"
              label={`Remove point ${i + 1}`}
              disabled={curve.length === 1}
              onClick={() => editor.remove(i)}
            />
          </li>
        ))}
      </ol>
      <div class="row">
        <button
          class="button small"
          onClick={() => editor.add(monitor.value.peek(), outputAt(monitor.value.peek()))}
        >
          <Icon name="add" />
          Add a point at the cursor
        </button>
        {actions ?? (
          <button
            class="button small quiet"
            aria-disabled={sameJson(curve, shipped)}
            onClick={() => editProfile(mapping.path, shipped)}
          >
            <Icon name="reset" />
            Back to the default
          </button>
        )}
      </div>
    </div>
  );
}
