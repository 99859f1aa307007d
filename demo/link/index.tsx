import type { JSX } from 'preact';
import { Code, quoted } from '../ui/code.js';
import { Controls } from './controls.js';
import { gameId } from './games.js';
import { Logs } from './logs.js';
import { isServedByCommand } from '../base/mode.js';
import { GameChoice, Reading } from './reading.js';
import './live.css';

const DEFAULT_ADDRESS = /^(127\.0\.0\.1|localhost):8367$/;

function HowToConnect(): JSX.Element {
  const isDefault = !isServedByCommand || DEFAULT_ADDRESS.test(location.host);
  const options = isDefault ? '' : `, { url: ${quoted(`${location.origin}/`)} }`;
  const source = `import { connectWorkbench } from 'tension-engine/live';\n\nif (import.meta.env.DEV) {\n  connectWorkbench(bus${options});\n}`;
  return (
    <section class="panel section live-panel live-waiting">
      <h2 class="display">Connect your game</h2>
      <GameChoice />
      {!isServedByCommand && (
        <p>
          Run <code>npx tension-engine tune</code> in your project, and open the address that it prints.
        </p>
      )}
      <p>Add these lines, and open your game in another window. It appears here by itself.</p>
      <pre class="code">
        <Code source={source} />
      </pre>
      <p class="hint">
        If you started the command with --host, give connectWorkbench the whole printed address, with its
        token.
      </p>
    </section>
  );
}

export function LiveView(): JSX.Element {
  const id = gameId.value;
  return (
    <div class="page live">
      <h1 class="visually-hidden">Live</h1>
      {id === undefined ? (
        <HowToConnect />
      ) : (
        <>
          <Reading />
          <Controls key={id} />
          <Logs />
        </>
      )}
    </div>
  );
}
