import { expect, it } from 'vitest';
import { ALL_STYLES } from '../styles/all.js';
import { count, pitched, sceneOf, spell, stay } from './piece.js';

const STAYS = [
  [1, 60, ''],
  [2, 90, ''],
  [3, 120, ''],
  [4, 140, ''],
  [5, 160, ''],
  [5, 160, 'BOSS'],
  [1, 60, 'SHOP'],
  [1, 60, 'TITLE'],
  [1, 60, 'VICTORY'],
] as const;

it.each(Object.keys(ALL_STYLES))('%s brings no 16 bars back note for note in half an hour', (name) => {
  for (const [level, bpm, roomType] of STAYS) {
    const plans = stay(sceneOf(ALL_STYLES[name]!, level, { roomType, seed: level }), (30 * bpm) / 4);
    const bars = plans.map((plan) => spell(pitched(plan)));
    const stretches = count(bars.length - 15).map((i) => bars.slice(i, i + 16).join('|'));
    expect(new Set(stretches).size, `level ${level} ${roomType}`).toBe(stretches.length);
  }
});
