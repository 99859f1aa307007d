import { scaleLinear } from 'd3-scale';

/** The colours of levels 1 to 5, for canvases. They match `--level-1` to `--level-5` in styles/tokens.css. */
export const LEVEL_COLOURS = ['#f5bf6b', '#b5d6a7', '#7fb7f7', '#ff7d6e', '#d4a3ff'] as const;

/** The tension value of each level. */
export const LEVEL_VALUES = [0, 0.3, 0.6, 0.8, 1] as const;

/** The colour of any tension value. */
export const tensionColour: (value: number) => string = scaleLinear<string>(
  LEVEL_VALUES,
  LEVEL_COLOURS,
).clamp(true);

const SERIES_COLOURS = [
  '#5fd0c5',
  '#9b9bff',
  '#f0d878',
  '#f08fc0',
  '#8fdc7a',
  '#6cc4ee',
  '#ffa066',
  '#c9b8a2',
];

/** Colours for series that are not levels, such as sources. */
export function seriesColour(index: number): string {
  return SERIES_COLOURS[index % SERIES_COLOURS.length]!;
}
