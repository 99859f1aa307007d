import { fileURLToPath } from 'node:url';
import type { Locator, Page } from 'playwright';
import { expect, test } from 'vitest';
import type {} from '../../demo/play/index.js';
import { slowFrames, withoutWebGl } from './examples-support.js';
import { accessibilityProblems, type OpenOptions, PHONE, useDemo } from './support.js';
import { button, soon } from './workbench-support.js';

const demo = useDemo();
const SMALL = { viewport: { width: 420, height: 560 } };
const PHONE_SIZES = [
  { width: 320, height: 548 },
  { width: 568, height: 290 },
  { width: 750, height: 342 },
  { width: 390, height: 664 },
];

const hero = (page: Page) => page.evaluate(() => window.playSession!.run.game.hero);
const paused = (page: Page) => page.evaluate(() => window.playSession!.paused.value);

async function startRun(options: OpenOptions): Promise<Page> {
  const page = await demo.open('#/play?seed=1', { choice: { sound: false }, ...options });
  await page.evaluate(slowFrames);
  await button(page, 'Enter the dungeon').click();
  return page;
}

/** Whether all of it is in the window, and a tap on its middle would reach it. */
function isWithinReach(locator: Locator): Promise<boolean> {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && element.contains(hit);
  });
}

async function overlap(a: Locator, b: Locator): Promise<boolean> {
  const [one, two] = [(await a.boundingBox())!, (await b.boundingBox())!];
  const apart = (from: number, size: number, other: number, otherSize: number) =>
    from + size <= other || other + otherSize <= from;
  return !apart(one.x, one.width, two.x, two.width) && !apart(one.y, one.height, two.y, two.height);
}

test('a run keeps the keyboard after a click anywhere, and Space neither flips a switch nor scrolls', async () => {
  const page = await startRun(SMALL);
  const start = await hero(page);
  await page.mouse.click(3, 300);
  await page.keyboard.down('KeyD');
  await soon(async () => (await hero(page)).x).toBeGreaterThan(start.x + 20);
  await page.keyboard.up('KeyD');

  const flashes = page.getByRole('switch', { name: 'Flashes' });
  const clickThenSpace = async () => {
    await flashes.click();
    await soon(() => page.evaluate(() => document.activeElement!.className)).toBe('play-surface');
    await page.keyboard.press('Space');
    return flashes.getAttribute('aria-checked');
  };
  expect(await clickThenSpace()).toBe('false');
  await soon(async () => page.evaluate(() => window.playSession!.run.game.casts)).toBe(1);

  await page.keyboard.press('KeyP');
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  expect(await clickThenSpace()).toBe('true');
  const before = await page.evaluate(() => scrollY);
  for (const key of ['Space', 'ArrowDown']) await page.keyboard.press(key);
  await page.waitForTimeout(400);
  expect([await page.evaluate(() => scrollY), await paused(page)]).toEqual([before, true]);
  expect(await accessibilityProblems(page)).toEqual([]);

  // Somebody with no pointer can still reach and work the rest of the page.
  await page.keyboard.press('KeyP');
  await page.keyboard.press('Tab');
  expect(await paused(page)).toBe(true);
  await flashes.press('Space');
  expect(await flashes.getAttribute('aria-checked')).toBe('false');
});

test('a run waits, paused, while the visitor tunes, and goes on under the new profile', async () => {
  const page = await startRun(SMALL);
  const start = await hero(page);
  await page.keyboard.down('KeyA');
  await soon(async () => (await hero(page)).x).toBeLessThan(start.x - 20);
  await page.keyboard.press('KeyP');
  await page.keyboard.up('KeyA');
  const left = await hero(page);

  await page.evaluate(() => (location.hash = '#/tune/mechanics'));
  await page.getByRole('slider', { name: 'Combat' }).fill('0.5');
  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  expect(await hero(page)).toEqual(left);
  expect(await page.evaluate(() => window.playSession!.bus.profile.rooms.COMBAT!.ceiling)).toBe(0.5);
  await button(page, 'Carry on').click();
  await page.keyboard.down('KeyD');
  await soon(async () => (await hero(page)).x).toBeGreaterThan(left.x + 20);
});

