import { parseChords, parseKey } from '../theory/harmony.js';
import { type Beats, EPSILON, type Harmony } from '../transport/types.js';
import type { SectionForm } from './section-source.js';
import { firstPass } from './positions.js';
import type { ScoreSection } from './types.js';

/** The harmony of a section of stems at each beat. The chords of a bar share it equally, and a short list repeats. */
export function harmonyOf({ key, chords }: ScoreSection, form: SectionForm): (beat: Beats) => Harmony | null {
  const home = key === undefined ? undefined : parseKey(key);
  if (!home) return () => null;
  const scale = Object.freeze(home.scale);
  const bars = (chords?.map((bar) => parseChords(bar)!) ?? [[home.chord]]).map((bar) =>
    bar.map((chord) => Object.freeze({ key: home.key, scale, chord: Object.freeze(chord) })),
  );
  // A list that is longer than the section runs on through its loops.
  const runsOn = bars.length > form.barAt(form.beats + EPSILON).index;
  return (beat) => {
    const place = Math.max(0, runsOn ? beat : firstPass(form, beat)) + EPSILON;
    const bar = form.barAt(place);
    const inBar = bars[bar.index % bars.length]!;
    return inBar[Math.floor(((place - bar.start) / bar.beats) * inBar.length)]!;
  };
}
