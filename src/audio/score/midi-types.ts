/** What a track does in an arrangement. `percussion` is the light part of a drum kit, such as hats and shakers. */
export type MidiRole = 'tune' | 'bass' | 'chords' | 'figure' | 'percussion' | 'drums';

/** Changes how some tracks of a MIDI file play. A track that no layer names plays as usual. */
export interface MidiLayer {
  /** A track's name or number, as `describeMidi` lists them, or several. */
  track: string | number | readonly (string | number)[];
  /** An instrument of the score or of the style, or a General MIDI program from 0 to 127. */
  instrument?: string | number;
  /** With `arrange`, overrules the role that was found. */
  role?: MidiRole;
  /** The level from which it is full, after fading in over half a level; or `[silent, full]`. */
  from?: number | readonly number[];
  /** The level up to which it is full, before fading out over half a level; or `[full, silent]`. */
  to?: number | readonly number[];
  /** A mood whose weight it follows. */
  mood?: string;
  /** The shape of its fades by level and mood. Default `equalPower`. */
  fadeCurve?: 'equalPower' | 'linear';
  /** Default 1. 0 leaves the track out. */
  gain?: number;
}

/** The fields of a MIDI section that decide which notes play at which level. */
export interface MidiOptions {
  /** Makes five levels out of the file. The tune is never rewritten. */
  arrange?: boolean;
  /** Changes to some of the tracks. */
  layers?: readonly MidiLayer[];
}
