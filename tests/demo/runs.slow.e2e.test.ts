import { formatPlan, packRecording, parseBeatSheet, planRun, Recorder, TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { accessibilityProblems, useDemo } from './support.js';
import {
  button,
  downloaded,
  drop,
  fileOf,
  readout,
  showPicture,
  SMALL_DESKTOP,
  soon,
  takeProblem,
} from './workbench-support.js';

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

  it('asks for the encoding of a sheet, and opens it in the editor although a cell is wrong', async () => {
    const page = shared();
    const door = Buffer.from([0xe4, 0xe2, 0xe5, 0xf0, 0xfc]);
    const sheet = Buffer.concat([Buffer.from('type,action,length\nrelif,'), door, Buffer.from(',5s')]);
    await drop(page, [fileOf('act.csv', sheet)]);
    await page.getByRole('combobox', { name: 'Encoding' }).selectOption({ label: 'Cyrillic (windows-1251)' });
    await soon(() => readout(page, 'sample')).toBe('relif,дверь,5s');
    expect(await accessibilityProblems(page)).toEqual([]);
    await button(page, 'Open it').click();
    await soon(() => page.getByRole('textbox', { name: 'Edit the sheet' }).inputValue()).toContain('дверь');
    await soon(() => page.getByRole('alert').innerText()).toMatch(/row 2.*relif/);
  });

  it('opens each dropped file, or names it as left out', async () => {
    const page = shared();
    const sheet = 'type,length\nrelief,5s';
    const names = {
      'a.csv': sheet,
      'b.csv': sheet,
      'c.txt': 'Hello',
      'd.csv': formatPlan(planRun({ rooms: 5 }), 'csv'),
    };
    await drop(
      page,
      Object.entries(names).map(([name, text]) => fileOf(name, text)),
    );
    expect(await takeProblem(page)).toMatch(
      /Left out: b\.csv, c\.txt \(not a plan[^,]*, a beat sheet or a recording\)$/m,
    );
    await settled('a.csv');
    await page.getByRole('link', { name: 'Plan a run' }).click();
    await settled('d.csv');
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

  it('keeps a value that was being typed when the page was left, and undoes it with Ctrl+Z in its box', async () => {
    const page = shared();
    const seed = page.getByLabel('Seed', { exact: true });
    await seed.fill('77');
    await reload();
    expect(await seed.inputValue()).toBe('77');
    await seed.fill('78');
    await page.evaluate(() => (location.hash = '#/live'));
    await page.locator('.page.live').waitFor();
    await page.goBack();
    expect(await seed.inputValue()).toBe('78');
    await seed.pressSequentially('9');
    await seed.press('Control+z');
    await soon(() => seed.inputValue()).toBe('78');
    await seed.press('Control+z');
    await soon(() => seed.inputValue()).toBe('77');
    await reload();
    expect(await seed.inputValue()).toBe('77');
  });

  it('says in its own words that a run is too long for a WAV', async () => {
    const page = shared();
    await drop(page, [fileOf('long.csv', 'type,length\nrelief,61 min')]);
    await settled('long.csv');
    await button(page, 'Export WAV').click();
    expect(await takeProblem(page)).toMatch(/lasts .*Export WAV takes a run of up to an hour/);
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
