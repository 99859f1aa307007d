import { parseProfile, type Profile } from 'tension-engine';
import { LOOKS } from 'tension-engine/visual';
import { sameJson, valueAt } from '../../base/path.js';
import { words } from '../../base/format.js';

type Visual = Profile['visual'];

export const PRESETS = Object.entries(LOOKS).map(([name, look]) => ({
  id: name,
  name: words(name).replace('Color', 'Colour'),
  visual: parseProfile(look).visual,
}));

/** A strength of 0 is the same as none, and a preset spells out what the default profile leaves out. */
function settingsOf(cue: unknown): unknown {
  return cue && Object.entries(cue).filter(([, value]) => value !== 0);
}

function sameCue(a: unknown, b: unknown): boolean {
  return sameJson(settingsOf(a), settingsOf(b));
}

/** The preset's look, with every cue that the visitor has made or changed left as it is. */
export function withPreset(visual: Visual, preset: Visual): Visual {
  const own = Object.entries(visual.cues).filter(
    ([name, cue]) => !PRESETS.some((other) => sameCue(valueAt(other.visual.cues, [name]), cue)),
  );
  return { ...preset, cues: { ...preset.cues, ...Object.fromEntries(own) } };
}

/** Whether choosing the preset would change nothing that can be seen. */
export function hasPreset(visual: Visual, preset: Visual): boolean {
  const chosen = withPreset(visual, preset);
  return (
    sameJson({ ...chosen, cues: null }, { ...visual, cues: null }) &&
    Object.entries(chosen.cues).every(([name, cue]) => sameCue(cue, valueAt(visual.cues, [name])))
  );
}
