import { packRecording, parsePlan, planRun, Recorder, TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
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

/** Twelve seconds: a quiet room, then a fight at level 3 with two sources, which comes to 0.82. */
function shortRecording(): Uint8Array {
  const bus = new TensionBus();
  const recorder = new Recorder(bus);
  const play = (seconds: number) => Array.from({ length: seconds * 20 }, () => bus.update(0.05));
  bus.setTension(1, 'EVENT');
  play(4);
  bus.setTension(3);
  bus.addSource('<b>wolves</b>', 0.4, { decayRate: 0 });
  bus.addSource('fog', 0.15, { decayRate: 0 });
  play(8);
  return packRecording(recorder.recording());
}

describe('the built workbench', () => {
  const shared = demo.share('#/runs', SMALL_DESKTOP);
  const settled = async (title: string) => {
    await shared().getByRole('heading', { name: title }).waitFor();
    await shared().locator('.reading[aria-busy=false]').waitFor();
  };
  const enter = async (label: string, text: string) => {
    await shared().getByLabel(label, { exact: true }).fill(text);
    await shared().keyboard.press('Enter');
  };
  const playhead = () => shared().getByRole('slider', { name: 'Playhead' });

  it('plans a run from its length, bosses, curve and seed, and says what is wrong with a bad one', async () => {
    const page = shared();
    await showPicture(page, false);
    await enter('Bosses in rooms', '5, 40');
    expect(await page.getByRole('alert').innerText()).toContain('40');
    await enter('Bosses in rooms', '5, 11');
    await enter('Rooms', '12');
    await page.getByLabel('Curve').and(page.locator('select')).selectOption('Wave');
    await enter('Seed', '7');
    await settled('A run of 12 rooms');
    const saved = await downloaded(page, button(page, 'Save the plan as JSON'));
    expect(parsePlan(saved)).toEqual(planRun({ rooms: 12, bosses: [5, 11], curve: 'wave', seed: 7 }));
    await playhead().press('End');
    await soon(() => readout(page, 'call')).toBe("bus.setTension(5, 'BOSS');");
  });

  it('simulates weak to strong players, and opens one of their runs', async () => {
    const page = shared();
    await page.locator('.simulation[aria-busy=false]').waitFor();
    const curves = await page
      .locator('[data-player]')
      .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')));
    expect(new Set(curves).size).toBe(3);
    expect(await accessibilityProblems(page)).toEqual([]);
    await page.locator('.player-card').first().getByRole('button').click();
    await settled('Weak player, seed');
    expect(await page.locator('[data-band]').count()).toBeGreaterThan(3);
  });

  it('marks the findings of a dropped beat sheet, keeps its text as text, and auditions it', async () => {
    const page = shared();
    await drop(page, [
      fileOf(
        'level.csv',
        'type;action;length\nexploration;Look;6\ntension;<img src=x>;0:06\ntension;Run;6\nclimax;Fight;6',
      ),
    ]);
    await settled('level.csv');
    await drop(page, [fileOf('notes.txt', 'Ask the composer')]);
    expect(await takeProblem(page)).toMatch(/notes\.txt[^]*not a plan/);
    expect(await page.locator('.sheet-action').allInnerTexts()).toEqual([
      'Look',
      '<img src=x>',
      'Run',
      'Fight',
    ]);
    expect(await page.locator('[data-finding]').count()).toBe(await page.locator('.findings li').count());

    await page.getByRole('button', { name: /repeated-beat/ }).click();
    await soon(() => readout(page, 'bpm')).toBe('120');
    await button(page, '16×').click();
    await button(page, 'Audition').click();
    await soon(() => readout(page, 'time')).toBe('0:24 / 0:24');
    await soon(() => readout(page, 'bpm')).toBe('160');
    await page.locator('.simulation[aria-busy=false] [data-player=strong]').waitFor();
  });

  it('fits a phone with labels and contrast intact', async () => {
    const page = shared();
    await page.setViewportSize(PHONE.viewport);
    await soon(() => sidewaysOverflow(page)).toBe(0);
    expect(await accessibilityProblems(page)).toEqual([]);
    await page.getByLabel('Open a file').setInputFiles(fileOf('playtest.json.gz', shortRecording()));
    await settled('playtest.json.gz');
    expect([await accessibilityProblems(page), await sidewaysOverflow(page)]).toEqual([[], 0]);
    await page.setViewportSize(SMALL_DESKTOP.viewport);
  });

  it('scrubs a recording: music and light follow, and the value is explained', async () => {
    const page = shared();
    await playhead().press('Home');
    await showPicture(page, true);
    await soon(async () => (await meanColour(page)).light).toBeGreaterThan(90);
    const calm = await meanColour(page);
    expect(await meter(page, 'heartbeat')).toBe(0);
    const { width } = (await playhead().boundingBox())!;
    await playhead().click({ position: { x: width * 0.8, y: 40 } });
    await soon(() => meter(page, 'heartbeat')).toBeGreaterThan(0.1);
    await page.getByRole('heading', { name: 'Why was it 0.82 here?' }).waitFor();
    const lines = await page.locator('.why li:not(.idle)').allInnerTexts();
    expect(lines.map((line) => line.replace(/\s+/g, ' '))).toEqual([
      'Room baseline 0.60',
      '<b>wolves</b> +0.16',
      'fog +0.06',
    ]);
    await soon(async () => (await meanColour(page)).light).toBeLessThan(calm.light * 0.7);
    await showPicture(page, false);
  });

  it('exports the soundtrack as a WAV that gets louder with the fight', async () => {
    const page = shared();
    const shown = await page.locator('.messages').evaluateHandle((holder) => {
      const figures = new Set<string | null | undefined>();
      const note = () => figures.add(holder.querySelector('[role=progressbar]')?.ariaValueNow);
      new MutationObserver(note).observe(holder, { subtree: true, attributes: true });
      return figures;
    });
    const wav = await downloaded(page, button(page, 'Export WAV'));
    expect(await shown.evaluate((figures) => figures.size)).toBeGreaterThan(5);
    const samples = new Int16Array(new Uint8Array(wav.subarray(44)).buffer);
    const perSecond = wav.readUInt32LE(24) * wav.readUInt16LE(22);
    const level = (from: number, to: number) =>
      Math.sqrt(
        samples.subarray(from * perSecond, to * perSecond).reduce((sum, sample) => sum + sample ** 2, 0),
      );
    expect([wav.toString('latin1', 8, 12), samples.length / perSecond]).toEqual(['WAVE', 12]);
    expect(level(1, 4)).toBeGreaterThan(0);
    expect(level(8, 11)).toBeGreaterThan(level(1, 4) * 1.3);
  });

  it('replays it under the profile edited in Tune, with both curves on show', async () => {
    const page = shared();
    expect(await readout(page, 'gap')).toContain('coincide');
    await page.locator('[data-readout=gap] a').click();
    await page.getByRole('slider', { name: 'Combat' }).fill('0.5');
    await page.goBack();
    await soon(() => readout(page, 'gap')).toBe('Your profile moves the curve by up to 0.32.');
    const [played, edited] = await page
      .locator('[data-curve]')
      .evaluateAll((paths: SVGPathElement[]) => paths.map((path) => path.getBBox().height));
    expect(edited! / played!).toBeCloseTo(0.5 / 0.82, 2);
    await playhead().press('End');
    await button(page, 'Your profile').click();
    await page.getByRole('heading', { name: 'Why was it 0.50 here?' }).waitFor();
  });
});
