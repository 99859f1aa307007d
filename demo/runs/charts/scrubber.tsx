import type { JSX } from 'preact';
import { clock } from '../../base/format.js';
import { tensionColour } from '../../base/palette.js';
import type { Playback } from '../playback.js';

const NUDGES = new Map([
  ['ArrowLeft', -1],
  ['ArrowDown', -1],
  ['ArrowRight', 1],
  ['ArrowUp', 1],
  ['Home', -Infinity],
  ['End', Infinity],
]);

/** The playhead, over the whole plot. Arrows move a second, Shift ten, and the page keys a room. */
export function Scrubber({ playback }: { playback: Playback }): JSX.Element {
  const { duration } = playback.replay;
  const time = playback.time.value;
  const { value } = playback.monitor.frame.value;
  const share = duration > 0 ? time / duration : 0;

  const follow = ({ clientX, currentTarget }: PointerEvent & { currentTarget: HTMLElement }): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    playback.seek(((clientX - left) / width) * duration);
  };

  const press = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const nudge = NUDGES.get(event.key);
    const pages = event.key === 'PageUp' ? 1 : event.key === 'PageDown' ? -1 : 0;
    if (nudge) playback.seek(Math.max(0, Math.min(duration, time + nudge * (event.shiftKey ? 10 : 1))));
    else if (pages) {
      const span = playback.study.spans[playback.spanIndex.peek() + pages];
      if (span) playback.seekInto(span);
    } else if (event.key === ' ') playback.toggle();
    else return;
    event.preventDefault();
  };

  return (
    <div
      class="scrubber"
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={Math.round(duration)}
      aria-valuenow={Math.round(time)}
      aria-valuetext={`${clock(time)}, tension ${value.toFixed(2)}`}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && follow(event)}
      onKeyDown={press}
    >
      <span
        class={share > 0.85 ? 'playhead late' : 'playhead'}
        style={{ left: `${share * 100}%`, '--value': value, '--tone': tensionColour(value) }}
      >
        <i />
        <b class="number">{value.toFixed(2)}</b>
      </span>
    </div>
  );
}
