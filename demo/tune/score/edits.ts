import type { Profile } from 'tension-engine';
import type { Score, ScoreLayer, ScoreSection, ScoreSongSection } from 'tension-engine/audio';
import { valueAt, withKeyRenamed } from '../../base/path.js';
import { type AnySection, type Draft, type DraftFile, isStems, sourcesOf } from '../../state/score-draft.js';
import { matchPaths, unusedName } from './paths.js';
import { areSongs, baseName, fittedBars, guessTempo, layerName } from './stems.js';

/** A dropped file that has been stored. Its path includes the folders that were dropped with it. */
export interface AddedFile extends DraftFile {
  path: string;
  kind: 'sound' | 'midi' | 'soundFont';
}

/** Smaller formats first. A browser takes the first that it can decode. */
const FORMATS = ['ogg', 'oga', 'opus', 'webm', 'm4a', 'aac', 'mp3', 'flac', 'wav'];
const BY_NAME = new Intl.Collator('en', { numeric: true });

function filesOf(added: readonly AddedFile[]): Draft['files'] {
  return Object.fromEntries(added.map(({ path, id, seconds }) => [path, { id, seconds }]));
}

/** Opens a score.json. Its files are found among those dropped with it, or else among those already here. */
export function withScoreOpened(before: Draft, score: Score, added: readonly AddedFile[]): Draft {
  const wanted = sourcesOf(score).flat();
  const found = [before.files, filesOf(added)].flatMap((files) =>
    matchPaths(wanted, Object.keys(files)).map(([path, key]) => [path, files[key]!] as const),
  );
  return { score, files: Object.fromEntries(found) };
}

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** One sound in several formats is one source with fallbacks. */
function byFormats(sounds: readonly AddedFile[]): AddedFile[][] {
  const rank = ({ path }: AddedFile): number => FORMATS.indexOf(path.split('.').at(-1)!.toLowerCase());
  return [...grouped(sounds, ({ path }) => baseName(path)).values()].map((formats) =>
    formats.toSorted((a, b) => rank(a) - rank(b)),
  );
}

function sourceOf(formats: readonly AddedFile[]): ScoreLayer['src'] {
  return formats.length > 1 ? formats.map(({ path }) => path) : formats[0]!.path;
}

/** Adds the sounds as layers, or makes a section of them. */
function withStems(section: ScoreSection | undefined, stems: readonly AddedFile[][]): ScoreSection {
  const lengths = stems.map(([first]) => ({ name: first!.path, length: first!.seconds! }));
  const base = section ?? { bpm: guessTempo(lengths), layers: [] };
  const layers = stems.map((formats, i): ScoreLayer => {
    const own = baseName(formats[0]!.path);
    const name = unusedName(own, base.layers.map(layerName));
    return {
      src: sourceOf(formats),
      bars: fittedBars(lengths[i]!.length, base),
      ...(name !== own && { name }),
    };
  });
  return { ...base, layers: [...base.layers, ...layers] };
}

/** Has the layers enter one after another, through the levels of their section. */
function staggered(section: ScoreSection): ScoreSection {
  const [low, high] = (section.levels ?? [1, 5]) as [number, number];
  const layers = section.layers.map((layer, i, { length }) => {
    const from = low + Math.floor((i * (high - low + 1)) / length);
    return from > low ? { ...layer, from } : layer;
  });
  return { ...section, layers };
}

export interface AddOptions {
  /** The section that loose sounds join. Without it they make a new one. */
  into?: string;
  /** Adds even a file that the score already names. */
  always?: boolean;
}

export interface Addition {
  draft: Draft;
  /** The sections that were made or added to. */
  sections: string[];
  /** The paths whose files were found or replaced. */
  replaced: string[];
}

/**
 * Adds dropped files, and keeps all that was there. A file that the score already names takes that place. Of the rest,
 * each MIDI file, each song and each folder of stems becomes a section, and so do loose stems.
 */
