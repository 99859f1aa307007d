import type { FullStyle } from '../types.js';

/**
 * What a built-in style plays. Each line of `parts` is one instrument, and a list gives choices for a phrase. Bars are
 * parted by `|` and beats by spaces, so that rhythms line up down the page. docs/styles.md explains the signs.
 */
export type Music = Pick<
  FullStyle,
  'reverb' | 'humanize' | 'ambience' | 'levels' | 'rooms' | 'form' | 'theme'
>;
