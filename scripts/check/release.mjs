// Holds the package to the last release: its API lines, its frozen fixtures, and the results of its bus and plans.
// Run after the build.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as current from 'tension-engine';
import { runnerImport } from 'vite';
import { alias, root } from '../entries.mjs';
import { importReleasedCore, RELEASE, releasedFile, releasedPaths } from '../release.mjs';

/** The released lines that the snapshot no longer has in their order. */
function lostLines(before, now) {
  const lines = now.split('\n');
  let next = 0;
  return before.split('\n').filter((line) => {
    const at = line ? lines.indexOf(line, next) : next - 1;
    if (at >= 0) next = at + 1;
    return line && at < 0;
  });
}

for (const path of releasedPaths('api')) {
  const lost = lostLines(releasedFile(path).toString(), readFileSync(root + path, 'utf8'));
  assert.deepEqual(lost, [], `${path} may only grow, and has lost these lines:\n${lost.join('\n')}`);
}
for (const path of releasedPaths('tests/fixtures/v1'))
  assert.ok(readFileSync(root + path).equals(releasedFile(path)), `${path} is frozen, and has changed.`);

const released = await importReleasedCore();
const support = await runnerImport(`${root}tests/support/bus.ts`, { configFile: false, resolve: { alias } });
const { busCall, perform } = support.module;

/** All that a program of the release could see. A restore now goes back to the saved beat, and is left out. */
function play({ TensionBus }, calls) {
  const bus = new TensionBus();
  const seen = [];
  const frameOf = (frame) => ({ ...frame, moods: undefined, curves: undefined });
  bus.on('error', () => seen.push('error'));
  bus.on('frame', (frame) => seen.push(frameOf(frame), bus.beat(), bus.anticipation));
  for (const type of ['level', 'phase', 'room', 'cue']) bus.on(type, (what) => seen.push(what));
  for (const call of calls) {
    const result = perform(bus, call, {});
    if (call[0] === 'setTension') seen.push(result);
    seen.push({ ...bus.explain(), moods: undefined });
  }
  return seen;
}

// The release stored a null rate, and then could not open what it had stored.
const call = busCall.filter(([method, , , options]) => method !== 'rewind' && options?.decayRate !== null);
fc.assert(
  fc.property(fc.array(call, { maxLength: 200, size: 'max' }), fc.string(), (calls, seed) => {
    assert.deepEqual(play(current, calls), play(released, calls));
    assert.deepEqual(current.planRun({ rooms: 20, seed }), released.planRun({ rooms: 20, seed }));
  }),
  { seed: 1, numRuns: 500 },
);
console.log(
  `Since ${RELEASE}, api/ has only grown, its fixtures stand, and its bus and plans give the same results.`,
);
