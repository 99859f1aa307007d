// Songs: the speed of the analysis beside music-tempo's, and what a playing song costs and holds.
// `SONGS_BENCH=analysis`, `cost` or `memory` runs one part. songs/accuracy.mjs measures how often they are right.
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../scripts/median.mjs';
import { openBench, ratio } from './live/harness.mjs';

const SONGS = 'bench/live/songs.ts';
const KINDS = {
  song: 'a song as it is',
  arranged: 'an arranged song',
  stem: 'the same file as a stretched stem',
};

async function inNewPage(bench, work) {
  const tab = await bench.open(SONGS);
  return work(tab).finally(() => tab.close());
}

const PARTS = {
  async analysis(bench) {
    const time = (by, minutes) => inNewPage(bench, (tab) => tab.call('analyse', by, minutes));
    const [ours, peer, long] = [
      await time('describeSong', 3),
      await time('music-tempo', 3),
      await time('describeSong', 30),
    ];
    return [
      { name: 'describeSong, three minutes', value: 180 / ours.seconds, unit: 'x real time', atLeast: 30 },
      { name: 'music-tempo, the same', value: 180 / peer.seconds, unit: 'x real time' },
      { name: "describeSong's longest hold on the page", value: ours.stall, unit: 'ms' },
      { name: "music-tempo's", value: peer.stall, unit: 'ms' },
      {
        name: 'describeSong, thirty minutes over three',
        value: long.seconds / ours.seconds,
        unit: 'x',
        atMost: 12,
      },
    ];
  },

  async cost(bench) {
    const rivals = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, [SONGS, 'playAs', kind]]));
    const rounds = await bench.compare({ silence: [SONGS, 'silence'], ...rivals }, { seconds: 2 });
    return Object.entries({ audio: 'audio thread', renderer: 'whole renderer' }).flatMap(([where, label]) => [
      ...Object.entries(KINDS).map(([kind, name]) => ({
        name: `${label}, ${name}`,
        value: median(rounds.map((costs) => costs[kind][where])),
        unit: '% of a core',
      })),
      {
        name: `${label}, arranged over the stem`,
        value: ratio(rounds, 'arranged', 'stem', where),
        unit: 'x',
      },
    ]);
  },

  async memory(bench) {
    const held = (minutes) =>
      inNewPage(bench, async (tab) => {
        await tab.call('playFor', minutes);
        await sleep(2000);
        return bench.memory(tab);
      });
    const [short, long] = [await held(1), await held(5)];
    return [
      { name: 'the whole page, with a song of one minute', value: short, unit: 'MB' },
      { name: 'each further stereo minute', value: (long - short) / 4, unit: 'MB', atMost: 12 },
    ];
  },
};

export default async function run() {
  const bench = await openBench([SONGS]);
  const rows = [];
  try {
    for (const part of process.env.SONGS_BENCH?.split(',') ?? Object.keys(PARTS))
      rows.push(...(await PARTS[part](bench)));
  } finally {
    await bench.close();
  }
  return rows;
}
