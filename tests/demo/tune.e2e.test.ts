import { gzipSync } from 'node:zlib';
import { LEVEL_NAMES, parseProfile } from 'tension-engine';
import { LOOKS } from 'tension-engine/visual';
import { beforeEach, describe, expect, it } from 'vitest';
import { accessibilityProblems, PHONE, useDemo } from './support.js';
import {
  button,
  downloaded,
  drop,
  fileOf,
  meanColour,
  meter,
  readout,
  showPicture,
  sidewaysOverflow,
  SMALL_DESKTOP,
  soon,
  takeProblem,
} from './workbench-support.js';

const demo = useDemo();
const TABS = ['Light', 'Mechanics', 'Moods', 'Cues', 'Inputs', 'Music'];

describe('a first visit to Tune', () => {
  const shared = demo.share('', { ...SMALL_DESKTOP, choice: null });
  const slider = () => shared().getByRole('slider', { name: 'Tension', exact: true });

  it('asks about flashes first, keeps them off meanwhile, and takes Escape as a no', async () => {
    const page = shared();
    await showPicture(page, false);
    await page.getByRole('dialog').getByText('Photosensitivity notice').waitFor();
    expect(await page.locator('.settings [aria-label=Flashes]').getAttribute('aria-checked')).toBe('false');
    expect(await accessibilityProblems(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await soon(() => page.evaluate(() => localStorage['tension-engine:settings'])).toBe(
      '{"version":1,"flashes":false,"motion":true,"sound":true}',
    );
  });

  it('takes music, light and mechanics from relaxed to extreme with one slider', async () => {
    const page = shared();
    const figures = () =>
      Promise.all(['bpm', 'difficulty', 'enemies', 'reward'].map((name) => readout(page, name)));
    await slider().press('Home');
    await soon(() => meter(page, 'pad')).toBeGreaterThan(0.1);
    expect([await meter(page, 'heartbeat'), await meter(page, 'percussion')]).toEqual([0, 0]);
    expect(await figures()).toEqual(['60', 'Low', '0–2', 'Low']);
    await showPicture(page, true);
    await soon(async () => (await meanColour(page)).light).toBeGreaterThan(90);
    const relaxed = await meanColour(page);
    expect(relaxed.red).toBeGreaterThan(relaxed.blue * 1.2);

    await slider().press('End');
    await soon(figures).toEqual(['160', 'Extreme', '8–12', 'Top']);
    await soon(async () => (await meanColour(page)).light).toBeLessThan(relaxed.light / 2);
    await soon(() => meter(page, 'heartbeat')).toBeGreaterThan(0.1);
    await soon(() => meter(page, 'percussion')).toBeGreaterThan(0.1);
    expect(await readout(page, 'call')).toBe("bus.setTension(5, 'COMBAT');");
    expect(await page.locator('.cursor').first().getAttribute('style')).toBe('left: 100%;');
  });

  it('shows the unlit picture beside the lit one', async () => {
    const page = shared();
    await button(page, 'Unlit').click();
    await soon(
      async () => (await meanColour(page, 0, 0.45)).light / (await meanColour(page, 0.55, 1)).light,
    ).toBeGreaterThan(2);
    await button(page, 'Unlit').click();
    await showPicture(page, false);
  });

  it('solos and mutes layers without touching the profile', async () => {
    const page = shared();
    await button(page, 'Solo Heartbeat').click();
    await soon(() => meter(page, 'pad')).toBe(0);
    await soon(() => meter(page, 'heartbeat')).toBeGreaterThan(0.1);
    await button(page, 'Mute Bass').click();
    await button(page, 'Solo Heartbeat').click();
    await soon(() => meter(page, 'pad')).toBeGreaterThan(0.1);
    await soon(() => meter(page, 'bass')).toBe(0);
    expect(await readout(page, 'changes')).toBe('As it ships');
  });

  it('lands an anticipated room, and lets one be cancelled', async () => {
    const page = shared();
    await page.getByRole('link', { name: 'Cues' }).click();
    const panel = page.getByRole('region', { name: 'Anticipation' });
    await panel.getByLabel('After').selectOption('8 bars');
    await button(panel, 'Anticipate: boss in 8 bars').click();
    await button(panel, 'Cancel the landing').click();
    await page.getByText('Landing on the downbeat').waitFor({ state: 'detached' });
    expect(await readout(page, 'call')).not.toContain('BOSS');

    await panel.getByLabel('After').selectOption('1 bar');
    await button(panel, 'Anticipate: boss in 1 bar').click();
    await soon(() => readout(page, 'call')).toContain("bus.setTension(5, 'BOSS');");
    await button(page.getByRole('group', { name: 'Fire a cue' }), 'Reward').click();
    expect(await readout(page, 'call')).toContain("bus.cue('reward');");
  });

  it('follows sources and the player, and is calm in a shop whatever they say', async () => {
    const page = shared();
    await page.getByRole('link', { name: 'Inputs' }).click();
    await page.getByRole('slider', { name: 'Threat' }).fill('0.5');
    await page.getByRole('slider', { name: 'Health' }).fill('0.4');
    await button(page.getByRole('group', { name: 'Level' }), '3 Tense').click();
    await soon(() => readout(page, 'value')).toBe('0.96');
    await soon(() => page.locator('.why li:not(.idle) .number').allInnerTexts()).toEqual([
      '0.60',
      '+0.20',
      '+0.16',
    ]);
    await button(page.getByRole('group', { name: 'Room' }), 'Shop').click();
    await soon(() => readout(page, 'bpm')).toBe('60');
    await soon(() => meter(page, 'heartbeat')).toBe(0);
  });
});

describe('editing the profile', () => {
  const shared = demo.share('', { ...SMALL_DESKTOP, choice: { sound: false }, hasTouch: true });
  const point = (name: string) => shared().getByRole('slider', { name, exact: true });
  const exported = async () => JSON.parse(String(await downloaded(shared(), button(shared(), 'Export'))));
  const openTab = (name: string) => shared().getByRole('link', { name }).click();

  beforeEach(async () => {
    const page = shared();
    await showPicture(page, false);
    await button(page, 'Reset everything to the defaults').dispatchEvent('click');
    await page.evaluate(() => (location.hash = '#/tune/music'));
  });

  it('is heard as a point is dragged, can be compared with the default, and undoes as one step', async () => {
    const page = shared();
    await point('Tempo, point 2').hover();
    const { x, y } = (await point('Tempo, point 2').boundingBox())!;
    await page.mouse.down();
    await page.mouse.move(x + 12, y - 60, { steps: 4 });
    await soon(() => readout(page, 'bpm')).toBe('240');
    await page.mouse.up();
    await button(page, 'Default').click();
    await soon(() => readout(page, 'bpm')).toBe('160');
    expect(await exported()).toEqual({
      version: 1,
      bpm: [
        [0, 60],
        [1, 240],
      ],
    });
    await page.keyboard.press('Control+z');
    await soon(() => readout(page, 'changes')).toBe('As it ships');
    await button(page, 'Redo').click();
    await soon(() => readout(page, 'bpm')).toBe('240');
  });

  it('works by keyboard: points are added, moved and removed, and focus stays visible on them', async () => {
    const page = shared();
    await point('Tempo, point 1').focus();
    for (const key of ['Enter', 'Shift+ArrowUp', 'ArrowUp', 'ArrowLeft', 'Tab', 'Delete'])
      await page.keyboard.press(key);
    const focused = page.locator(':focus');
    expect(await focused.getAttribute('aria-valuetext')).toBe('121 at tension 0.49');
    expect(await focused.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
    expect(await exported()).toEqual({
      version: 1,
      bpm: [
        [0, 60],
        [0.49, 121],
      ],
    });
  });

  it("picks a style's music and look in one step", async () => {
    const page = shared();
    const before = await exported();
    const cozy = page.getByRole('group', { name: 'Music and look' }).getByRole('button', { name: 'Cozy' });
    await cozy.click();
    expect(await cozy.getAttribute('aria-pressed')).toBe('true');
    expect(await exported()).toMatchObject({
      audio: { style: 'cozy' },
      visual: { tint: LOOKS.cozy.visual.tint },
    });
    await button(page, 'Undo').click();
    expect(await exported()).toEqual(before);
  });

  it('changes style, key, preset, colours and mechanics, and refuses what the engine would', async () => {
    const page = shared();
    await page.getByLabel('Style').selectOption('Horror');
    await page.getByLabel('Key', { exact: true }).selectOption('B♭');
    await openTab('Light');
    await button(page, 'Synthwave').click();
    expect(await button(page, 'Synthwave').getAttribute('aria-pressed')).toBe('true');
    await button(page, 'Undo').click();
    await button(page, 'Tint').click();
    await page.getByLabel('Tint at point 1').fill('#00ff88');
    await openTab('Cues');
    await page.getByLabel('New cue').and(page.locator('input')).fill('slam');
    await page.keyboard.press('Enter');
    await page.getByRole('slider', { name: 'Shake' }).fill('0.4');
    await button(page.getByRole('group', { name: 'Fired on entering' }), 'Elite').click();
    await openTab('Mechanics');
    await point('Most enemies when extreme').press('ArrowUp');
    await soon(() => readout(page, 'enemies')).toBe('8–13');
    await page.getByLabel('Low health: factor').fill('99');
    await page.keyboard.press('Enter');
    expect(await takeProblem(page)).toContain('Low health, factor: expected a number from 0 to 10');
    expect(await page.getByLabel('Low health: factor').inputValue()).toBe('1.2');
    expect(await exported()).toEqual({
      version: 1,
      mechanics: { extreme: { enemies: { max: 13 } } },
      rooms: { ELITE: { cue: 'slam' } },
      audio: { style: 'horror', key: 'Bb', stingers: { slam: expect.objectContaining({ sound: 'hit' }) } },
      visual: { tint: parseProfile().visual.tint.with(0, [0, '#00ff88']), cues: { slam: { shake: 0.4 } } },
    });
  });

  it('imports a file as text, loses nothing to a bad file or link, and comes back by link and by reload', async () => {
    const page = shared();
    const markup = '<img src=x onerror=alert(1)>';
    const rows = Object.fromEntries(LEVEL_NAMES.map((level) => [level, { note: markup }]));
    const mine = { version: 1, bpm: [[0, 77]], mechanics: rows };
    await page.getByLabel('Import').setInputFiles(fileOf('mine.json', JSON.stringify(mine)));
    await page.getByRole('slider', { name: 'Tension', exact: true }).fill('1');
    await soon(() => readout(page, 'note')).toBe(markup);

    await drop(page, [fileOf('bad.json', '{"visual":{"grain":[[0,7]]}}')]);
    expect(await takeProblem(page)).toMatch(/bad\.json[^]*profile\.visual\.grain\[0\]\[1\]/);
    await page.evaluate(
      (code) => (location.hash = `#/tune?profile=${code}`),
      gzipSync('{"glide":{"rise":"soon"}}').toString('base64url'),
    );
    expect(await takeProblem(page)).toContain('Glide, rise');
    expect(await exported()).toEqual(mine);

    await button(page, 'Share').click();
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    await button(page, 'Done').click();
    await page.getByLabel('Import').setInputFiles(fileOf('other.json', '{"bpm":[[0,88]]}'));
    await soon(() => readout(page, 'bpm')).toBe('88');
    await page.goto(link);
    await soon(() => readout(page, 'bpm')).toBe('77');
    expect(page.url()).not.toContain('profile=');
    await page.reload();
    await showPicture(page, false);
    expect(await exported()).toEqual(mine);
    expect(await page.locator('main img').count()).toBe(0);
    await button(page, 'Undo').click();
    await soon(() => readout(page, 'bpm')).toBe('88');
  });

  it('has labels and contrast on every tab, and fits a phone', async () => {
    const page = shared();
    await page.setViewportSize(PHONE.viewport);
    await button(page, 'Bass').click();
    for (const tab of TABS) {
      // Axe counts whatever has scrolled under the pinned picture as too small to tap.
      await page.evaluate(() => scrollTo(0, 0));
      expect([await accessibilityProblems(page), await sidewaysOverflow(page)], `before ${tab}`).toEqual([
        [],
        0,
      ]);
      await openTab(tab);
    }
    await point('Heartbeat, point 1').focus();
    expect((await page.locator('.stage').boundingBox())!.y).toBeGreaterThanOrEqual(0);
  });
});
