import type { JSX } from 'preact';
import { WhyList } from '../../preview/why-list.js';
import { seriesColour } from '../../base/palette.js';
import type { Session } from '../session.js';
// oxlint-disable-next-line import/default -- with `?raw`, Vite exports the file's text.
import wiringSource from '../wiring.ts?raw';

const SOURCES = ['low health', 'low mana', 'closeness', 'crowd', 'wounds'].map((name, i) => ({
  name,
  colour: seriesColour(i),
}));
/** Comments, text, figures and calls on the engine's objects, in the order of `TOKEN_CLASSES`. */
const TOKENS =
  /(\/\/.*|\/\*\*.*\*\/)|('[^'\n]*')|(\b\d+(?:\.\d+)?\b)|((?<=\b(?:bus|lighting|director|recorder|memory|tensionSources)\.)\w+)/;
const TOKEN_CLASSES = [undefined, 'comment', 'text', 'figure', 'method'];

function Reasons({ session }: { session: Session }): JSX.Element | null {
  const readout = session.readout.value;
  if (!readout) return null;
  const { explanation, value, level } = readout;
  return (
    <section class="panel play-reasons" aria-labelledby="play-why" data-level={level}>
      <h2 id="play-why" class="title">
        Why the tension is <span>{value.toFixed(2)}</span>
      </h2>
      <WhyList explanation={explanation} value={value} sources={SOURCES} />
      <p class="hint">
        {session.engineOn.value
          ? 'The room sets the floor, and play fills the headroom above it.'
          : 'The engine is off, so this is only what it would have been. There is no music, the light is flat, every room holds the same four monsters, and bosses come unannounced.'}
      </p>
    </section>
  );
}

function WiringSource(): JSX.Element {
  return (
    <section class="panel play-source" aria-labelledby="play-wiring">
      <h2 id="play-wiring" class="title">
        How the game is wired <code class="hint">demo/play/wiring.ts</code>
      </h2>
      <pre class="code" tabIndex={0}>
        {wiringSource
          .slice(wiringSource.indexOf('// THE BIOMES'))
          .replace('// prettier-ignore\n', '')
          .split(TOKENS)
          .map(
            (part, i) =>
              part && (
                <span key={i} class={TOKEN_CLASSES[i % TOKEN_CLASSES.length]}>
                  {part}
                </span>
              ),
          )}
      </pre>
    </section>
  );
}

/** Under the game: what the engine is reading now, and the code that feeds it. */
export function Backstage({ session }: { session: Session }): JSX.Element {
  return (
    <div class="play-backstage">
      <Reasons session={session} />
      <WiringSource />
    </div>
  );
}
