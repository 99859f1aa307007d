import { describe, expect, it } from 'vitest';
import { useClock } from '../support/clock.js';
import { type HostileScript, runHostile, steady } from '../support/hostile.js';
import { modelRig } from '../support/model.js';

describe('on the model of the shader, no pixel makes more than 4 transitions in a second', () => {
  const PERIODS = [0, 0.05, 0.09, 0.13, 0.17, 0.22, 0.3, 0.4, 0.55];
  const AT = (at: number) => ({ x: at, y: at });
  const WHITE = { radius: 0.5 };
  const light = (how, places, styles = [WHITE]) => ({ kind: 'light', how, places: places.map(AT), styles });
  it.each([
    ['scenes change', { kind: 'reattach', levels: [1, 5], gap: false, early: false }],
    [
      'a scene is attached before the last is disposed',
      { kind: 'reattach', levels: [1, 5], gap: false, early: true },
    ],
    ['lighting comes and goes', { kind: 'reattach', levels: [5], gap: true, early: false }],
    ['a mood comes and goes', { kind: 'mood', name: 'blackout', weights: [1, 0] }],
    ['the game is paused and resumed', { kind: 'pause' }],
    ['a light appears and vanishes', light('blink', [0.26])],
    [
      'the game makes a light flicker',
      light('set', [0.26], [WHITE, { radius: 0.1, color: '#ff0000' } as never]),
    ],
    ['a light jumps', light('jump', [0, 0.5])],
    ['the focus jumps', light('focus', [0, 1])],
  ])('when %s, at any rate, under lightning', async (_, act) => {
    const clock = useClock();
    const moods = {
      blackout: { fade: 0, modify: { brightness: 0 } },
      paused: { fade: 0, modify: { brightness: 0.2 } },
    };
    let most = 0;
    for (const period of PERIODS) {
      const script = steady(30);
      const acts = [...script.acts, { ...act, period, start: 0.1 }] as HostileScript['acts'];
      const { anyPixel } = await runHostile(
        { ...script, profile: { ...script.profile, moods }, acts },
        modelRig(),
        clock,
        6,
      );
      expect(anyPixel, `every ${period} s`).toBeLessThanOrEqual(4);
      most = Math.max(most, anyPixel);
    }
    expect(most).toBeGreaterThanOrEqual(3);
  });

  it('when a light shakes by steps too short to be jumps', async () => {
    const clock = useClock();
    for (const period of PERIODS) {
      const acts = [
        ...steady().acts,
        { ...light('jump', [0.14, 0.18], [{ radius: 0.4 }]), period, start: 0 },
      ];
      const profile = { ...steady().profile, visual: { flash: { strength: [[0, 0]] } } };
      const { anyPixel } = await runHostile(
        { ...steady(), profile, acts } as HostileScript,
        modelRig(),
        clock,
        3,
      );
      expect(anyPixel, `every ${period} s`).toBeLessThanOrEqual(4);
      expect(anyPixel, `every ${period} s`).toBeGreaterThan(0);
    }
  });
});
