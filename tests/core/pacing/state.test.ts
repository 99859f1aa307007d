// What every stateful pacing class promises, proved once for all of them.
import {
  BeatSheetPlayer,
  Director,
  EncounterPacer,
  parseBeatSheet,
  PeakEndManager,
  TensionTracker,
} from 'tension-engine';
import { describe, expect, test, vi } from 'vitest';
import { checkReader, hostileJson } from '../../support/hostile.js';
import { fixture, watchedBus } from './support.js';

const sheet = parseBeatSheet(fixture('beat-sheet.csv'));
const wave = (turn) => (1 + Math.sin(turn / 9)) / 2;
const enemies = [
  { name: 'rat', cost: 1 },
  { name: 'ogre', cost: 3 },
];

const CLASSES = [
  {
    file: 'tracker',
    make: (options) => new TensionTracker(options),
    act: (tracker, turn) => (tracker.impulse(`hit ${turn % 3}`, wave(turn) / 20), tracker.value),
    opened: (tracker) =>
      expect([tracker.value, tracker.history.length]).toEqual([expect.closeTo(0.55, 9), 2]),
  },
  {
    file: 'encounter-pacer',
    make: (options) => new EncounterPacer(options),
    act: (pacer, turn) => pacer.decideNextEncounter(undefined, wave(turn)),
    opened: (pacer) =>
      expect([1, 1].map((stress) => pacer.decideNextEncounter(undefined, stress).type)).toEqual([
        'recovery',
        'spike',
      ]),
  },
  {
    file: 'director',
    make: (options) => new Director(options ?? { enemies }),
    act: (director, turn) => (
      director.setPlayer({ id: 'a', stress: wave(turn) }),
      [director.phase, director.takeSpawns(0)]
    ),
    opened: (director) =>
      expect([director.phase, director.getIntensity('ally'), director.budget]).toEqual(['sustain', 0.9, 1.5]),
  },
  {
    file: 'peak-end',
    make: (options) => new PeakEndManager(options),
    act: (manager, turn) => (manager.record(wave(turn), { turn }), manager.generateSummary('defeat')),
    opened: (manager) =>
      expect(manager.generateSummary('victory').peaks.map(({ context }) => context)).toEqual([
        'ambush',
        { room: 3 },
      ]),
  },
  {
    file: 'beat-sheet-player',
    make: (options) => new BeatSheetPlayer(sheet, options),
    act: (player, turn) => [turn % 50 === 0 && player.trigger('door'), player.index, player.timeInRow],
    opened: (player) => expect([player.row.type, player.timeInRow]).toEqual(['tension', 6]),
  },
];

describe.each(CLASSES)('$file', ({ file, make, act, opened }) => {
  const run = (subject, from, to) =>
    Array.from({ length: to - from }, (_, i) => (subject.update?.(1), act(subject, from + i)));
  const saved = () => JSON.parse(fixture(`${file}-snapshot.json`).toString());

  test.each([0, 17, 100, 161])('goes on exactly as it would have from a snapshot at turn %i', (turn) => {
    const [original, copy] = [make(), make()];
    run(original, 0, turn);
    run(copy, 500, 540);
    const snapshot = original.snapshot();
    const text = JSON.stringify(snapshot);
    copy.restore(snapshot);
    expect(run(copy, turn, turn + 100)).toEqual(run(original, turn, turn + 100));
    expect(copy.snapshot()).toEqual(original.snapshot());
    expect(snapshot).toEqual(JSON.parse(text));
  });

  test('is as new after a reset', () => {
    const subject = make();
    const first = run(subject, 0, 120);
    subject.reset();
    expect(subject.snapshot()).toEqual(make().snapshot());
    expect(run(subject, 0, 120)).toEqual(first);
  });

  test('opens a version 1 snapshot, and refuses a newer one or that of another class', () => {
    const subject = make();
    subject.restore(saved());
    expect(subject.snapshot()).toEqual(saved());
    expect(() => subject.restore({ version: 2 })).toThrow(/version 2 is newer/);
    expect(() => subject.restore({ ...saved(), kind: 'Other' })).toThrow(/snapshot.kind.*"Other"/);
    opened(subject);
  });

  test('takes a damaged snapshot whole or not at all', () => {
    const subject = make();
    let before;
    const restore = (text) => ((before = subject.snapshot()), subject.restore(text));
    checkReader(hostileJson(saved()), restore, {
      runs: 150,
      onError: () => expect(subject.snapshot()).toEqual(before),
      onResult: () => {
        run(subject, 0, 3);
        make().restore(JSON.stringify(subject.snapshot()));
      },
    });
  });

  test('refuses an unknown option, or a bus that is not one', () => {
    expect(() => make({ colour: 1 })).toThrow(/options: expected .*"colour"/);
    expect(() => make({ bus: {} })).toThrow(/bus: expected a TensionBus/);
    expect(() => make(watchedBus().bus)).toThrow(/\{ bus \}/);
  });

  // An encounter pacer has no clock.
  if (!make().update) return;

  test('follows its bus across a restore, and ends with it or on its own', () => {
    const { bus, errors } = watchedBus();
    const [followed, alone] = [make({ bus }), make()];
    const timeOf = (subject) => ((s) => s.time ?? s.timeInRow ?? s.spawns.budget)(subject.snapshot());
    bus.restore({ ...bus.snapshot(), time: 900 });
    bus.update(2);
    alone.update(2);
    followed.update(2);
    expect(timeOf(followed)).toBe(timeOf(alone));
    expect(errors).toEqual([expect.stringMatching(/follows its bus/)]);
    followed.dispose();
    followed.dispose();
    bus.update(2);
    expect(timeOf(followed)).toBe(timeOf(alone));

    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const other = make({ bus });
    bus.dispose();
    other.update(1);
    expect(warn).not.toHaveBeenCalled();
    for (const delta of [NaN, -1, Infinity, '1']) alone.update(delta);
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
    expect(timeOf(alone)).toBe(timeOf(followed));
  });
});
