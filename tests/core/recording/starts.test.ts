import { Recorder, Replay, TensionBus } from 'tension-engine';
import { expect, it } from 'vitest';
import { RecentRecorder } from '../../../src/core/recording/recent.js';
import { run } from '../../support/bus.js';

function replayed(recording) {
  const replay = new Replay(recording);
  replay.advance(1e6);
  return replay.bus.frame;
}

it.each([
  ['a fade in', (bus) => bus.setMood('paused', 1, { fade: 1 })],
  ['a fade out', (bus) => (bus.setMood('paused', 1, { fade: 0 }), bus.setMood('paused', 0.1, { fade: 2 }))],
  ['a pause', (bus) => bus.pause()],
  ['a pause without its mood', (bus) => (bus.pause(), bus.setMood('paused', 0))],
  ['a resume', (bus) => (bus.pause(), bus.update(1), bus.resume())],
])("a recording that starts during %s has the pause's mood right", (_, begin) => {
  const bus = new TensionBus();
  begin(bus);
  bus.update(0.1);
  const recorder = new Recorder(bus);
  run(bus, 0.1);
  expect(replayed(recorder.recording()).moods.paused).toBeCloseTo(bus.frame.moods.paused, 3);
});

it('a VICTORY room is calm in a new recording, and stays an ordinary one in an older file', () => {
  const bus = new TensionBus();
  const recorder = new Recorder(bus);
  bus.setTension(4, 'victory');
  run(bus, 3);
  expect(replayed(recorder.recording()).value).toBe(0);
  expect(replayed({ ...recorder.recording(), profile: { version: 1 } }).value).toBe(0.8);
});

it("a tool's own recorder keeps the latest half hour to an hour", () => {
  const bus = new TensionBus();
  const recorder = new RecentRecorder(bus);
  run(bus, 100 * 60);
  const { start, steps } = recorder.recording();
  expect([start.time, steps.length]).toEqual([expect.closeTo(60 * 60, 3), 40 * 3600]);
});
