import type { PlayerState, Profile, RoomType, TensionBus } from 'tension-engine';
import { quoted } from '../ui/code.js';

export const ROOM_TYPES = [
  'COMBAT',
  'ELITE',
  'BOSS',
  'EVENT',
  'TREASURE',
  'REST',
  'SHOP',
  'TITLE',
  'VICTORY',
  'DEFEAT',
] as const;
export const HELD_SOURCES = ['threat', 'darkness', 'clock'] as const;

/** What a game would be telling the bus. None of it is part of the profile. */
export interface Inputs {
  level: number;
  roomType: RoomType;
  sources: Record<(typeof HELD_SOURCES)[number], number>;
  player: Required<Omit<PlayerState, 'maxHealth'>>;
  override: number | null;
  /** The weights that have been asked for. */
  moods: Readonly<Record<string, number>>;
  paused: boolean;
}

export const AT_REST: Inputs = {
  level: 1,
  roomType: 'COMBAT',
  sources: { threat: 0, darkness: 0, clock: 0 },
  player: { health: 1, resources: 1, killStreak: 0, timeInRoom: 0 },
  override: null,
  moods: {},
  paused: false,
};

/** A weight outlives its mood, so that undoing the mood's removal brings it back as it was. */
function knownMoods(weights: Inputs['moods'], { moods }: Profile): [string, number][] {
  return Object.entries(weights).filter(([name]) => Object.hasOwn(moods, name));
}

/** The weights after one mood has been set, which turns the others of its group off, as it does on the bus. */
export function withMoodSet(
  weights: Inputs['moods'],
  { moods }: Profile,
  name: string,
  weight: number,
): Inputs['moods'] {
  const group = weight > 0 ? moods[name]?.group : undefined;
  const rivals = Object.keys(weights).filter((other) => group !== undefined && moods[other]?.group === group);
  return { ...weights, ...Object.fromEntries(rivals.map((other) => [other, 0])), [name]: weight };
}

/** Sets all the inputs within the current room. */
export function applyInputs(
  bus: TensionBus,
  { level, sources, player, override, moods, paused }: Inputs,
): void {
  bus.setBaseline(level);
  for (const [name, amount] of Object.entries(sources)) bus.addSource(name, amount, { decayRate: 0 });
  bus.setPlayer(player);
  bus.override(override);
  for (const [name, weight] of knownMoods(moods, bus.profile))
    if (name !== 'paused' || !paused) bus.setMood(name, weight);
  if (paused) bus.pause();
  else bus.resume();
}

/** The fewest calls that take a new bus to these inputs. */
export function callsFor(
  { level, roomType, sources, player, override, moods, paused }: Inputs,
  profile: Profile,
): string[] {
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
    ...knownMoods(moods, profile)
      .filter(([, weight]) => weight > 0)
      .map(([name, weight]) => `bus.setMood(${quoted(name)}${weight < 1 ? `, ${weight}` : ''});`),
    ...(paused ? ['bus.pause();'] : []),
  ];
}
