import type { JSX, RefObject } from 'preact';
import type { Point } from '../../scene/geometry.js';
import { STICK_REACH, type Thumb } from '../controls.js';
import type { Session } from '../session.js';

function placeOf(event: PointerEvent): Point {
  const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

function Stick({ role, thumb }: { role: Thumb['role']; thumb: Thumb | undefined }): JSX.Element {
  const [dx, dy] = thumb ? [thumb.at.x - thumb.origin.x, thumb.at.y - thumb.origin.y] : [0, 0];
  const share = Math.min(1, STICK_REACH / (Math.hypot(dx, dy) || 1));
  const style = thumb && { left: `${thumb.origin.x}px`, top: `${thumb.origin.y}px` };
  return (
    <span class="play-stick" data-role={role} data-held={!!thumb} style={style} aria-hidden="true">
      <i style={{ translate: `${dx * share}px ${dy * share}px` }}>{role === 'move' ? 'Move' : 'Cast'}</i>
    </span>
  );
}

function TouchControls({ session }: { session: Session }): JSX.Element {
  const { controls } = session;
  const thumbs = controls.thumbs.value;
  const dash = (event: Event): void => {
    event.stopPropagation();
    // Focus stays with the game.
    event.preventDefault();
    controls.dash();
  };
  return (
    <>
      {(['move', 'aim'] as const).map((role) => (
        <Stick key={role} role={role} thumb={thumbs.find((thumb) => thumb.role === role)} />
      ))}
      <button
        type="button"
        class="play-dash"
        data-ready={session.readout.value?.dashReady}
        onPointerDown={dash}
        tabIndex={-1}
      >
        Dash
      </button>
    </>
  );
}

/** The pane over the picture that takes the mouse and thumbs. The left half moves and the right half casts. */
export function Surface({
  session,
  pane,
}: {
  session: Session;
  pane: RefObject<HTMLDivElement | null>;
}): JSX.Element {
  const { controls } = session;
  const playing = session.playing.value;

  function onPointerDown(event: PointerEvent): void {
    const element = event.currentTarget as HTMLElement;
    const place = placeOf(event);
    if (!playing || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    if (event.pointerType === 'mouse') controls.point(place);
    else controls.touch(event.pointerId, place.x < element.clientWidth / 2 ? 'move' : 'aim', place);
  }

  function onPointerMove(event: PointerEvent): void {
    if (event.pointerType !== 'mouse') controls.drag(event.pointerId, placeOf(event));
    else controls.point(playing && event.buttons & 1 ? placeOf(event) : null);
  }

  function onPointerUp(event: PointerEvent): void {
    if (event.pointerType === 'mouse') controls.point(null);
    else controls.lift(event.pointerId);
  }

  return (
    <div
      ref={pane}
      class="play-surface"
      role="application"
      aria-label="The dungeon. W, A, S and D move, the arrows or Space cast, E dashes, P pauses."
      tabIndex={0}
      data-playing={playing}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={onPointerUp}
      onContextMenu={(event) => playing && event.preventDefault()}
    >
      {playing && <TouchControls session={session} />}
    </div>
  );
}
