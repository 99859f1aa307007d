// Simulation against bare bus updates, its step against 60 Hz, and the growth of planning and lint with size.
import { lintPacing, planRun, Recorder, simulatePacing, TensionBus } from '../dist/core/index.js';

const STEP = 0.25;
const PLAYERS = ['weak', 'average', 'strong'];

/** Processor time in milliseconds, which other programs disturb less than the clock. */
function cost(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** A bus with no source and no listener. */
function bareUpdates(count) {
  const bus = new TensionBus();
  let sum = 0;
  for (let i = 0; i < count; i++) sum += bus.update(STEP).value;
  return sum;
}

/** 1,000 runs in ten batches, each followed by as many bare updates as it made. */
function simulationCost() {
  simulatePacing({ runs: 10 });
  bareUpdates(200_000);
  const total = { simulated: 0, bare: 0, seconds: 0 };
  for (let batch = 0; batch < 10; batch++) {
    let report;
    const options = { runs: 100, seed: batch * 100, players: [PLAYERS[batch % 3]], step: STEP };
    total.simulated += cost(() => (report = simulatePacing(options)));
    const seconds = report.players[0].duration.mean * options.runs;
    total.bare += cost(() => bareUpdates(Math.round(seconds / STEP)));
    total.seconds += seconds;
  }
  return [
    { name: 'mean length of a run', value: total.seconds / 1000 / 60, unit: 'min', atLeast: 30 },
    { name: '1,000 simulated runs', value: total.simulated / 1000, unit: 's' },
    { name: 'the same, over bare updates', value: total.simulated / total.bare, unit: 'x', atMost: 4 },
  ];
}

/**
 * The largest relative difference in any player's share of time at a level, or mean length, spikes or relief gap.
 * Deaths are added up over the players: the strong one has too few for 5% to stand out from chance.
 */
function stepError() {
  const figures = (step) => {
    const { players } = simulatePacing({ runs: 100, step });
    return [
      ...players.flatMap(({ timeAtLevel, duration, spikes, reliefGap }) => [
        ...timeAtLevel,
        duration.mean,
        spikes.mean,
        reliefGap.mean,
      ]),
      players.reduce((sum, { deaths }) => sum + deaths.mean, 0),
    ];
  };
  const [coarse, fine] = [figures(STEP), figures(1 / 60)];
  const worst = Math.max(
    ...fine.map((exact, i) => (coarse[i] === exact ? 0 : Math.abs(coarse[i] / exact - 1))),
  );
  return { name: '0.25 s step against 60 Hz, worst figure', value: worst * 100, unit: '%', atMost: 5 };
}

/** Ten times the size once, over the usual size ten times. Linear growth gives 1, and quadratic 10. */
function growth(name, size, make, use, repeats) {
  const [usual, large] = [make(size), make(size * 10)];
  const repeat = (input, times) => cost(() => Array.from({ length: times }, () => void use(input)));
  const best = { usual: Infinity, large: Infinity };
  for (let round = 0; round < 5; round++) {
    best.usual = Math.min(best.usual, repeat(usual, repeats * 10));
    best.large = Math.min(best.large, repeat(large, repeats));
  }
  return {
    name: `${name}, cost per item at 10 times the size`,
    value: best.large / best.usual,
    unit: 'x',
    atMost: 1.5,
  };
}

function sheetOf(rows) {
  const types = ['exploration', 'tension', 'climax', 'relief', 'tension', 'tension'];
  return {
    rows: Array.from({ length: rows }, (_, i) => ({ type: types[i % 6], length: 30 + ((i * 37) % 200) })),
  };
}

function recordingOf(rooms) {
  let recorder;
  simulatePacing({
    runs: 1,
    players: ['weak'],
    plan: { rooms },
    onRun: (bus) => (recorder = new Recorder(bus)),
  });
  return recorder.recording();
}

const bossEveryTenth = (rooms) => ({
  rooms,
  bosses: Array.from({ length: rooms / 10 }, (_, i) => i * 10 + 9),
});

export default function bench() {
  return [
    ...simulationCost(),
    stepError(),
    growth('planning 30 rooms', 30, (rooms) => ({ rooms }), planRun, 50),
    growth('planning 3,000 rooms with 300 bosses', 3000, bossEveryTenth, planRun, 1),
    growth('lint of 30 rooms', 30, (rooms) => planRun({ rooms }), lintPacing, 20),
    growth('lint of 3,000 rooms', 3000, (rooms) => planRun({ rooms }), lintPacing, 1),
    growth('lint of 1,000 rows', 1000, sheetOf, lintPacing, 2),
    growth('lint of a half-hour recording', 26, recordingOf, lintPacing, 1),
  ];
}
