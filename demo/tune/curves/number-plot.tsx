import type { JSX } from 'preact';
import { type Curve, sampleCurve } from 'tension-engine';
import { sameJson } from '../../base/path.js';
import { Cursor, Rules } from './cursor.js';
import { Handle, placeOf } from './handle.js';
import type { Axis } from '../../base/mappings.js';
import { extended, fitOutput, gapBeside, TENSION_STEP } from './points.js';
import { type CurveEditor, MOST_HANDLES } from './use-curve.js';

export function formatOutput(output: number, { step }: Axis): string {
  return output.toFixed(Math.max(0, -Math.round(Math.log10(step))));
}

/** A curve of numbers against tension. The default is drawn dashed behind it once they differ. */
export function NumberPlot({
  name,
  axis,
  editor,
}: {
  name: string;
  axis: Axis;
  editor: CurveEditor<number>;
}): JSX.Element {
  const { curve, shipped } = editor;
  const heightOf = (output: number): number => (output - axis.min) / (axis.max - axis.min);
  const outputAt = (up: number): number => fitOutput(axis.min + up * (axis.max - axis.min), axis);
  const pathOf = (points: Curve): string =>
    `M${extended(points)
      .map(([at, output]) => `${at * 100} ${100 - heightOf(output) * 100}`)
      .join('L')}`;
  const addOnCurve = (at: number): void => editor.add(at, fitOutput(sampleCurve(curve, at), axis));

  return (
    <div
      class="plot"
      onDblClick={(event) => {
        const { across, up } = placeOf(event, editor.plot.current!);
        editor.add(across, outputAt(up));
      }}
    >
      <div ref={editor.plot} class="plot-area">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <Rules />
          <path class="plot-fill" d={`${pathOf(curve)}V100H0z`} />
          {!sameJson(curve, shipped) && <path class="plot-default" d={pathOf(shipped)} />}
          <path class="plot-line" d={pathOf(curve)} />
        </svg>
        <Cursor heightAt={(value) => heightOf(sampleCurve(curve, value))} />
        {curve.length <= MOST_HANDLES &&
          curve.map(([at, output], i) => (
            <Handle
              key={i}
              label={`${name}, point ${i + 1}`}
              place={{ across: at, up: heightOf(output) }}
              reading={{
                ...axis,
                now: output,
                text: `${formatOutput(output, axis)} at tension ${at.toFixed(2)}`,
              }}
              tip={`${formatOutput(output, axis)} at ${at.toFixed(2)}`}
              onTouch={() => editor.reveal(i)}
              onDrag={({ across, up }) => editor.move(i, across, outputAt(up), name)}
              onNudge={(across, up) =>
                editor.move(i, at + across * TENSION_STEP, fitOutput(output + up * axis.step, axis), name)
              }
              onAdd={() => addOnCurve(gapBeside(curve, i))}
              onRemove={() => editor.remove(i)}
            />
          ))}
      </div>
    </div>
  );
}
