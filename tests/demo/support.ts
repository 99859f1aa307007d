import { createRequire } from 'node:module';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { launchOptions } from '../../scripts/browser.mjs';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export interface OpenOptions extends BrowserContextOptions {
  /** The stored answer to the photosensitivity notice. Null leaves it unanswered. */
  choice?: { flashes?: boolean; motion?: boolean; sound?: boolean } | null;
}

export interface Demo {
  /** Opens a path such as `#/play` in a fresh browser profile, which is closed after the test. */
  open(path?: string, options?: OpenOptions): Promise<Page>;
  /** The same, but one page for all the tests of the `describe` that calls it, which saves a load for each. */
  share(path?: string, options?: OpenOptions): () => Page;
  /** Console errors and uncaught exceptions. A test fails if it leaves any here. */
  errors: string[];
}

/** One browser on the built demo, for the test file that calls it. */
export function useDemo(): Demo {
  let browser: Browser;
  const errors: string[] = [];
  let shared: Page | undefined;

  beforeAll(async () => {
    browser = await chromium.launch(launchOptions());
  });
  afterEach(async () => {
    for (const context of browser.contexts()) if (context !== shared?.context()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  async function open(path = '', { choice = {}, ...options }: OpenOptions = {}): Promise<Page> {
    const context = await browser.newContext({ ...DESKTOP, ...options });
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
    await page.goto(new URL(path, inject('demoUrl')).href);
    return page;
  }

  function share(path?: string, options?: OpenOptions): () => Page {
    beforeAll(async () => void (shared = await open(path, options)));
    afterAll(() => shared?.context().close());
    return () => shared!;
  }

  return { open, share, errors };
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
