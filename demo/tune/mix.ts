import type { Profile } from 'tension-engine';

export type Layer = keyof Profile['audio']['layers'];

/** Solo and mute are for listening. They are never saved, exported or undone. */
export interface Mix {
  muted: readonly Layer[];
  soloed: readonly Layer[];
}

/** Any solo silences all that is not soloed, and wins over a mute. */
export function isHeard({ muted, soloed }: Mix, layer: Layer): boolean {
  return soloed.length > 0 ? soloed.includes(layer) : !muted.includes(layer);
}

export function toggled(mix: Mix, list: keyof Mix, layer: Layer): Mix {
  const layers = mix[list];
  return {
    ...mix,
    [list]: layers.includes(layer) ? layers.filter((other) => other !== layer) : [...layers, layer],
  };
}

export function mixed(profile: Profile, mix: Mix): Profile {
  const silent = (Object.keys(profile.audio.layers) as Layer[]).filter((layer) => !isHeard(mix, layer));
  if (silent.length === 0) return profile;
  const layers = { ...profile.audio.layers };
  for (const layer of silent) layers[layer] = [[0, 0]];
  return { ...profile, audio: { ...profile.audio, layers } };
}
