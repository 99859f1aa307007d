import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { accessibilityProblems, PHONE, useDemo } from './support.js';
import {
  button,
  downloaded,
  drop,
  fileOf,
  meter,
  readout,
  showPicture,
  sidewaysOverflow,
  soon,
} from './workbench-support.js';

const demo = useDemo();
const SONG = new URL('../../demo/public/song.mp3', import.meta.url);
const BAR = 240 / 126;

describe('a song in the workbench', () => {
  const shared = demo.share();
  const field = (label: string) => shared().locator(`input[aria-label="${label}"]`);
  const settled = () => shared().getByText('The score holds all this').waitFor();
  const exported = async () => {
    await settled();
    return JSON.parse(String(await downloaded(shared(), button(shared(), 'Export score.json')))).sections
      .battle;
  };

  it('is arranged when it is dropped, and exported with its analysis', async () => {
    const page = shared();
    await showPicture(page, false);
    await page.getByRole('combobox', { name: 'Score', exact: true }).waitFor();
    await drop(page, [fileOf('battle.mp3', await readFile(SONG))]);
    await page.waitForTimeout(8000);
    await page.screenshot({ path: '/tmp/team/scratch/songs/s0.png' });
    console.log(demo.errors); //S
    await soon(() => meter(page, 'battle/song')).toBeGreaterThan(0);
    const section = await exported();
    await page.screenshot({ path: '/tmp/team/scratch/songs/s1.png' }); //S
    await page
      .getByRole('group', { name: 'Section battle' })
      .screenshot({ path: '/tmp/team/scratch/songs/s2.png' }); //S
    expect(section).toMatchObject({ song: 'battle.mp3', arrange: true, bpm: 126, beatsPerBar: 4 });
    expect(section.loop.end).toBeLessThan(section.duration - BAR);
    expect(section.passages.length).toBeGreaterThan(2);
    expect(await meter(page, 'battle/percussion')).toBe(0);
    await page.getByRole('slider', { name: 'Tension', exact: true }).press('End');
    await soon(() => meter(page, 'battle/percussion')).toBeGreaterThan(0);
    await soon(() => readout(page, 'bpm')).toBe('136');
    expect(await accessibilityProblems(page)).toEqual([]);
  });

  it('takes a new tempo, downbeat and loop, each as one step to undo', async () => {
    const page = shared();
    const before = await exported();
    await button(page, 'Halve the tempo').click();
    expect((await exported()).bpm).toBe(63);
    await page.keyboard.press('Control+z');
    expect(await exported()).toEqual(before);

    await button(page, 'Move the downbeat a beat later').click();
    const moved = await exported();
    expect(moved.firstDownbeat - before.firstDownbeat).toBeCloseTo(BAR / 4, 4);

    const { width } = (await page.locator('.song-overview').boundingBox())!;
    await page.locator('.song-handle.end').hover();
    await page.mouse.down();
    await page.locator('.song-overview').hover({ position: { x: 0.8 * width, y: 40 }, force: true });
    await page.mouse.up();
    const { loop, duration, firstDownbeat } = await exported();
    expect(Math.abs(loop.end - 0.8 * duration)).toBeLessThan(BAR);
    const bars = (loop.end - firstDownbeat) / BAR;
    expect(bars).toBeCloseTo(Math.round(bars), 3);
  });

  it('finds the exact tempo from rough taps', async () => {
    await field('Tempo of the song').fill('90');
    await shared().keyboard.press('Enter');
    expect((await exported()).bpm).toBe(90);
    await button(shared(), 'Tap the tempo').evaluate((tap) => {
      for (let i = 0; i < 5; i++)
        tap.dispatchEvent(
          Object.defineProperty(new MouseEvent('click'), 'timeStamp', { value: (i * 60_000) / 122 }),
        );
    });
    await soon(() => field('Tempo of the song').inputValue()).toBe('126');
  });

  it.each(['Play with a click', 'Hear the seam'])('pauses the music for "%s"', async (name) => {
    const page = shared();
    const cursor = () => page.locator('.song-overview .song-cursor').getAttribute('d');
    const before = await cursor();
    await button(page, name).click();
    await soon(cursor).not.toBe(before);
    await soon(() => meter(page, 'battle/song')).toBe(0);
    if (name.includes('click')) await button(page, name).click();
    await soon(() => meter(page, 'battle/song')).toBeGreaterThan(0);
  });

  it('has an example, which fits a phone', async () => {
    const page = await demo.open('#/tune/music', PHONE);
    await showPicture(page, false);
    await page.getByRole('combobox', { name: 'Score', exact: true }).selectOption('Example song');
    await page.locator('.song-overview').waitFor();
    await page
      .getByRole('group', { name: 'Section adventure' })
      .screenshot({ path: '/tmp/team/scratch/songs/s3.png' }); //S
    expect(await sidewaysOverflow(page)).toBe(0);
  });
});
