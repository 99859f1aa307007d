// What Safari, iOS and Firefox do, laid over a real context.
import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { expect, it, onTestFinished, vi } from 'vitest';
import { timebaseOf } from '../../../src/audio/playback/timebase.js';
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

it.each([
  ['Linux', 'X11; Ubuntu; Linux x86_64', 0, 9.955],
  ['Windows', 'Windows NT 10.0; Win64; x64', 2, 9.8],
  ['Android', 'Android 15; Mobile', 2, 9.8],
])('asks Firefox on %s for its latency only if that cannot freeze the page', (_, system, asked, heard) => {
  const userAgent = vi.spyOn(navigator, 'userAgent', 'get');
  userAgent.mockReturnValue(`Mozilla/5.0 (${system}; rv:153.0) Gecko/20100101 Firefox/153.0`);
  onTestFinished(() => userAgent.mockRestore());
  let readings = 0;
  const context = {
    currentTime: 10,
    get outputLatency() {
      return (readings++, 0.2);
    },
    getOutputTimestamp: () => (readings++, { contextTime: 9.8, performanceTime: performance.now() - 200 }),
  };
  expect([timebaseOf(context).heard(), readings]).toEqual([expect.closeTo(heard, 6), asked]);
});
