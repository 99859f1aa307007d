import { gsap } from 'gsap';
import { TensionBus, toLevel } from 'tension-engine';
import { driveProperty, scrubTimeline } from 'tension-engine/visual';
import { afterAll, describe, expect, it } from 'vitest';
import { Stage } from '../support/stage.js';

afterAll(() => gsap.ticker.sleep());

function moveTo(bus: TensionBus, value: number): void {
  bus.override(toLevel(value));
  bus.update(3);
  bus.update(3);
}

describe("the host's GSAP", () => {
  function playCue(during: (stage: Stage) => void = () => {}): number[] {
    const stage = new Stage(2);
    stage.bus.cue('victory');
    during(stage);
    return stage.play(3, () => stage.flash);
  }

  it('does not reach the envelopes through its defaults, its global timeline or a reverted context', () => {
    const expected = playCue();
    const defaults = { ...gsap.defaults() };
    gsap.defaults({ ease: 'bounce.in', duration: 9, delay: 3 });
    gsap.globalTimeline.timeScale(7).pause();
    let stage!: Stage;
    const context = gsap.context(() => void (stage = new Stage(2)));
    context.add(() => stage.bus.cue('victory'));
    context.revert();
    const seen = stage.play(3, () => stage.flash);
    gsap.defaults(defaults);
    gsap.globalTimeline.timeScale(1).resume();
    expect(Math.max(...expected)).toBeGreaterThan(0);
    seen.forEach((flash, i) => expect(flash).toBeCloseTo(expected[i]!, 6));
  });

  it('is given no tween and keeps its defaults', () => {
    const before = [gsap.globalTimeline.getChildren().length, { ...gsap.defaults() }];
    playCue((stage) => stage.play(0.5));
    expect([gsap.globalTimeline.getChildren().length, gsap.defaults()]).toEqual(before);
  });
});

describe('driveProperty', () => {
  it('sets the property at once, follows the curve, and stops', () => {
    const bus = new TensionBus();
    const filter = { blur: 99 };
    const stop = driveProperty(bus, filter, 'blur', [
      [0.5, -2],
      [1, 8],
    ]);
    expect(filter.blur).toBe(-2);
    moveTo(bus, 0.75);
    expect(filter.blur).toBeCloseTo(3);
    stop();
    moveTo(bus, 1);
    expect(filter.blur).toBeCloseTo(3);
  });

  it('writes colours in the form that the property holds', () => {
    const bus = new TensionBus();
    const target = { tint: 0, color: '' };
    const curve = [
      [0, '#0000ff'],
      [1, '#0a6400'],
    ] as const;
    driveProperty(bus, target, 'tint', curve);
    driveProperty(bus, target, 'color', curve);
    moveTo(bus, 0.8);
    expect(target).toEqual({ tint: 0x085033, color: '#085033' });
  });

  it('does not let a setter that throws stop the frame', () => {
    const bus = new TensionBus();
    const errors: Error[] = [];
    bus.on('error', (error) => errors.push(error));
    const target = { alpha: 0 };
    driveProperty(bus, target, 'alpha', [
      [0, 0],
      [1, 1],
    ]);
    Object.freeze(target);
    moveTo(bus, 1);
    expect([bus.frame.value, errors.length]).toEqual([1, 1]);
  });

  it('refuses a missing property or a bad curve, and changes nothing', () => {
    const bus = new TensionBus();
    const target = { alpha: 1 };
    expect(() => driveProperty(bus, target, 'alhpa' as never, [[0, 0]])).toThrow(
      'a property that the target has',
    );
    expect(() => driveProperty(bus, null as never, 'x' as never, [[0, 0]])).toThrow('driveProperty: target');
    expect(() =>
      driveProperty(bus, target, 'alpha', [
        [0, 0],
        [5, 1],
      ]),
    ).toThrow('curve[1][0]: expected a number from 0 to 1');
    expect(() => driveProperty(bus, target, 'alpha', [[0, Infinity]])).toThrow('a finite number');
    expect(() => driveProperty(bus, target, 'alpha', [])).toThrow('at least one point');
    expect(target.alpha).toBe(1);
  });
});

describe('scrubTimeline', () => {
  it('pauses the timeline and moves it both ways with the value, through a curve', () => {
    const bus = new TensionBus();
    const hud = { x: 0, y: 0 };
    const timeline = gsap
      .timeline({ defaults: { ease: 'none', duration: 1 } })
      .to(hud, { x: 10 })
      .to(hud, { y: 10 });
    const stop = scrubTimeline(bus, timeline);
    moveTo(bus, 0.75);
    expect([timeline.paused(), hud.x, hud.y]).toEqual([true, 10, 5]);
    moveTo(bus, 0.25);
    expect([hud.x, hud.y]).toEqual([5, 0]);
    stop();
    scrubTimeline(bus, timeline, [
      [0, 1],
      [1, 0],
    ]);
    expect([hud.x, hud.y]).toEqual([10, 5]);
    timeline.kill();
  });

  it('refuses a bad curve before it touches the timeline', () => {
    const timeline = gsap.timeline();
    expect(() => scrubTimeline(new TensionBus(), timeline, [[0, 2]])).toThrow('scrubTimeline: curve[0][1]');
    expect(() => scrubTimeline(new TensionBus(), {} as never)).toThrow('a GSAP timeline or tween');
    expect(timeline.paused()).toBe(false);
    timeline.kill();
  });
});
