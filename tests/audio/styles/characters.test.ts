// What makes each of the brighter styles itself.
import { expect, it } from 'vitest';
import { barsPerRound } from '../../../src/audio/composer/bar-plan.js';
import { playersIn, sceneOf, stay } from '../composer/piece.js';
import { ALL_STYLES } from './all.js';

const PLACES = [
  ...[1, 2, 3, 4, 5].map((level) => [level, ''] as const),
  [5, 'BOSS'] as const,
  ...['SHOP', 'TITLE', 'VICTORY', 'DEFEAT'].map((room) => [1, room] as const),
];

function played(name: string, level: number, roomType: string, rounds: number) {
  const style = ALL_STYLES[name]!;
  return stay(sceneOf(style, level, { roomType }), rounds * barsPerRound(style, level, roomType));
}

it.each(PLACES)('cozy stays in the major, with no diminished chord, at level %d %s', (level, roomType) => {
  for (const { harmony } of played('cozy', level, roomType, 3)) {
    expect((harmony.scale[2]! - harmony.scale[0]! + 12) % 12).toBe(4);
    expect(harmony.chord).toContain((harmony.chord[0]! + 7) % 12);
  }
});

it('chiptune keeps no instrument of the orchestra, so that a MIDI file plays on the chip too', () => {
  const acoustic = Object.values(ALL_STYLES.dungeon!.instruments).map(({ patch }) => patch);
  const kept = Object.entries(ALL_STYLES.chiptune!.instruments).filter(([, { patch }]) =>
    acoustic.includes(patch),
  );
  expect(kept.map(([name]) => name)).toEqual([]);
});

it.each(PLACES)(
  'chiptune spins a fifth only over a chord that has one, at level %d %s',
  (level, roomType) => {
    for (const plan of played('chiptune', level, roomType, 2))
      if (playersIn([plan]).includes('ripple'))
        expect(plan.harmony.chord).toContain((plan.harmony.chord[0]! + 7) % 12);
  },
);
