/**
 * Add your game's own names to this interface, and a typo or a wrong type fails to compile. Each part is optional:
 * `mechanics` is an object type, and `curves`, `moods` and `cues` are unions of names.
 */
export interface GameTypes {}

/** What the game declared for one part of `GameTypes`, or `Otherwise`. */
export type DeclaredPart<Part extends string, Otherwise> =
  GameTypes extends Record<Part, infer Type> ? Type : Otherwise;

/** The name of a mood: any text, until the game declares its `moods` in `GameTypes`. */
export type MoodName = 'paused' | 'underwater' | 'lowHealth' | DeclaredPart<'moods', string & {}>;

/** The name of one of the game's own curves: any text, until it declares its `curves` in `GameTypes`. */
export type CurveName = DeclaredPart<'curves', string>;

/** The name of a cue: any text, until the game declares its `cues` in `GameTypes`. */
export type CueName = GameTypes extends { cues: infer Names }
  ? Names | 'boss' | 'hit' | 'victory' | 'defeat' | 'reward'
  : string;
