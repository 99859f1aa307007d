import { describe, expect, it } from 'vitest';
import { everythingFor } from '../../../src/audio/composer/loading.js';
import { builtInInstrument } from '../../../src/audio/styles/index.js';
import type { FullStyle } from '../../../src/audio/styles/types.js';
import { ALL_STYLES, resolveStyle } from './all.js';

const patch = () => {};
const CORE =
  'pad keys bell bass lead horn arp kick snare tom hat crash boom smack air wind roar heart hiss'.split(' ');

/** The instruments that a style's music, ambience and stingers can come to play. */
function played(style: FullStyle) {
  const names = everythingFor(style, { music: true, ambient: true, heartbeat: true });
  return names.map((name) => style.instruments[name]!);
}

describe.each(Object.entries(ALL_STYLES))('a style that extends %s', (parent, base) => {
  it.each(CORE)('hears the %s that it replaces', async (name) => {
    const mine = await resolveStyle({ extends: parent, instruments: { [name]: { patch, duration: 1 } } });
    expect(played(mine).filter((instrument) => instrument.patch === patch)).toHaveLength(1);
  });

  it('hears no instrument of its own in the inherited music, whatever it is called', async () => {
    const free = Object.keys(base.instruments).filter(
      (name) => ![...CORE, 'stab', 'drip', 'creak', 'siren', 'whisper', 'shriek'].includes(name),
    );
    const own = { layer: 'pad', patch, duration: 1 };
    const mine = await resolveStyle({
      extends: parent,
      instruments: Object.fromEntries(free.map((name) => [name, own])),
    });
    expect(played(mine)).toEqual(played(base));
    for (const name of free) {
      expect(mine.instruments[name]).toEqual(own);
      expect(mine.instruments[builtInInstrument(mine, name)]).toBe(base.instruments[name]);
    }
  });
});

it('plays its own choir where it asks for it, and the built-in one elsewhere', async () => {
  const mine = await resolveStyle({
    instruments: { choir: { layer: 'pad', note: 60, duration: 2, patch } },
    stingers: { shrine: [['choir', 0, 2, 0, 7]] },
  });
  expect(mine.instruments[mine.stingers.shrine![0]![0]]!.patch).toBe(patch);
  expect(played(mine)).toContain(ALL_STYLES.dungeon!.instruments.choir);
});

it('changes the built-in choir when it gives no layer', async () => {
  const mine = await resolveStyle({ instruments: { choir: { patch, duration: 2 } } });
  expect(played(mine).map((instrument) => instrument.patch)).toContain(patch);
  expect(builtInInstrument(mine, 'choir')).toBe('choir');
});

it('keeps the music of the three screens when it replaces the room themes', async () => {
  const { rooms } = await resolveStyle({ extends: 'cozy', rooms: { TITLE: { minValue: 1 }, CAVE: {} } });
  const { VICTORY, DEFEAT } = ALL_STYLES.cozy!.rooms;
  expect(rooms).toEqual({ TITLE: { minValue: 1 }, CAVE: {}, VICTORY, DEFEAT });
});
