// A game portal in miniature: another site that frames the game, shows ads and has a mute switch.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { launchOptions } from '../browser.mjs';

const pageFor = (game) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<label><input type="checkbox" onchange="frames[0].postMessage({ muted: checked }, '*')"> Mute</label>
<button onclick="frames[0].postMessage({ adEnded: true }, '*')">Close the ad</button><br>
<iframe src="${game}" width="816" height="540" style="border: 0" allow="autoplay"></iframe>`;

/** Runs in the game's frame, as a portal's own script would. */
function portalScript() {
  const hear = (field, listener) =>
    addEventListener('message', ({ data }) => field in data && listener(data[field]));
  window.portal = {
    muted: false,
    onMute: (listener) => hear('muted', listener),
    showAd: () => new Promise((resolve) => hear('adEnded', resolve)),
  };
}

/** Serves the portal, with a browser that blocks third-party storage. The game is on 127.0.0.1, which is another site. */
export async function openPortal(game) {
  const server = createServer((_, response) =>
    response.setHeader('Content-Type', 'text/html').end(pageFor(game)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profile = mkdtempSync(join(tmpdir(), 'portal-'));
  mkdirSync(join(profile, 'Default'));
  writeFileSync(
    join(profile, 'Default/Preferences'),
    JSON.stringify({ profile: { cookie_controls_mode: 1 } }),
  );
  const browser = await chromium.launchPersistentContext(profile, launchOptions());
  await browser.addInitScript(portalScript);
  return {
    browser,
    address: `http://localhost:${server.address().port}/`,
    async close() {
      await browser.close();
      server.close();
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
