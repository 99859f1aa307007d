import { describe, expect, it } from 'vitest';
import { resolveStyle } from '../styles/all.js';
import { heard, nameOf, passagesOf, playersIn, sceneOf, stay } from './piece.js';

const first = { scale: [0, 2, 4, 5, 7, 9, 11], voicing: [0, 2, 4], progressions: ['1451'] };
const parts = { pad: 'c', guitar: '1324', bass: '1.5.', lead: 'tune', kick: 'XxXx' };
const tunes = ['1- 3- 5- 3- | 4- 6- 8- .. | 5- 7- 9- 7- | 8- -- -- ..'];
const passage = { name: 'verse', bars: 4, dynamics: 'f', play: 'all' };

describe('a style with levels of its own', () => {
  it('inherits the form, and plays it on its own instruments alone', async () => {
    const plans = stay(sceneOf(await resolveStyle({ levels: [{ ...first, tunes, parts }] }), 3), 56);
    expect(playersIn(plans)).toEqual(Object.keys(parts).sort());
    expect(new Set(passagesOf(plans).map((bars) => playersIn(bars).join())).size).toBeGreaterThan(2);
    expect(new Set(plans.map(({ harmony }) => harmony.key)).size).toBe(2);
  });

  it('plays its own progressions to the letter, and its own tune', async () => {
    const plans = stay(
      sceneOf(await resolveStyle({ levels: [{ ...first, tunes, parts }] }), 3, { key: 0 }),
      56,
    );
    plans.forEach(({ harmony: { scale, chord } }, bar) =>
      expect(scale.indexOf(chord[0]!)).toBe([0, 3, 4, 0][bar % 4]),
    );
    const tune = plans
      .slice(0, 4)
      .flatMap(heard)
      .filter(({ role }) => role === 'tune');
    expect(tune.map(({ pitch }) => pitch - tune[0]!.pitch)).toEqual([
      0, 4, 7, 4, 5, 9, 12, 7, 11, 14, 11, 12,
    ]);
  });

  it("gets the seed's theme where it writes no tunes", async () => {
    const style = await resolveStyle({ levels: [{ ...first, parts }] });
    const [one, two] = [1, 2].map((seed) => stay(sceneOf(style, 3, { seed }), 1)[0]!.sheet.melody);
    expect(one!.flat().length).toBeGreaterThan(12);
    expect(one).not.toEqual(two);
  });

  it('has everybody play all the time, as written, with an empty form', async () => {
    const style = await resolveStyle({ levels: [{ ...first, tunes, parts }], form: {} });
    for (const plan of stay(sceneOf(style, 3), 40)) {
      expect(playersIn([plan])).toEqual(Object.keys(parts).sort());
      expect(plan.notes.find(({ instrument }) => instrument === 'kick')!.velocity).toBe(1);
    }
  });

  it('follows a form of its own, with the parts that it gives a passage', async () => {
    const form = {
      1: [
        { ...passage, play: 'bass figure@3' },
        { ...passage, name: 'break', bars: 1, play: '', dynamics: 'p', key: 2 },
      ],
    };
    const style = await resolveStyle({
      levels: [{ ...first, parts, passages: { break: { tom: 'X' } } }],
      form,
    });
    const plans = stay(sceneOf(style, 2), 5);
    expect(
      plans.map((plan) =>
        [...new Set(plan.notes.filter(({ role }) => role !== 'ambience').map(({ instrument }) => instrument))]
          .sort()
          .join(),
      ),
    ).toEqual(['bass', 'bass', 'bass,guitar', 'bass,guitar', 'tom']);
    expect(plans[4]!.harmony.key).toBe('E');
  });

  it.each([{}, { 1: [passage] }, { CAVE: [passage] }])(
    'still ends after a defeat with the form %j',
    async (form) => {
      const plans = stay(sceneOf(await resolveStyle({ form }), 1, { roomType: 'DEFEAT' }), 8);
      expect(plans.map((plan) => heard(plan).length > 0).lastIndexOf(true)).toBe(3);
    },
  );

  it("keeps the levels' passages when it gives a form only to a room", async () => {
    const plans = stay(sceneOf(await resolveStyle({ form: { CAVE: [passage] } }), 3), 24);
    expect(passagesOf(plans).map(([plan]) => nameOf(plan!))).toEqual(['statement', 'answer', 'middle']);
  });

  it('keeps a part that a room silences out of every passage', async () => {
    const style = await resolveStyle({ rooms: { CAVE: { parts: { keys: '.', bass: '.' } } } });
    const players = playersIn(stay(sceneOf(style, 3, { roomType: 'CAVE' }), 56));
    expect(players.filter((name) => ['keys', 'bass', 'lead'].includes(name))).toEqual(['lead']);
  });

  it('composes from any character that is accepted', async () => {
    const rhythms = ['x', '...x', 'xxx', 'xxxx xxxx xxxx xxxx', '.x'];
    for (const [seed, rhythm] of [...rhythms, ...rhythms, ...rhythms].entries()) {
      const theme = {
        motifs: [rhythm],
        answers: [rhythms[seed % 4]],
        closes: [rhythms[seed % 3]],
        leaps: seed % 2,
      };
      const notes = stay(sceneOf(await resolveStyle({ theme }), 4, { seed }), 40).flatMap(heard);
      expect(
        notes.filter(({ pitch, velocity, length }) => !Number.isFinite(pitch + velocity) || length <= 0),
      ).toEqual([]);
    }
  });

  it.each<[unknown, RegExp]>([
    [{ form: { 6: [passage] } }, /form\W+6\W*: .*a level/],
    [{ form: { 1: [] } }, /form\W+1/],
    [{ form: { 1: [{ ...passage, dynamics: 'loud' }] } }, /\[0\]\.dynamics: expected marks from pp/],
    [{ form: { 1: [{ ...passage, play: 'harp' }] } }, /\[0\]\.play: expected all, or roles/],
    [{ form: { 1: [{ ...passage, bars: 1.5 }] } }, /\[0\]\.bars: expected a whole number/],
    [{ form: { 1: [{ ...passage, key: [0, 'D'] }] } }, /\[0\]\.key\[1\]: .*relative/],
    [
      { theme: { motifs: ['....'], answers: ['x'], closes: ['x'], leaps: 0 } },
      /theme\.motifs\[0\]: .*with a note/,
    ],
    [{ levels: [{ ...first, cadence: 'IV' }] }, /cadence: expected two scale degrees/],
  ])('is refused with the path to a mistake in its form: %j', (style, message) => {
    expect(() => resolveStyle(style)).toThrow(message);
  });
});
