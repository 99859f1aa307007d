// WebKitGTK, the engine of Tauri on Linux, through its own WebDriver on a virtual screen.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { findOnPath } from '../browser.mjs';

const PACKAGES =
  'webkit2gtk-driver xvfb xauth gstreamer1.0-plugins-base gstreamer1.0-plugins-good libgl1-mesa-dri libgles2 pulseaudio';

function findMiniBrowser() {
  const folders = ['/usr/libexec', ...readdirSync('/usr/lib').map((name) => `/usr/lib/${name}`)];
  const paths = folders.flatMap((folder) =>
    ['4.1', '4.0'].map((api) => `${folder}/webkit2gtk-${api}/MiniBrowser`),
  );
  return process.env.MINIBROWSER_BIN ?? paths.find(existsSync);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function launch(env) {
  const binary = findOnPath(['WebKitWebDriver']) && findOnPath(['Xvfb']) && findMiniBrowser();
  if (!binary) throw new Error(`WebKitGTK or Xvfb is missing. On Debian: apt-get install ${PACKAGES}`);
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x800x24', '-nolisten', 'tcp']);
  const display = String(await once(screen.stdout, 'data')).trim();
  const port = await freePort();
  const driver = spawn('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`], {
    stdio: 'ignore',
    env: { ...env, DISPLAY: `:${display}`, LIBGL_ALWAYS_SOFTWARE: '1', NO_AT_BRIDGE: '1' },
  });
  const stop = () => [driver, screen].forEach((child) => child.kill());

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    for (let tries = 0; tries < 50 && !(await send('GET', '/status').catch(() => null)); tries++)
      await sleep(200);
    const alwaysMatch = {
      'webkitgtk:browserOptions': { binary, args: ['--automation'] },
      timeouts: { script: 120_000 },
    };
    const { sessionId, capabilities } = await send('POST', '/session', { capabilities: { alwaysMatch } });
    const session = `/session/${sessionId}`;
    const press = [
      { type: 'pointerMove', x: 20, y: 20 },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    return {
      version: `WebKitGTK ${capabilities.browserVersion}`,
      goto: (url) => send('POST', `${session}/url`, { url }),
      evaluate: (run, ...args) =>
        send('POST', `${session}/execute/sync`, { script: `return (${run})(...arguments)`, args }),
      click: () =>
        send('POST', `${session}/actions`, { actions: [{ type: 'pointer', id: 'mouse', actions: press }] }),
      screenshot: () => send('GET', `${session}/screenshot`),
      close: () => send('DELETE', session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
