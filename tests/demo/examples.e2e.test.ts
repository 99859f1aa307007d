import type { Page } from 'playwright';
import { describe, expect, it } from 'vitest';
import { eventually, isSounding, see, slowFrames, watchSound, withoutWebGl } from './examples-support.js';
import { accessibilityProblems, type OpenOptions, PHONE, useDemo } from './support.js';

const demo = useDemo();

/** At phone width, which also keeps software rendering cheap. */
async function open(path: string, options: OpenOptions = {}): Promise<Page> {
  const page = await demo.open('examples/index.html', { ...PHONE, ...options });
  await page.addInitScript(watchSound);
  await page.addInitScript(slowFrames);
  if (path !== 'index.html') await page.goto(new URL(path, page.url()).href);
  return page;
}

async function expectUsable(page: Page): Promise<void> {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  expect(await accessibilityProblems(page)).toEqual([]);
}

const textOf = (page: Page, id: string) => () => page.textContent(`#${id}`);

describe('the examples', () => {
  it('are listed with their pictures, and the script-tag one is served with its scripts', async () => {
    const page = await open('index.html', { choice: { flashes: true, sound: false } });
    const widths = await page.$$eval('img', (images) => images.map((image) => image.naturalWidth));
    expect(widths).toEqual([640, 640, 640, 640, 640]);
    await expectUsable(page);
    await page.getByRole('link', { name: 'Down she goes' }).press('Enter');
    await eventually(textOf(page, 'gauge')).toBe('0 m · relaxed');
    expect(await page.evaluate('[lighting.settings.flashes, audio.state]')).toEqual([true, 'stopped']);
    await expectUsable(page);
  });

  it('keep to one choice of flashes, across reloads, pages and tabs', async () => {
    const page = await open('script-tag/index.html', { choice: { flashes: true, sound: false } });
    const other = await page.context().newPage();
    await other.goto(new URL('../css/index.html', page.url()).href);
    const elsewhere = other.getByRole('switch', { name: 'Flashes' });
    await eventually(() => elsewhere.isChecked()).toBe(true);
    await page.getByLabel('Flashes').uncheck();
    await eventually(() => elsewhere.isChecked()).toBe(false);
    await other.getByRole('switch', { name: 'Motion' }).press('Space');
    await page.reload();
    expect(await page.evaluate('lighting.settings')).toMatchObject({ flashes: false, motion: false });
    await elsewhere.press('Space');
    await eventually(() => page.evaluate('lighting.settings.flashes')).toBe(true);
  });

  it.each(['three', 'phaser', 'dark'])('explain the %s page where there is no WebGL', async (name) => {
    const page = await open('index.html', { choice: { sound: false } });
    await page.addInitScript(withoutWebGl);
    await page.goto(new URL(`${name}/index.html`, page.url()).href);
    expect(await page.getByRole('alert').innerText()).toContain('WebGL');
    await expectUsable(page);
  });

  it.each([3, 4])("run a paced fight on Phaser %i, with the music on Phaser's context", async (version) => {
    const page = await open(`phaser/index.html?v=${version}`, { choice: { flashes: false } });
    await eventually(textOf(page, 'version')).toContain(`Phaser ${version}.`);
    // Nothing but spawns has fed the bus yet.
    await eventually(async () => parseFloat((await page.textContent('#stress'))!)).toBeGreaterThan(0);
    expect(Number(await page.textContent('#spawned'))).toBeGreaterThan(0);
    const calm = await see(page, '#stage');
    expect(calm.edge).toBeGreaterThan(40);

    await page.focus('#stage');
    await page.keyboard.down('ArrowLeft');
    const hero = "game.scene.getAt(0).children.list.find((child) => child.texture.key === 'hero')";
    await eventually(() => page.evaluate(`${hero}.x`)).toBeLessThan(0);
    // The key is let go after a click has taken the focus elsewhere.
    await page.getByRole('heading').click();
    await page.keyboard.up('ArrowLeft');
    const held = 'game.scene.getAt(0).input.keyboard.keys.some((key) => key?.isDown)';
    await eventually(() => page.evaluate(held)).toBe(false);
    await eventually(() => isSounding(page)).toBe(true);
    expect(
      await page.evaluate('soundingContexts().map((context) => context === game.sound.context)'),
    ).toEqual([true]);

    await page.locator('#sound').press('Space');
    await eventually(() => isSounding(page)).toBe(false);

    await page.waitForFunction(() => {
      const late = /^[5-8], spike/.test(document.querySelector('#wave')!.textContent);
      if (!late) document.querySelector<HTMLElement>('#skip')!.click();
      return late;
    });
    expect(await page.textContent('#advice')).toBe('press');
    await eventually(async () => (await see(page, '#stage')).edge).toBeLessThan(calm.edge * 0.8);
    if (version === 4) await expectUsable(page);
  });

  it('turn down the torches of the dark game as the danger grows', async () => {
    const page = await open('dark/index.html', { choice: { flashes: false, motion: false, sound: false } });
    await eventually(textOf(page, 'level')).toBe('normal');
    const calm = await see(page, '#stage');
    await page.locator('#danger').press('End');
    await eventually(textOf(page, 'level')).toBe('extreme');
    await eventually(async () => (await see(page, '#stage')).warmth).toBeLessThan(calm.warmth * 0.7);
    await expectUsable(page);
  });

  it('darken the three.js hall as the visitor walks it by keyboard', async () => {
    const page = await open('three/index.html', { choice: { flashes: false, motion: false, sound: false } });
    await eventually(textOf(page, 'level')).toBe('relaxed');
    expect((await see(page, '#stage')).warmth).toBeGreaterThan(20);
    await page.locator('#walk').press('End');
    await eventually(textOf(page, 'level')).toBe('extreme');
    await expectUsable(page);
    await eventually(() => page.evaluate('bus.frame.value')).toBe(1);
    const lit = await see(page, '#stage');
    // Disposing the bus takes the pass off, and leaves the same view to compare with.
    await page.evaluate('bus.dispose()');
    await eventually(async () => (await see(page, '#stage')).edge).toBeGreaterThan(lit.edge * 1.5);
  });

  it('light the story by CSS, with no pulse or flash until the visitor allows them', async () => {
    const page = await open('css/index.html', { choice: null });
    await eventually(textOf(page, 'level')).toBe('relaxed');
    const dusk = await see(page, '#stage');
    await page.getByRole('switch', { name: 'Sound' }).press('Space');
    await page.getByRole('button', { name: 'Doze' }).press('Enter');
    await page.keyboard.press('Enter');
    await eventually(textOf(page, 'level')).toBe('extreme');
    await eventually(async () => (await see(page, '#stage')).edge).toBeLessThan(dusk.edge * 0.6);

    // The pulse alone would repaint the layers on every frame.
    const looksInOneBeat = () =>
      page.evaluate(async () => {
        const layers = document.querySelector('tension-light')!.shadowRoot!.querySelectorAll('canvas');
        const looks = new Set<string>();
        for (const end = performance.now() + 400; performance.now() < end;) {
          await new Promise(requestAnimationFrame);
          looks.add([...layers].map((layer) => layer.toDataURL()).join());
        }
        return looks.size;
      });
    await eventually(looksInOneBeat).toBe(1);
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
    await page.getByRole('switch', { name: 'Flashes' }).press('Space');
    await eventually(looksInOneBeat).toBeGreaterThan(1);
    expect(await page.evaluate(() => localStorage['tension-engine:settings'])).toContain('"flashes":true');
    await expectUsable(page);
  });
});
