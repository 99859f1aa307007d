import { describe, expect, it } from 'vitest';
import { type BarPlan, barsPerRound } from '../../../src/audio/composer/bar-plan.js';
import { arrangementFor } from '../../../src/audio/styles/arrangement.js';
import { sampleCurve } from '../../../src/core/curve.js';
import { DEFAULT_SOUND } from '../../../src/core/profile/sound.js';
import { ALL_STYLES } from '../styles/all.js';
import { count, heard, passagesOf, pitched, playersIn, sceneOf, spell, stay } from './piece.js';

const LEVELS = [1, 2, 3, 4, 5];
const MUSIC = ['pad', 'bass', 'motif', 'arpeggio', 'percussion'] as const;
const styles = Object.values(ALL_STYLES);
const share = (flags: boolean[]) => flags.filter(Boolean).length / flags.length;
const intervalsOf = ({ harmony: { chord } }: BarPlan) => chord.map((tone) => (tone - chord[0]! + 12) % 12);

it('brings each layer of the music in at a tension of its own', () => {
  const entries = MUSIC.map((layer) =>
    count(101).find((i) => sampleCurve(DEFAULT_SOUND.layers[layer], i / 100) > 0)!,
  );
  expect(entries[0]).toBe(0);
  entries.slice(1).forEach((entry, i) => expect(entry).toBeGreaterThan(entries[i]!));
});

it('gives each style its own rhythms, progressions and instruments at every level', () => {
  const distinct = (of: (style) => unknown) => new Set(styles.map(of)).size;
  for (const level of LEVELS) {
    expect(distinct((style) => arrangementFor(style, level, '').progressions.join())).toBe(styles.length);
    const rhythm = (style) =>
      stay(sceneOf(style, level), 4).map((plan) => heard(plan).map(({ step }) => step));
    expect(distinct((style) => rhythm(style).join())).toBe(styles.length);
  }
  const { dungeon, synthwave, horror } = ALL_STYLES;
  for (const name of ['pad', 'keys', 'bass', 'lead', 'horn', 'arp', 'kick', 'snare', 'hat'])
    expect(new Set([dungeon, synthwave, horror].map((style) => style!.instruments[name]!.patch)).size).toBe(
      3,
    );
});

it.each(['dungeon', 'synthwave', 'horror'])(
  '%s darkens from open chords, through minor, to semitones and tritones',
  (name) => {
    const opening = (level: number) => intervalsOf(stay(sceneOf(ALL_STYLES[name]!, level), 1)[0]!);
    expect(opening(1)).toEqual([0, 2, 7]);
    expect(opening(3)).toEqual(expect.arrayContaining([3, 7]));
    expect(opening(4)).toContain(1);
    expect(opening(5)).toEqual(expect.arrayContaining([1, 6]));
  },
);

