import type { JSX } from 'preact';
import { type Profile, sampleCurve } from 'tension-engine';
import { LEVEL_VALUES } from '../../base/palette.js';
import { changeProfile, profile } from '../../state/profile.js';
import { STYLE_SUMMARIES } from '../../state/styles.js';
import { colourAt } from '../curves/colours.js';
import { hasPreset, PRESETS, withPreset } from './presets.js';

/** A rough impression of a look at one tension value: its tint in the middle, and its vignette at the ends. */
function swatchOf(visual: Profile['visual'], value: number): string {
  const lit = Math.min(100, 72 * sampleCurve(visual.brightness, value));
  const middle = `color-mix(in srgb, ${colourAt(visual.tint, value)} ${lit}%, #000)`;
  const edge = `color-mix(in srgb, ${colourAt(visual.vignetteColor, value)} ${100 * sampleCurve(visual.vignette, value)}%, ${middle})`;
  return `linear-gradient(${edge}, ${middle} 50%, ${edge})`;
}

function Swatches({ visual }: Pick<Profile, 'visual'>): JSX.Element {
  return (
    <span>
      {LEVEL_VALUES.map((value) => (
        <i key={value} style={{ background: swatchOf(visual, value) }} />
      ))}
    </span>
  );
}

export function LookPresets(): JSX.Element {
  return (
    <div class="presets" role="group" aria-label="Preset">
      {PRESETS.map(({ name, visual }) => (
        <button
          key={name}
          aria-pressed={hasPreset(profile.value.visual, visual)}
          onClick={() =>
            changeProfile(`Chose the ${name} look`, (before) => ({
              ...before,
              visual: withPreset(before.visual, visual),
            }))
          }
        >
          <Swatches visual={visual} />
          {name}
        </button>
      ))}
    </div>
  );
}

/** Each style of music with the look of the same name, as one step. */
export function StylePresets(): JSX.Element {
  const { audio, visual: present } = profile.value;
  return (
    <div class="presets styles" role="group" aria-label="Music and look">
      {PRESETS.filter(({ id }) => id in STYLE_SUMMARIES).map(({ id, name, visual }) => (
        <button
          key={id}
          aria-pressed={audio.style === id && hasPreset(present, visual)}
          onClick={() =>
            changeProfile(`Chose the ${name} music and look`, (before) => ({
              ...before,
              audio: { ...before.audio, style: id },
              visual: withPreset(before.visual, visual),
            }))
          }
        >
          <Swatches visual={visual} />
          {name} <small>{STYLE_SUMMARIES[id]}</small>
        </button>
      ))}
    </div>
  );
}
