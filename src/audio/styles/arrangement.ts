import type { Arrangement, FullStyle, Patterns } from './types.js';

type Unset = 'cadence' | 'tunes' | 'manner' | 'swing';

/** All that is in force at one level, in one room type. */
export type FullArrangement = Required<Omit<Arrangement, Unset>> & Pick<Arrangement, Unset>;

function without(patterns: Patterns, named: Patterns = {}): Patterns {
  return Object.fromEntries(Object.entries(patterns).filter(([name]) => !Object.hasOwn(named, name)));
}

function layOver(below: Arrangement, above: Arrangement): Arrangement {
  const { cadence: _cadence, ...uncadenced } = below;
  return {
    ...(above.progressions ? uncadenced : below),
    ...above,
    parts: { ...below.parts, ...above.parts },
    fills: { ...below.fills, ...above.fills },
    dynamics: { ...below.dynamics, ...above.dynamics },
  };
}

/** Lays each level over the one below, and the room's theme over them all. */
export function arrangementFor(style: FullStyle, level: number, roomType: string): FullArrangement {
  const levels = style.levels.slice(0, level);
  const room = style.rooms[roomType] ?? {};
  const passages = { ...room.passages };
  for (const [name, parts] of Object.entries(levels.at(-1)?.passages ?? {}))
    passages[name] = { ...without(parts, room.parts), ...passages[name] };
  return { ...[...levels, room].reduce(layOver, { parts: style.ambience }), passages } as FullArrangement;
}

/** The instruments that have any note in an arrangement. */
export function instrumentsIn({ parts = {}, fills = {}, passages = {} }: Arrangement): string[] {
  const sounding = [parts, fills, ...Object.values(passages)]
    .flatMap((patterns) => Object.entries(patterns))
    .filter(([, patterns]) => /[^ .|,]/.test(String(patterns)));
  return [...new Set(sounding.map(([name]) => name))];
}
