import fc from 'fast-check';
import { it } from 'vitest';
import { checkTransitions, games } from './transitions.js';

it('a transition does what its rule says, whatever the fade, pickup, tail, bridge, loops and changes of mind', async () => {
  await fc.assert(fc.asyncProperty(games, checkTransitions), { seed: 12, numRuns: 80, endOnFailure: true });
}, 200_000);
