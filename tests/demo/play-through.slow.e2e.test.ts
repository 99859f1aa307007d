import type { Page } from 'playwright';
import { expect, test } from 'vitest';
import type {} from '../../demo/play/index.js';
import { accessibilityProblems, PHONE, useDemo } from './support.js';

const demo = useDemo();
// Small, because every frame is drawn in software.
const SMALL = { viewport: { width: 420, height: 560 } };
const POLL = { timeout: 60_000, interval: 50 };

const hero = (page: Page) => page.evaluate(() => window.playSession!.run.game.hero);

/** The picture's mean red less its mean blue, read in the frame in which it is drawn. */
function warmth(page: Page): Promise<number> {
  return page.evaluate(() => {
    const { app } = window.playSession!.stage!;
    const context = new OffscreenCanvas(16, 16).getContext('2d', { willReadFrequently: true })!;
    app.render();
    context.drawImage(app.canvas, 0, 0, 16, 16);
    const { data } = context.getImageData(0, 0, 16, 16);
    return data.reduce((sum, value, i) => sum + value * [1, 0, -1, 0][i % 4]!, 0) / 256;
  });
}

test('by keyboard: the hero moves and casts, the game pauses, and one switch takes away light and music', async () => {
  const page = await demo.open('#/play?seed=1', SMALL);
  await page.getByRole('button', { name: 'Enter the dungeon' }).press('Enter');
  const start = await hero(page);
  await page.keyboard.down('KeyD');
  await page.keyboard.down('ArrowLeft');
  await expect.poll(async () => (await hero(page)).x, POLL).toBeGreaterThan(start.x + 20);
  expect(await hero(page)).toMatchObject({
    facing: Math.PI,
    mana: expect.toSatisfy((mana: number) => mana < 1),
  });
  await page.keyboard.up('KeyD');
  await page.keyboard.up('ArrowLeft');

  const sound = () => page.evaluate(() => window.playSession!.sound!.audio.state);
  await expect.poll(sound, POLL).toBe('running');
  const lit = await warmth(page);
  await page.getByRole('switch', { name: 'Engine' }).click();
  await expect.poll(sound, POLL).toBe('stopped');
  await expect.poll(() => warmth(page), POLL).toBeLessThan(lit - 15);
  await page.keyboard.press('KeyO');
  await expect.poll(sound, POLL).toBe('running');

  await page.keyboard.press('KeyP');
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  const times = await page.evaluate(async () => {
    const before = window.playSession!.bus.frame.time;
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    return [before, window.playSession!.bus.frame.time];
  });
  expect(times[1]).toBe(times[0]);
  expect([await page.evaluate(() => window.playSession!.bus.paused), await sound()]).toEqual([
    true,
    'running',
  ]);

  const why = await page.locator('.play-reasons').evaluate((panel) => ({
    total: Number(panel.querySelector('h2 span')!.textContent),
    lines: [...panel.querySelectorAll('.number')].map(({ textContent }) =>
      Number(textContent.replace('−', '-')),
    ),
  }));
  expect(why.lines.reduce((sum, line) => sum + line)).toBeCloseTo(why.total, 5);

  const overlays = () => page.locator('tension-debug').count();
  await page.getByRole('switch', { name: 'Debug' }).click();
  await expect.poll(overlays, POLL).toBe(1);
  await page.getByRole('switch', { name: 'Debug' }).click();
  await expect.poll(overlays, POLL).toBe(0);
});

test('by touch: one thumb moves while the other casts, and nothing spills off a phone', async () => {
  const page = await demo.open('#/play?seed=1', { ...PHONE, choice: { sound: false } });
  const enter = page.getByRole('button', { name: 'Enter the dungeon' });
  await enter.waitFor();
  expect(await accessibilityProblems(page)).toEqual([]);
  await enter.tap();
  await page.getByRole('button', { name: 'Dash' }).waitFor();
  const start = await hero(page);
  const touch = await page.context().newCDPSession(page);
  const thumbs = (x: number) => [
    { id: 1, x, y: 600 },
    { id: 2, x: 280, y: 500 },
  ];
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: thumbs(120) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: thumbs(50) });
  await expect.poll(async () => (await hero(page)).x, POLL).toBeLessThan(start.x - 20);
  expect((await hero(page)).mana).toBeLessThan(1);
  expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, 390]);
});

test('the bot plays a whole run to the end screen, whose recording opens in Runs', async () => {
  const page = await demo.open('#/play/bot?seed=1&skill=1&speed=100', { ...SMALL, choice: { sound: false } });
  const end = page.getByRole('region', { name: /The crown is yours|The dungeon keeps you/ });
  await page.locator('.play-veil:not([inert]) .play-end').waitFor({ timeout: 100_000 });
  const { payout, room, rooms } = await page.evaluate(() => {
    const { recording: _, ...result } = window.playSession!.result.value!;
    return result;
  });
  expect(room).toBe(rooms);
  expect(await end.getByRole('listitem').count()).toBe(3);
  expect(await end.textContent()).toContain(`${payout} coins`);
  const curve = await end.locator('.play-curve-line').getAttribute('d');
  expect(curve!.split('L').length).toBeGreaterThan(400);
  expect(await accessibilityProblems(page)).toEqual([]);

  await end.getByRole('link', { name: 'Read this run' }).click();
  await page.getByRole('heading', { name: 'Your last game' }).waitFor();
  await page.locator('[data-band]').first().waitFor({ state: 'attached' });
  expect(await page.evaluate(() => window.playSession)).toBeUndefined();
});
