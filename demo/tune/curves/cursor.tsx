import type { JSX } from 'preact';
import { useComputed } from '@preact/signals';
import { GameCursor } from '../../link/bar.js';
import { levelName } from '../../base/format.js';
import { LEVEL_VALUES } from '../../base/palette.js';
import { useTuning } from '../tuning.js';

/** The line at the present tension, with a dot where it meets the curve. */
export function Cursor({ heightAt }: { heightAt?: (value: number) => number }): JSX.Element {
  const { monitor } = useTuning();
  const value = monitor.value.value;
  return (
    <>
      <GameCursor />
      <span class="cursor" data-level={monitor.level.value} style={{ left: `${value * 100}%` }}>
        {heightAt && <i style={{ bottom: `${heightAt(value) * 100}%` }} />}
      </span>
    </>
  );
}

/** The tension axis that the plots below it share. */
export function Ruler(): JSX.Element {
  const { monitor } = useTuning();
  const style = useComputed(() => `left:${monitor.value.value * 100}%`);
  return (
    <div class="ruler" aria-hidden="true">
      {LEVEL_VALUES.map((value, i) => (
        <span key={value} data-level={i + 1} style={{ left: `${value * 100}%` }} title={levelName(i + 1)}>
          {i + 1}
        </span>
      ))}
      <i data-level={monitor.level} style={style} />
    </div>
  );
}

export function Rules(): JSX.Element {
  return (
    <path
      class="plot-rules"
      d={LEVEL_VALUES.slice(1, -1)
        .map((value) => `M${value * 100} 0V100`)
        .join('')}
    />
  );
}
