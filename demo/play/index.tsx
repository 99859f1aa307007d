import type { JSX, RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { showProblem } from '../state/messages.js';
import { readRequest } from './address.js';
import { Session, type Mode } from './session.js';
import { Backstage } from './ui/backstage.js';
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

/** Starts a session that draws into `frame`, and ends it when the view goes. */
function useSession(frame: RefObject<HTMLDivElement | null>): Session | undefined {
  const [session, setSession] = useState<Session>();
  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const size = { width: element.clientWidth, height: element.clientHeight };
    const observer = new ResizeObserver(() =>
      Object.assign(size, { width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    const leaving = new AbortController();
    Session.create(readRequest(location.hash), () => size)
      .then((created) => {
        if (leaving.signal.aborted) return created.dispose();
        leaving.signal.addEventListener('abort', () => created.dispose());
        addEventListener('blur', () => created.mode.peek() === 'play' && created.pause(true), {
          signal: leaving.signal,
        });
        element.append(created.stage.app.canvas);
        setSession((window.playSession = created));
      })
      .catch((error: unknown) => showProblem('The game could not start', error));
    return () => {
      observer.disconnect();
      leaving.abort();
      delete window.playSession;
    };
  }, [frame]);
  return session;
}

export function PlayView(): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const cabinet = useRef<HTMLDivElement>(null);
  const pane = useRef<HTMLDivElement>(null);
  const session = useSession(frame);
  const mode = session?.mode.value;
  const result = session?.result.value;

  function focusGame(): void {
    if (session?.mode.peek() === 'play') pane.current?.focus({ preventScroll: true });
  }

  function start(chosen: Mode): void {
    session?.start(chosen);
    cabinet.current?.scrollIntoView({ block: 'nearest' });
    pane.current?.focus({ preventScroll: true });
  }

  function resume(): void {
    session?.pause(false);
    pane.current?.focus({ preventScroll: true });
  }

  return (
    <div class="page play" data-mode={mode}>
      <div ref={cabinet} class="play-cabinet">
        <div class="play-bar">
          <h1 class="title">The Hollow Crown</h1>
          {session && <Toolbar session={session} onUse={focusGame} />}
        </div>
        <div class="play-stage">
          <div ref={frame} class="play-canvas" aria-hidden="true" />
          {session && (
            <>
              <Surface session={session} pane={pane} />
              <Hud session={session} />
              {mode === 'attract' && <TitleScreen onStart={start} />}
              {session.paused.value && <PauseScreen onResume={resume} />}
              {result && <EndScreen result={result} onStart={start} />}
            </>
          )}
        </div>
      </div>
      {session && <Backstage session={session} />}
    </div>
  );
}
