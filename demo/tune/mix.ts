import type { Profile } from 'tension-engine';
import type { Layer } from '../base/layers.js';
import type { Score } from 'tension-engine/audio';
import { isStems } from '../state/score-draft.js';
import { layerName } from './score/stems.js';

/** Solo and mute are for listening. They are never saved, exported or undone. A score's layers are `section/layer`. */
export interface Mix {
  muted: readonly string[];
  soloed: readonly string[];
}

/** Any solo silences all that is not soloed, and wins over a mute. */
export function isHeard({ muted, soloed }: Mix, layer: string): boolean {
  return soloed.length > 0 ? soloed.includes(layer) : !muted.includes(layer);
}

export function toggled(mix: Mix, list: keyof Mix, layer: string): Mix {
  const layers = mix[list];
  return {
    ...mix,
    [list]: layers.includes(layer) ? layers.filter((other) => other !== layer) : [...layers, layer],
  };
}

export const NO_MIX: Mix = { muted: [], soloed: [] };

export function isScoreLayer(layer: string): boolean {
  return layer.includes('/');
}

/** Drops the layers that a score no longer has, since a solo of one would silence the rest with no button to undo it. */
export function withinScore(mix: Mix, score: Score | undefined): Mix {
  const exists = (layer: string): boolean =>
    !isScoreLayer(layer) ||
    Object.entries(score?.sections ?? {}).some(([name, section]) =>
      isStems(section)
        ? section.layers.some((stem) => layer === `${name}/${layerName(stem)}`)
        : layer.startsWith(`${name}/`),
    );
  return { muted: mix.muted.filter(exists), soloed: mix.soloed.filter(exists) };
}

export function mixed(profile: Profile, mix: Mix): Profile {
  const silent = (Object.keys(profile.audio.layers) as Layer[]).filter((layer) => !isHeard(mix, layer));
  if (silent.length === 0) return profile;
  const layers = { ...profile.audio.layers };
  for (const layer of silent) layers[layer] = [[0, 0]];
  return { ...profile, audio: { ...profile.audio, layers } };
}
