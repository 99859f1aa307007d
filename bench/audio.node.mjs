// The built-in music, live: its cost against Tone synths, its start, and its memory.
// AUDIO_BENCH=cost, start or memory runs one part.
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../scripts/median.mjs';
import { openBench, ratio } from './live/harness.mjs';

const RIVALS = { empty: 'an empty worklet', tone: 'five Tone synths, reverb and limiter' };
const [ENGINE, TONE] = ['engine', 'tone'].map((name) => `bench/live/${name}.ts`);

async function cost(bench, styles) {
  const rounds = await bench.compare(
    {
      silence: [ENGINE, 'silence'],
      empty: [ENGINE, 'emptyWorklet'],
      tone: [TONE, 'fiveSynths'],
      ...Object.fromEntries(styles.map((style) => [style, [ENGINE, 'fullest', style]])),
    },
    { rounds: 5, seconds: 1.5, warmUp: 15 },
  );
  const places = [
    ['audio', 'audio thread', 8],
    ['renderer', 'whole renderer', 6],
  ];
  return places.flatMap(([where, label, atLeast]) => [
    ...['empty', 'tone', ...styles].map((name) => ({
      name: `${label}, ${RIVALS[name] ?? `${name} at level 5`}`,
      value: median(rounds.map((costs) => costs[name][where])),
      unit: '% of a core',
    })),
    ...styles.map((style) => ({
      name: `${label}, ${style}`,
      value: ratio(rounds, 'tone', style, where),
      unit: 'x cheaper',
      atLeast,
    })),
  ]);
}

async function start(bench, styles) {
  const cases = [
    ['level 1', 1, true],
    ['level 5', 5, true],
    ['level 5, with the loading of Tone', 5, false],
  ];
  const rows = [];
  for (const [label, ...values] of cases) {
    const times = [];
    for (const style of styles) {
      const tab = await bench.open(ENGINE);
      times.push(await tab.call('firstSound', style, ...values).finally(tab.close));
    }
    rows.push({ name: `first sound at ${label}`, value: median(times), unit: 'ms' });
  }
  return rows;
}

async function memory(bench, styles) {
  const rows = [];
  for (const style of styles) {
    const tab = await bench.open(ENGINE);
    await tab.call('setUp');
    const empty = await bench.memory(tab);
    const used = async () => (await bench.memory(tab)) - empty;
    await tab.call('builtIn', style);
    await tab.call('tour');
    rows.push({ name: `memory of ${style} in use`, value: await used(), unit: 'MB', atMost: 12 });
    if (style === styles.at(-1)) {
      await tab.call('swap', 200);
      const early = await used();
      await tab.call('swap', 600);
      rows.push(
        { name: 'memory after 200 swaps of every style and eleven keys', value: early, unit: 'MB' },
        { name: 'growth from there to 800 swaps', value: (await used()) - early, unit: 'MB', atMost: 2 },
      );
      await tab.call('dispose');
      await sleep(10_000);
      rows.push({ name: 'memory left 10 s after dispose', value: await used(), unit: 'MB', atMost: 5 });
    }
    await tab.close();
  }
  return rows;
}

export default async function run() {
  const bench = await openBench([ENGINE, TONE]);
  const rows = [];
  try {
    const tab = await bench.open(ENGINE);
    const styles = await tab.call('styles').finally(tab.close);
    for (const part of [cost, start, memory]) {
      if ((process.env.AUDIO_BENCH ?? part.name) === part.name) rows.push(...(await part(bench, styles)));
    }
  } finally {
    await bench.close();
  }
  return rows;
}
