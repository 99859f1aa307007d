import { Application } from 'pixi.js';
import { type Frame, type ProfileInput, TensionBus } from 'tension-engine';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { ART, type ArtName } from '../../demo/scene/art/catalogue.js';
import { createCanvas, Pen } from '../../demo/scene/art/pen.js';
import { createPreviewScene, type PreviewScene } from '../../demo/scene/index.js';

const ROOMS = ['COMBAT', 'ELITE', 'BOSS', 'EVENT', 'TREASURE', 'REST', 'SHOP'];
const app = new Application();
let scene: PreviewScene;

function frameOf(level: number, type = 'COMBAT', profile?: ProfileInput): Frame {
  const bus = new TensionBus({ profile });
  bus.setTension(level, type);
  for (let i = 0; i < 40; i++) bus.update(0.1);
  return bus.frame;
}

function pixels(): Uint8ClampedArray {
  app.render();
  const context = createCanvas(app.canvas.width, app.canvas.height);
  context.drawImage(app.canvas, 0, 0);
  return context.getImageData(0, 0, app.canvas.width, app.canvas.height).data;
}

function show(frame: Frame, seconds = 0): Uint8ClampedArray {
  scene.update(0, frame);
  for (let time = 0; time < seconds; time += 0.05) scene.update(0.05, frame);
  return pixels();
}

function channel(data: Uint8ClampedArray, index: number): number[] {
  return Array.from({ length: data.length / 4 }, (_, i) => data[i * 4 + index]!);
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
const difference = (a: Uint8ClampedArray, b: Uint8ClampedArray): number =>
  mean(Array.from(a, (value, i) => Math.abs(value - b[i]!)));
const monsters = (): number => scene.view.getChildrenByLabel('monster', true).length;

beforeAll(() => app.init({ width: 160, height: 90, backgroundAlpha: 0, autoStart: false }));
beforeEach(() => {
  app.renderer.resize(160, 90);
  scene = createPreviewScene(app);
  app.stage.addChild(scene.view);
});
afterEach(() => {
  scene.destroy();
  vi.restoreAllMocks();
});
afterAll(() => app.destroy());

describe('the preview scene', () => {
  test('covers the screen at every shape, also while it is being resized', () => {
    const frame = frameOf(2);
    for (const [width, height] of [
      [160, 90],
      [90, 160],
      [240, 40],
      [30, 200],
      [101, 99],
    ] as const) {
      app.renderer.resize(width, height);
      scene.update(0.01, frame);
      expect(Math.min(...channel(pixels(), 3)), `${width}x${height}, stretched`).toBe(255);
      expect(Math.min(...channel(show(frame, 0.4), 3)), `${width}x${height}, repainted`).toBe(255);
    }
  });

  test('gives each type of room a picture of its own, mid-toned so that any look shows on it', () => {
    const pictures = ROOMS.map((type) => show(frameOf(1, type)));
    pictures.forEach((picture, i) => {
      const tone = mean([0, 1, 2].map((index) => mean(channel(picture, index))));
      expect(tone, ROOMS[i]).toBeGreaterThan(85);
      expect(tone, ROOMS[i]).toBeLessThan(150);
      for (const other of pictures.slice(0, i))
        expect(difference(picture, other), ROOMS[i]).toBeGreaterThan(6);
    });
  });

  test("shows as many monsters as the frame's mechanics allow, going up and coming down", () => {
    for (const level of [1, 2, 3, 4, 5, 3, 1]) {
      const frame = frameOf(level);
      scene.update(0.02, frame);
      expect(monsters()).toBe((frame.mechanics.enemies.min + frame.mechanics.enemies.max) / 2);
    }
    scene.update(0.02, frameOf(5, 'SHOP'));
    expect(monsters()).toBe(0);
    scene.update(
      0.02,
      frameOf(2, 'a room of my own', { mechanics: { normal: { enemies: { min: 13, max: 13 } } } }),
    );
    expect(monsters()).toBe(13);
  });

  test('moves with time, and stands still without it', () => {
    const frame = frameOf(3);
    const first = show(frame, 0.2);
    expect(difference(first, show(frame))).toBe(0);
    expect(difference(first, show(frame, 0.5))).toBeGreaterThan(0.2);
  });

  test('holds no more textures after many rooms than after a few, and lets go of them without a warning', () => {
    const warn = vi.spyOn(console, 'warn');
    const uploaded = (): number => app.renderer.texture.managedTextures.filter(Boolean).length;
    const tour = (): number => {
      for (const type of ['BOSS', 'SHOP']) show(frameOf(1, type));
      return uploaded();
    };
    const held = tour();
    expect([tour(), tour()]).toEqual([held, held]);
    scene.destroy();
    scene.update(0.1, frameOf(1));
    expect(uploaded()).toBeLessThan(held - 10);
    expect(warn).not.toHaveBeenCalled();
  });
});

test('every frame of every drawing paints something, and stays inside the box that it is baked in', () => {
  const margin = 6;
  const faults = (Object.keys(ART) as ArtName[]).filter((name) => {
    const drawing = ART[name];
    const [side, above, below] = drawing.reach;
    const frames = drawing.frames ?? 1;
    return Array.from({ length: frames }).some((_, frame) => {
      const context = createCanvas((side + margin) * 2, above + below + margin * 2);
      const pen = new Pen(context);
      const inked = (): boolean => {
        const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
        return data.some((alpha, i) => i % 4 === 3 && alpha > 24);
      };
      pen.at(side + margin, above + margin, () => drawing.draw(pen, frame / frames));
      if (!inked()) return true;
      context.clearRect(margin, margin, side * 2, above + below);
      return inked();
    });
  });
  expect(faults).toEqual([]);
});
