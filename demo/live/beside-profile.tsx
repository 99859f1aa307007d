import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { TensionBus } from 'tension-engine';
import { Controls } from './controls.js';
import { gameId, gameValue, request } from './games.js';
import { Reading } from './reading.js';
import './live.css';

interface Props {
  /** The editors' own bus. The cues that they fire on it go on to the game. */
  bus: TensionBus;
  /** Moves the editors to a tension value, so that their figures are the game's. */
  onValue: (value: number) => void;
}

/** The game, in the place of the Tune view's preview. */
export function GameBesideProfile({ bus, onValue }: Props): JSX.Element {
  useEffect(() => bus.on('cue', (name) => request({ type: 'cue', name })), [bus]);
  useEffect(() => gameValue.subscribe((value) => value === undefined || onValue(value)), [bus]);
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
