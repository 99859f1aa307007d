import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright';
import { expect, it, onTestFinished } from 'vitest';
import { launchOptions } from '../../scripts/browser.mjs';
import { command, playtest, useScratch } from './support.js';

const file = useScratch();

it('a report stands alone in a browser with its text as text, and a plan is well-formed SVG', async () => {
  const name = `</title><img src=x>"'&amp;`;
  await command(
    'report',
    file('a&b.gz', playtest('death', name)),
    file('c.gz', playtest('quit')),
    '--out',
    file('report.html'),
  );
  await command('plan', '--out', file('plan.svg'));
  const browser = await chromium.launch(launchOptions());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));

  await page.goto(pathToFileURL(file('report.html')).href);
  expect(requests).toHaveLength(1);
  expect(await page.locator('img, script').count()).toBe(0);
  expect(await page.locator('svg').count()).toBe(3);
  expect(await page.innerText('main')).toContain(`Death at 1:30 in room 2 (${name}), during ${name}`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.goto(pathToFileURL(file('plan.svg')).href);
  expect(
    await page.evaluate(() => [
      document.querySelector('parsererror'),
      document.querySelectorAll('rect > title').length,
    ]),
  ).toEqual([null, 26]);
});
