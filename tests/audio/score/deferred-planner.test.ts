import { expect, it } from 'vitest';
import { DeferredPlanner } from '../../../src/audio/score/deferred-planner.js';
import { ScorePlanner } from '../../../src/audio/score/planner.js';
import { silentScore } from '../support/planned.js';
import { stepped } from '../support/stepped.js';

it('hands the built-in music over in mid-bar with no break, and the first score comes in on the bar line', () => {
  const deferred = new DeferredPlanner();
  const run = stepped({ planner: deferred });
  run.runTo(1.3);
  const planner = new ScorePlanner(() => {});
  deferred.handOver(planner);
  run.runTo(2.3);
  expect(run.spans.map(({ from, joins }) => [from, joins])).toEqual(
    run.spans.map((_, i) => [i / 4, i === 0]),
  );
  planner.use(silentScore({ version: 1, sections: { a: { bpm: 100, layers: [{ src: 'a', bars: 1 }] } } }));
  run.runTo(6);
  expect(run.changes()).toEqual([
    [null, 0],
    ['a', 4],
  ]);
});
