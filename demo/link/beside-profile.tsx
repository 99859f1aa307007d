import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { TensionBus } from 'tension-engine';
import { Controls } from './controls.js';
import { gameId, request } from './games.js';
import { Reading } from './reading.js';
import './live.css';

/** The game, in the place of the Tune view's preview. Cues that the editors fire on `bus` go on to it. */
export function GameBesideProfile({ bus }: { bus: TensionBus }): JSX.Element {
  useEffect(() => bus.on('cue', (name) => request({ type: 'cue', name })), [bus]);
  return (
    <div class="live-beside">
      {gameId.value === undefined ? (
        <p class="panel hint">Your game has left. It appears here again when it is back.</p>
      ) : (
        <>
          <Reading />
          <Controls key={gameId.value} />
        </>
      )}
    </div>
  );
}
