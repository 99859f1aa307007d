import {
  lintPacing,
  parseBeatSheet,
  planRun,
  Recorder,
  simulatePacing,
  simulatePacingSteps,
  traceRecording,
} from 'tension-engine';
import { beforeAll, describe, expect, test } from 'vitest';
import { fixture } from '../support.js';

const plan = { rooms: 10 };
const one = (options) => simulatePacing({ runs: 3, players: ['average'], plan, ...options }).players[0];

function recorded(options) {
  let recorder;
  const report = one({ ...options, runs: 1, onRun: (bus) => (recorder = new Recorder(bus)) });
  return { report, recording: recorder.recording() };
}

describe('the default simulation', () => {
  let report;
  beforeAll(() => void (report = simulatePacing({ runs: 12 })));

  test('plays half-hour runs, and is plain JSON', () => {
    expect(JSON.parse(JSON.stringify(report))).toEqual(report);
    for (const { duration, timeAtLevel, rooms } of report.players) {
      expect(Math.abs(duration.mean / 60 - 32)).toBeLessThan(5);
      expect(timeAtLevel.reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
      expect(rooms).toHaveLength(26);
      for (const {
        tension: { min, p10, median, p90, max },
      } of rooms) {
        expect([min, p10, median, p90, max]).toEqual([min, p10, median, p90, max].sort((a, b) => a - b));
      }
    }
  });

  test('is harder on a weaker player, who takes longer and waits longer for relief', () => {
    const [weak, average, strong] = report.players;
    const tension = ({ rooms }) => rooms.reduce((sum, room) => sum + room.tension.mean, 0);
    expect([weak.name, average.name, strong.name]).toEqual(['weak', 'average', 'strong']);
    const means = ['deaths', 'duration', 'reliefGap'].map((name) => (player) => player[name].mean);
    for (const figure of [tension, ...means, ({ timeAtLevel }) => timeAtLevel[4]]) {
      expect(figure(weak)).toBeGreaterThan(figure(average));
      expect(figure(average)).toBeGreaterThan(figure(strong));
    }
  });
});

test('the report agrees with a recording of the same run', () => {
  const lint = { maxReliefGap: 100, stuckClimaxTime: 100 };
  const { report, recording } = recorded({ players: ['weak'], lint });
  const { samples, rooms, marks, duration } = traceRecording(recording, { step: 0 });
  const frames = samples.slice(1);
  const share = (level) => frames.filter((frame) => frame.level === level).length / frames.length;
  const meanIn = ({ time, end }) => {
    const inside = frames.filter((frame) => frame.time > time && frame.time <= end);
    return inside.reduce((sum, { value }) => sum + value, 0) / inside.length;
  };
  expect(report.duration.mean).toBe(duration);
  expect(report.timeAtLevel).toEqual([1, 2, 3, 4, 5].map((level) => expect.closeTo(share(level), 2)));
  expect(report.rooms.map(({ tension }) => tension.mean)).toEqual(
    rooms.map((room) => expect.closeTo(meanIn(room), 3)),
  );
  expect(report.deaths.mean).toBe(marks.filter(({ kind }) => kind === 'death').length);
  const findings = lintPacing(recording, lint);
  expect(report.badRuns[0].findings.map(({ rule }) => rule)).toEqual(findings.map(({ rule }) => rule));
  const gaps = findings.filter(({ rule }) => rule === 'fatigue').map(({ place }) => place.to - place.from);
  expect(Math.abs(report.reliefGap.max - Math.max(...gaps))).toBeLessThan(2);
});

test.each([5, 'docks'])('a bad run is played again from its seed, counting from %s', (seed) => {
  const lint = { maxReliefGap: 60 };
  const { badRuns, findings } = one({ seed, lint });
  expect(findings).toContainEqual({ rule: 'fatigue', runs: 3 });
  expect(badRuns[2].findings).not.toEqual(badRuns[1].findings);
  expect(one({ seed: badRuns[2].seed, runs: 1, lint }).badRuns).toEqual([badRuns[2]]);
});

test('a bad plan shows in the findings of every run', () => {
  const grind = Array.from({ length: 8 }, () => ({ type: 'COMBAT', level: 3 }));
  expect(one({ plan: grind }).findings).toEqual(
    expect.arrayContaining([
      { rule: 'no-relief', runs: 3 },
      { rule: 'fatigue', runs: 3 },
    ]),
  );
});

test('a step of 0.25 s matches 60 Hz within 5%', () => {
  const figures = (step) => {
    const { timeAtLevel, reliefGap, spikes, rooms } = one({ runs: 40, step });
    return [...timeAtLevel, reliefGap.mean, spikes.mean, rooms[2].tension.mean];
  };
  const [coarse, fine] = [figures(0.25), figures(1 / 60)];
  for (const [index, exact] of fine.entries()) expect(Math.abs(coarse[index] / exact - 1)).toBeLessThan(0.05);
});

test('the director, both pacers, the profile and the figures of a player all bear on the result', () => {
  const fixed = planRun({ rooms: 20 });
  const tension = (options) =>
    one({ plan: fixed, ...options }).rooms.reduce((sum, room) => sum + room.tension.mean, 0);
  const usual = tension({});
  expect(tension({ director: { peakThreshold: 0.1 } })).toBeLessThan(usual);
  expect(tension({ encounters: { threat: { baseline: 0.2 } } })).toBeLessThan(usual);
  expect(tension({ advice: { press: 3 } })).toBeGreaterThan(usual);
  expect(tension({ profile: { rooms: { COMBAT: { ceiling: 0.1 } } } })).toBeLessThan(usual);
  expect(tension({ players: [{ name: 'slow', killTime: 8 }] })).toBeGreaterThan(usual);
});

test("a model in the game's own code plays, and is linted like any other", () => {
  const seen = new Set();
  const pacifist = {
    name: 'pacifist',
    start(run) {
      run.bus.bind('crowd', () => run.enemies / 12);
      return () => {
        seen.add(run.room.type);
        if (run.enemies >= 12) run.die();
      };
    },
  };
  const { name, deaths, findings } = one({ players: [pacifist] });
  expect([name, seen.has('BOSS'), deaths.min > 0]).toEqual(['pacifist', true, true]);
  expect(findings).toContainEqual({ rule: 'single-source', runs: 3 });
});

test('a fight lasts until it is cleared, and a minute longer at most', () => {
  const options = { plan: [{ type: 'COMBAT', level: 3 }], lengthJitter: 0 };
  const lengthWith = (play, slowness) =>
    one({ ...options, players: [{ name: 'x', slowness, start: play }] }).duration.max;
  expect(lengthWith((run) => run.kill)).toBe(68);
  expect(lengthWith((run) => run.kill, 2)).toBe(135);
  expect(lengthWith(() => () => {})).toBe(127.5);
});

test('a beat sheet is played row by row, with its own lengths and spawns', () => {
  const sheet = parseBeatSheet(fixture('beat-sheet.csv'));
  const { rooms, duration } = one({ plan: sheet, players: ['weak'], lengthJitter: 0 });
  expect(duration.max).toBe(420);
  expect(rooms.map(({ planned }) => planned)).toEqual(
    [0.3, 0.6, 0, 0.7, 0, 1, 0].map((value) => expect.closeTo(value, 9)),
  );
  expect(rooms[0].tension.max).toBeLessThan(0.31);
  expect(rooms[1].tension.min).toBeGreaterThan(0.61);
});

test('stepping gives the same report, with the progress after each run', () => {
  const options = { runs: 2, players: ['weak', 'strong'], plan };
  const [heard, steps] = [[], simulatePacingSteps(structuredClone(options))];
  const report = simulatePacing({ ...options, onProgress: (progress) => heard.push(progress) });
  expect(heard).toEqual([1, 2, 3, 4].map((done) => ({ done, total: 4 })));
  expect(Array.from({ length: 5 }, () => steps.next().value)).toEqual([...heard, report]);
});

test('a model that breaks fails the simulation, with its name and seed', () => {
  const broken = {
    name: 'broken',
    start:
      ({ bus }) =>
      () =>
        bus.addSource('x', NaN),
  };
  expect(() => one({ players: [broken], seed: 9 })).toThrow(/player "broken", seed 9.*NaN/);
});

test.each([
  [{ runs: 0 }, /runs/],
  [{ step: 16 }, /step/],
  [{ players: ['expert'] }, /players\[0\].*weak, average, strong/],
  [{ players: [{ name: 'x', killTim: 1 }] }, /killTim: unknown field/],
  [{ plan: { rooms: 5, bosses: [9] } }, /bosses\[0\]/],
  [{ director: { seed: 1 } }, /director.*other than bus and seed/],
  [{ director: { relax: 3 } }, /relax/],
  [{ profile: { glide: { rise: -1 } } }, /glide.rise/],
])('%j is refused before any run', (options, message) =>
  expect(() => simulatePacingSteps(options)).toThrow(message),
);
