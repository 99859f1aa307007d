import { lintPacing, Recorder, Replay, TensionBus } from 'tension-engine';
import { expect, test } from 'vitest';
import { holdsOf } from '../../../src/core/bus/holds.js';

function start() {
  const bus = new TensionBus({
    profile: { moods: { cave: { group: 'biome' }, forest: { group: 'biome' } } },
  });
  const play = (eachFrame = () => {}) => {
    for (let i = 0; i < 40; i++) {
      eachFrame();
      bus.update(0.1);
    }
    return bus.frame.moods;
  };
  const releaseAll = () => {
    const holds = holdsOf(bus, 'test');
    holds.holdValue(null);
    for (const name of holds.moods.keys()) holds.releaseMood(name);
  };
  return { bus, play, holds: holdsOf(bus, 'test'), releaseAll };
}

test("a held level wins over the game's own override, whose latest comes back afterwards", () => {
  const { bus, play, holds, releaseAll } = start();
  bus.override(2);
  holds.holdValue(1);
  play(() => bus.override(3));
  expect(bus.frame.target).toBe(1);
  releaseAll();
  expect(bus.explain().override).toBe(0.6);
});

test('a held mood wins over one of its group that the game sets on every frame, in a replay too', () => {
  const { bus, play, holds } = start();
  const recorder = new Recorder(bus);
  holds.holdMood('cave', 1);
  expect(play(() => bus.setMood('forest', 1, { fade: 0 }))).toMatchObject({ cave: 1, forest: 0 });
  const replay = new Replay(recorder.recording());
  replay.advance(replay.duration);
  expect(replay.bus.frame.moods).toEqual(bus.frame.moods);
  holds.releaseMood('cave');
  expect(play()).toMatchObject({ cave: 0, forest: 1 });
});

test('holding another of a group lets the first go, and the game gets back what it had before', () => {
  const { bus, play, holds, releaseAll } = start();
  bus.setMood('cave', 0.5);
  holds.holdMood('cave', 1);
  holds.holdMood('forest', 1);
  expect([...holds.moods.keys()]).toEqual(['forest']);
  releaseAll();
  expect(play()).toMatchObject({ cave: 0.5, forest: 0 });
});

test('holds outlast a reset, and do not come back as the game’s own through a snapshot', () => {
  const { bus, play, holds, releaseAll } = start();
  holds.holdValue(0.8);
  holds.holdMood('cave', 1);
  const saved = bus.snapshot();
  bus.reset();
  expect([play().cave, bus.frame.target]).toEqual([1, 0.8]);
  bus.restore(saved);
  releaseAll();
  expect([play().cave, bus.explain().override]).toEqual([0, null]);
});

test('the paused mood is on after a hold if the game paused meanwhile', () => {
  const { bus, play, holds, releaseAll } = start();
  holds.holdMood('paused', 0);
  bus.pause();
  expect(play().paused).toBe(0);
  releaseAll();
  expect(play().paused).toBe(1);
});

test('a snapshot is the same with and without a hold', () => {
  const [free, held] = [start(), start()];
  held.holds.holdValue(1);
  held.holds.holdMood('cave', 1);
  const [expected, saved] = [free, held].map(({ bus, play }) => {
    bus.setTension(2);
    bus.setMood('forest');
    play();
    const { count: _count, moods, ...rest } = bus.snapshot();
    return { ...rest, moods: moods.map(({ name, weight, target }) => [name, weight, target]) };
  });
  expect(saved).toEqual(expected);
});

test('a hold is marked in a recording, and the lint judges the game without it', () => {
  const [free, held] = [null, 1].map((value) => {
    const { bus, holds } = start();
    const recorder = new Recorder(bus);
    bus.setTension(2);
    for (let second = 0; second < 120; second++) {
      holds.holdValue(second > 5 && second < 100 ? value : null);
      bus.update(1);
    }
    return recorder.recording();
  });
  expect(new Replay(held).marks.map(({ kind, time }) => [kind, time])).toEqual([
    ['hold-start', 6],
    ['hold-end', 100],
  ]);
  expect(new Replay(held).explain(50).override).toBe(1);
  expect(lintPacing(held)).toEqual(lintPacing(free));
});
