import type { PlayerState, RoomType, TensionBus } from 'tension-engine';
import { quoted } from '../ui/code.js';

export const ROOM_TYPES = ['COMBAT', 'ELITE', 'BOSS', 'EVENT', 'TREASURE', 'REST', 'SHOP'] as const;
export const HELD_SOURCES = ['threat', 'darkness', 'clock'] as const;

/** What a game would be telling the bus. None of it is part of the profile. */
export interface Inputs {
  level: number;
  roomType: RoomType;
  sources: Record<(typeof HELD_SOURCES)[number], number>;
  player: Required<Omit<PlayerState, 'maxHealth'>>;
  override: number | null;
}

export const AT_REST: Inputs = {
  level: 1,
  roomType: 'COMBAT',
  sources: { threat: 0, darkness: 0, clock: 0 },
  player: { health: 1, resources: 1, killStreak: 0, timeInRoom: 0 },
  override: null,
};

/** Sets all the inputs within the current room. */
export function applyInputs(bus: TensionBus, { level, sources, player, override }: Inputs): void {
  bus.setBaseline(level);
  for (const [name, amount] of Object.entries(sources)) bus.addSource(name, amount, { decayRate: 0 });
  bus.setPlayer(player);
  bus.override(override);
}

/** The fewest calls that take a new bus to these inputs. */
export function callsFor({ level, roomType, sources, player, override }: Inputs): string[] {
  const fields = Object.entries(player)
    .filter(([field, value]) => value !== AT_REST.player[field as keyof Inputs['player']])
    .map(([field, value]) => `${field}: ${value}`);
  return [
    `bus.setTension(${level}, ${quoted(roomType)});`,
    ...Object.entries(sources)
      .filter(([, amount]) => amount > 0)
      .map(([name, amount]) => `bus.addSource('${name}', ${amount}, { decayRate: 0 });`),
    ...(fields.length > 0 ? [`bus.setPlayer({ ${fields.join(', ')} });`] : []),
    ...(override === null ? [] : [`bus.override(${override});`]),
  ];
}
