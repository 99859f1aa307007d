import * as Tone from 'tone';
import { expect, it } from 'vitest';
import { TransportFollower } from '../../../src/audio/playback/tone-transport.js';
import { Random } from '../../../src/core/random.js';
import { metre, onePiece, stepped } from '../support/stepped.js';

/** Tone's real Transport on a clock that jumps as a busy page's does. Returns our steps and a Loop's sixteenths. */
function follow(seconds: number, planner?, stall = 0.25) {
  const context = new Tone.OfflineContext(1, 1, 48000);
  const { transport } = context;
  const run = stepped({ planner, start: false });
  const follower = new TransportFollower(transport);
  const sixteenths: { time: number; position: number[] }[] = [];
  const callback = (time) => {
    const beats = Math.round((4 * transport.getTicksAtTime(time)) / transport.PPQ) / 4;
    sixteenths.push({ time, position: [Math.floor(beats / 4), (beats % 4) * 4] });
  };
  new Tone.Loop({ context, interval: '16n', callback }).start(0);
  const gaps: number[][] = [];
  const random = new Random(1);
  run.transport.start(0.2);
  for (let sent = 0; run.clock.now < seconds;) {
    if (random.next() < 0.02) run.bus.setBaseline(random.between(1, 5));
    while (sent < run.steps.length) follower.step(run.steps[sent++]!);
    // A live Transport looks this far ahead.
    Object.assign(context, { _currentTime: run.clock.now + 0.1 });
    context.emit('tick');
    const from = run.clock.now;
    run.frame(random.next() < 0.005 ? stall : random.between(0.02, 0.07));
    if (run.clock.now - from > 0.3) gaps.push([from, run.clock.now]);
  }
  context.dispose();
  // Tone looks less far ahead than we do, so it cannot play what falls in a long stall.
  const playable = ({ time }) => time < seconds - 1 && !gaps.some(([from, to]) => time > from && time < to);
  return { steps: run.steps.filter(playable), sixteenths };
}

it('keeps a Tone Loop within 5 ms of our steps, and in our bar, through ten minutes of glides', () => {
  const { steps, sixteenths } = follow(600);
  expect(new Set(steps.map((step) => step.bpm)).size).toBeGreaterThan(1000);
  expect(Math.max(...steps.map((step, i) => Math.abs(step.time - sixteenths[i]!.time)))).toBeLessThan(0.005);
  expect(sixteenths.slice(0, steps.length).map(({ position }) => position)).toEqual(
    steps.map(({ bar, step }) => [bar, step]),
  );
});

it.each([
  ['changes of metre', onePiece(metre([3, 3.5, 4])), 0.1],
  ['stalls of a second', undefined, 1],
])('finds its place again after %s', (_, planner, stall) => {
  const { steps, sixteenths } = follow(60, planner, stall);
  expect(steps.length).toBeGreaterThan(300);
  const missed = steps.filter((step) => !sixteenths.some(({ time }) => Math.abs(time - step.time) < 0.005));
  expect(missed.map((step) => step.time)).toEqual([]);
});
