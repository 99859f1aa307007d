import { createRequire } from 'node:module';
import type { BrowserContextOptions, Page } from 'playwright';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { serveWithBrowser } from '../../scripts/serve.mjs';

// Bundled before the first request, because Vite reloads the page when it meets a new dependency.
const DEPENDENCIES = [
  'preact',
  'preact/hooks',
  'preact/jsx-runtime',
  'preact/jsx-dev-runtime',
  '@preact/signals',
  'd3-scale',
  'd3-shape',
  'valibot',
  'fflate',
  'papaparse',
  'tone',
  'gsap',
  'pixi.js',
  'pixi-filters',
];

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export interface OpenOptions extends BrowserContextOptions {
  /** The stored answer to the photosensitivity notice. Null leaves it unanswered. */
  choice?: { flashes?: boolean; motion?: boolean; sound?: boolean } | null;
}

export interface Demo {
  /** Opens a path such as `#/play` in a fresh browser profile, which is closed after the test. */
  open(path?: string, options?: OpenOptions): Promise<Page>;
  /** Console errors and uncaught exceptions. A test fails if it leaves any here. */
  errors: string[];
}

/** One server and one browser for the test file that calls it. `include` names more dependencies to bundle. */
export function useDemo({ include = [] as string[] } = {}): Demo {
  let served: Awaited<ReturnType<typeof serveWithBrowser>>;
  const errors: string[] = [];

  beforeAll(async () => {
    served = await serveWithBrowser({
      optimizeDeps: { include: [...DEPENDENCIES, ...include], entries: [] },
    });
  });
  afterEach(async () => {
    for (const context of served.browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => served?.close());

  async function open(path = '', { choice = {}, ...options }: OpenOptions = {}): Promise<Page> {
    const context = await served.browser.newContext({ ...DESKTOP, ...options });
    context.setDefaultTimeout(60_000);
    if (choice) {
      const stored = JSON.stringify({ version: 1, flashes: true, motion: true, sound: true, ...choice });
      await context.addInitScript((text: string) => {
        if (location.protocol === 'http:') localStorage['tension-engine:settings'] ??= text;
      }, stored);
    }
    const page = await context.newPage();
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await page.goto(new URL(path, served.url).href);
    return page;
  }

  return { open, errors };
}

/** What axe-core finds against WCAG 2.2 AA, contrast included, as one line for each element. */
export async function accessibilityProblems(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) {
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  }
  return page.evaluate(async () => {
    const { axe } = window as unknown as { axe: typeof import('axe-core') };
    const { violations } = await axe.run({
      runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
      resultTypes: ['violations'],
    });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`));
  });
}
