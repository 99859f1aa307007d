import { chromium } from 'playwright';
import { createServer } from 'vite';
import { launchOptions } from './browser.mjs';
import { root } from './entries.mjs';

/** Serves the demo (or another `root`) from source on a free local port, and starts Chromium beside it. */
export async function serveWithBrowser({ args, ...config } = {}) {
  const server = await createServer({
    configFile: `${root}vite.config.ts`,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
    ...config,
  });
  await server.listen();
  const browser = await chromium.launch(launchOptions(args));
  return {
    url: server.resolvedUrls.local[0],
    browser,
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
