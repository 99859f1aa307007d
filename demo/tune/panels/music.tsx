import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { Profile } from 'tension-engine';
import type { Channel } from 'tension-engine/audio';
import { showsPreview } from '../../link/games.js';
import { editProfile, profile } from '../../state/profile.js';
import { isMidi, isSong } from '../../state/score-draft.js';
import { draft, recordedScore } from '../../state/score.js';
import { STYLES } from '../../state/styles.js';
import { Section, Select, Slider } from '../../ui/controls.js';
import { percent, words } from '../../base/format.js';
import { CurveKeys, Lanes } from '../curves/lanes.js';
import { ATMOSPHERE, MUSIC_LAYERS, type Mapping, TEMPO, TONE } from '../../base/mappings.js';
import { useTuning } from '../tuning.js';
import { PreviewOnly } from '../preview-only.js';
import { NO_MIX } from '../mix.js';
import { ScoreEditor, ScoreSelector } from '../score/score-panel.js';
import { StylePresets } from './preset-buttons.js';

const KEYS: Profile['audio']['key'][] = ['C', 'C#', 'D', 'Eb', 'E', 'F', 'F#', 'G', 'Ab', 'A', 'Bb', 'B'];

export const KEY_OPTIONS = KEYS.map((name) => [name, name.replace('#', '♯').replace('b', '♭')] as const);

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
        options={KEY_OPTIONS}
        onChange={(next) => editProfile(['audio', 'key'], next)}
      />
    </>
  );
}

function Volumes(): JSX.Element {
  const { volumes, audio, mix } = useTuning();
  const { muted, soloed } = mix.value;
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
      {muted.length + soloed.length > 0 && (
        <button class="button small" onClick={() => (mix.value = NO_MIX)}>
          Clear every solo and mute
        </button>
      )}
    </Section>
  );
}

/** The mappings that can be heard with the chosen score. */
function heardMappings(): Mapping[] {
  const score = showsPreview.value ? recordedScore.value?.score : undefined;
  if (!score || score.builtIn?.music) return [...TEMPO, ...MUSIC_LAYERS, ...ATMOSPHERE, ...TONE];
  const follows = Object.values(score.sections).some(
    (section) =>
      isMidi(section) ||
      (isSong(section) && section.arrange && section.bpm !== null) ||
      section.follow ||
      section.tempo,
  );
  return [...(follows ? TEMPO : []), ...ATMOSPHERE];
}

export function MusicPanel(): JSX.Element {
  const editsScore = showsPreview.value && draft.value;
  const lanes = (
    <>
      <Lanes mappings={heardMappings()} />
      <CurveKeys />
    </>
  );
  return (
    <>
      <section class="section" aria-label="Score">
        {!editsScore && <StylePresets />}
        <div class="fields score-fields">
          {showsPreview.value && <ScoreSelector />}
          <StyleAndKey />
        </div>
        {!editsScore && lanes}
      </section>
      <PreviewOnly what="The score, solos, mutes and volumes">
        <ScoreEditor />
        {editsScore && <Section title="From the profile">{lanes}</Section>}
        <Volumes />
      </PreviewOnly>
    </>
  );
}
