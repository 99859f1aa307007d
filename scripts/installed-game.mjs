// A Vite game outside the checkout that installs the packed package, for the live link's test and benchmark.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';
import { manifest, root } from './entries.mjs';

function install(scratch) {
  const [copy, folder] = [join(scratch, 'package'), join(scratch, 'game')];
  for (const name of manifest.files) {
    const [top] = name.split('/');
    cpSync(root + top, join(copy, top), { recursive: true });
  }
  // Without its scripts, since packing would build it again.
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = execSync('npm pack --silent', { cwd: copy, encoding: 'utf8' }).trim();
  cpSync(`${root}tests/live/game`, folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  execSync(`npm install --silent --prefer-offline --no-audit --no-fund "${join(copy, tarball)}"`, {
    cwd: folder,
  });
  return folder;
}

/** Run after the build. */
export async function startInstalledGame() {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'tension-game-')));
  const folder = install(scratch);
  const vite = await createServer({
    root: folder,
    configFile: false,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  await vite.listen();
  const running = new Set();

  /** Starts the installed command. `stop` resolves to its exit code. */
  async function tune(...args) {
    const main = join(folder, 'node_modules', manifest.name, manifest.bin[manifest.name]);
    const child = spawn(process.execPath, [main, 'tune', '--json', ...args], { cwd: folder });
    let log = '';
    child.stderr.on('data', (data) => (log += data));
    const exit = once(child, 'close').then(([code]) => code);
    const stop = () => (child.kill('SIGINT'), exit);
    running.add(stop);
    const printed = await Promise.race([once(child.stdout, 'data'), exit]);
    if (!Array.isArray(printed)) throw new Error(`tune ended with code ${printed}: ${log}`);
    return { ...JSON.parse(printed[0]), stop };
  }

  return {
    folder,
    tune,
    /** The game's page, connecting to the command at `url`. */
    pageFor: (url) => `${vite.resolvedUrls.local[0]}?${new URLSearchParams({ url })}`,
    async close() {
      await Promise.all([vite.close(), ...[...running].map((stop) => stop())]);
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}
