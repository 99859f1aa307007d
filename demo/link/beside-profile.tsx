import type { JSX } from 'preact';
import { Controls } from './controls.js';
import { gameId } from './games.js';
import { GameChoice, Reading } from './reading.js';
import './live.css';

/** The game, in the place of the Tune view's preview. */
export function GameBesideProfile(): JSX.Element {
  return (
    <div class="live-beside">
      {gameId.value === undefined ? (
        <section class="panel section">
          <p class="hint">
            Your game has left. It appears here again when it is back. Until then, only edits to the profile
            have an effect.
          </p>
          <GameChoice />
        </section>
      ) : (
        <>
          <Reading />
          <Controls key={gameId.value} />
        </>
      )}
    </div>
  );
}
