import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { STANDARD_FORMS } from '../../../src/audio/form/index.js';
import { planBar } from '../../../src/audio/composer/bar-plan.js';
import { BUILT_IN_STYLES, instrumentNamesOf } from '../../../src/audio/styles/built-in/index.js';
import { ALL_STYLES, resolveStyle as resolve } from './all.js';

const first = { scale: [0, 2, 4, 5, 7, 9, 11], voicing: [0, 2, 4], progressions: ['1451'] };

describe('a style of your own', () => {
  it.each(BUILT_IN_STYLES)('is held to rules that %s keeps too', async (name) => {
    const style = ALL_STYLES[name]!;
    expect(await resolve({ extends: name })).toEqual({ form: STANDARD_FORMS, ...style });
    expect(await resolve({ extends: name, ...style })).toMatchObject(style);
    expect(instrumentNamesOf(name).sort()).toEqual(Object.keys(style.instruments).sort());
  });

  it('changes only what it names, and leaves the built-in style alone', async () => {
    const { instruments } = ALL_STYLES.dungeon!;
    const mine = await resolve({
      instruments: { lead: { decibels: 3 } },
      stingers: { door: [['bell', 0, 0, 7]] },
    });
    expect(mine.instruments).toEqual({ ...instruments, lead: { ...instruments.lead, decibels: 3 } });
    expect(instruments.lead!.decibels).not.toBe(3);
    expect(Object.keys(mine.stingers)).toEqual(['door']);
    expect(Object.keys(mine.chordStingers)).toEqual(['boss', 'hit', 'victory', 'defeat', 'reward']);
  });

  it('plays its patterns as the manual says', async () => {
    const style = await resolve({
      levels: [{ ...first, parts: { pad: 'c', bass: '15', keys: '1234', tom: 'X7' } }],
    });
    const { notes } = planBar(undefined, 1, { style, seed: 0, key: 0, roomType: '', level: 5, faint: [] });
    const pitches = (name: string) =>
      notes.filter((note) => note.instrument === name).map((note) => note.pitch);
    // The second bar of 1451 in C is F major.
    expect(pitches('pad')).toEqual([53, 65, 57, 60]);
    expect(pitches('bass')).toEqual([41, 48]);
    expect(pitches('keys')).toEqual([57, 60, 65, 69]);
    expect(pitches('tom')).toEqual([0, 4]);
  });

  it.each<[unknown, RegExp]>([
    [null, /^styles\.mine: expected an object, received null/],
    [{ extends: 'polka' }, /^styles\.mine\.extends: .*dungeon.*received "polka"/],
    [{ tempo: 3 }, /^styles\.mine\.tempo: unknown field/],
    [{ instruments: 'piano' }, /^styles\.mine\.instruments: expected an object/],
    [{ instruments: { lead: 3 } }, /^styles\.mine\.instruments\.lead: expected an object/],
    [{ stingers: 7 }, /^styles\.mine\.stingers: expected an object/],
    [
      { instruments: { oboe: { layer: 'motif', duration: 1 } } },
      /^styles\.mine\.instruments\.oboe\.patch: missing/,
    ],
    [{ instruments: { lead: { pan: 2 } } }, /lead\.pan: expected a number from -1 to 1, received 2/],
    [{ levels: [] }, /^styles\.mine\.levels\[0\]: expected an object/],
    [{ levels: [{}] }, /^styles\.mine\.levels\[0\]\.scale: missing/],
    [
      { levels: [{ ...first, progressions: ['148'] }] },
      /progressions\[0\]: expected four scale degrees.*"148"/,
    ],
    [
      { levels: [first, { parts: { bass: 'xxxxx' } }] },
      /levels\[1\]\.parts\.bass: expected .*1, 2, 4, 8 or 16.*"xxxxx"/,
    ],
    [{ levels: [first, { parts: { oboe: 'x' } }] }, /levels\[1\]\.parts\.oboe: .*lead/],
    [{ levels: [{ ...first, tunes: ['1|2'] }] }, /tunes\[0\]: expected four bars/],
    [{ rooms: { boss: {} } }, /rooms\.boss: .*upper case/],
    [{ stingers: { door: [['gong', 0, 0, 0]] } }, /stingers\.door\[0\]\[0\]: .*received "gong"/],
  ])('is refused with the path to the mistake: %j', (style, message) => {
    expect(() => resolve(style)).toThrow(message);
  });

  it('yields playable notes from any pattern that is accepted', async () => {
    const sign = fc.constantFrom(...'0123456789XxoCc<?-.'.split(''));
    const bar = fc
      .constantFrom(1, 2, 3, 4, 8, 16)
      .chain((length) => fc.string({ unit: sign, minLength: length, maxLength: length }));
    const pattern = fc.oneof(
      fc.constant('tune'),
      fc.array(bar, { minLength: 1, maxLength: 2 }).map((bars) => bars.join('|')),
    );
    await fc.assert(
      fc.asyncProperty(
        pattern,
        fc.constantFrom('pad', 'bass', 'kick', 'lead'),
        fc.nat(99),
        async (text, name, number) => {
          let style;
          try {
            style = await resolve({
              levels: [{ ...first, tunes: ['1|09|.|5-.3'], parts: { [name]: text } }],
            });
          } catch (error) {
            return String(error).includes(`styles.mine.levels[0].parts.${name}: expected`);
          }
          const { notes } = planBar(undefined, number, {
            style,
            seed: 3,
            key: 5,
            roomType: '',
            level: 2,
            faint: [],
          });
          return notes.every(
            ({ pitch, velocity, step, length }) =>
              Number.isFinite(pitch + velocity) && step + length < 16.001,
          );
        },
      ),
      { seed: 3, numRuns: 200 },
    );
  });
});
