import type { JSX, RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { NoPicture } from '../preview/no-picture.js';
import { createApp } from '../scene/app.js';
import { listenToKeyboard } from './keyboard.js';
import { openSession, type Mode, type Session } from './session.js';
import { Backstage } from './ui/backstage.js';
import { DebugOverlay } from './ui/debug-overlay.js';
import { EndScreen } from './ui/end-screen.js';
import { Hud } from './ui/hud.js';
import { PauseScreen, TitleScreen } from './ui/screens.js';
import { Surface } from './ui/surface.js';
import { Toolbar } from './ui/toolbar.js';
import './ui/play.css';
import './ui/hud.css';
import './ui/screens.css';

declare global {
  interface Window {
    /** The Play view's session while it is shown, for the console, tests and soak runs. */
    playSession?: Session;
  }
}

/** Shows the session in `frame` for as long as the view is open. */
function useSession(frame: RefObject<HTMLDivElement | null>): { session?: Session; failure?: Error } {
  const [state, setState] = useState<{ session?: Session; failure?: Error }>({});
  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const size = { width: element.clientWidth, height: element.clientHeight };
    const observer = new ResizeObserver(() =>
      Object.assign(size, { width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    const leaving = new AbortController();
    createApp()
      .then((app) => {
        if (leaving.signal.aborted) return app.destroy();
        const session = openSession(location.hash, size);
        leaving.signal.addEventListener('abort', session.show(app, size));
        element.append(app.canvas);
        setState({ session: (window.playSession = session) });
      })
      .catch((failure: Error) => setState({ failure }));
    return () => {
      observer.disconnect();
      leaving.abort();
      delete window.playSession;
    };
  }, [frame]);
  return state;
}

/** A browser makes no click of a tap while a thumb is on the glass, which in a fight it always is. */
function clickForSecondFinger({ isPrimary, pointerType, target }: PointerEvent): void {
  if (pointerType === 'touch' && !isPrimary)
    (target as Element).closest<HTMLElement>('button, label')?.click();
}

export function PlayView(): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const cabinet = useRef<HTMLDivElement>(null);
  const pane = useRef<HTMLDivElement>(null);
  const { session, failure } = useSession(frame);
  const mode = session?.mode.value;
  const result = session?.result.value;
  const paused = session?.paused.value;

  const focusGame = (): void => pane.current?.focus({ preventScroll: true });
  const scrollToGame = (): void => cabinet.current?.scrollIntoView({ block: 'nearest' });

  useEffect(() => {
    if (!session) return undefined;
    const leaving = new AbortController();
    listenToKeyboard(session, focusGame, leaving.signal);
    return () => leaving.abort();
  }, [session]);

  // A run is kept wholly in view: as it starts or goes on, and when a phone is turned.
  useEffect(() => {
    if (!mode || mode === 'attract') return undefined;
    if (!paused) focusGame();
    const observer = new ResizeObserver(scrollToGame);
    observer.observe(cabinet.current!);
    return () => observer.disconnect();
  }, [mode, paused, session?.run]);

  const start = (chosen: Mode): void => session?.start(chosen);

  return (
    <div class="page play" data-mode={mode}>
      <div ref={cabinet} class="play-cabinet" onPointerUp={clickForSecondFinger}>
        <div class="play-bar">
          <h1 class="title">The Hollow Crown</h1>
          {session && <Toolbar session={session} />}
        </div>
        <div class="play-stage">
          <div ref={frame} class="play-canvas" aria-hidden="true" />
          {failure && <NoPicture error={failure} />}
          {session && (
            <>
              <Surface session={session} pane={pane} />
              <Hud session={session} />
              {session.debugging.value && <DebugOverlay bus={session.bus} />}
              {mode === 'attract' && <TitleScreen onStart={start} />}
              {paused && <PauseScreen session={session} />}
              {result && <EndScreen result={result} onStart={start} />}
            </>
          )}
        </div>
      </div>
      {session && <Backstage session={session} />}
    </div>
  );
}
