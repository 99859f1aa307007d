import { parseProfile, type Profile } from 'tension-engine';
import { LOOKS } from 'tension-engine/visual';
import { sameJson, valueAt } from '../../base/path.js';
import { words } from '../../base/format.js';

type Visual = Profile['visual'];

export const PRESETS = Object.entries(LOOKS).map(([name, look]) => ({
  name: words(name).replace('Color', 'Colour'),
  visual: parseProfile(look).visual,
}));

/** The preset's look, with every cue that the visitor has made or changed left as it is. */
export function withPreset(visual: Visual, preset: Visual): Visual {
  const own = Object.entries(visual.cues).filter(
    ([name, cue]) => !PRESETS.some((other) => sameJson(valueAt(other.visual.cues, [name]), cue)),
  );
  return { ...preset, cues: { ...preset.cues, ...Object.fromEntries(own) } };
}
