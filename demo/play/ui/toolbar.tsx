import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { attachDebug } from 'tension-engine/debug';
import { IconButton, Switch } from '../../ui/controls.js';
import type { Session } from '../session.js';
import { Track } from './hud.js';

const FAST_FORWARD = 6;

function LiveTrack({ session }: { session: Session }): JSX.Element | null {
  const readout = session.readout.value;
  return readout && <Track readout={readout} />;
}

/** `onUse` is called after each control, to hand the keyboard back to the game. */
export function Toolbar({ session, onUse }: { session: Session; onUse(this: void): void }): JSX.Element {
  const { mode, paused, engineOn, speed, result } = session;
  const [debugging, setDebugging] = useState(false);
  useEffect(() => {
    const overlay = debugging ? attachDebug(session.bus, { corner: 'bottom-left' }) : undefined;
    return () => overlay?.dispose();
  }, [debugging, session]);
  const idle = mode.value === 'attract';
  return (
    <>
      <LiveTrack session={session} />
      <div class="row play-tools" onClick={onUse}>
        <Switch label="Engine" checked={engineOn.value} onChange={(on) => (engineOn.value = on)} />
        <Switch label="Debug" checked={debugging} onChange={setDebugging} />
        {mode.value === 'watch' && (
          <Switch
            label="Fast"
            checked={speed.value > 1}
            onChange={(fast) => (speed.value = fast ? FAST_FORWARD : 1)}
          />
        )}
        <IconButton
          icon={paused.value ? 'play' : 'pause'}
          label={paused.value ? 'Resume' : 'Pause'}
          disabled={idle || !!result.value}
          onClick={() => session.pause(!paused.value)}
        />
        <IconButton
          icon="close"
          label="Leave the run"
          disabled={idle}
          onClick={() => session.start('attract')}
        />
      </div>
    </>
  );
}
