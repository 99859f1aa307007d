// Runs in an empty project that has the package and none of its peers: once in Node, and once in a worker.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { isMainThread, Worker } from 'node:worker_threads';
import {
  lintPacing,
  packRecording,
  parseRecording,
  planRun,
  Recorder,
  Replay,
  TensionBus,
} from 'tension-engine';

const bus = new TensionBus();
const recorder = new Recorder(bus);
const plan = planRun({ rooms: 12, seed: 1 });
for (const { level, type } of plan) {
  bus.setTension(level, type);
  for (let i = 0; i < 300; i++) bus.update(1 / 60);
}
assert.equal(bus.frame.bpm, 160);
assert.deepEqual(lintPacing(plan), []);

const replay = new Replay(parseRecording(packRecording(recorder.recording())));
replay.advance(replay.duration);
assert.equal(replay.bus.frame.room.type, 'BOSS');

const require = createRequire(import.meta.url);
assert.equal(require('tension-engine/schemas/profile.json').type, 'object');
for (const peer of Object.keys(require('tension-engine/package.json').peerDependencies)) {
  assert.throws(() => require.resolve(peer), `${peer} was installed, though it is optional`);
}

if (isMainThread) new Worker(new URL(import.meta.url));
