import fc from 'fast-check';
import { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { expect, it, onTestFinished, vi } from 'vitest';
import { rms, slice } from '../support/analysis.js';
import { eventually, live, setHidden } from '../support/live.js';
import { ALONE, amplitudeAt, sine, wav } from '../support/stems.js';

const press = () => document.body.dispatchEvent(new KeyboardEvent('keydown'));

async function playingATone(options = {}) {
  const run = await live(options);
  const sections = { a: { bpm: 60, layers: [{ src: 'tone', bars: 1 }] } };
  run.audio.stop();
  await run.audio.loadScore(
    { version: 1, sections, builtIn: ALONE },
    { files: { tone: wav(4, sine(1000)) } },
  );
  await run.audio.start();
  return run;
}

it('is paused for exactly as long as any reason holds, a hidden tab included', async () => {
  const { audio, errors } = await playingATone();
  const change = fc.tuple(fc.constantFrom(undefined, 'ad', 'menu', 'hidden tab'), fc.boolean());
  const held = new Set();
  for (const [reason, on] of fc.sample(change, { seed: 1, numRuns: 80 })) {
    if (reason === 'hidden tab') setHidden(on);
    else audio[on ? 'pause' : 'resume'](reason);
    held[on ? 'add' : 'delete'](reason);
    expect(audio.state).toBe(held.size > 0 ? 'paused' : 'running');
  }
  expect(errors).toEqual([]);
});

it('stays silent through a stop and a start during an advert', async () => {
  const { audio, sound, listen } = await playingATone();
  audio.stop();
  audio.pause('ad');
  await audio.start();
  const end = await listen(0.5);
  expect([audio.state, rms(slice(sound, end - 0.1, end)) < -80]).toEqual(['paused', true]);
  audio.resume('ad');
  expect(amplitudeAt(sound, 1000, await listen(0.3))).toBeCloseTo(0.2, 1);
});

it('never resumes a context that its owner suspended, and plays on when the owner does', async () => {
  const { audio, bus, context, sound, listen } = await playingATone();
  const resume = vi.spyOn(context, 'resume');
  audio.pause('ad');
  await context.suspend();
  audio.resume('ad');
  press();
  void audio.start();
  const late = new TensionAudio(new TensionBus(), { context });
  press();
  expect([audio.state, late.state, resume.mock.calls]).toEqual(['paused', 'paused', []]);
  late.dispose();
  const beat = bus.beat();
  bus.update(2);
  expect(bus.beat()).toBeCloseTo(beat + 2, 6);
  await context.resume();
  await eventually(() => audio.state).toBe('running');
  expect(amplitudeAt(sound, 1000, await listen(0.3))).toBeCloseTo(0.2, 1);
});

it.each(['interrupted', 'suspended'])(
  'recovers at a gesture from a phone call that leaves it %s',
  async (left) => {
    const { audio, bus, context, sound, listen } = await playingATone();
    // Only iOS has this state, so it is laid over a real suspension.
    let shown = 'interrupted';
    const real = () => Reflect.get(BaseAudioContext.prototype, 'state', context);
    Object.defineProperty(context, 'state', { get: () => (real() === 'suspended' ? shown : real()) });
    await context.suspend();
    await eventually(() => audio.state).toBe('locked');
    shown = left;
    context.dispatchEvent(new Event('statechange'));
    const beat = bus.beat();
    bus.update(2);
    press();
    await eventually(() => audio.state).toBe('running');
    expect(amplitudeAt(sound, 1000, await listen(0.3))).toBeCloseTo(0.2, 1);
    expect(bus.beat()).toBeGreaterThan(beat + 2.1);
  },
);

it('keeps time while muted, and leaves the volumes alone', async () => {
  const { audio, bus, sound, listen } = await playingATone();
  audio.setMuted(true);
  const beat = bus.beat();
  const end = await listen(0.4);
  expect(rms(slice(sound, end - 0.1, end))).toBeLessThan(-80);
  expect([audio.muted, audio.state, audio.volumes.master]).toEqual([true, 'running', 1]);
  expect(bus.beat()).toBeGreaterThan(beat + 0.2);
});

it('keeps playing in a hidden tab whose timers have stopped, if asked to', async () => {
  const { audio } = await playingATone({ whenHidden: 'play' });
  const timers = vi.spyOn(globalThis, 'setTimeout').mockReturnValue(0 as never);
  onTestFinished(() => timers.mockRestore());
  setHidden(true);
  let steps = 0;
  await new Promise((resolve) => audio.on('step', () => ++steps > 2 && resolve(0)));
  expect(audio.state).toBe('running');
});
