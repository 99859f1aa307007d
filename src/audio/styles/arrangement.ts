import type { Arrangement, FullStyle } from './types.js';

/** Lays each level over the one below, and the room's theme over them all. */
export function arrangementFor(style: FullStyle, level: number, roomType: string): Required<Arrangement> {
  return [...style.levels.slice(0, level), style.rooms[roomType] ?? {}].reduce<Arrangement>(
    (below, above) => ({
      ...below,
      ...above,
      parts: { ...below.parts, ...above.parts },
      fills: { ...below.fills, ...above.fills },
      dynamics: { ...below.dynamics, ...above.dynamics },
    }),
    { tunes: ['.'], parts: style.ambience },
  ) as Required<Arrangement>;
}

/** The instruments that have any note in an arrangement. */
export function instrumentsIn({ parts, fills }: Arrangement): string[] {
  const sounding = [...Object.entries(parts ?? {}), ...Object.entries(fills ?? {})].filter(([, patterns]) =>
    /[^ .|,]/.test(String(patterns)),
  );
  return [...new Set(sounding.map(([name]) => name))];
}
