import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { root } from '../../../scripts/entries.mjs';
import { serveWithBrowser } from '../../../scripts/serve.mjs';

// What the page puts on its window.
declare const audio;

export const patiently = { timeout: 60_000 };
let site;

const POLICIES = {
  strict: "default-src 'self'; img-src data:",
  'no-wasm': "default-src 'self' blob:; img-src data:",
};

function addPolicy(request, response, next): void {
  const policy = POLICIES[request.url.split('?')[1]];
  if (policy) response.setHeader('content-security-policy', policy);
  next();
}

/** Serves ./page for the tests of the file that calls this. */
export function servePage(): void {
  beforeAll(async () => {
    site = await serveWithBrowser({
      root: `${root}tests/audio/support/page`,
      cacheDir: `${root}node_modules/.vite-audio-page`,
      plugins: [{ name: 'policy', configureServer: (server) => void server.middlewares.use(addPolicy) }],
      args: [
        '--autoplay-policy=document-user-activation-required',
        '--js-flags=--expose-gc',
        '--enable-precise-memory-info',
      ],
    });
  });
  afterAll(() => site?.close());
}

export async function open(query = '') {
  const page = await site.browser.newPage({ hasTouch: true });
  onTestFinished(() => page.close());
  const states: string[] = [];
  const errors: string[] = [];
  page.on('console', (message) => {
    if (message.text().startsWith('state ')) states.push(message.text().slice(6));
    else if (message.type() === 'error') errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(site.url + query, { waitUntil: 'commit' });
  await expect.poll(() => states.length, patiently).toBeGreaterThan(2);
  expect(new Set(states)).toEqual(new Set(['locked']));
  const sounds = async () => {
    await expect.poll(() => states.at(-1), patiently).toBe('running');
    await expect.poll(() => page.evaluate(() => audio.meters().pad), patiently).toBeGreaterThan(0.001);
  };
  return { page, errors, sounds };
}
