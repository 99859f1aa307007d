// The tests drive the built demo. This drives the one that `npm start` serves from source.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { chromium } from 'playwright';
import kill from 'tree-kill';
import { launchOptions } from '../browser.mjs';

async function addressOf(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error('npm start ended without serving a page.');
}

export async function checkStart(clone) {
  // First, so that a browser that cannot start leaves no server behind.
  const browser = await chromium.launch(launchOptions());
  // Through a shell, since npm is a batch file on Windows.
  const server = spawn('npm start -- --host 127.0.0.1', {
    cwd: clone,
    shell: true,
    env: { ...process.env, NO_COLOR: '1' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 480, height: 640 } });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.setDefaultTimeout(120_000);
    await page.goto(await addressOf(server));
    await page.getByRole('dialog').press('Escape');
    await page.getByRole('slider', { name: 'Tension', exact: true }).press('End');
    await page.locator('[data-readout=bpm]', { hasText: '160' }).waitFor();
    if (errors.length > 0) throw new Error(`The page of npm start threw: ${errors.join('; ')}`);
    console.log('npm start serves the workbench, and its slider reaches 160 BPM.');
  } finally {
    await browser.close();
    if (server.exitCode === null) await promisify(kill)(server.pid);
  }
}
