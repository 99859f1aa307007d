import { root } from '../../scripts/entries.mjs';
import { serveWithBrowser } from '../../scripts/serve.mjs';

/** Opens one of the modules of the `page` folder in Chromium, whose functions `call` then calls. */
export async function openPage(module: string) {
  const site = await serveWithBrowser({
    root: `${root}tests/godot/page`,
    cacheDir: `${root}node_modules/.vite-godot`,
    optimizeDeps: { entries: ['*.ts'] },
  });
  const page = await site.browser.newPage();
  await page.goto(site.url);
  const exported = await page.evaluateHandle(`import('/${module}.ts')`);
  const call = (name: string, ...args) => exported.evaluate((own, [key, given]) => own[key](...given), [name, args]);
  return { ...site, call };
}
