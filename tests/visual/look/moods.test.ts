import { describe, expect, it } from 'vitest';
import { FRAME, Stage } from '../support/stage.js';

const CALM = { flashes: false };

/** Renders frames of a game that does not call `update`. */
function renderOnly(stage: Stage, seconds: number, read = () => stage.flash): number[] {
  return Array.from({ length: seconds / FRAME }, () => {
    stage.clock.advance(FRAME);
    stage.look.refresh();
    return read();
  });
}

function withMood(level: number, mood: object, weight = 1): Stage {
  const stage = new Stage(level, { moods: { own: mood } }, CALM);
  stage.bus.setMood('own', weight);
  stage.play(3);
  return stage;
}

describe('a mood', () => {
  it('replaces curves by its weight, and leaves nothing behind', () => {
    const overlay = { profile: { visual: { brightness: [[0, 0.5]], highlights: [[0, 0]] } } };
    // Mid grey is a little spared, as the shadows are.
    expect(withMood(2, overlay).color()).toEqual([74, 74, 74]);
    const half = withMood(2, overlay, 0.5);
    expect(half.color()[0]).toBeGreaterThan(90);
    expect(half.color()[0]).toBeLessThan(110);
    half.bus.setMood('own', 0);
    half.play(3);
    expect(half.look.neutral).toBe(true);
  });

  it('multiplies the brightness, tint and saturation that the tension gives, and adds to its vignette', () => {
    const plain = new Stage(4, {}, CALM);
    const [red, green, blue] = plain.color();
    expect(withMood(4, { modify: { brightness: 0.5 } }).kept()).toBeLessThan(0.6 * plain.kept());
    const tinted = withMood(4, { modify: { tint: '#80ffff' } }).color();
    expect(tinted[0]).toBeLessThan(0.7 * red);
    expect(Math.max(Math.abs(tinted[1] - green), Math.abs(tinted[2] - blue))).toBeLessThan(6);
    const spread = (saturation: number) => {
      const [r, , b] = withMood(2, { modify: { saturation } }).shade([160, 110, 90]);
      return r - b;
    };
    expect([spread(0), spread(1)]).toEqual([0, 70]);
    expect(spread(1.5)).toBeGreaterThan(90);
    expect(withMood(2, { modify: { vignette: 0.5 } }).kept(0.1)).toBeLessThan(0.7);
    expect(withMood(4, { modify: { vignette: -1 } }).color(0)[0]).toBeGreaterThan(red - 6);
  });

  it('brings cues of its own', () => {
    const stage = new Stage(2, {
      moods: { storm: { profile: { visual: { cues: { bolt: { flash: 1 } } } } } },
    });
    stage.bus.cue('bolt');
    stage.play(1);
    expect(stage.flashes).toEqual([]);
    stage.bus.setMood('storm');
    stage.play(3);
    stage.bus.cue('bolt');
    stage.play(1);
    expect(stage.flashes).toHaveLength(1);
  });

  it('shows underwater on red art too', () => {
    const stage = new Stage(2);
    stage.bus.setMood('underwater');
    stage.play(2);
    const [red, , blue] = stage.shade([200, 40, 40]);
    expect(red).toBeLessThan(140);
    expect(blue).toBeGreaterThan(70);
  });
});

describe('a pause', () => {
  it('dims the picture although the game is not updated, and resuming brings it back', () => {
    const stage = new Stage(2);
    stage.bus.pause();
    renderOnly(stage, 1.5);
    expect(stage.kept()).toBeLessThan(0.7);
    stage.bus.resume();
    stage.play(2);
    expect(stage.look.neutral).toBe(true);
  });

  it('has no lightning and no held accent, while the music goes on', () => {
    const stage = new Stage(5, { visual: { accents: { glitch: [[0, 1]] } } });
    stage.bus.bar = () => stage.clock.now / 1.5;
    stage.play(2);
    stage.bus.pause();
    stage.play(1);
    expect(Math.max(...stage.play(15, () => stage.flash + stage.look.accents.glitch))).toBe(0);
    stage.bus.resume();
    stage.play(8);
    expect(stage.flashes).not.toEqual([]);
  });

  it.each(['pause()', 'no updates'])(
    'by %s lets a build-up go, and the landing is seen when the bus lands',
    (how) => {
      const stage = new Stage(2, { moods: { paused: { modify: { brightness: 1, saturation: 1 } } } });
      let landed = 0;
      stage.bus.anticipate(5, 'BOSS', { onLand: () => (landed = stage.time) });
      stage.play(3);
      expect(stage.kept(0.15)).toBeLessThan(0.7);
      if (how === 'pause()') stage.bus.pause();
      expect(Math.max(...renderOnly(stage, 8))).toBe(0);
      expect([stage.look.neutral, landed]).toEqual([true, 0]);
      stage.bus.resume();
      while (!landed) stage.play(FRAME);
      expect(stage.flashes.map(({ time }) => time)).toEqual([landed]);
    },
  );
});
