import type { Path } from './path.js';
import { MAPPINGS } from './mappings.js';
import { words } from './format.js';

/**
 * What the screen calls each place. `*` matches any key, which `$1`, `$2`... repeat; `#1` counts it from 1, and `~1`
 * spells it as words. The longest match wins, and any keys after it are spelled as words.
 */
const NAMES: Record<string, string> = {
  profile: 'The profile',
  'profile.audio': 'Music',
  'profile.audio.style': 'Style',
  'profile.audio.key': 'Key',
  'profile.audio.stingers.*': 'Cue $1',
  'profile.audio.stingers.*.sound': 'Cue $1, stinger',
  'profile.audio.stingers.*.quantize': 'Cue $1, timing',
  'profile.visual': 'Light',
  'profile.visual.flash': 'Lightning',
  'profile.visual.cues.*': 'Cue $1',
  'profile.visual.anticipation.dim': 'Anticipation, draws in',
  'profile.visual.anticipation.flash': 'Anticipation, final flash',
  'profile.glide': 'Glide',
  'profile.mechanics': 'Mechanics',
  'profile.mechanics.*': 'Mechanics when $1',
  'profile.mechanics.*.*': '~2 when $1',
  'profile.rooms.*': '~1 rooms',
  'profile.player.*': '~1',
  'profile.player.timeInRoom': 'Seconds in room',
  'profile.curves.*': 'Curve $1',
  'profile.curves.*.*': 'Curve $1, point #2',
  'profile.curves.*.*.0': 'Curve $1, tension of point #2',
  'profile.curves.*.*.1': 'Curve $1, point #2',
  'profile.moods.*': 'Mood $1',
  'profile.moods.*.modify': 'Mood $1',
  ...Object.fromEntries(
    MAPPINGS.flatMap(({ path, name }) => [
      [`profile.${path.join('.')}`, name],
      [`profile.${path.join('.')}.*`, `${name}, point #1`],
      [`profile.${path.join('.')}.*.0`, `${name}, tension of point #1`],
      [`profile.${path.join('.')}.*.1`, `${name}, point #1`],
    ]),
  ),
  score: 'The score',
  'score.sections.*': 'Section $1',
  'score.sections.*.bpm': 'Section $1, tempo',
  'score.sections.*.beatsPerBar': 'Section $1, beats in a bar',
  'score.sections.*.layers.*': 'Section $1, layer #2',
  'score.sections.*.layers.*.src': 'Section $1, layer #2, file',
  'score.sections.*.layers.*.startBar': 'Section $1, layer #2, starts at bar',
  'score.sections.*.layers.*.stopBar': 'Section $1, layer #2, stops at bar',
  'score.sections.*.layers.*.offset': 'Section $1, layer #2, skip',
  'score.transitions.*': 'Transition #1',
  'score.stingers.*': 'Stinger for $1',
  'options.rooms': 'Rooms',
  'options.bosses': 'Bosses in rooms',
  'options.bosses.*': 'Bosses in rooms, entry #1',
  'options.curve': 'Curve',
  'options.seed': 'Seed',
};

const PATTERNS = Object.entries(NAMES)
  .map(([pattern, name]) => ({ keys: pattern.split('.'), name }))
  .sort((a, b) => b.keys.length - a.keys.length || +a.keys.includes('*') - +b.keys.includes('*'));

/** The name on screen of a place such as `['profile', 'bpm', 1, 1]`. */
export function fieldName(path: Path): string {
  // A mood holds a profile of its own.
  if (path[0] === 'profile' && path[1] === 'moods' && path[3] === 'profile' && path.length > 4)
    return `Mood ${path[2]}, ${fieldName(path.slice(3))}`;
  const match = PATTERNS.find(({ keys }) =>
    keys.every((key, i) => i < path.length && (key === '*' || key === String(path[i]))),
  );
  if (!match) return path.join('.');
  const wild = path.filter((_, i) => match.keys[i] === '*');
  const name = match.name.replace(/([$#~])(\d)/g, (_, form: string, place: string) => {
    const key = wild[Number(place) - 1]!;
    if (form === '#' && typeof key === 'number') return String(key + 1);
    return form === '~' ? words(String(key)) : String(key);
  });
  const rest = path
    .slice(match.keys.length)
    .map((key) => (typeof key === 'number' ? `entry ${key + 1}` : words(key).toLowerCase()));
  return [name, ...rest].join(', ');
}

const STEP = /\.([\w$-]+)|\[(\d+)\]|\[("(?:\\.|[^"\\])*")\]/g;
/** A path before a colon, with the name of the call that the engine may put before it. */
const PATH = RegExp(
  `(?<=^|: )(?:\\w+: (?=options))?((profile|score|options)(?!\\.json:)(?:${STEP.source})*)(?=: )`,
  'g',
);

/** The engine starts a message with the call that failed, such as `renderAudio: `, which nobody made here. */
const CALL = /^(?:[a-z]+|[A-Z][a-z]+)(?:[A-Z][a-z]+)+(?:\.[a-z]+[A-Z]\w+)?: /;

/** The engine's advice names a score's fields as JSON spells them. These are the score editor's words. */
const ADVICE = [
  ['Check bpm and bars', 'Check the tempo of the stems and its bars'],
  ['Check bpm', 'Check the tempo of the stems'],
  ['set "short": true', 'turn on Ends early'],
  ['Set "tail": true', 'Turn on Has a tail'],
  ['"offset": 0', 'set Skip to 0'],
  ['"introBars"', 'Intro bars'],
  ['its startBar', 'the one that it starts at'],
  ['its "bars"', 'Length in bars'],
  ['has "chords"', 'has chords'],
  ['than memoryBudget', 'than the memory that a game keeps for music'],
] as const;

/** The first JSON path in a message, for somebody who has to find it in a file. */
export function pathIn(message: string): string | undefined {
  return [...message.matchAll(PATH)].find(([, path, root]) => path !== root)?.[1];
}

/** Rewrites each path in a message, such as `profile.bpm[1][1]`, as the name of its field on screen. */
export function nameFields(message: string): string {
  const named = message.replace(PATH, (_, path: string, root: string) => {
    const keys = [...path.matchAll(STEP)].map(
      ([, name, index, quoted]) => name ?? (quoted ? (JSON.parse(quoted) as string) : Number(index)),
    );
    return fieldName([root, ...keys]);
  });
  return ADVICE.reduce((text, [json, screen]) => text.replace(json, screen), named.replace(CALL, ''));
}
