import { type Layer, layerColour } from './layers.js';
import type { Path } from './path.js';
import { seriesColour } from './palette.js';

/** The span of outputs that a plot shows, and the smallest change that can be made by hand. */
export interface Axis {
  min: number;
  max: number;
  step: number;
}

/** One curve of the profile, as the workbench presents it. */
export interface Mapping {
  name: string;
  about: string;
  path: Path;
  /** Left out for a curve of colours. A game's own curve has no limits, so its axis is fitted to its points. */
  axis?: Axis | 'fitted';
  /** For a mood's curve: where the one that it replaces is. */
  base?: Path;
  tone?: string;
  /** Set when the curve is a layer's gain, which can be metered, soloed and muted. */
  layer?: Layer;
}

const SHARE: Axis = { min: 0, max: 1, step: 0.01 };

function layer(key: Layer, name: string, about: string): Mapping {
  return { name, about, path: ['audio', 'layers', key], axis: SHARE, layer: key };
}

function share(path: string, name: string, about: string): Mapping {
  return { name, about, path: path.split('.'), axis: SHARE };
}

export const TEMPO: Mapping[] = [
  {
    name: 'Tempo',
    about: 'Beats a minute. The heartbeat and the pulse of the light keep to it.',
    path: ['bpm'],
    axis: { min: 30, max: 240, step: 1 },
  },
];

export const MUSIC_LAYERS: Mapping[] = [
  layer('pad', 'Pad', 'Held chords, which carry the harmony.'),
  layer('bass', 'Bass', 'The low line that marks the pulse.'),
  layer('motif', 'Motif', 'The tune.'),
  layer('arpeggio', 'Arpeggio', 'Broken chords that fill the bar.'),
  layer('percussion', 'Percussion', 'Drums, with fills at the ends of phrases.'),
];

export const ATMOSPHERE: Mapping[] = [
  layer('ambientCalm', 'Calm bed', 'The ambience of a safe place.'),
  layer('ambientMedium', 'Medium bed', 'The ambience of unease.'),
  layer('ambientHigh', 'High bed', 'The ambience of danger.'),
  layer('heartbeat', 'Heartbeat', 'A lub-dub on every beat.'),
];

export const TONE: Mapping[] = [
  share('audio.dynamics', 'Dynamics', 'The gain of all the music.'),
  share('audio.brightness', 'Treble', "How far the music's low-pass filter is open."),
];

export const GRADE: Mapping[] = [
  {
    name: 'Brightness',
    about: 'At 1 the picture is left alone.',
    path: ['visual', 'brightness'],
    axis: { min: 0.2, max: 1.4, step: 0.01 },
  },
  { name: 'Tint', about: 'Multiplies the picture, so white leaves it alone.', path: ['visual', 'tint'] },
  share('visual.saturation', 'Saturation', 'At 0 only the tint is left.'),
  share('visual.highlights', 'Highlights', 'How much of their own light the brightest things keep.'),
  share('visual.wash', 'Wash', 'Adds the tint as light, so that it shows on art that lacks its colour.'),
  share('visual.shadowTint', 'Shadows', 'How much of the tint shows in the blacks.'),
];

export const EDGES: Mapping[] = [
  share('visual.vignette', 'Vignette', 'How dark the edges are.'),
  share('visual.vignetteReach', 'Reach', 'How far the vignette comes in.'),
  { name: 'Edge colour', about: 'What the vignette darkens toward.', path: ['visual', 'vignetteColor'] },
  share('visual.pulse', 'Pulse', 'The depth of the darkening on each heard beat.'),
];

export const POOLS: Mapping[] = [
  {
    name: 'Pool size',
    about: 'Scales the pool of every light.',
    path: ['visual', 'lightRadius'],
    axis: { min: 0, max: 2, step: 0.01 },
  },
];

export const FILM: Mapping[] = [
  share('visual.grain', 'Grain', 'Fine noise over the picture.'),
  share('visual.aberration', 'Aberration', 'Coloured fringes at the edges. Drawn at high quality only.'),
];

export const LIGHTNING: Mapping[] = [
  share('visual.flash.strength', 'Flash', 'The strength of the flash that comes on a downbeat.'),
];

export const ACCENTS: Mapping[] = [
  share('visual.accents.bloom', 'Bloom', 'A glow around bright things.'),
  share('visual.accents.godRays', 'God rays', 'Shafts of light from above.'),
  share('visual.accents.zoomBlur', 'Zoom blur', 'Streaks toward the centre.'),
  share('visual.accents.shockwave', 'Shockwave', 'A ripple on each downbeat.'),
  share('visual.accents.glitch', 'Glitch', 'Torn slices on each downbeat.'),
  share('visual.accents.shake', 'Shake', 'A jolt on each downbeat.'),
];

export const MAPPINGS = [
  TEMPO,
  MUSIC_LAYERS,
  ATMOSPHERE,
  TONE,
  GRADE,
  EDGES,
  POOLS,
  FILM,
  LIGHTNING,
  ACCENTS,
].flat();

export function ownCurveMapping(name: string, index: number): Mapping {
  const about = `Your game reads it as frame.curves.${name}. Type a figure to go beyond the plot.`;
  return { name, about, path: ['curves', name], axis: 'fitted', tone: seriesColour(index) };
}

export function toneOf(mapping: Mapping): string {
  if (mapping.tone) return mapping.tone;
  return mapping.layer ? layerColour(mapping.layer) : seriesColour(MAPPINGS.indexOf(mapping));
}
