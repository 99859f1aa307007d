import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { endGesture } from '../../state/document.js';

/** A place on a plot, as shares of its width from the left and of its height from the bottom. */
export interface Place {
  across: number;
  up: number;
}

export function placeOf(event: MouseEvent, plot: Element): Place {
  const { left, bottom, width, height } = plot.getBoundingClientRect();
  return { across: (event.clientX - left) / width, up: (bottom - event.clientY) / height };
}

interface HandleProps {
  label: string;
  place: Place;
  /** What a screen reader is told: the range, the value in it, and the words for the point. */
  reading: { min: number; max: number; now: number; text: string };
  /** Shown beside the point while it is held or focused. */
  tip: string;
  colour?: string;
  /** Called before each move or nudge. */
  onTouch: () => void;
  onDrag: (place: Place) => void;
  /** In steps of the plot's axes. */
  onNudge: (across: number, up: number) => void;
  onAdd?: () => void;
  onRemove?: () => void;
  /** A click that did not turn into a drag, or the space bar. */
  onPick?: () => void;
}

const NUDGES = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, 1]],
  ['ArrowDown', [0, -1]],
  ['PageUp', [0, 10]],
  ['PageDown', [0, -10]],
]);
const SLOP_PIXELS = 3;

/** A point on a plot that moves by pointer or by keys. One drag, or one run of key presses, is one undo step. */
export function Handle({ label, place, reading, tip, colour, ...on }: HandleProps): JSX.Element {
  const grip = useRef<{ x: number; y: number; from: Place; moved: boolean } | null>(null);

  const drag = (event: PointerEvent & { currentTarget: HTMLElement }): void => {
    const held = grip.current;
    if (!held) return;
    const [dx, dy] = [event.clientX - held.x, held.y - event.clientY];
    if (!held.moved && Math.hypot(dx, dy) < SLOP_PIXELS) return;
    if (!held.moved) on.onTouch();
    held.moved = true;
    const { width, height } = event.currentTarget.parentElement!.getBoundingClientRect();
    on.onDrag({ across: held.from.across + dx / width, up: held.from.up + dy / height });
  };

  const press = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const nudge = NUDGES.get(event.key);
    const stride = event.shiftKey ? 10 : 1;
    if (nudge) {
      on.onTouch();
      on.onNudge(nudge[0]! * stride, nudge[1]! * stride);
    } else if (event.key === 'Enter') on.onAdd?.();
    else if (event.key === 'Delete' || event.key === 'Backspace') on.onRemove?.();
    else if (event.key === ' ') on.onPick?.();
    else return;
    event.preventDefault();
  };

  const release = (): void => {
    grip.current = null;
    endGesture();
  };

  return (
    <div
      class={`handle${place.across > 0.7 ? ' late' : ''}${colour ? ' swatch' : ''}`}
      style={{ left: `${place.across * 100}%`, bottom: `${place.up * 100}%`, '--swatch': colour }}
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-describedby="curve-keys"
      aria-valuemin={reading.min}
      aria-valuemax={reading.max}
      aria-valuenow={reading.now}
      aria-valuetext={reading.text}
      data-tip={tip}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { x: event.clientX, y: event.clientY, from: place, moved: false };
        endGesture();
      }}
      onPointerMove={drag}
      onPointerUp={() => grip.current?.moved === false && on.onPick?.()}
      onLostPointerCapture={release}
      onBlur={() => endGesture()}
      onKeyDown={press}
      onDblClick={(event) => {
        event.stopPropagation();
        if (!on.onPick) on.onRemove?.();
      }}
    />
  );
}
