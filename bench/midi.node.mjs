// A MIDI section's cost, live, and how reading and arranging grow. MIDI_BENCH=cost or growth runs one part.
import { describeMidi } from '../dist/audio/index.js';
import { median } from '../scripts/median.mjs';
import { openBench, ratio } from './live/harness.mjs';
import { bandFile } from './live/midi-files.mjs';

const [ENGINE, TONE] = ['engine', 'tone-midi'].map((name) => `bench/live/${name}.ts`);

async function cost() {
  const midi = `data:audio/midi;base64,${Buffer.from(bandFile(8)).toString('base64')}`;
  const score = { version: 1, sections: { band: { midi } } };
  const bench = await openBench([ENGINE, TONE]);
  const rounds = await bench
    .compare({
      silence: [ENGINE, 'silence'],
      builtIn: [ENGINE, 'builtIn', 'dungeon'],
      midi: [ENGINE, 'builtIn', 'dungeon', 5, score],
      // The PolySynths play nothing but the file, so against them the engine does not either.
      alone: [ENGINE, 'builtIn', 'dungeon', 5, { ...score, builtIn: { ambient: false, heartbeat: false } }],
      tone: [TONE, 'polySynths'],
    })
    .finally(() => bench.close());
  const rivals = {
    builtIn: 'the built-in music at level 5',
    midi: 'a MIDI section of 16 notes',
    alone: 'the same with no ambience or heartbeat',
    tone: 'Tone PolySynths',
  };
  return Object.entries({ audio: 'audio thread', renderer: 'whole renderer' }).flatMap(([where, label]) => [
    ...Object.entries(rivals).map(([key, name]) => ({
      name: `${label}, ${name}`,
      value: median(rounds.map((costs) => costs[key][where])),
      unit: '% of a core',
    })),
    {
      name: `${label}, MIDI`,
      value: ratio(rounds, 'midi', 'builtIn', where),
      unit: 'x the built-in music',
      atMost: 1.5,
    },
    {
      name: `${label}, MIDI`,
      value: ratio(rounds, 'alone', 'tone', where),
      unit: 'x Tone PolySynths',
      atMost: 0.2,
    },
  ]);
}

async function growth() {
  const files = [bandFile(120), bandFile(1200)];
  const times = [[], []];
  for (let round = 0; round < 9; round++) {
    for (const [i, file] of files.entries()) {
      // Ten short reads against one long one, so that both make as much garbage.
      const reads = i === 0 ? 10 : 1;
      const start = performance.now();
      for (let read = 0; read < reads; read++) await describeMidi(file, { arrange: true });
      times[i].push((performance.now() - start) / reads);
    }
  }
  const [short, long] = times.map((list) => Math.min(...list));
  return [
    { name: 'reading and arranging 4 minutes', value: short, unit: 'ms' },
    { name: 'reading and arranging 40 minutes', value: long, unit: 'ms' },
    { name: 'ten times the file', value: long / short, unit: 'x the time', atMost: 13 },
  ];
}

export default async function run() {
  const rows = [];
  for (const part of [cost, growth]) {
    if ((process.env.MIDI_BENCH ?? part.name) === part.name) rows.push(...(await part()));
  }
  return rows;
}
