import { expect, it } from 'vitest';
import { open, patiently, servePage } from './support/site.js';

// What the page puts on its window.
declare const bus;

servePage();

it.each([
  ['click', (page) => page.mouse.click(20, 15)],
  ['tap', (page) => page.touchscreen.tap(20, 15)],
])('is locked until the first %s, and then plays', async (_, gesture) => {
  const { page, errors, sounds } = await open();
  await gesture(page);
  await sounds();
  expect(errors).toEqual([]);
});

it('unlocks by a key and keeps playing under a policy that refuses worklets and workers', async () => {
  const { page, errors, sounds } = await open('?strict');
  await page.keyboard.press('a');
  await sounds();
  const beat = await page.evaluate(() => bus.beat());
  await expect.poll(() => page.evaluate(() => bus.beat()), patiently).toBeGreaterThan(beat + 0.75);
  expect(errors.some((error) => error.includes('blob:'))).toBe(true);
  expect(errors.filter((error) => !error.includes('Content Security Policy'))).toEqual([]);
});
