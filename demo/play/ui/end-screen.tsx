import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { clock } from '../../base/format.js';
import { showGame } from '../../state/shown-recording.js';
import type { RunResult } from '../run.js';
import type { Mode } from '../session.js';
import { Picture } from './picture.js';
import { RunCurve } from './run-curve.js';

/** The screen fades in after the last blow, as screens.css has it. Until it can be read it takes no tap or key. */
const ARRIVAL_MILLISECONDS = 1400;
/** A visitor who comes back to the screen does not wait again. */
const seen = new WeakSet<RunResult>();

function Reward({ result: { summary, coins, payout } }: { result: RunResult }): JSX.Element {
  const { multiplier, consolation, hint } = summary.rewards;
  return (
    <div class="play-reward">
      <Picture name={consolation ? 'hoard' : 'chestOpen'} />
      <p>
        <strong>{payout} coins</strong>
        {consolation
          ? `${coins} carried, and ${consolation} as consolation. ${hint}`
          : `${coins} carried, times ${multiplier.toFixed(2)} for the height of the highest peak.`}
      </p>
    </div>
  );
}

export function EndScreen({
  result,
  onStart,
}: {
  result: RunResult;
  onStart(this: void, mode: Mode): void;
}): JSX.Element {
  const { summary, room, rooms, kills } = result;
  const won = result.outcome === 'victory';
  const panel = useRef<HTMLElement>(null);
  const [arrived, setArrived] = useState(seen.has(result));
  useEffect(() => {
    seen.add(result);
    const timer = setTimeout(() => setArrived(true), ARRIVAL_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [result]);
  // The panel takes the focus, not its button, or a Space meant for the fight would start another run.
  useEffect(() => {
    if (arrived) panel.current?.focus({ preventScroll: true });
  }, [arrived]);
  return (
    <div class="play-veil play-veil-late" inert={!arrived}>
      <section ref={panel} class="play-end" tabIndex={-1} aria-labelledby="play-outcome">
        <header>
          <Picture name={won ? 'heroCrowned' : 'skeleton'} />
          <div>
            <p class="eyebrow">{won ? 'Victory' : 'Defeat'}</p>
            <h2 id="play-outcome" class="display">
              {won ? 'The crown is yours' : 'The dungeon keeps you'}
            </h2>
          </div>
          <dl>
            {[
              ['Time', clock(summary.duration)],
              ['Rooms', `${room} of ${rooms}`],
              ['Slain', kills],
            ].map(([name, figure]) => (
              <div key={name} class="stat">
                <dt class="eyebrow">{name}</dt>
                <dd>{figure}</dd>
              </div>
            ))}
          </dl>
        </header>
        <RunCurve result={result} />
        <ol class="play-peaks" aria-label="The run's peaks">
          {summary.peaks.map(({ time, intensity, context }) => (
            <li key={time}>
              <strong>{context}</strong>
              <span class="number">
                {intensity.toFixed(2)} at {clock(time)}
              </span>
            </li>
          ))}
        </ol>
        <footer>
          <Reward result={result} />
          <div class="row">
            <button type="button" class="button primary large" onClick={() => onStart('play')}>
              Play again
            </button>
            <a class="button large" href="#/runs/recording" onClick={() => showGame(result.recording)}>
              Read this run
            </a>
          </div>
        </footer>
      </section>
    </div>
  );
}
