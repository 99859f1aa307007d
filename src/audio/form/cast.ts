import { randomAt } from '../../core/random.js';
import type { Place, Role } from './types.js';

/** A part that a form may rest or bring in. */
export interface Player {
  /** How it accompanies. `'tune'` for one that plays the tune or nothing. */
  readonly role: Role;
  /** Its turn at the tune, from 0. Players with the same turn play it together. */
  readonly turn?: number | undefined;
  /** The beats that it marks, in any numbering. Needed only to keep the pulse. */
  readonly beats?: readonly number[];
  /** It plays whoever else rests. */
  readonly stays?: boolean;
}

export interface Cast<Part> {
  /** Those who have the tune. */
  readonly soloists: Part[];
  /** Those who play their own parts. */
  readonly accompanists: Part[];
}

/** The words of a passage's `play`. */
export const PLAY_WORD = /^(all|chords?|lines?|figures?|bass(?:es)?|drums?|cymbals?)(?:@([1-9]\d*))?$/;

function soloistsAt<Part extends Player>({ passage }: Place, players: readonly Part[]): Part[] {
  const able = passage.tune ? players.filter(({ turn }) => turn !== undefined) : [];
  const turns = [...new Set(able.map(({ turn }) => turn!))].sort((a, b) => a - b);
  // Even when all have the tune, a later soloist whose figure keeps the beat goes on keeping it.
  if (passage.soloist === 'all')
    return able.filter(
      ({ turn, role, beats = [] }) => turn === turns[0] || role !== 'figure' || beats.length < 4,
    );
  if (able.length === 0) return [];
  const wanted = passage.soloist - 1;
  // Players who would always double each other take turns too.
  if (turns.length === 1 && wanted > 0) return [able[wanted % able.length]!];
  return able.filter(({ turn }) => turn === turns[wanted % turns.length]);
}

/**
 * Who plays in a bar. With `keepPulse`, parts are added until every beat that the whole band would mark is marked. A
 * passage that asks for players is never silent for want of their roles.
 */
export function castAt<Part extends Player>(
  place: Place,
  players: readonly Part[],
  { seed, keepPulse = false }: { seed: number; keepPulse?: boolean },
): Cast<Part> {
  const soloists = soloistsAt(place, players);
  const free = players.filter((player) => player.role !== 'tune' && !soloists.includes(player));
  const chosen = new Set(free.filter(({ stays }) => stays));
  for (const word of place.passage.play.split(' ').filter(Boolean)) {
    const [, name, entry = 1] = PLAY_WORD.exec(word)!;
    if (place.bar + 1 < Number(entry)) continue;
    const able = free.filter(({ role }) => name === 'all' || name!.startsWith(role));
    const isOne = able.some(({ role }) => role === name);
    for (const player of isOne ? oneOf(able, randomAt(seed, place.round, place.index)) : able)
      chosen.add(player);
  }
  if (chosen.size === 0 && place.passage.play.trim() && free[0]) chosen.add(free[0]);
  while (keepPulse) {
    const marked = new Set([...chosen].flatMap(({ beats = [] }) => beats));
    const adds = ({ beats = [] }: Part): number => beats.filter((beat) => !marked.has(beat)).length;
    const [best] = free.filter(adds).sort((a, b) => adds(b) - adds(a));
    if (!best) break;
    chosen.add(best);
  }
  return { soloists, accompanists: free.filter((player) => chosen.has(player)) };
}

/** One who can carry the role alone: not an occasional bell or crash, where there is a busier part. */
function oneOf<Part extends Player>(players: Part[], luck: number): Part[] {
  const busyness = ({ beats = [] }: Part): number => beats.length;
  // One who stays anyway has the role already.
  if (players.some((player) => player.stays && busyness(player) > 1)) return [];
  const most = Math.max(...players.map(busyness));
  const busy = players.filter((player) => busyness(player) >= most / 2);
  return [busy[Math.floor(luck * busy.length)]!];
}