test('on a phone, turned either way, the hero, the controls and the wares stay in view', async () => {
  const page = await startRun(PHONE);
  await page.evaluate(() => {
    const { game } = window.playSession!.run;
    Object.assign(game, { roomIndex: game.plan.findIndex(({ type }) => type === 'SHOP') - 1, leaving: 1 });
  });
  await page.locator('.play-ware').first().waitFor();
  await page.getByRole('switch', { name: 'Debug' }).tap();
  await page.locator('tension-debug summary').tap();
  const heroIsInView = () =>
    page.evaluate(() => {
      const { stage, run } = window.playSession!;
      const { width, top } = stage!.app.canvas.getBoundingClientRect();
      const [feet, head] = [0, 50].map((up) =>
        stage!.toPixel({ x: run.game.hero.x, y: run.game.hero.y - up }),
      );
      return feet!.x < width && top + feet!.y < innerHeight && top + head!.y > 0 && feet!.y - head!.y > 20;
    });
  for (const size of PHONE_SIZES) {
    await page.setViewportSize(size);
    await soon(() => page.evaluate(() => window.playSession!.stage!.app.screen.width)).toBe(
      (await page.locator('.play-stage').boundingBox())!.width,
    );
    await soon(heroIsInView).toBe(true);
    expect(await isWithinReach(button(page, 'Dash'))).toBe(true);
    for (const stick of await page.locator('.play-stick i').all())
      expect(await overlap(stick, page.locator('tension-debug'))).toBe(false);
    expect(await page.locator('.play-ware-detail:visible').count()).toBe(3);
  }
});

test('the end screen takes no tap until it shows, fits any phone, and is there after Back', async () => {
  const page = await startRun(PHONE);
  const tapReachesButton = await page.evaluate(async () => {
    const { run } = window.playSession!;
    for (let i = 0; i < 600; i++) run.step({ move: { x: 0, y: 0 }, aim: null, dash: false });
    run.game.finish('defeat');
    let again: Element | null;
    while (!(again = document.querySelector('.play-end .primary'))) await new Promise((go) => setTimeout(go));
    const { x, y } = again.getBoundingClientRect();
    return document.elementFromPoint(x + 9, y + 9) === again;
  });
  expect(tapReachesButton).toBe(false);
  const read = page.getByRole('link', { name: 'Read this run' });
  for (const size of PHONE_SIZES) {
    await page.setViewportSize(size);
    for (const part of [read, button(page, 'Play again'), page.locator('#play-outcome')])
      await soon(() => isWithinReach(part)).toBe(true);
  }
  await read.tap();
  await page.getByRole('heading', { name: 'Your last game' }).waitFor();
  await page.goBack();
  await page.getByRole('heading', { name: 'The dungeon keeps you' }).waitFor();

  // A recording that was opened stays open through a visit to Play, and is not taken for this run.
  await page.evaluate(() => (location.hash = '#/runs'));
  const file = fileURLToPath(new URL('../fixtures/v1/recording.json', import.meta.url));
  await page.locator('.runs-open input').setInputFiles(file);
  await page.getByRole('heading', { name: 'recording.json' }).waitFor();
  await page.getByRole('link', { name: 'Play', exact: true }).tap();
  await button(page, 'Play again').tap();
  await page.goBack();
  await page.getByRole('heading', { name: 'recording.json' }).waitFor();
  await page.goForward();
  await button(page, 'Carry on').tap();
  await page.evaluate(() => window.playSession!.run.game.finish('defeat'));
  await read.tap();
  await page.getByRole('heading', { name: 'Your last game' }).waitFor();
});

