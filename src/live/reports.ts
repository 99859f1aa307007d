import type { TensionBus } from '../core/bus/bus.js';
import type { Controls } from './controls.js';
import { type GameMessage, MAX_LIST_LENGTH, MAX_TEXT_LENGTH } from './protocol.js';

type Status = GameMessage<'status'>;
type Entry = GameMessage<'log'>['errors'][number];

const LOG_LENGTH = 20;

export function cut(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH);
}

/** Puts an entry first. It takes the place of `same`, and counts on from it. */
export function withEntry(log: Entry[], time: number, text: string, same?: Entry): Entry[] {
  const entry = { time, text, count: (same?.count ?? 0) + 1 };
  return [entry, ...log.filter((other) => other !== same)].slice(0, LOG_LENGTH);
}

/** What the workbench shows of a bus, within the limits of the protocol. */
export function statusOf(
  bus: TensionBus,
  { holds, holdsPause, anticipating }: Controls,
): Omit<Status, 'activity'> {
  const { time, value, level, room, moods } = bus.frame;
  const explanation = bus.explain();
  const sources = explanation.sources.slice(0, MAX_LIST_LENGTH);
  return {
    type: 'status',
    time,
    value,
    level,
    tempo: bus.tempo(),
    room: { type: cut(room.type), level: room.level },
    explanation: {
      ...explanation,
      sources: sources.map(({ name, amount }) => ({ name: cut(name), amount })),
    },
    moods: Object.keys(bus.profile.moods)
      .slice(0, MAX_LIST_LENGTH)
      .map((name) => ({
        name: cut(name),
        weight: moods[name] ?? 0,
        held: holds.moods.get(name) ?? null,
      })),
    held: holds.value,
    holdsPause,
    anticipating,
  };
}