describe.each(Object.entries(ALL_STYLES))('the %s score', (name, style) => {
  const roundsOf = (level: number, roomType = '') =>
    stay(
      sceneOf(style, level, { roomType, seed: name.length + level, key: (5 * level) % 12 }),
      2 * barsPerRound(style, level, roomType),
    );
  const levels = LEVELS.map((level) => roundsOf(level));
  const rooms = [
    roundsOf(5, 'BOSS'),
    ...['SHOP', 'TITLE', 'VICTORY', 'DEFEAT'].map((room) => roundsOf(1, room)),
  ];

  it('is the same for one seed, and differs between seeds', () => {
    const play = (seed: number) => stay(sceneOf(style, 3, { seed }), 8).map(({ notes }) => notes);
    expect(play(7)).toEqual(play(7));
    expect(new Set(count(6).map((seed) => play(seed).map(spell).join())).size).toBe(6);
  });

  it('stays in the scale that it tells, in range and inside the bar', () => {
    const strays = [...levels, ...rooms].flat().flatMap((plan) =>
      pitched(plan).filter(({ instrument, pitch, step, length, velocity }) => {
        const above = pitch - style.instruments[instrument]!.note!;
        const isTimed = step >= 0 && length > 0 && step + length < 16.001;
        return !(
          plan.harmony.scale.includes(pitch % 12) &&
          above >= -6 &&
          above <= 36 &&
          isTimed &&
          velocity < 4
        );
      }),
    );
    expect(strays).toEqual([]);
  });

  it('plays more notes at each level', () => {
    const rates = levels.map(
      (plans, i) => (plans.flatMap(heard).length / plans.length) * [60, 90, 120, 140, 160][i]!,
    );
    rates.slice(1).forEach((rate, i) => expect(rate).toBeGreaterThan(1.1 * rates[i]!));
  });

  it('never misses a beat from level 3 up', () => {
    for (const plan of [...levels.slice(2), rooms[0]!].flat()) {
      const steps = heard(plan).map(({ step }) => step);
      expect(steps, `level ${plan.scene.level}, bar ${plan.bar}`).toEqual(
        expect.arrayContaining([0, 4, 8, 12]),
      );
    }
  });

  it.each([1, 2])('has air between its phrases at level %d, and a tune for part of the time', (level) => {
    const plans = levels[level - 1]!;
    const breaths = plans.filter((plan) => heard(plan).every(({ step, length }) => step + length <= 12));
    expect(breaths.length / plans.length).toBeGreaterThan(0.05);
    expect(share(plans.map((plan) => playersIn([plan], 'tune').length > 0))).toBeGreaterThan(0.3);
    expect(share(plans.map((plan) => playersIn([plan], 'tune').length > 0))).toBeLessThan(0.9);
  });

  it.each(LEVELS)('hands the tune on, changes key, thins out and fills up again at level %d', (level) => {
    const passages = passagesOf(levels[level - 1]!);
    const solos = passages.map((plans) => playersIn(plans, 'tune')).filter(({ length }) => length > 0);
    expect(new Set(solos.map(String)).size).toBeGreaterThan(1);
    expect(new Set(passages.map(([first]) => first!.harmony.key)).size).toBeGreaterThan(1);
    const sizes = passages.map((plans) => playersIn(plans.slice(0, 3)).length).filter(Boolean);
    expect(Math.min(...sizes)).toBeLessThanOrEqual(level < 4 ? 4 : 6);
    expect(Math.min(...sizes)).toBeLessThanOrEqual(0.6 * Math.max(...sizes));
  });

  it('ends each whole tune on the key note, over a dominant and then the home chord', () => {
    const tunes = passagesOf([...levels, ...rooms].flat().filter(({ progress }) => !progress.ended)).filter(
      ([first]) => {
        const { tune, bars } = first!.progress.place.passage;
        return tune === 'ending' || (bars === 8 && /theme|second|episode|contrast/.test(tune ?? ''));
      },
    );
    expect(tunes.length).toBeGreaterThan(20);
    for (const plans of tunes) {
      const [dominant, home] = plans.slice(-2).map(({ harmony }) => harmony);
      const { cadence } = arrangementFor(style, plans[0]!.scene.level, plans[0]!.scene.roomType);
      expect([1, 4, 6, Number(cadence![1]) - 1]).toContain(dominant!.scale.indexOf(dominant!.chord[0]!));
      expect(home!.chord[0]).toBe(home!.scale[0]);
      expect(heard(plans.at(-1)!).findLast(({ role }) => role === 'tune')!.pitch % 12).toBe(home!.scale[0]);
    }
  });

  it('keeps the long notes of its tunes on the chord', () => {
    const long = levels.flat().flatMap((plan) =>
      heard(plan)
        .filter(({ role, length }) => role === 'tune' && length >= 6)
        .map(({ pitch }) => plan.harmony.chord.includes(pitch % 12)),
    );
    expect(share(long)).toBeGreaterThan(0.8);
  });

  it('holds no note a semitone from one on which the tune dwells, and no close interval low in a chord', () => {
    const together = (a, b) => Math.min(a.step + a.length, b.step + b.length) - Math.max(a.step, b.step);
    const faults = [...levels, ...rooms].flat().flatMap((plan) => {
      const notes = pitched(plan);
      return notes.flatMap((held) =>
        notes.filter((other) => {
          const above = other.pitch - held.pitch;
          const rubs = other.role === 'tune' && /chord|line/.test(held.role) && Math.abs(above) === 1;
          const isChord = held.role === 'chord' && other.instrument === held.instrument;
          return (
            together(held, other) > 4 && (rubs || (isChord && held.pitch < 47 && above > 0 && above < 5))
          );
        }),
      );
    });
    expect(faults).toEqual([]);
  });

  it.each([3, 4, 5])('ends the phrases of its statement with a drum fill at level %d', (level) => {
    const filling = Object.keys(arrangementFor(style, level, '').fills);
    const statement = passagesOf(levels[level - 1]!).find(([first]) => first!.progress.place.passage.tune)!;
    const drums = (bar: number) =>
      heard(statement[bar]!).filter(({ instrument, step }) => filling.includes(instrument) && step >= 8)
        .length;
    for (const bar of [3, 7]) expect(drums(bar)).toBeGreaterThan(drums(bar - 1));
  });

  it('has music of its own for each room, and ends after a defeat', () => {
    rooms.forEach((plans) => {
      const same = stay({ ...plans[0]!.scene, roomType: '' }, 4);
      expect(plans.slice(0, 4).map(heard).map(spell)).not.toEqual(same.map(heard).map(spell));
      expect(playersIn(plans.slice(0, 8), 'tune')).not.toEqual([]);
    });
    const lament = barsPerRound(style, 1, 'DEFEAT');
    expect(
      stay(sceneOf(style, 1, { roomType: 'DEFEAT' }), lament + 40)
        .slice(lament)
        .flatMap(heard),
    ).toEqual([]);
  });
});

