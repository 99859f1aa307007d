import puppeteer from 'puppeteer-core';
import { findOnPath } from '../browser.mjs';

export async function launch(env) {
  const executablePath = process.env.FIREFOX_BIN ?? findOnPath(['firefox-esr', 'firefox']);
  if (!executablePath)
    throw new Error(
      'No Firefox on PATH or in FIREFOX_BIN. On Debian: apt-get install firefox-esr pulseaudio',
    );
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    env: { ...env, MOZ_WEBGL_FORCE_EGL: '1' },
    // Sound stays locked until the click, as it does for a player.
    extraPrefsFirefox: {
      'media.autoplay.default': 1,
      'media.autoplay.blocking_policy': 0,
      'webgl.force-enabled': true,
    },
  });
  const page = await browser.newPage();
  return {
    version: await browser.version(),
    goto: (url) => page.goto(url),
    evaluate: (run, ...args) => page.evaluate(run, ...args),
    click: () => page.mouse.click(20, 20),
    screenshot: () => page.screenshot({ encoding: 'base64' }),
    close: () => browser.close(),
  };
}
