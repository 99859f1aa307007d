import { BeatSheetPlayer, parseBeatSheet, Recorder, traceRecording } from 'tension-engine';
import { expect, test } from 'vitest';
import { fixture, play, watchedBus } from '../support.js';

const rows = [
  { type: 'exploration', length: 10 },
  { type: 'tension', length: 6, spawnInterval: 2, signal: 'alarm' },
  { type: 'relief', length: 1, trigger: 'Door' },
  { type: 'climax', length: 3, spawnInterval: 2, signal: 'BOSS' },
  { type: 'relief', length: 5, level: 'normal' },
];

function logged(options = {}, sheet = { rows }) {
  const player = new BeatSheetPlayer(sheet, options);
  const log = [];
  player.on('row', (_row, index) => log.push(index));
  player.on('spawn', () => log.push('spawn'));
  player.on('end', () => log.push('end'));
  return { player, log };
}

test.each([1 / 144, 1 / 60, 0.1, 7, 100])(
  'rows and spawns come in the same order at a step of %f s',
  (step) => {
    const { player, log } = logged();
    play(player, 100, step);
    expect(log).toEqual([0, 1, 'spawn', 'spawn', 'spawn', 2]);
    expect([player.trigger('lever'), player.trigger('door'), player.index]).toEqual([false, true, 3]);
    play(player, 100, step);
    expect(log.slice(6)).toEqual([3, 'spawn', 'spawn', 4, 'end']);
    expect([player.done, player.row, player.level]).toEqual([true, null, 2]);
  },
);

test('time left over from one row goes to the next', () => {
  const { player } = logged();
  player.update(13.5);
  expect([player.index, player.timeInRow]).toEqual([1, 3.5]);
});

test("on a bus each row sets the baseline, fires its signal in the profile's spelling, and is marked", () => {
  const { bus, errors } = watchedBus();
  const recorder = new Recorder(bus);
  const player = new BeatSheetPlayer({ rows }, { bus });
  const values = [5, 10, 10].map((seconds) => (play(bus, seconds), bus.frame.value));
  player.trigger('door');
  play(bus, 2);
  expect([...values, bus.frame.value]).toEqual([0.3, 0.6, 0, 1]);
  const { cues, marks } = traceRecording(recorder.recording());
  expect(cues.map(({ name }) => name)).toEqual(['alarm', 'boss']);
  expect(marks.map(({ label }) => label)).toEqual(['exploration', 'tension', 'relief', 'climax']);
  expect(errors).toEqual([]);
});

test('a restore sets the level again without firing the signal', () => {
  const { bus } = watchedBus();
  const cues = [];
  bus.on('cue', (name) => cues.push(name));
  const player = new BeatSheetPlayer(parseBeatSheet(fixture('beat-sheet.csv')), {
    bus,
    levels: { tension: 4 },
  });
  player.restore(fixture('beat-sheet-player-snapshot.json').toString());
  play(bus, 3);
  expect([bus.frame.value, cues]).toEqual([0.8, []]);
  expect(() => new BeatSheetPlayer({ rows }).restore(player.snapshot())).toThrow(
    /rows: expected 5, as this sheet has/,
  );
});

test('a listener can loop, skip or dispose without running away', () => {
  const { player, log } = logged({}, { rows: rows.slice(1, 2) });
  player.on('end', () => player.goTo(0));
  player.update(1000);
  expect(log).toEqual([0, 'spawn', 'spawn', 'spawn', 'end']);
  const stop = player.on('row', () => player.goTo(0));
  player.update(1);
  expect(log.slice(5)).toEqual([0]);
  stop();
  player.on('spawn', () => player.dispose());
  player.update(1000);
  expect(log.slice(6)).toEqual([0, 'spawn']);
});

test('a huge delta fires a bounded number of spawns', () => {
  const { player, log } = logged({}, { rows: [{ type: 'tension', trigger: 'door', spawnInterval: 0.01 }] });
  player.update(1e9);
  player.update(0);
  expect(log).toHaveLength(1001);
});

test('a bad sheet or row number is named', () => {
  expect(() => new BeatSheetPlayer({ rows: [] })).toThrow(/rows: expected a list of 1 to/);
  expect(() => new BeatSheetPlayer({ rows: [{ type: 'relief' }] })).toThrow(/rows\[0\].length.*no trigger/);
  expect(() => new BeatSheetPlayer({ rows: [{ type: 'calm', length: 1 }] })).toThrow(
    /rows\[0\].type.*"calm"/,
  );
  expect(() => new BeatSheetPlayer({ rows }).goTo(5)).toThrow(/0 to 4, received 5/);
});
