// Installs what `npm start`, `npm test` and `npm pack` need, and does nothing when it is all there.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { findChromium, findOnPath } from './browser.mjs';
import { root } from './entries.mjs';

function run(command) {
  execSync(command, {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

function installDependencies() {
  const stamp = `${root}node_modules/.lock-hash`;
  const hash = createHash('sha256')
    .update(readFileSync(`${root}package-lock.json`))
    // npm picks native packages for the Node that runs it, and leaves out those that need a newer one.
    .update(`${process.version} ${process.platform} ${process.arch}`)
    .digest('hex');
  // npm runs `prepare` during its own installs too, and that must not start another.
  if (process.argv.includes('--if-missing') && existsSync(`${root}node_modules/vite`)) return;
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;
  console.log('Installing dependencies with npm ci.');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
  writeFileSync(stamp, hash);
}

async function installBrowser() {
  if (findChromium()) return;
  const { chromium } = await import('playwright');
  if (existsSync(chromium.executablePath())) return;
  const debian =
    existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (debian && process.getuid?.() === 0 && findOnPath(['apt-get'])) {
    console.log('No Chromium on PATH or in CHROME_BIN: installing it with apt.');
    run('apt-get update -qq && apt-get install -y -qq chromium');
  } else {
    console.log('No Chromium on PATH or in CHROME_BIN: installing it with Playwright.');
    run('npx playwright install chromium');
  }
}

const [major, minor] = process.versions.node.split('.').map(Number);
// The same range as `engines` in package.json. Nothing is installed yet that could read one.
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(
    `tension-engine needs Node 20 from 20.19, or Node 22.12 or later; this is ${process.versions.node}.`,
  );
  process.exit(1);
}
installDependencies();
if (process.argv.includes('--browser')) await installBrowser();
