import { Recorder, Replay, TensionBus } from 'tension-engine';
import { expect, test } from 'vitest';
import { commandsOf } from '../../src/core/bus/port.js';
import { Overrides } from '../../src/live/overrides.js';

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
  return { bus, play, overrides: new Overrides(commandsOf(bus, 'test')) };
}

test("a held level wins over the game's own override, whose latest comes back afterwards", () => {
  const { bus, play, overrides } = start();
  bus.override(2);
  overrides.holdValue(1);
  play(() => bus.override(3));
  expect(bus.frame.target).toBe(1);
  overrides.releaseAll();
  expect(bus.explain().override).toBe(0.6);
});

test('a held mood wins over one of its group that the game sets on every frame, in a replay too', () => {
  const { bus, play, overrides } = start();
  const recorder = new Recorder(bus);
  overrides.holdMood('cave', 1);
  expect(play(() => bus.setMood('forest', 1, { fade: 0 }))).toMatchObject({ cave: 1, forest: 0 });
  const replay = new Replay(recorder.recording());
  replay.advance(replay.duration);
  expect(replay.bus.frame.moods).toEqual(bus.frame.moods);
  overrides.releaseMood('cave');
  expect(play()).toMatchObject({ cave: 0, forest: 1 });
});

test('holding another of a group lets the first go, and the game gets back what it had before', () => {
  const { bus, play, overrides } = start();
  bus.setMood('cave', 0.5);
  overrides.holdMood('cave', 1);
  overrides.holdMood('forest', 1);
  expect([...overrides.moods.keys()]).toEqual(['forest']);
  overrides.releaseAll();
  expect(play()).toMatchObject({ cave: 0.5, forest: 0 });
});

test('holds outlast a reset, and do not come back as the game’s own through a snapshot', () => {
  const { bus, play, overrides } = start();
  overrides.holdValue(0.8);
  overrides.holdMood('cave', 1);
  const saved = bus.snapshot();
  bus.reset();
  expect([play().cave, bus.frame.target]).toEqual([1, 0.8]);
  bus.restore(saved);
  overrides.releaseAll();
  expect([play().cave, bus.explain().override]).toEqual([0, null]);
});

test('the paused mood is on after a hold if the game paused meanwhile', () => {
  const { bus, play, overrides } = start();
  overrides.holdMood('paused', 0);
  bus.pause();
  expect(play().paused).toBe(0);
  overrides.releaseAll();
  expect(play().paused).toBe(1);
});
