/** What a part does in the music. A form names roles, never instruments, so any arrangement can follow it. */
export type Role = 'tune' | 'chord' | 'line' | 'figure' | 'bass' | 'drum' | 'cymbal';

/** What the tune's players are given. The last four quote the tune that their round began with, or else the theme. */
export type Material =
  /** The eight bars that the seed composed. */
  | 'theme'
  /** A second tune, which is also the same for the whole game. */
  | 'second'
  /** A new tune in each round, which opens with the theme's rhythm. */
  | 'episode'
  /** A new tune in each round, in longer notes. */
  | 'contrast'
  /** The tune's first two bars, with silence after them. */
  | 'fragment'
  /** The tune's first bar, climbing to the dominant. */
  | 'sequence'
  /** The tune's first half, in notes of twice the length. */
  | 'slow'
  /** The tune's last bars, down to its cadence. */
  | 'ending';

/** A value, or a list from which each round of the form takes the next. */
export type ByRound<Value> = Value | readonly Value[];

/** A few bars with one idea and one group of players. */
export interface Passage {
  /** A change of level carries on in the passage of the same name. */
  readonly name: string;
  readonly bars: number;
  /** Marks from `pp` to `ff`, spread evenly over the passage: `'p f'` is a crescendo. At `f`, parts play as written. */
  readonly dynamics: string;
  /**
   * Who accompanies: `'all'`, or roles with spaces between. `chords`, `lines`, `figures`, `basses`, `drums` and
   * `cymbals` are all the parts of that role, and `chord`, `line` and so on are one of them. `figure@5` enters in bar 5.
   */
  readonly play: ByRound<string>;
  /** Without it, the tune's players rest or accompany. */
  readonly tune?: ByRound<Material>;
  /** Which of the tune's players has it, from 1 (the default), or `'all'`. */
  readonly soloist?: ByRound<number | 'all'>;
  /** Moves the tune up or down an octave, where its player can reach. */
  readonly octave?: ByRound<-1 | 0 | 1>;
  /** Semitones from the home key, or its relative major or minor. */
  readonly key?: ByRound<number | 'relative'>;
  /** In its last bar the players stop on the downbeat, and let the chord ring. */
  readonly breath?: boolean;
  /** The music ends after it. */
  readonly last?: boolean;
}

/** One round of passages, which repeats. */
export type Form = readonly Passage[];

/**
 * Forms by level (`1` to `5`) and by upper-case room type. A level that has none uses that of the level below. `fall` is
 * played once when a fight is over.
 */
export type Forms = Readonly<Record<string, Form>>;

/** A passage as one round plays it. */
export interface PlayedPassage extends Omit<Passage, 'play' | 'tune' | 'soloist' | 'octave' | 'key'> {
  readonly play: string;
  readonly tune: Material | undefined;
  readonly soloist: number | 'all';
  readonly octave: number;
  readonly key: number | 'relative';
}

/** A bar of a form. */
export interface Place {
  readonly form: Form;
  readonly passage: PlayedPassage;
  /** The passage's place in its form, the round and the bar within the passage, each from 0. */
  readonly index: number;
  readonly round: number;
  readonly bar: number;
}
