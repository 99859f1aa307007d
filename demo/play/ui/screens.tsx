import type { JSX } from 'preact';
import { Icon } from '../../ui/icon.js';
import type { Mode, Session } from '../session.js';

const KEYS = [
  ['Move', ['W', 'A', 'S', 'D']],
  ['Cast', ['←', '↑', '↓', '→']],
  ['Cast at the nearest', ['Space']],
  ['Dash', ['E']],
  ['Engine off and on', ['O']],
  ['Pause', ['P']],
] as const;

function Instructions(): JSX.Element {
  return (
    <>
      <dl class="play-keys">
        {KEYS.map(([action, keys]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
              {action === 'Cast' && ' or mouse'}
              {action === 'Dash' && ' or Shift'}
            </dd>
          </div>
        ))}
      </dl>
      <p class="play-thumbs hint">
        Drag on the left to move. Hold on the right to cast at the nearest monster, or drag to aim.
      </p>
    </>
  );
}

export function TitleScreen({ onStart }: { onStart(this: void, mode: Mode): void }): JSX.Element {
  return (
    <section class="play-title" aria-labelledby="play-invitation">
      <p class="eyebrow">A five-minute roguelike</p>
      <h2 id="play-invitation">Take the crown from the Hollow King</h2>
      <p class="muted">
        One number drives the music, the light and the monsters. Switch the engine off mid-fight, and feel
        what goes with it.
      </p>
      <div class="row">
        <button type="button" class="button primary large" onClick={() => onStart('play')}>
          <Icon name="play" /> Enter the dungeon
        </button>
        <button type="button" class="button large" onClick={() => onStart('watch')}>
          Watch the bot
        </button>
      </div>
      <Instructions />
    </section>
  );
}

export function PauseScreen({ session }: { session: Session }): JSX.Element {
  const leave = (): void => {
    if (!session.worthAsking || confirm('End this run? It cannot be taken up again.'))
      session.start('attract');
  };
  return (
    <div class="play-veil">
      <section class="play-pause" aria-labelledby="play-paused">
        <h2 id="play-paused" class="display">
          Paused
        </h2>
        <Instructions />
        <div class="row spread">
          <button type="button" class="button primary large" onClick={() => session.pause(false)}>
            <Icon name="play" /> Carry on
          </button>
          <button type="button" class="button quiet" onClick={leave}>
            End the run
          </button>
        </div>
      </section>
    </div>
  );
}