describe('voice leading', () => {
  const plans = [2, 3].flatMap((level) => stay(sceneOf(ALL_STYLES.dungeon!, level), 112));
  const pairs = passagesOf(plans).flatMap((bars) => bars.slice(1).map((plan, i) => [bars[i]!, plan]));
  const partIn = (plan: BarPlan, name: string) => heard(plan).filter(({ instrument }) => instrument === name);

  it('moves the voices of a chord by a third at most, and seldom in parallel fifths', () => {
    const chords = pairs
      .filter(([plan]) => plan!.scene.level === 3)
      .map((pair) => pair.map((plan) => partIn(plan, 'pad').map(({ pitch }) => pitch)))
      .filter(([from, to]) => from!.length > 0 && to!.length > 0);
    const moves = chords.flatMap(([from, to]) =>
      to!.map((pitch) => Math.min(...from!.map((other) => Math.abs(other - pitch)))),
    );
    expect(share(moves.map((move) => move <= 4))).toBeGreaterThan(0.95);
    const parallel = chords.map(
      ([from, to]) =>
        from!.length === to!.length &&
        from!.some(
          (low, i) => low !== to![i] && from!.some((high, j) => high - low === 7 && to![j]! - to![i]! === 7),
        ),
    );
    expect(chords.length).toBeGreaterThan(50);
    expect(share(parallel)).toBeLessThan(0.03);
  });

  it('gives two counter-lines different notes', () => {
    const meetings = plans.flatMap((plan) => {
      const [violins, flute] = ['violins', 'lead'].map((name) => partIn(plan, name)[0]);
      return violins?.role === 'line' && flute?.role === 'line' ? [violins.pitch === flute.pitch] : [];
    });
    expect(meetings.length).toBeGreaterThan(10);
    expect(share(meetings)).toBeLessThan(0.15);
  });

  it('turns a figure round at the end of a phrase without stumbling on a repeated note', () => {
    const ends = plans.filter(({ scene, progress }) => scene.level === 3 && progress.place.bar % 4 === 3);
    const turns = ends.map((plan) =>
      partIn(plan, 'arp')
        .slice(-4)
        .map(({ pitch }) => pitch),
    );
    expect(new Set(turns.map(String)).size).toBeGreaterThan(10);
    expect(turns.filter((turn) => turn.some((pitch, i) => pitch === turn[i - 1]))).toEqual([]);
  });

  it('sets a counter-line against the tune in consonances, and moves it mostly by step', () => {
    const lines = passagesOf(plans.filter(({ scene }) => scene.level === 2)).map((bars) =>
      bars.flatMap((plan) =>
        partIn(plan, 'violins')
          .filter(({ role }) => role === 'line')
          .map((note) => ({ note, plan })),
      ),
    );
    const moves = lines.flatMap((line) =>
      line.slice(1).map(({ note }, i) => Math.abs(note.pitch - line[i]!.note.pitch)),
    );
    expect(share(moves.map((move) => move <= 2))).toBeGreaterThan(0.65);
    const intervals = lines.flat().flatMap(({ note, plan }) =>
      heard(plan)
        .filter(({ role, step }) => role === 'tune' && step === note.step)
        .map(({ pitch }) => (pitch - note.pitch + 48) % 12),
    );
    expect(intervals.length).toBeGreaterThan(15);
    expect(share(intervals.map((interval) => [3, 4, 5, 7, 8, 9].includes(interval)))).toBeGreaterThan(0.8);
  });
});
