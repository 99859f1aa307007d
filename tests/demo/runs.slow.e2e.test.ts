import { formatPlan, packRecording, parseBeatSheet, planRun, Recorder, TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { accessibilityProblems, useDemo } from './support.js';
import { button, downloaded, drop, fileOf, showPicture, SMALL_DESKTOP, soon } from './workbench-support.js';

const demo = useDemo();

describe('Runs', () => {
  const shared = demo.share('#/runs/beat-sheet', { ...SMALL_DESKTOP, choice: { sound: false } });
  const settled = async (title: string) => {
    await shared().getByRole('heading', { name: title }).waitFor();
    await shared().locator('.reading[aria-busy=false]').waitFor();
  };
  const reload = async () => {
    await shared().reload();
    await showPicture(shared(), false);
  };

  it('lets a pasted sheet be mended, saved, and edited after a reload, with one numbering of its rows', async () => {
    const page = shared();
    await showPicture(page, false);
    const box = page.getByRole('textbox', { name: 'Edit the sheet' });
    const text = 'type\tlength\tlevel\nexploration\t20s\t\n\ntension\t20s\t4\ntensoin\t20s\t';
    await settled('The drowned crypt');
    expect((await box.boundingBox())!.y).toBeLessThan(SMALL_DESKTOP.viewport.height / 2);
    await box.fill(text);
    expect(await page.getByRole('alert').innerText()).toMatch(/row 5.*tensoin/);
    expect(await accessibilityProblems(page)).toEqual([]);

    await reload();
    expect(await box.inputValue()).toBe(text);
    const mended = text.replace('tensoin', 'tension');
    await box.fill(mended);
    await soon(() => page.locator('.sheet td:first-child').allInnerTexts()).toEqual(['2', '4', '5']);
    expect(await page.locator('.sheet-level').allInnerTexts()).toEqual(['2', '4', '3']);
    expect(await page.getByRole('button', { name: /repeated-beat/ }).innerText()).toContain('rows 4-5');
    expect(await page.getByRole('alert').count()).toBe(0);
    const saved = await downloaded(page, button(page, 'Save the sheet'));
    expect(parseBeatSheet(saved)).toEqual(parseBeatSheet(mended));

    await button(page, 'Back to the example').click();
    await settled('The drowned crypt');
    await button(page, 'Back to your sheet').click();
    expect(await box.inputValue()).toBe(mended);
  });

  it('takes the error away when the corrected file opens, and keeps an opened plan through a reload', async () => {
    const page = shared();
    const plan = formatPlan(planRun({ rooms: 6 }), 'csv');
    await drop(page, [fileOf('mine.csv', plan.replace('\n1,', '\n7,'))]);
    await page.locator('.message.problem').waitFor();
    await drop(page, [fileOf('mine.csv', plan)]);
    await settled('mine.csv');
    expect(await page.locator('.message.problem').count()).toBe(0);
    await reload();
    await settled('mine.csv');
    expect(String(await downloaded(page, button(page, 'Save the plan as CSV')))).toBe(plan);
  });

  it('exports nothing while the form holds a refused plan, and names the field', async () => {
    const page = shared();
    await button(page, 'Back to planning').click();
    await settled('A run of 24 rooms');
    await page.getByLabel('Bosses in rooms', { exact: true }).fill('5, 40');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('alert').innerText()).toMatch(/^Bosses in rooms, entry 2: .*40/);
    for (const format of ['JSON', 'CSV'])
      expect(await button(page, `Save the plan as ${format}`).isDisabled()).toBe(true);
    expect(await page.locator('[inert] .transport-export').count()).toBe(1);
    await page.getByLabel('Rooms', { exact: true }).fill('41');
    await page.keyboard.press('Enter');
    await settled('A run of 41 rooms');
    expect(await button(page, 'Save the plan as CSV').isEnabled()).toBe(true);
  });

  it('lints the curve that is shown: the recorded one, or the one under your profile', async () => {
    const page = shared();
    const bus = new TensionBus();
    const recorder = new Recorder(bus);
    for (const level of [1, 3, 2, 4, 1, 5, 1]) {
      bus.setTension(level);
      for (let i = 0; i < 200; i++) bus.update(0.1);
    }
    await drop(page, [fileOf('playtest.json.gz', packRecording(recorder.recording()))]);
    await settled('playtest.json.gz');
    await page.locator('[data-readout=gap] a').click();
    await page.getByRole('slider', { name: 'Combat' }).fill('0.05');
    await page.goBack();
    await settled('playtest.json.gz');
    const findings = () => page.locator('.reading-findings').innerText();
    expect(await findings()).not.toContain('missing-peak');
    await button(page, 'Your profile').click();
    await soon(() => page.locator('.findings').innerText()).toContain('missing-peak');
    expect(await page.locator('[data-finding]').count()).toBe(await page.locator('.findings li').count());
  });
});
