import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { Profile } from 'tension-engine';
import type { Channel } from 'tension-engine/audio';
import { editProfile, profile } from '../../state/profile.js';
import { recordedScore } from '../../state/score.js';
import { STYLES } from '../../state/styles.js';
import { Section, Select, Slider } from '../../ui/controls.js';
import { percent, words } from '../../ui/format.js';
import { CurveKeys, Lanes } from '../curves/lanes.js';
import { ATMOSPHERE, BAND, TEMPO, TONE } from '../curves/mappings.js';
import { useDesk } from '../desk.js';
import { ScoreChoice, ScoreDetails } from '../score/score-panel.js';

export const KEYS: Profile['audio']['key'][] = [
  'C',
  'C#',
  'D',
  'Eb',
  'E',
  'F',
  'F#',
  'G',
  'Ab',
  'A',
  'Bb',
  'B',
];

function StyleAndKey(): JSX.Element {
  const style = useComputed(() => profile.value.audio.style).value;
  const key = useComputed(() => profile.value.audio.key).value;
  return (
    <>
      <Select
        label="Style"
        value={style}
        options={STYLES.map((name) => [name, words(name)])}
        onChange={(next) => editProfile(['audio', 'style'], next)}
      />
      <Select
        label="Key"
        value={key}
        options={KEYS.map((name) => [name, name.replace('#', '♯').replace('b', '♭')])}
        onChange={(next) => editProfile(['audio', 'key'], next)}
      />
    </>
  );
}

function Volumes(): JSX.Element {
  const { volumes, audio } = useDesk();
  return (
    <Section
      title="Listening"
      aside={
        <button class="button small" onClick={() => audio.duck({ duration: 3 })}>
          Duck as for dialogue
        </button>
      }
    >
      <div class="sliders">
        {Object.entries(volumes.value).map(([channel, volume]) => (
          <Slider
            key={channel}
            label={words(channel)}
            value={volume}
            text={percent(volume)}
            onInput={(next) => (volumes.value = { ...volumes.peek(), [channel as Channel]: next })}
          />
        ))}
      </div>
      <p class="hint">Volumes, solos and mutes are for your ears here. They are not saved in the profile.</p>
    </Section>
  );
}

export function MusicPanel(): JSX.Element {
  const recorded = recordedScore.value !== null;
  return (
    <>
      <section class="section" aria-label="Score">
        <div class="fields score-fields">
          <ScoreChoice />
          <StyleAndKey />
        </div>
        <ScoreDetails />
        <Lanes mappings={recorded ? ATMOSPHERE : [...TEMPO, ...BAND, ...ATMOSPHERE, ...TONE]} />
        <CurveKeys />
      </section>
      <Volumes />
    </>
  );
}
