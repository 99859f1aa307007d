// What Safari, iOS and Firefox do, laid over a real context.
import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { expect, it, onTestFinished, vi } from 'vitest';
import { timebaseOf } from '../../../src/audio/live/output.js';
import { eventually, live } from '../support/live.js';

it('restarts a clock that stands still in a running context', async () => {
  const { audio, bus, context, errors } = await live();
  await audio.start();
  const states: string[] = [];
  audio.on('state', (state) => states.push(state));
  Object.defineProperty(context, 'currentTime', { value: context.currentTime, configurable: true });
  context.addEventListener('statechange', () => Reflect.deleteProperty(context, 'currentTime'));
  await eventually(() => states).toEqual(['locked', 'running']);
  const beat = bus.beat();
  await eventually(() => bus.beat()).toBeGreaterThan(beat + 0.1);
  expect(errors).toEqual([]);
});

it('sets the audio session only when asked, and puts it back', () => {
  const session = { type: 'auto' };
  Object.defineProperty(navigator, 'audioSession', { value: session, configurable: true });
  onTestFinished(() => void Reflect.deleteProperty(navigator, 'audioSession'));
  const types = [undefined, 'playback' as const].flatMap((audioSession) => {
    const bus = new TensionBus();
    new TensionAudio(bus, { audioSession });
    const during = session.type;
    bus.dispose();
    return [during, session.type];
  });
  expect(types).toEqual(['auto', 'auto', 'playback', 'auto']);
});

it.each([
  ['Chromium', { contextTime: 9.952, performanceTime: 5000 }],
  ['Firefox', { contextTime: 9.952, performanceTime: 4952 }],
  ['a browser whose timestamp is stale', { contextTime: 2, performanceTime: 4000 }],
  ['one that has none yet', { contextTime: 0, performanceTime: 0 }],
])('takes 48 ms of latency off the time in %s', (_, stamp) => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(5000);
  const context = { currentTime: 10, baseLatency: 0, outputLatency: 0.048, getOutputTimestamp: () => stamp };
  const heard = timebaseOf(context as never).heard();
  clock.mockRestore();
  expect(heard).toBeCloseTo(9.952, 6);
});

it('reports a second TensionAudio on a bus, but not one that replaces the first', async () => {
  const { audio, bus, context, errors } = await live();
  audio.dispose();
  new TensionAudio(bus, { context });
  expect(errors).toEqual([]);
  new TensionAudio(bus, { context });
  expect(errors).toEqual([expect.stringMatching(/already has a TensionAudio/)]);
});

it('stops asking for a latency that blocks the page, and still corrects for it', () => {
  let readings = 0;
  const spin = (milliseconds) => {
    for (const end = performance.now() + milliseconds; performance.now() < end;);
  };
  const context = {
    currentTime: 10,
    get outputLatency() {
      readings++;
      spin(3);
      return 0.05;
    },
  };
  const time = timebaseOf(context);
  for (let frame = 0; frame < 10; frame++) {
    context.currentTime += 0.016;
    spin(1.5);
    expect(time.heard()).toBeCloseTo(context.currentTime - 0.05, 6);
  }
  expect(readings).toBe(3);
});
