// Runs the checks in another browser: `node scripts/browsers/run.mjs firefox|webkit [check...]`.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { findOnPath } from '../browser.mjs';
import { alias, root } from '../entries.mjs';
import { worklets } from '../worklets.mjs';
import { CHECKS } from './checks.mjs';

const [name, ...wanted] = process.argv.slice(2);
if (!['firefox', 'webkit'].includes(name) || wanted.some((check) => !(check in CHECKS))) {
  console.error(`Give firefox or webkit, and then any of: ${Object.keys(CHECKS).join(', ')}`);
  process.exit(2);
}

/** A private sound server that plays to nowhere. Without any device, the audio clock never starts. */
function startNullSink(folder) {
  if (!findOnPath(['pulseaudio'])) return {};
  const socket = join(folder, 'sink.socket');
  const modules = ['module-null-sink', `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
  const flags = [
    '-n',
    '--exit-idle-time=-1',
    '--use-pid-file=false',
    ...modules.map((line) => `--load=${line}`),
  ];
  const sink = spawn('pulseaudio', flags, {
    stdio: 'ignore',
    env: { ...process.env, HOME: folder, XDG_RUNTIME_DIR: folder },
  });
  return { sink, env: { PULSE_SERVER: `unix:${socket}` } };
}

async function serve(folder) {
  const pages = `${root}scripts/browsers`;
  const config = {
    configFile: false,
    root: pages,
    publicDir: `${root}demo/public`,
    resolve: { alias },
    plugins: [worklets()],
    logLevel: 'error',
    build: {
      outDir: join(folder, 'site'),
      minify: false,
      rolldownOptions: { input: [`${pages}/index.html`, `${pages}/adapters.html`] },
    },
    preview: { host: '127.0.0.1', port: 0 },
  };
  await build(config);
  return preview(config);
}

const folder = mkdtempSync(join(tmpdir(), 'tension-browsers-'));
const { sink, env } = startNullSink(folder);
const failed = [];
let server, browser;
try {
  server = await serve(folder);
  browser = await (await import(`./${name}.mjs`)).launch({ ...process.env, ...env });
  for (const check of wanted.length > 0 ? wanted : Object.keys(CHECKS)) {
    console.log(`\n${browser.version}: ${check}`);
    try {
      await CHECKS[check](browser, server.resolvedUrls.local[0]);
      const uncaught = await browser.evaluate(() => window.uncaught);
      if (uncaught.length > 0) throw new Error(`The page threw: ${uncaught.join('; ')}`);
    } catch (error) {
      console.error(`FAILED: ${error.message}`);
      failed.push(check);
    }
  }
  console.log(`\n${browser.version} ${failed.length > 0 ? `fails: ${failed.join(', ')}` : 'passes'}.`);
  process.exitCode = failed.length > 0 ? 1 : 0;
} finally {
  await browser?.close();
  await server?.close();
  sink?.kill();
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
