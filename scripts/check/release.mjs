// Holds the package to the last release: its manual's samples still compile, and what it stored still opens.
// Run after the build.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as current from 'tension-engine';
import { runnerImport } from 'vite';
import { alias, root } from '../entries.mjs';
import { importReleasedCore, RELEASE, releasedFile, releasedPaths } from '../release.mjs';
import { compileSamples } from './samples.mjs';

const pages = ['README.md', ...releasedPaths('docs').filter((path) => /^docs\/[\w-]+\.md$/.test(path))];
const samples = compileSamples('released-samples', pages, (page) => releasedFile(page).toString());

// The tests open each of these.
for (const path of ['tests/fixtures/v1', 'tests/fixtures/v1-additions'].flatMap((folder) =>
  releasedPaths(folder),
))
  assert.ok(readFileSync(root + path).equals(releasedFile(path)), `${path} is frozen, and has changed.`);

const released = await importReleasedCore();
const support = await runnerImport(`${root}tests/support/bus.ts`, { configFile: false, resolve: { alias } });
const { busCall, moodyCall, MOODY_PROFILE, perform } = support.module;

/** Random play on the released bus, and all that a game could store of it. */
function store(calls, seed) {
  const bus = new released.TensionBus({ profile: MOODY_PROFILE });
  const [recorder, director] = [new released.Recorder(bus), new released.Director({ bus, seed })];
  bus.on('error', () => {});
  const memory = {};
  for (const call of calls) perform(bus, call, memory);
  return {
    profile: JSON.stringify(released.diffProfile(bus.profile)),
    snapshot: JSON.stringify(bus.snapshot()),
    director: JSON.stringify(director.snapshot()),
    recording: released.packRecording(recorder.recording()),
    plan: released.formatPlan(released.planRun({ rooms: 20, seed }), 'csv'),
  };
}

function open(core, stored, seed) {
  const bus = new core.TensionBus({ profile: stored.profile });
  const director = new core.Director({ seed });
  bus.on('error', () => {});
  bus.restore(stored.snapshot);
  director.restore(stored.director);
  return {
    profile: core.diffProfile(bus.profile),
    snapshot: bus.snapshot(),
    frame: bus.update(0.5),
    director: director.snapshot(),
    trace: core.traceRecording(core.parseRecording(stored.recording), { step: 0 }),
    plans: [core.parsePlan(stored.plan), core.planRun({ rooms: 20, seed })],
  };
}

const screen = fc.tuple(
  fc.constant('setTension'),
  fc.constant(4),
  fc.constantFrom('TITLE', 'victory', 'DEFEAT'),
);
const call = fc
  .oneof({ weight: 10, arbitrary: moodyCall }, { weight: 5, arbitrary: busCall }, screen)
  .filter(([method]) => method in released.TensionBus.prototype || method === 'rewind');
fc.assert(
  fc.property(fc.array(call, { maxLength: 120, size: 'max' }), fc.string(), (calls, seed) => {
    // A game that is saved in one of these rooms gets their new rules, as the changelog says.
    const stored = store([...calls, ['setTension', 2, 'COMBAT']], seed);
    assert.deepEqual(open(current, stored, seed), open(released, stored, seed));
  }),
  { seed: 1, numRuns: 300 },
);
console.log(`The ${samples} samples of ${RELEASE} compile, and what it stores opens with the same results.`);
