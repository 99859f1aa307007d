import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { LEVEL_NAMES } from 'tension-engine';
import { WhyList } from '../../preview/why-list.js';
import { Section, Segmented, Slider } from '../../ui/controls.js';
import { percent, words } from '../../base/format.js';
import { seriesColour } from '../../base/palette.js';
import { PreviewOnly } from '../preview-only.js';
import { useTuning } from '../tuning.js';
import { AT_REST, HELD_SOURCES } from '../inputs.js';

const IMPULSES = [
  { name: 'hit', label: 'Take a hit', amount: 0.4, decayRate: 0.08 },
  { name: 'near-miss', label: 'Near miss', amount: 0.15, decayRate: 0.05 },
];

const PLAYER = [
  { field: 'health', label: 'Health', max: 1, step: 0.01, format: percent },
  { field: 'resources', label: 'Resources', max: 1, step: 0.01, format: percent },
  { field: 'killStreak', label: 'Kill streak', max: 12, step: 1, format: String },
  {
    field: 'timeInRoom',
    label: 'Time in room',
    max: 120,
    step: 1,
    format: (seconds: number) => `${seconds} s`,
  },
] as const;

const SOURCES = [...HELD_SOURCES, ...IMPULSES.map(({ name }) => name)].map((name, i) => ({
  name,
  colour: seriesColour(i),
}));

function colourOf(source: string): string {
  return SOURCES.find(({ name }) => name === source)!.colour;
}

function Why(): JSX.Element {
  const { explanation, monitor } = useTuning();
  // Peeked, so that the value is from the same frame as the explanation.
  const { value } = monitor.frame.peek();
  return (
    <Section title={`Why it is ${value.toFixed(2)}`}>
      <WhyList explanation={explanation.value} value={value} sources={SOURCES} />
    </Section>
  );
}

export function InputsPanel(): JSX.Element {
  const tuning = useTuning();
  const { sources, player, override } = tuning.inputs.value;
  const factor = useComputed(() => tuning.explanation.value.playerFactor.toFixed(2));
  return (
    <PreviewOnly what="These inputs">
      <Section
        title="Sources"
        aside={
          <div class="row">
            {IMPULSES.map(({ name, label, amount, decayRate }) => (
              <button key={name} class="button small" onClick={() => tuning.impulse(name, amount, decayRate)}>
                <span class="dot" style={{ '--tone': colourOf(name) }} />
                {label}
              </button>
            ))}
          </div>
        }
      >
        <div class="sliders">
          {HELD_SOURCES.map((name) => (
            <Slider
              key={name}
              label={words(name)}
              value={sources[name]}
              text={sources[name].toFixed(2)}
              tone={colourOf(name)}
              onInput={(amount) => tuning.set({ sources: { ...sources, [name]: amount } })}
            />
          ))}
        </div>
      </Section>
      <Section
        title="Player"
        aside={
          <span class="hint">
            Multiplies by{' '}
            <span class="number" data-readout="factor">
              {factor}
            </span>
          </span>
        }
      >
        <div class="sliders">
          {PLAYER.map(({ field, format, ...rest }) => (
            <Slider
              key={field}
              {...rest}
              value={player[field]}
              text={format(player[field])}
              onInput={(next) => tuning.set({ player: { ...player, [field]: next } })}
            />
          ))}
        </div>
      </Section>
      <Section
        title="Override"
        aside={
          <Segmented
            label="Override"
            value={override}
            options={[[null, 'Off'], ...LEVEL_NAMES.map((_, i) => [i + 1, String(i + 1)] as const)]}
            onChange={(level) => tuning.set({ override: level })}
          />
        }
      >
        <div class="row spread">
          <p class="hint">Wins over everything, as in a cutscene.</p>
          <button
            class="button small"
            onClick={() => tuning.set({ sources: AT_REST.sources, player: AT_REST.player, override: null })}
          >
            Clear all inputs
          </button>
        </div>
      </Section>
      <Why />
    </PreviewOnly>
  );
}