export function withFilesAdded(
  before: Draft,
  added: readonly AddedFile[],
  { into, always }: AddOptions = {},
): Addition {
  const dropped = filesOf(added);
  const matches = matchPaths(sourcesOf(before.score).flat(), Object.keys(dropped)).filter(
    ([path, found]) => !always && (path === found || !Object.hasOwn(before.files, path)),
  );
  const fresh = added
    .filter(({ path }) => !matches.some(([, found]) => found === path))
    .toSorted((a, b) => BY_NAME.compare(a.path, b.path));

  const sections = new Map(Object.entries(before.score.sections));
  const touched: string[] = [];
  const put = (name: string, section: AnySection): void =>
    void (sections.set(name, section), touched.push(name));
  const sounds = fresh.filter(({ kind }) => kind === 'sound');
  for (const [folder, group] of grouped(sounds, ({ path }) => path.split('/').slice(0, -1).join('/'))) {
    const name = (always && into) || folder.split('/').at(-1) || into;
    const section = name === undefined || touched.includes(name) ? undefined : sections.get(name);
    const open = section && isStems(section) ? section : undefined;
    const sources = byFormats(group);
    const lengths = sources.map(([first]) => first!.seconds!);
    const beside = open?.layers.flatMap(({ src }) => before.files[[src].flat()[0]!]?.seconds ?? []) ?? [];
    if (!(always && open) && areSongs(lengths, beside)) {
      for (const formats of sources)
        put(unusedName(baseName(formats[0]!.path) || 'song', [...sections.keys()]), {
          song: sourceOf(formats),
          arrange: true,
        });
    } else if (open) put(name!, withStems(open, sources));
    else put(unusedName(folder ? name! : 'stems', [...sections.keys()]), withStems(undefined, sources));
  }
  for (const { path } of fresh.filter(({ kind }) => kind === 'midi'))
    put(unusedName(baseName(path) || 'theme', [...sections.keys()]), { midi: path, arrange: true });

  // The first sections of a score share the five levels out among them.
  if (touched.length === sections.size && touched.length > 1)
    touched.forEach((name, i) => {
      const [low, next] = [i, i + 1].map((place) => 1 + Math.floor((place * 5) / touched.length));
      sections.set(name, { ...sections.get(name)!, levels: [low!, Math.max(low!, next! - 1)] });
    });
  for (const [name, section] of sections)
    if (isStems(section) && !Object.hasOwn(before.score.sections, name))
      sections.set(name, staggered(section));

  const soundFont = fresh.find(({ kind }) => kind === 'soundFont')?.path ?? before.score.soundFont;
  const replacements = matches.map(([path, found]) => [path, dropped[found]!]);
  return {
    draft: {
      score: { ...before.score, sections: Object.fromEntries(sections), soundFont },
      files: { ...before.files, ...filesOf(fresh), ...Object.fromEntries(replacements) },
    },
    sections: touched,
    replaced: matches.map(([path]) => path),
  };
}

/** A song as the first stem of a section, or a section's only stem as a song. Its rules stay. */
export function asOtherKind(section: ScoreSection | ScoreSongSection, files: Draft['files']): AnySection {
  const { levels, rooms, moods, once, next } = section;
  const rules = { levels, rooms, moods, once, next };
  if (isStems(section)) return { song: section.layers[0]!.src, arrange: true, ...rules };
  const name = [section.song].flat()[0]!;
  const length = section.duration ?? files[name]?.seconds ?? 0;
  const grid = { bpm: section.bpm ?? guessTempo([{ name, length }]), beatsPerBar: section.beatsPerBar };
  return { ...grid, ...rules, layers: [{ src: section.song, bars: fittedBars(length, grid) }] };
}

/** Renames a section wherever the score names it. */
export function withSectionRenamed(score: Score, from: string, to: string): Score {
  const renamed = <Holder extends object>(holder: Holder, keys: readonly string[]): Holder => ({
    ...holder,
    ...Object.fromEntries(keys.filter((key) => valueAt(holder, [key]) === from).map((key) => [key, to])),
  });
  const sections = Object.entries(withKeyRenamed(score.sections, from, to));
  return {
    ...score,
    sections: Object.fromEntries(sections.map(([name, section]) => [name, renamed(section, ['next'])])),
    transitions: score.transitions?.map((rule) => renamed(rule, ['from', 'to', 'bridge'])),
  };
}

/** The earlier section that is always chosen in this one's place, if each of its levels has one. */
export function hiddenBy({ sections, transitions = [] }: Score, name: string): string | undefined {
  const entries = Object.entries(sections);
  const isBridge = (other: string): boolean => transitions.some(({ bridge }) => bridge === other);
  if (isBridge(name) || entries.some(([, { next }]) => next === name)) return undefined;
  const { levels: [low, high] = [1, 5], rooms, moods } = sections[name]!;
  const rivals = entries
    .slice(0, Object.keys(sections).indexOf(name))
    .filter(
      ([other, rival]) =>
        !isBridge(other) &&
        !rival.once &&
        String([rival.rooms, '|', rival.moods]) === String([rooms, '|', moods]),
    );
  const winners = [1, 2, 3, 4, 5]
    .filter((level) => level >= low! && level <= high!)
    .map(
      (level) => rivals.find(([, { levels = [1, 5] }]) => level >= levels[0]! && level <= levels[1]!)?.[0],
    );
  return winners.every(Boolean) ? winners[0] : undefined;
}

/** The layers that are silent at every level of their section. */
export function unreachedLayers({ levels = [1, 5], layers }: ScoreSection): string[] {
  // A single level fades over half a level, and a section plays for half a level beyond its own.
  const isUnreached = ({ from = 1, to = 5 }: ScoreLayer): boolean =>
    (typeof from === 'number' ? from - 0.5 : from[0]!) >= levels[1]! + 0.5 ||
    (typeof to === 'number' ? to + 0.5 : to[1]!) <= levels[0]! - 0.5;
  return layers.filter(isUnreached).map(layerName);
}

/** The moods that a score waits for and that can never come on, as after one has been renamed. */
export function unknownMoods(score: Score | undefined, { moods }: Profile): string[] {
  const named = Object.values(score?.sections ?? {}).flatMap((section) => [
    ...(section.moods ?? []),
    ...(('layers' in section && section.layers) || []).flatMap(({ mood }) => mood ?? []),
  ]);
  return [...new Set(named)].filter((name) => !Object.hasOwn(moods, name));
}

/** A score that plays one section at every level, for listening to it alone. */
export function withOnlySection(score: Score, name: string): Score {
  const {
    levels: _levels,
    rooms: _rooms,
    moods: _moods,
    once: _once,
    next: _next,
    ...section
  } = score.sections[name]!;
  return { ...score, sections: { [name]: section }, transitions: [] };
}
