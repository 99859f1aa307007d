import { attachCss } from 'tension-engine/visual';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { page } from 'vitest/browser';
import { itBehavesAsAnAdapter } from '../engines/contract.js';
import { itLimitsFlashes } from '../engines/flashes.js';
import {
  busAt,
  CHART,
  crop,
  distance,
  GREYS,
  HEIGHT,
  model,
  paint,
  type Pixels,
  WIDTH,
} from '../engines/rig.js';
import { itSparesTheShadows } from '../engines/shadows.js';
import { useClock } from '../support/clock.js';
import { composite, cssRig } from './rig.js';

const PAGE = 320;
const ANCHORS = paint((x, y) => Array(3).fill([0, 128, 255][(x + y) % 3]));

/** The real page, as the browser composites it. */
async function screenshot(): Promise<Pixels> {
  const base64 = await page.screenshot({ save: false, element: document.body });
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  expect(image.width).toBe(PAGE);
  const context = new OffscreenCanvas(PAGE, PAGE).getContext('2d')!;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, PAGE, PAGE).data;
}

const flat = (byte: number, width: number, height: number) => paint(() => [byte, byte, byte], width, height);

function build(html: string): HTMLElement {
  const root = document.body.appendChild(document.createElement('div'));
  root.innerHTML = html;
  onTestFinished(() => root.remove());
  return root;
}

const frames = async (count: number): Promise<void> => {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
};

beforeAll(async () => {
  await page.viewport(PAGE, PAGE);
  document.body.style.cssText = `margin:0;height:${PAGE}px;background:#fff`;
});

