// Stems, live: what stretching costs, and how that grows with the number of layers.
import { median } from '../scripts/median.mjs';
import { openBench, ratio } from './live/harness.mjs';

const STEMS = 'bench/live/stems.ts';
const FOLLOW = [0.75, 1.34];
const RIVALS = {
  'one stretched layer': [STEMS, 'layers', 1, FOLLOW],
  'six stretched layers': [STEMS, 'layers', 6, FOLLOW],
  'six layers at their own tempo': [STEMS, 'layers', 6],
};

export default async function run() {
  const bench = await openBench([STEMS]);
  const rounds = await bench
    .compare({ silence: [STEMS, 'silence'], ...RIVALS }, { seconds: 2 })
    .finally(() => bench.close());
  return Object.entries({ audio: 'audio thread', renderer: 'whole renderer' }).flatMap(([where, label]) => [
    ...Object.keys(RIVALS).map((name) => ({
      name: `${label}, ${name}`,
      value: median(rounds.map((costs) => costs[name][where])),
      unit: '% of a core',
    })),
    {
      name: `${label}, six stretched layers over one`,
      value: ratio(rounds, 'six stretched layers', 'one stretched layer', where),
      unit: 'x',
      atMost: 1.5,
    },
  ]);
}
