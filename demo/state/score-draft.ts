import type {
  Score,
  ScoreInstrument,
  ScoreLayer,
  ScoreMidiSection,
  ScoreSection,
  ScoreSongSection,
} from 'tension-engine/audio';
import { withoutKey } from '../base/path.js';

export type AnySection = ScoreSection | ScoreMidiSection | ScoreSongSection;
type Source = ScoreLayer['src'];

export interface DraftFile {
  /** Its id among the stored files, or the address of an example's file. */
  id: string;
  /** The length of a sound, where it is known. */
  seconds?: number;
}

/** A score that is being edited, and its files by the paths that it uses. Some may be missing. */
export interface Draft {
  score: Score;
  files: Record<string, DraftFile>;
}

export const EMPTY_DRAFT: Draft = { score: { version: 1, sections: {} }, files: {} };

export function isMidi(section: AnySection): section is ScoreMidiSection {
  return 'midi' in section;
}

export function isSong(section: AnySection): section is ScoreSongSection {
  return 'song' in section;
}

export function isStems(section: AnySection): section is ScoreSection {
  // A MIDI section can have layers too.
  return 'layers' in section && !('midi' in section);
}

function wholeFileOf(section: ScoreMidiSection | ScoreSongSection): Source {
  return isMidi(section) ? section.midi : section.song;
}

function sourcesOfInstrument({ urls, baseUrl = '' }: ScoreInstrument): Source[] {
  return Object.values(urls).map((source) => [source].flat().map((path) => baseUrl + path));
}

/** Each sound or file that the score needs, as the paths that may be tried for it. */
export function sourcesOf({ sections, stingers = {}, soundFont, instruments = {} }: Score): string[][] {
  const sources: Source[] = [
    ...Object.values(sections).flatMap((section) =>
      isStems(section)
        ? section.layers.flatMap(({ src, variations = [] }) => [src, ...variations])
        : [wholeFileOf(section)],
    ),
    ...Object.values(stingers).map(({ src }) => src),
    ...(soundFont ? [soundFont] : []),
    ...Object.values(instruments).flatMap(sourcesOfInstrument),
  ];
  return sources.map((source) => [source].flat());
}

/** Also takes away the transitions and the `next` that name the section. */
export function withoutSection(score: Score, name: string): Score {
  const sections = Object.entries(withoutKey(score.sections, name)).map(([other, section]) => [
    other,
    section.next === name ? { ...section, next: undefined } : section,
  ]);
  const transitions = score.transitions
    ?.filter(({ from, to }) => from !== name && to !== name)
    .map((rule) => (rule.bridge === name ? { ...rule, bridge: undefined } : rule));
  return { ...score, sections: Object.fromEntries(sections), transitions };
}

/** The part of a score that can play while some of its files are missing. */
export function playablePart(score: Score, has: (path: string) => boolean): Score {
  const found = (source: Source): boolean => [source].flat().some(has);
  const kept = <Value>(
    table: Record<string, Value> | undefined,
    keep: (value: Value) => boolean,
  ): typeof table => table && Object.fromEntries(Object.entries(table).filter(([, value]) => keep(value)));
  let part: Score = {
    ...score,
    stingers: kept(score.stingers, ({ src }) => found(src)),
    instruments: kept(score.instruments, (instrument) => sourcesOfInstrument(instrument).every(found)),
    soundFont: score.soundFont && found(score.soundFont) ? score.soundFont : undefined,
  };
  for (const name of Object.keys(score.sections)) {
    const section = part.sections[name]!;
    if (!isStems(section)) {
      if (!found(wholeFileOf(section))) part = withoutSection(part, name);
      continue;
    }
    const layers = section.layers
      .filter(({ src }) => found(src))
      .map((layer) => ({ ...layer, variations: layer.variations?.filter(found) }));
    // The section keeps its length, which a missing layer may have set.
    const bars = layers.length < section.layers.length ? barsOfSection(section) : section.bars;
    part =
      layers.length === 0
        ? withoutSection(part, name)
        : { ...part, sections: { ...part.sections, [name]: { ...section, bars, layers } } };
  }
  return JSON.parse(JSON.stringify(part));
}

export function barsOfSection({ bars, layers }: ScoreSection): number {
  return bars ?? Math.max(...layers.map(({ startBar = 1, bars }) => startBar - 1 + bars));
}
