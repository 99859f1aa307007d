import type { JSX } from 'preact';
import { IconButton, Switch } from '../../ui/controls.js';
import type { Session } from '../session.js';
import { Track } from './hud.js';

const FAST_FORWARD = 6;

function LiveTrack({ session }: { session: Session }): JSX.Element | null {
  const readout = session.readout.value;
  return readout && <Track readout={readout} />;
}

export function Toolbar({ session }: { session: Session }): JSX.Element {
  const { mode, paused, engineOn, debugging, speed, result } = session;
  return (
    <>
      <LiveTrack session={session} />
      <div class="row play-tools">
        <Switch label="Engine" checked={engineOn.value} onChange={(on) => (engineOn.value = on)} />
        <Switch label="Debug" checked={debugging.value} onChange={(on) => (debugging.value = on)} />
        {mode.value === 'watch' && (
          <Switch
            label="Fast"
            checked={speed.value > 1}
            onChange={(fast) => (speed.value = fast ? FAST_FORWARD : 1)}
          />
        )}
        {result.value ? (
          <button class="button small quiet" onClick={() => session.start('attract')}>
            Title
          </button>
        ) : (
          <IconButton
            icon={paused.value ? 'play' : 'pause'}
            label={paused.value ? 'Resume' : 'Pause'}
            disabled={mode.value === 'attract'}
            onClick={() => session.pause(!paused.value)}
          />
        )}
      </div>
    </>
  );
}
