import type { Frame } from 'tension-engine';

export type MonsterKind = 'slime' | 'bat' | 'skeleton' | 'hexer' | 'knight' | 'watcher' | 'king';

/** How each monster looks in motion: its size on the floor, loops a second, and the colour it bursts into. */
export const MONSTER_LOOKS: Record<MonsterKind, { radius: number; pace: number; colour: string }> = {
  slime: { radius: 15, pace: 1.5, colour: '#86d24f' },
  bat: { radius: 12, pace: 3, colour: '#a070d8' },
  skeleton: { radius: 14, pace: 1.4, colour: '#ece3c8' },
  hexer: { radius: 14, pace: 0.9, colour: '#e0508a' },
  knight: { radius: 23, pace: 1, colour: '#9aa6c4' },
  watcher: { radius: 38, pace: 0.9, colour: '#a070d8' },
  king: { radius: 36, pace: 0.9, colour: '#8fe4ff' },
};

const RANKS: readonly MonsterKind[] = [
  'slime',
  'bat',
  'skeleton',
  'slime',
  'hexer',
  'skeleton',
  'bat',
  'hexer',
];
const LEADERS = new Map<string, MonsterKind>([
  ['BOSS', 'king'],
  ['ELITE', 'knight'],
]);
const MOST = 24;

/** Who the preview shows: the middle of the mechanics' range of enemies, or its least where it is safe. */
export function castFor({ mechanics, room }: Pick<Frame, 'mechanics' | 'room'>): MonsterKind[] {
  const { min, max } = mechanics.enemies;
  const safe = room.type === 'REST' || room.type === 'SHOP';
  const length = Math.min(MOST, Math.round(safe ? min : (min + max) / 2));
  const leader = LEADERS.get(room.type);
  return Array.from({ length }, (_, i) => (i === 0 && leader) || (RANKS[i % RANKS.length] ?? 'slime'));
}
