import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContextOptions, chromium, type Page } from 'playwright';
import { build, loadConfigFromFile, preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchOptions } from '../../scripts/browser.mjs';
import { root } from '../../scripts/entries.mjs';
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
  /** The same, but one page for all the tests of the `describe` that calls it, which saves a load for each. */
  share(path?: string, options?: OpenOptions): () => Page;
  /** Console errors and uncaught exceptions. A test fails if it leaves any here. */
  errors: string[];
}

/** Builds the workbench, and serves it as plain files from a folder that it was not told about. */
async function serveBuilt() {
  const outDir = await mkdtemp(join(tmpdir(), 'workbench-'));
  const quiet = { configFile: `${root}vite.config.ts`, logLevel: 'error' } as const;
  const config = (await loadConfigFromFile({ command: 'build', mode: 'production' }, quiet.configFile))!
    .config;
  // The example pages are left out: they bring two Phasers and three.js with them.
  const rolldownOptions = { input: `${root}demo/index.html` };
  await build({
    ...config,
    ...quiet,
    configFile: false,
    build: { ...config.build, outDir, rolldownOptions },
  });
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    base: '/some/folder/',
    appType: 'mpa',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch(launchOptions());
  return {
    url: server.resolvedUrls!.local[0]!,
    browser,
    async close() {
      await browser.close();
      await server.close();
      await rm(outDir, { recursive: true });
    },
  };
}

/**
 * One server and one browser for the test file that calls it. It serves the source as `npm start` does, with the
 * further dependencies in `include`, or else the `built` files.
 */
export function useDemo({ include = [] as string[], built = false } = {}): Demo {
  let served: Awaited<ReturnType<typeof serveWithBrowser>>;
  const errors: string[] = [];
  let shared: Page | undefined;

  beforeAll(async () => {
    served = built
      ? await serveBuilt()
      : await serveWithBrowser({
          optimizeDeps: { include: [...DEPENDENCIES, ...include], entries: [] },
        });
  });
  afterEach(async () => {
    for (const context of served.browser.contexts()) if (context !== shared?.context()) await context.close();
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
