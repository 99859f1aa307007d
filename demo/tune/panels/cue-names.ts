import type { Profile } from 'tension-engine';

/** Every cue that the profile gives a sound or a light. */
export function cueNames({ audio, visual }: Profile): string[] {
  return [...new Set([...Object.keys(audio.stingers), ...Object.keys(visual.cues)])].filter(Boolean);
}
