import { gsap } from 'gsap';
import { TensionBus } from 'tension-engine';
import { lockTimeline, Look, playTimeline } from 'tension-engine/visual';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { useClock } from './support/clock.js';

afterAll(() => gsap.ticker.sleep());

function setUp(level = 3) {
  const clock = useClock();
  const bus = new TensionBus();
  const errors: string[] = [];
  bus.on('error', ({ message }) => errors.push(message));
  bus.setTension(level);
  const hud = { x: 0 };
  const timeline = gsap.timeline().to(hud, { x: 1, duration: 7, ease: 'none' });
  onTestFinished(() => (bus.dispose(), void timeline.kill()));
  const play = <Reading>(seconds: number, read?: () => Reading): Reading[] =>
    Array.from(
      { length: seconds * 60 },
      () => (clock.advance(1 / 60), bus.update(1 / 60), read?.() as Reading),
    );
  return { clock, bus, errors, hud, timeline, play };
}

describe('lockTimeline', () => {
  it('makes one pass for each beat while the tempo glides, until it is stopped', () => {
    const { bus, hud, timeline, play } = setUp(5);
    const stop = lockTimeline(bus, timeline);
    play(3, () => expect(hud.x).toBeCloseTo(bus.beat() % 1, 4));
    expect(bus.beat()).toBeGreaterThan(5);
    stop();
    expect(new Set(play(1, () => hud.x)).size).toBe(1);
  });

  it('can last some bars', () => {
    const { bus, hud, timeline, play } = setUp();
    lockTimeline(bus, timeline, { every: 'bar', count: 2 });
    play(6, () => expect(hud.x).toBeCloseTo((bus.bar() / 2) % 1, 4));
  });

  it("goes on by GSAP's ticker while the music plays and the game is not updated", () => {
    const { bus, hud, timeline } = setUp();
    lockTimeline(bus, timeline);
    bus.beat = () => 7.25;
    gsap.ticker.tick();
    expect(hud.x).toBeCloseTo(0.25, 4);
    bus.dispose();
    bus.beat = () => 7.5;
    gsap.ticker.tick();
    expect(hud.x).toBeCloseTo(0.25, 4);
  });

  it("honours the latency and motion settings of the bus's lighting, or of the one that it is given", () => {
    const { bus, hud, timeline, play } = setUp();
    lockTimeline(bus, timeline);
    const lighting = new Look(bus, { latency: 0.25 }).handle;
    const beats = play(2, () => bus.beat());
    expect(hud.x).toBeCloseTo(beats.at(-16)! % 1, 3);
    lighting.set({ motion: false });
    expect(new Set(play(1, () => hud.x))).toEqual(new Set([1]));

    const other = setUp();
    lockTimeline(other.bus, other.timeline, { lighting });
    expect(new Set(other.play(1, () => other.hud.x))).toEqual(new Set([1]));
  });
});

describe('playTimeline', () => {
  it('restarts on its cue alone, and jumps to the end with motion off', () => {
    const { bus, hud, timeline, play } = setUp();
    const stop = playTimeline(bus, timeline, { cue: 'hit' });
    bus.cue('boss');
    play(0.1);
    expect(timeline.paused()).toBe(true);
    timeline.progress(0.5);
    bus.cue('hit');
    play(0.1);
    expect([timeline.paused(), hud.x]).toEqual([false, 0]);
    new Look(bus, { motion: false });
    bus.cue('hit');
    play(0.1);
    expect(hud.x).toBe(1);
    stop();
    timeline.progress(0.5);
    bus.cue('hit');
    play(0.1);
    expect(hud.x).toBe(0.5);
  });

  it("follows a mood's weight both ways, and has only its two ends with motion off", () => {
    const { bus, hud, timeline, play } = setUp();
    playTimeline(bus, timeline, { mood: 'lowHealth' });
    bus.setMood('lowHealth');
    const rise = play(1, () => (expect(hud.x).toBeCloseTo(bus.frame.moods.lowHealth!, 4), hud.x));
    expect([new Set(rise).size > 20, hud.x]).toEqual([true, 1]);
    new Look(bus, { motion: false });
    bus.setMood('lowHealth', 0);
    expect(new Set(play(1, () => hud.x))).toEqual(new Set([1, 0]));
  });

  it('brings in a pause menu although the game is not updated', () => {
    const { clock, bus, hud, timeline } = setUp();
    playTimeline(bus, timeline, { mood: 'paused' });
    bus.pause();
    for (let frame = 0; frame < 30; frame++) {
      clock.advance(1 / 60);
      gsap.ticker.tick();
    }
    expect(hud.x).toBe(1);
  });

  it('reports a mood that the profile lacks', () => {
    const { bus, errors, timeline, play } = setUp();
    playTimeline(bus, timeline, { mood: 'constructor' });
    play(0.1);
    expect(errors).toEqual([expect.stringMatching(/no mood "constructor".*lowHealth/)]);
  });
});

it.each([
  [lockTimeline, { every: 'step' }, 'lockTimeline: every: expected beat or bar, received "step"'],
  [lockTimeline, { count: 0 }, 'lockTimeline: count: expected a number from 0.25 to 64'],
  [lockTimeline, { bars: 2 }, 'received "bars"'],
  [lockTimeline, { lighting: {} }, 'lockTimeline: lighting'],
  [playTimeline, {}, 'playTimeline: options: expected either a cue or a mood'],
  [playTimeline, { cue: 'hit', mood: 'paused' }, 'either a cue or a mood'],
  [playTimeline, { cue: 3 }, 'playTimeline: cue: expected a name'],
])('bad options %# throw before the timeline is touched', (call, options, message) => {
  const { bus, timeline } = setUp();
  expect(() => call(bus, timeline, options as never)).toThrow(message);
  expect(timeline.paused()).toBe(false);
});
