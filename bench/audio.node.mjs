// The built-in music, live: its cost against Tone synths, its start against the first release, and its memory.
// AUDIO_BENCH=cost, start or memory runs one part.
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../scripts/median.mjs';
import { openBench, ratio } from './live/harness.mjs';

const STYLES = ['dungeon', 'synthwave', 'horror'];
const RIVALS = { empty: 'an empty worklet', tone: 'five Tone synths, reverb and limiter' };
const [ENGINE, TONE, RELEASE] = ['engine', 'tone', 'release'].map((name) => `bench/live/${name}.ts`);

async function cost(bench) {
  const rounds = await bench.compare(
    {
      silence: [ENGINE, 'silence'],
      empty: [ENGINE, 'emptyWorklet'],
      tone: [TONE, 'fiveSynths'],
      ...Object.fromEntries(STYLES.map((style) => [style, [ENGINE, 'builtIn', style]])),
    },
    { rounds: 9, seconds: 2, warmUp: 15 },
  );
  const places = [
    ['audio', 'audio thread', 8],
    ['renderer', 'whole renderer', 6],
  ];
  return places.flatMap(([where, label, atLeast]) => [
    ...['empty', 'tone', ...STYLES].map((name) => ({
      name: `${label}, ${RIVALS[name] ?? `${name} at level 5`}`,
      value: median(rounds.map((costs) => costs[name][where])),
      unit: '% of a core',
    })),
    ...STYLES.map((style) => ({
      name: `${label}, ${style}`,
      value: ratio(rounds, 'tone', style, where),
      unit: 'x cheaper',
      atLeast,
    })),
  ]);
}

async function start(bench) {
  const time = async (module, ...values) => {
    const tab = await bench.open(module);
    return tab.call('firstSound', ...values).finally(tab.close);
  };
  const rows = [];
  for (const level of [1, 5]) {
    const trials = [];
    for (const style of [...STYLES, ...STYLES, ...STYLES]) {
      trials.push([
        await time(RELEASE, style, level),
        await time(ENGINE, style, level, true),
        await time(ENGINE, style, level, false),
      ]);
    }
    const name = `first sound at level ${level}`;
    rows.push(
      ...['the release', 'now', 'now, with the loading of Tone'].map((label, i) => ({
        name: `${name}, ${label}`,
        value: median(trials.map((trial) => trial[i])),
        unit: 'ms',
      })),
      {
        name,
        value: median(trials.map(([release, now]) => now / release)),
        unit: "of the release's time",
        atMost: 0.333,
      },
    );
  }
  return rows;
}

async function memory(bench) {
  const rows = [];
  for (const style of STYLES) {
    const tab = await bench.open(ENGINE);
    await tab.call('setUp');
    const empty = await bench.memory(tab);
    const used = async () => (await bench.memory(tab)) - empty;
    await tab.call('builtIn', style);
    await tab.call('tour');
    rows.push({ name: `memory of ${style} in use`, value: await used(), unit: 'MB', atMost: 12 });
    if (style === STYLES.at(-1)) {
      await tab.call('swap', STYLES, 200);
      const early = await used();
      await tab.call('swap', STYLES, 600);
      rows.push(
        { name: 'memory after 200 swaps of three styles and eleven keys', value: early, unit: 'MB' },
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
  const bench = await openBench([ENGINE, TONE, RELEASE]);
  const rows = [];
  try {
    for (const part of [cost, start, memory]) {
      if ((process.env.AUDIO_BENCH ?? part.name) === part.name) rows.push(...(await part(bench)));
    }
  } finally {
    await bench.close();
  }
  return rows;
}
