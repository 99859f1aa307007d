import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { sameJson } from '../../base/path.js';
import { profileDocument } from '../../state/profile.js';
import { colourAt, gradientOf } from './colours.js';
import { Cursor } from './cursor.js';
import { Handle, placeOf } from './handle.js';
import { gapBeside, TENSION_STEP } from './points.js';
import { type CurveEditor, MOST_HANDLES } from './use-curve.js';

/** A curve of colours as a gradient. A click on a stop opens the browser's colour picker. */
export function ColourPlot({ name, editor }: { name: string; editor: CurveEditor<string> }): JSX.Element {
  const { curve, shipped } = editor;
  const picker = useRef<HTMLInputElement>(null);
  const picked = useRef(0);
  const addAt = (at: number): void => editor.add(at, colourAt(curve, at));

  const pick = (index: number): void => {
    const input = picker.current!;
    picked.current = index;
    editor.reveal(index);
    input.value = curve[index]![1];
    input.style.left = `${curve[index]![0] * 100}%`;
    input.click();
  };

  return (
    <div class="plot colours" onDblClick={(event) => addAt(placeOf(event, editor.plot.current!).across)}>
      <div ref={editor.plot} class="plot-area">
        <span class="plot-gradient" style={{ background: gradientOf(curve) }} />
        {!sameJson(curve, shipped) && (
          <span class="plot-gradient shipped" style={{ background: gradientOf(shipped) }} />
        )}
        <Cursor />
        {curve.length <= MOST_HANDLES &&
          curve.map(([at, colour], i) => (
            <Handle
              key={i}
              label={`${name}, point ${i + 1}`}
              place={{ across: at, up: 0.5 }}
              colour={colour}
              reading={{ min: 0, max: 1, now: at, text: `${colour} at tension ${at.toFixed(2)}` }}
              tip={`${colour} at ${at.toFixed(2)}`}
              onTouch={() => editor.reveal(i)}
              onDrag={({ across }) => editor.move(i, across, colour, name)}
              onNudge={(across, up) => editor.move(i, at + (across + up) * TENSION_STEP, colour, name)}
              onAdd={() => addAt(gapBeside(curve, i))}
              onRemove={() => editor.remove(i)}
              onPick={() => pick(i)}
            />
          ))}
        <input
          ref={picker}
          class="plot-picker"
          type="color"
          tabIndex={-1}
          aria-hidden="true"
          onInput={(event) => {
            const point = curve[picked.current];
            if (point) editor.move(picked.current, point[0], event.currentTarget.value, name);
          }}
          onChange={() => profileDocument.endGesture()}
        />
      </div>
    </div>
  );
}
