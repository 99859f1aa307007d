import type { JSX } from 'preact';
import { settings } from '../../state/settings.js';
import { Section, Segmented } from '../../ui/controls.js';
import { CurveKeys, Lanes } from '../curves/lanes.js';
import { ACCENTS, EDGES, FILM, GRADE, LIGHTNING } from '../../base/mappings.js';
import { PreviewOnly } from '../preview-only.js';
import { showsPreview } from '../../link/games.js';
import { useTuning } from '../tuning.js';
import { Lights, PictureChoice } from '../picture/lights.js';
import { LookPresets } from './preset-buttons.js';
import { ColourSetting, EaseSetting, Setting } from './settings.js';

function Quality(): JSX.Element {
  const { quality } = useTuning();
  return (
    <Segmented
      label="Quality of the preview"
      value={quality.value}
      options={
        [
          ['low', 'Low'],
          ['medium', 'Medium'],
          ['high', 'High'],
        ] as const
      }
      onChange={(next) => (quality.value = next)}
    />
  );
}

export function LightPanel(): JSX.Element {
  const { flashes, motion } = settings.value;
  const preview = showsPreview.value;
  return (
    <>
      {preview && <PictureChoice />}
      <section class="section" aria-label="Grade">
        <LookPresets />
        <Lanes mappings={[...GRADE, ...EDGES]} />
        <CurveKeys />
      </section>
      <PreviewOnly what="Your picture and its lights">
        <Lights />
      </PreviewOnly>
      <Section title="Film" aside={preview && <Quality />}>
        <Lanes mappings={FILM} />
      </Section>
      <Section
        title="Lightning"
        aside={preview && !flashes && <span class="chip">Flashes are switched off</span>}
      >
        <Lanes mappings={LIGHTNING} />
        <div class="sliders">
          <Setting label="Every" path={['visual', 'flash', 'every']} min={3} max={30} step={0.5} unit="s" />
          <Setting label="Attack" path={['visual', 'flash', 'attack']} min={0.05} max={1} unit="s" />
          <Setting
            label="Release"
            path={['visual', 'flash', 'release']}
            min={0.2}
            max={4}
            step={0.05}
            unit="s"
          />
          <EaseSetting path={['visual', 'flash', 'ease']} />
          <ColourSetting label="Flash colour" path={['visual', 'flash', 'color']} />
        </div>
        <p class="hint">The flash limiter comes after all of this, and no profile can switch it off.</p>
      </Section>
      <Section
        title="Held accents"
        aside={preview && !motion && <span class="chip">Motion is switched off</span>}
      >
        <Lanes mappings={ACCENTS} />
      </Section>
    </>
  );
}
