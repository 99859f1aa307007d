import type { JSX } from 'preact';
import { toLevel } from 'tension-engine';
import { WhyList } from '../preview/why-list.js';
import { Code, quoted } from '../ui/code.js';
import { Section } from '../ui/controls.js';
import { clock, levelName, roundTo, words } from '../base/format.js';
import { tensionColour } from '../base/palette.js';
import { stackOf } from './charts/stack.js';
import type { Playback } from './playback.js';

function Why({ playback }: { playback: Playback }): JSX.Element {
  const { value } = playback.monitor.frame.value;
  return (
    <Section
      title={`Why was it ${value.toFixed(2)} here?`}
      aside={<span class="number hint">{clock(playback.time.value)}</span>}
    >
      <WhyList
        explanation={playback.explanation.value}
        value={value}
        sources={stackOf(playback.trace).sources}
      />
    </Section>
  );
}

function Place({ playback }: { playback: Playback }): JSX.Element {
  const { kind, spans } = playback.study;
  const { number, type, value } = spans[playback.spanIndex.value]!;
  const level = roundTo(toLevel(value), 0.01);
  return (
    <Section
      title={`${kind === 'plan' ? 'Room' : 'Row'} ${number}: ${words(type).toLowerCase()}`}
      aside={
        <span class="chip" style={{ '--tone': tensionColour(value) }}>
          {levelName(level)}
        </span>
      }
    >
      <pre class="code">
        <Code
          source={
            kind === 'plan' ? `bus.setTension(${level}, ${quoted(type)});` : `bus.setBaseline(${level});`
          }
        />
      </pre>
    </Section>
  );
}

/** What is under the playhead. */
export function Moment({ playback }: { playback: Playback }): JSX.Element {
  const recorded = playback.study.kind === 'recording';
  return (
    <div class="panel reading-moment">
      {recorded ? <Why playback={playback} /> : <Place playback={playback} />}
    </div>
  );
}