test('a second finger pauses while a thumb is down, and a run ends only after a question', async () => {
  const page = await startRun(PHONE);
  await page.evaluate(() => {
    for (let i = 0; i < 600; i++)
      window.playSession!.run.step({ move: { x: 0, y: 0 }, aim: null, dash: false });
  });
  const middleOf = async (part, id) => {
    const { x, y, width, height } = await part.boundingBox();
    return { x: x + width / 2, y: y + height / 2, id };
  };
  const [thumb, finger] = [
    await middleOf(page.locator('.play-surface'), 0),
    await middleOf(button(page, 'Pause'), 1),
  ];
  const glass = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => glass.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', [thumb]);
  await touch('touchStart', [thumb, finger]);
  await touch('touchEnd', []);
  const state = () => page.evaluate(() => [window.playSession!.mode.value, window.playSession!.paused.value]);
  await soon(state).toEqual(['play', true]);
  page.once('dialog', (dialog) => void dialog.dismiss());
  await button(page, 'End the run').tap();
  expect(await state()).toEqual(['play', true]);
  page.once('dialog', (dialog) => void dialog.accept());
  await button(page, 'End the run').tap();
  await soon(state).toEqual(['attract', false]);
});

test('the caves have their own music, the lantern follows the hero in the dark, and pickups and the HUD keep time', async () => {
  const page = await startRun({ ...SMALL, choice: { sound: true, flashes: false } });
  await soon(() => page.evaluate(() => window.playSession!.sound!.audio.state)).toBe('running');
  const beat = page.locator('.play-beat');
  const size = await beat.getAttribute('style');
  await soon(() => beat.getAttribute('style')).not.toBe(size);

  const notes = await page.evaluate(() => {
    const { run, sound } = window.playSession!;
    const { audio } = sound!;
    const [playNote, asked] = [audio.playNote.bind(audio), [] as unknown[]];
    audio.playNote = (instrument, options) => (asked.push(options), playNote(instrument, options));
    run.game.drop('coin', run.game.hero, 3);
    for (let i = 0; i < 150; i++) run.step({ move: { x: 0, y: 0 }, aim: null, dash: false });
    return asked;
  });
  expect(notes).toMatchObject([{ chordTone: 0 }, { chordTone: 1 }, { chordTone: 2 }]);

  await page.evaluate(() => {
    const { run, bus } = window.playSession!;
    Object.assign(run.game, {
      roomIndex: run.game.plan.findIndex(({ type }) => type === 'REST') - 1,
      leaving: 1,
    });
    run.game.hero.health = 2;
    bus.override(5);
  });
  await soon(() => page.evaluate(() => window.playSession!.sound!.audio.style)).toBe('horror');
  await soon(() => page.locator('.play-vitals').getAttribute('style')).toContain('--alarm: 1');
  await soon(() => page.locator('.play-tension').innerText()).toContain('160 BPM');

  /** The brightness of the floor just below two places, with the hero standing at the first. */
  const floorAt = (across: number[]) =>
    page.evaluate((shares) => {
      const { stage, run } = window.playSession!;
      const { hero, layout } = run.game;
      const y = layout.floor.bottom - 60;
      Object.assign(hero, { x: layout.width * shares[0]!, y });
      const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
      stage!.app.render();
      return shares.map((share) => {
        const pixel = stage!.toPixel({ x: layout.width * share, y: y + 14 });
        context.drawImage(stage!.app.canvas, pixel.x - 3, pixel.y - 3, 6, 6, 0, 0, 1, 1);
        return context.getImageData(0, 0, 1, 1).data[1]!;
      });
    }, across);
  for (const across of [
    [0.25, 0.7],
    [0.7, 0.25],
  ])
    await soon(() => floorAt(across)).toSatisfy(([near, far]: number[]) => near! > 110 && near! > far! * 2.5);
});

test('with no WebGL, Play and Runs say so, and Runs still reads', async () => {
  const page = await demo.open('#/play', SMALL);
  await page.addInitScript(withoutWebGl);
  await page.reload();
  for (const view of ['play', 'runs']) {
    await page.evaluate((name) => (location.hash = `#/${name}`), view);
    await page.locator(`.page.${view}`).getByText('The picture needs WebGL').waitFor();
    expect(await accessibilityProblems(page)).toEqual([]);
  }
  await button(page, 'Audition').waitFor();
});