describe('attachCss', () => {
  // Black, mid grey and white are the shades that the layers match.
  itBehavesAsAnAdapter(cssRig, ANCHORS, 3);
  itSparesTheShadows(cssRig, 3);
  itLimitsFlashes(cssRig, 6);

  it('shows on the page what the tests blend on a canvas, in a flash too', async () => {
    const real = requestAnimationFrame;
    const rig = await cssRig();
    const stepped = requestAnimationFrame;
    const clock = useClock();
    for (const level of [1, 4, 5]) {
      const bus = busAt(level, { cues: { bolt: { flash: 1 } } });
      const lighting = rig.attach(bus);
      rig.render();
      clock.advance(2);
      rig.render();
      if (level === 5) bus.cue('bolt');
      clock.advance(0.06);
      const blended = rig.render();
      // Its top right corner is red, which only a flash gets out of the vignette.
      if (level > 1) expect(blended[(WIDTH - 1) * 4]! > 150, `level ${level}`).toBe(level === 5);
      window.requestAnimationFrame = real;
      const shown = crop(await screenshot(), [0, 0, WIDTH, HEIGHT], PAGE);
      window.requestAnimationFrame = stepped;
      expect(distance(shown, blended), `level ${level}`).toBeLessThanOrEqual(4);
      lighting.dispose();
    }
  });

  it('stays near the shader on other shades and on colours', async () => {
    const rig = await cssRig();
    useClock();
    for (const level of [1, 3, 4, 5]) {
      const bus = busAt(level);
      const lighting = rig.attach(bus);
      rig.show(GREYS);
      expect(distance(rig.render(), model(bus, GREYS)), `level ${level}`).toBeLessThan(24);
      rig.show(CHART);
      const expected = model(bus, CHART);
      const total = rig.render().reduce((sum, byte, i) => sum + Math.abs(byte - expected[i]!), 0);
      expect(total / (WIDTH * HEIGHT * 3), `level ${level}`).toBeLessThan(18);
      lighting.dispose();
    }
  });

  it('warms blue art at level 1', async () => {
    const rig = await cssRig();
    useClock();
    rig.show(paint(() => [40, 80, 200]));
    rig.attach(busAt(1));
    const [red, green] = rig.render();
    expect(red).toBeGreaterThan(0.95 * green!);
  });

  it.each([
    ['Safari', 'MacIntel', ['hue', 'saturation']],
    ['WebKitGTK', 'Linux x86_64', ['hue', 'saturation', 'overlay', 'soft-light', 'multiply']],
  ])(
    'neither hides nor veils the game in %s, which ignores some blend modes',
    async (_, platform, ignored) => {
      const spies = [
        vi.spyOn(navigator, 'vendor', 'get').mockReturnValue('Apple Computer, Inc.'),
        vi.spyOn(navigator, 'platform', 'get').mockReturnValue(platform),
      ];
      onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
      const rig = await cssRig();
      const clock = useClock();
      rig.show(ANCHORS);
      for (const level of [1, 3, 4, 5]) {
        clock.advance(2);
        const lighting = rig.attach(busAt(level));
        lighting.addLight({ x: 0.1, y: 0.2 }, { radius: 0.3 });
        rig.render();
        const shown = composite(rig.canvas, ignored);
        const [black, grey, white] = [30, 31, 32].map((x) =>
          Math.max(...crop(shown, [x, 18, 1, 1]).slice(0, 3)),
        );
        expect(black, `level ${level}`).toBe(0);
        expect(Math.min(grey! - black!, white! - grey!), `level ${level}`).toBeGreaterThan(45);
        expect(crop(shown, [7, 7, 1, 1])[1], `level ${level}`).toBeGreaterThan(215);
        if (level > 1) expect(crop(shown, [62, 33, 1, 1])[1], `level ${level}`).toBeLessThan(150);
        lighting.dispose();
      }
    },
  );

  it('follows an element with a light, while that is displayed', async () => {
    const rig = await cssRig();
    const clock = useClock();
    rig.show(flat(128, WIDTH, HEIGHT));
    const lamp = rig.parent.appendChild(document.createElement('i'));
    rig.parent.style.position = 'relative';
    lamp.style.cssText = 'position:absolute;left:50px;top:4px;width:8px;height:8px';
    rig.attach(busAt(5)).addLight(lamp, { radius: 0.3 });
    expect(crop(rig.render(), [54, 8, 1, 1])[1]).toBeGreaterThan(120);
    lamp.remove();
    clock.advance(1);
    expect(crop(rig.render(), [54, 8, 1, 1])[1]).toBeLessThan(50);
  });

  it('covers its element exactly, wherever the page puts it', async () => {
    const box = 'width:60px;height:40px;background:#fff';
    const root = build(`
      <style>canvas, tension-light { border: 3px solid red; margin: 9px; display: block }</style>
      <div style="display:flex;gap:10px;padding:10px"><i style="${box}"></i><i class="lit" style="${box}"></i></div>
      <div style="transform:scale(2);transform-origin:0 0;padding:5px;height:30px">
        <div class="lit" style="width:30px;height:20px;background:#fff"></div></div>
      <div class="lit" style="position:fixed;right:10px;top:10px;z-index:7;${box}"></div>
      <svg class="lit" style="position:absolute;left:100px;top:140px;${box}"></svg>
      <div class="lit" style="position:absolute;left:200px;top:140px;translate:20px 30px;${box}"></div>
      <div id="scroller" style="position:absolute;left:10px;top:220px;width:200px;height:80px;overflow:hidden">
        <div class="lit" style="margin:35px 0 300px;${box}"></div></div>`);
    useClock();
    const bus = busAt(5);
    const elements = [...root.querySelectorAll<HTMLElement>('.lit')];
    const markup = elements.map((element) => element.outerHTML);
    const handles = elements.map((element) => attachCss(bus, element));
    const expectCovered = async (): Promise<void> => {
      const shown = await screenshot();
      const lit = new Uint8Array(PAGE * PAGE);
      for (const [index, element] of elements.entries()) {
        const { x, y, width, height } = element.getBoundingClientRect();
        const expected = model(bus, flat(255, width, height), {}, width);
        expect(distance(crop(shown, [x, y, width, height], PAGE), expected), `#${index}`).toBeLessThanOrEqual(
          6,
        );
        for (let row = y; row < y + height; row++) lit.fill(1, row * PAGE + x, row * PAGE + x + width);
      }
      expect(shown.filter((byte, i) => byte < 255 && !lit[i >> 2])).toHaveLength(0);
    };
    await frames(2);
    await expectCovered();
    expect(elements.map((element) => element.outerHTML)).toEqual(markup);

    elements[0]!.style.width = '100px';
    elements[3]!.style.left = '20px';
    elements[4]!.style.translate = '0 -20px';
    root.querySelector('#scroller')!.scrollTop = 30;
    // As a game does when it goes full screen.
    build('').append(elements[2]!);
    await frames(13);
    await expectCovered();

    for (const handle of handles) handle.dispose();
    expect(document.querySelector('tension-light')).toBeNull();
  });

  it("leaves a HUD unlit, lets clicks through, keeps the element's filter and leaves with the element", async () => {
    const root = build(`
      <button style="display:block;width:200px;height:100px;border:0;background:#000;filter:invert(1)"></button>
      <b style="position:absolute;left:0;top:0;width:10px;height:10px;background:#fff"></b>`);
    const button = root.querySelector('button')!;
    useClock();
    const bus = busAt(5);
    attachCss(bus, button);
    await frames(2);
    const shown = await screenshot();
    const below = [0, 10, 200, 90];
    const expected = crop(model(bus, flat(255, 200, 100), {}, 200), below, 200);
    expect(distance(crop(shown, below, PAGE), expected)).toBeLessThanOrEqual(6);
    expect(distance(crop(shown, [0, 0, 10, 10], PAGE), flat(255, 10, 10))).toBe(0);
    expect(document.elementFromPoint(100, 50)).toBe(button);

    button.remove();
    await frames(2);
    expect(distance(await screenshot(), flat(255, PAGE, PAGE))).toBe(0);
  });

  it('says what it can be attached to', () => {
    for (const wrong of ['#game', null, document, document.documentElement])
      expect(() => attachCss(busAt(1), wrong as never)).toThrow(
        /attachCss: element: expected an element inside/,
      );
  });
});

it.each([
  ['width: 288px; height: 96px; object-fit: contain', [96, 0, 96, 96]],
  ['width: 48px; height: 100px; object-fit: scale-down; object-position: left 0 bottom 2px', [0, 50, 48, 48]],
  ['width: 200px; height: 50px; object-fit: none; object-position: 8px 50%', [8, 0, 96, 50]],
  ['width: 200px; height: 50px; object-fit: cover; padding: 4px; border: 1px solid', [5, 5, 200, 50]],
])('lies on the picture of a canvas with %s', async (style, expected) => {
  const rig = await cssRig();
  useClock();
  Object.assign(rig.canvas, { width: 96, height: 96 }).style.cssText += style;
  rig.attach(busAt(5));
  rig.render();
  const canvas = rig.canvas.getBoundingClientRect();
  const { x, y, width, height } =
    rig.canvas.nextElementSibling!.shadowRoot!.lastElementChild!.getBoundingClientRect();
  expect([x - canvas.x, y - canvas.y, width, height]).toEqual(expected);
});
