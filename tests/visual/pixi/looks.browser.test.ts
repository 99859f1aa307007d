import type { Application } from 'pixi.js';
import { attachPixi } from 'tension-engine/pixi';
import { Look, LOOKS } from 'tension-engine/visual';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { shadeColor } from '../../../src/visual/shader/shade.js';
import { useClock } from '../support/clock.js';
import { bands, FLAT, flat, paint, type Picture, room } from '../support/pictures.js';
import {
  type Backend,
  BACKENDS,
  busAt,
  createApp,
  difference,
  NO_CUES,
  pixelAt,
  shoot,
  show,
  useApp,
} from '../support/pixi.js';
import { luminance } from '../support/wcag.js';

const apps = {} as Record<Backend, Application>;
beforeAll(async () => {
  for (const backend of BACKENDS) apps[backend] = await createApp(backend);
});
afterAll(() => BACKENDS.forEach((backend) => apps[backend].destroy()));

let attachments = 0;

async function lit(
  backend: Backend,
  picture: Picture,
  level: number,
  visual = {},
  options = {},
): Promise<Picture> {
  // Long enough after the last attachment for the flash limiter to allow a cut.
  useClock().advance(++attachments / 24);
  show(apps[backend], picture);
  const lighting = attachPixi(busAt(level, visual), apps[backend], options);
  const shot = await shoot(apps[backend]);
  lighting.dispose();
  return shot;
}

function meanLuminance({ data }: Picture): number {
  let sum = 0;
  for (let at = 0; at < data.length; at += 4) sum += luminance(data[at]!, data[at + 1]!, data[at + 2]!);
  return sum / (data.length / 4);
}

describe.each(BACKENDS)('on %s', (backend) => {
  it('level 2 is the picture itself', async () => {
    const picture = room(160, 90);
    expect(difference(await lit(backend, picture, 2, { grain: undefined, pulse: undefined }), picture)).toBe(
      0,
    );
  });

  it('the levels are warm, neutral, cold, red and darkest', async () => {
    const shots: Picture[] = [];
    for (const level of [1, 2, 3, 4, 5]) shots.push(await lit(backend, flat(160, 90, FLAT.grey), level));
    const [warm, , cold, red, dark] = shots.map(
      (shot) => pixelAt(shot, 0.5, 0.5) as [number, number, number],
    );
    expect(warm![0] - warm![2]).toBeGreaterThan(25);
    expect(cold![2] - cold![0]).toBeGreaterThan(25);
    expect(red![0] - Math.max(red![1], red![2])).toBeGreaterThan(35);
    expect(luminance(...dark!)).toBeGreaterThan(luminance(...FLAT.grey) / 4);
    const means = shots.map(meanLuminance);
    expect(means).toEqual(means.toSorted((a, b) => b - a));
  });

  it('draws what the model of the shader says, pulse and flash included', async () => {
    const clock = useClock();
    const picture = bands(96, 54);
    show(apps[backend], picture);
    for (const level of [1, 3.5, 5]) {
      const bus = busAt(level, {
        pulse: [[0, 1]],
        cues: { ...NO_CUES, own: { flash: 0.7, color: '#ff8040' } },
      });
      const look = new Look(bus);
      attachPixi(bus, apps[backend]);
      for (let frame = 0; frame < 3; frame++) {
        look.refresh();
        const modelled = paint(96, 54, (x, y) => {
          const out: [number, number, number] = [0, 0, 0];
          const color = pixelAt(picture, (x + 0.5) / 96, (y + 0.5) / 54).map((code) => code / 255);
          shadeColor(look.uniforms, color, (x + 0.5) / 96, (y + 0.5) / 54, out);
          return [out[0] * 255, out[1] * 255, out[2] * 255];
        });
        expect(difference(await shoot(apps[backend]), modelled)).toBeLessThanOrEqual(1);
        bus.cue('own');
        bus.update(0.1);
        clock.advance(0.1);
      }
      bus.dispose();
      clock.advance(2);
    }
  });

  it('grain is fine, even noise that moves, and low quality has none', async () => {
    const picture = flat(160, 90, FLAT.grey);
    const grainy = { grain: [[0, 1]] };
    const first = await lit(backend, picture, 2, grainy);
    expect(difference(first, picture)).toBeGreaterThan(0);
    expect(difference(first, picture)).toBeLessThan(5);
    expect(meanLuminance(first)).toBeCloseTo(meanLuminance(picture), 2);
    expect(difference(first, await lit(backend, picture, 2, grainy))).toBeGreaterThan(0);
    expect(difference(await lit(backend, picture, 2, grainy, { quality: 'low' }), picture)).toBe(0);
  });

  it('only high quality parts red from blue at the edges', async () => {
    const picture = paint(320, 90, (x) => (x % 8 < 4 ? FLAT.white : FLAT.black));
    const visual = { aberration: [[0, 1]] };
    expect(difference(await lit(backend, picture, 2, visual), picture)).toBe(0);
    const split = await lit(backend, picture, 2, visual, { quality: 'high' });
    const [red, , blue] = pixelAt(split, 8.5 / 320, 0.5);
    expect(Math.abs(red! - blue!)).toBeGreaterThan(60);
    expect(pixelAt(split, 160.5 / 320, 0.5)).toEqual([255, 255, 255, 255]);
  });
});

it.each(Object.keys(LOOKS) as (keyof typeof LOOKS)[])(
  'WebGL and WebGPU agree within 1/255 on %s',
  async (name) => {
    const picture = room(160, 90);
    const visual = { ...LOOKS[name].visual, grain: [[0, 0]] };
    for (const [level, quality] of [
      [1, 'low'],
      [3, 'medium'],
      [4, 'medium'],
      [5, 'high'],
    ] as const) {
      const gl = await lit('webgl', picture, level, visual, { quality });
      expect(difference(gl, picture)).toBeGreaterThan(10);
      expect(difference(gl, await lit('webgpu', picture, level, visual, { quality }))).toBeLessThanOrEqual(1);
    }
  },
);

it('WebGL 1 draws what WebGL 2 does, with bloom and without', async () => {
  const old = await useApp('webgl', { preferWebGLVersion: 1 });
  expect(old.renderer['gl']).toBeInstanceOf(WebGLRenderingContext);
  const picture = room(160, 90);
  show(old, picture);
  for (const visual of [{}, { accents: { bloom: [[0, 1]] as const } }]) {
    const lighting = attachPixi(busAt(4, visual), old);
    const shot = await shoot(old);
    lighting.dispose();
    expect(difference(shot, picture)).toBeGreaterThan(10);
    expect(difference(shot, await lit('webgl', picture, 4, visual))).toBeLessThanOrEqual(1);
  }
});
