import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The browser named in CHROME_BIN, else one on PATH. Undefined leaves the choice to Playwright. */
export function findChromium() {
  const named = process.env.CHROME_BIN;
  if (named && !existsSync(named)) throw new Error(`CHROME_BIN is "${named}", but no such file exists.`);
  return named || findOnPath(NAMES);
}

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
];

// With any one of these missing, WebGPU reads back zeros on a machine with no GPU.
export const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

export const AUTOPLAY = ['--autoplay-policy=no-user-gesture-required'];

/** Playwright launch options. */
export function launchOptions(args = []) {
  return { executablePath: findChromium(), args: [...QUIET, '--enable-unsafe-swiftshader', ...args] };
}
