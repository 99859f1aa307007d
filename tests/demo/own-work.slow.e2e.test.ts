import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sineBank } from '../audio/styles/sampled/banks.js';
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
  sineWav,
  SMALL_DESKTOP,
  soon,
  takeProblem,
} from './workbench-support.js';

const demo = useDemo();
const THEME = new URL('../../demo/public/theme.mid', import.meta.url);
/** 32 by 18 pixels, each 128, 128, 128. */
const GREY_PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAACAAAAASCAIAAAC1qksFAAAAIUlEQVQ4y2NsaGhgoCVgoqnpoxaMWjBqwagFoxaMWgAFALosAaS/naCdAAAAAElFTkSuQmCC',
  'base64',
);

const select = (page: Page, label: string) => page.getByRole('combobox', { name: label, exact: true });
const slider = (page: Page, name: string) => page.getByRole('slider', { name, exact: true });
const exported = async (page: Page, name = 'Export') =>
  JSON.parse(String(await downloaded(page, button(page, name))));
const openTab = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).click();

async function enter(page: Page, label: string, text: string) {
  await page.locator(`input[aria-label="${label}"]`).fill(text);
  await page.keyboard.press('Enter');
}

async function reload(page: Page) {
  await page.reload();
  await showPicture(page, false);
  await slider(page, 'Tension').waitFor();
}

async function expectAccessibleOnAPhone(page: Page) {
  await page.setViewportSize(PHONE.viewport);
  await page.evaluate(() => scrollTo(0, 0));
  expect([await accessibilityProblems(page), await sidewaysOverflow(page)]).toEqual([[], 0]);
  await page.setViewportSize(SMALL_DESKTOP.viewport);
}

/** Drags a real folder onto the page, as from a file manager. */
async function dropFolder(page: Page, files: Record<string, Uint8Array | string>) {
  const root = await mkdtemp(join(tmpdir(), 'dropped-'));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, 'music', path)), { recursive: true });
    await writeFile(join(root, 'music', path), content);
  }
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(root, 'music')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
}

describe("the visitor's own music", () => {
  const shared = demo.share('', SMALL_DESKTOP);
  const score = () => exported(shared(), 'Export score.json');
  const LONG = 'Dungeon_Exploration_Loop_Final_Mix_v3_Stem_';
  const [pad, lead] = [`${LONG}Pad`, `${LONG}Lead`];

  it('plays the example stems', async () => {
    const page = shared();
    await showPicture(page, false);
    await select(page, 'Score').selectOption('Example stems');
    await soon(() => meter(page, 'explore/bed')).toBeGreaterThan(0);
  });

  it('keeps every edit that is made while the stems are still decoding', async () => {
    const page = shared();
    await drop(page, [fileOf(`${lead}.wav`, sineWav(2, 220)), fileOf(`${pad}.wav`, sineWav(4, 440))]);
    await soon(() => readout(page, 'bpm')).toBe('120');
    await page.evaluate(() => {
      const decode = Reflect.get(BaseAudioContext.prototype, 'decodeAudioData');
      const held = new Promise((resolve) => Object.assign(window, { release: resolve }));
      BaseAudioContext.prototype.decodeAudioData = function (bytes) {
        return held.then(() => decode.call(this, bytes));
      };
    });
    await enter(page, 'Tempo of the stems', '240');
    await select(page, `Plays from: ${pad}`).selectOption('2 Normal');
    expect((await score()).sections.stems).toEqual({
      bpm: 240,
      layers: [
        { src: `${lead}.wav`, bars: 2 },
        { src: `${pad}.wav`, bars: 4, from: 2 },
      ],
    });
    expect(await readout(page, 'bpm')).toBe('120');
    await page.evaluate('release()');
    await soon(() => readout(page, 'bpm')).toBe('240');
  });

  it('adds a stem without losing the rest, and names a bad one', async () => {
    const page = shared();
    await drop(page, [fileOf('broken.wav', 'not a sound'), fileOf('drums.wav', sineWav(1, 110))]);
    expect(await takeProblem(page)).toContain('broken.wav');
    await soon(() => meter(page, 'stems/drums')).toBe(1);
    expect((await score()).sections.stems).toMatchObject({
      bpm: 240,
      layers: [{ bars: 2 }, { from: 2 }, { src: 'drums.wav', bars: 1 }],
    });
    expect(await page.locator('.track-wave').count()).toBe(3);
  });

  it('mutes and solos stems, and shows long names whole', async () => {
    const page = shared();
    await button(page, 'Mute drums').click();
    await soon(() => meter(page, 'stems/drums')).toBe(0);
    await button(page, 'Solo drums').click();
    await soon(() => Promise.all([meter(page, 'stems/drums'), meter(page, `stems/${lead}`)])).toEqual([1, 0]);
    await button(page, 'Clear every solo and mute').click();
    await button(page, pad).click();
    for (const fold of await page.locator('summary').all()) await fold.click();
    await button(page, 'Add a transition').click();
    await page.setViewportSize(PHONE.viewport);
    expect(await button(page, pad).evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);
    await expectAccessibleOnAPhone(page);
  });

  it('follows the tempo when told to, and refuses a bad field by its name', async () => {
    const page = shared();
    await page.getByRole('switch', { name: 'Follows the tempo' }).check();
    await soon(() => readout(page, 'bpm')).toBe('192');
    await enter(page, 'Key of the section', 'H major');
    expect(await takeProblem(page)).toContain('Section stems, key: expected a key');
  });

  it('is there after a reload, with its files, and opens from an exported score.json', async () => {
    const page = shared();
    const saved = await downloaded(page, button(page, 'Export score.json'));
    await enter(page, 'Section', 'calm');
    await reload(page);
    await button(page, 'Undo (score)').click();
    await soon(() => meter(page, 'stems/drums')).toBe(1);
    await button(page, 'Start an empty score').click();
    await drop(page, [fileOf('score.json', saved), fileOf('drums.wav', sineWav(1, 110))]);
    await soon(() => page.getByRole('list', { name: 'Warnings about the score' }).innerText()).toContain(
      `${lead}.wav`,
    );
    await drop(page, [fileOf(`${lead}.wav`, sineWav(2, 220))]);
    await soon(() => meter(page, `stems/${lead}`)).toBe(1);
    expect(await score()).toEqual(JSON.parse(String(saved)));
  });

  it('makes a section of each folder that is dropped', async () => {
    const page = shared();
    await button(page, 'Start an empty score').click();
    await dropFolder(page, {
      'calm/drums.wav': sineWav(2, 110),
      'fight/drums.wav': sineWav(1.6, 220),
      'fight/._drums.wav': 'left by a Mac',
      'notes.txt': 'louder',
    });
    await soon(() => meter(page, 'calm/drums')).toBe(1);
    await slider(page, 'Tension').fill('1');
    await soon(() => readout(page, 'bpm')).toBe('150');
    expect(await page.locator('.message.problem').count()).toBe(0);
  });

  it("arranges a dropped MIDI file, which follows the slider and the tracks' settings", async () => {
    const page = shared();
    await drop(page, [fileOf('cut.mid', (await readFile(THEME)).subarray(0, 10))]);
    expect(await takeProblem(page)).toContain('cut.mid');
    await drop(page, [fileOf('song.mid', await readFile(THEME))]);
    await soon(() => Promise.all([readout(page, 'bpm'), meter(page, 'song/Harp')])).toEqual(['110', 1]);
    await slider(page, 'Tension').fill('0');
    await soon(() =>
      Promise.all([readout(page, 'bpm'), meter(page, 'song/Flute'), meter(page, 'song/Harp')]),
    ).toEqual(['82', 1, 0]);
    expect(await select(page, 'Role: Flute').locator(':checked').innerText()).toBe('Tune');
    await select(page, 'Plays from: Harp').selectOption('1 Relaxed');
    await select(page, 'Role: Horn').selectOption('Chords');
    await soon(() => meter(page, 'song/Harp')).toBe(1);
    expect((await score()).sections.song).toEqual({
      midi: 'song.mid',
      arrange: true,
      layers: [
        { track: 'Harp', from: 1 },
        { track: 'Horn', role: 'chords' },
      ],
    });
    await expectAccessibleOnAPhone(page);
  });

  it('takes a SoundFont, a stinger and a variation from their own buttons', async () => {
    const page = shared();
    const choose = (label: string, file) =>
      page.locator('label.file', { hasText: label }).locator('input').setInputFiles(file);
    await choose('Use a SoundFont', fileOf('bank.sf2', new Uint8Array(sineBank())));
    await choose('Choose a sound', fileOf('sting.wav', sineWav(0.5, 660)));
    await soon(async () => await score()).toMatchObject({
      soundFont: 'bank.sf2',
      stingers: { boss: { src: 'sting.wav' } },
    });
    await button(page, 'Start an empty score').click();
    await drop(page, [fileOf('drums.wav', sineWav(2, 110))]);
    await soon(() => meter(page, 'stems/drums')).toBe(1);
    await button(page, 'drums').click();
    await choose('Add a variation', fileOf('fill.wav', sineWav(2, 165)));
    await soon(async () => (await score()).sections.stems.layers).toEqual([
      { src: 'drums.wav', bars: 1, variations: ['fill.wav'] },
    ]);
    expect(await page.locator('.message.problem').count()).toBe(0);
  });

  it('keeps the names of like-named files, and exports each where the score looks for it', async () => {
    const page = shared();
    const choose = (label: string, file) =>
      page.locator('label.file', { hasText: label }).locator('input').setInputFiles(file);
    const [first, again, second] = [sineWav(2, 110), sineWav(2.3, 165), sineWav(1, 220)];
    await button(page, 'Start an empty score').click();
    await drop(page, [fileOf('bass.wav', first)]);
    await button(page, 'bass').click();
    await choose('Replace', fileOf('bass.wav', again));
    const warnings = page.getByRole('list', { name: 'Warnings about the score' });
    await soon(() => warnings.innerText()).toMatch(/^bass.wav lasts 2.300 s[^"]*Turn on Has a tail[^"]*$/);
    await choose('Add a section', fileOf('bass.wav', second));
    await soon(async () => (await score()).sections['stems 2']?.layers[0].src).toBe('stems 2/bass.wav');
    const zip = unzipSync(await downloaded(page, button(page, 'Export with sounds')));
    expect(JSON.parse(strFromU8(zip['score.json']!))).toEqual(await score());
    expect([zip['bass.wav']!.length, zip['stems 2/bass.wav']!.length]).toEqual([again.length, second.length]);
  });

  it('opens a picture and a profile that come with music, and names all that is left out', async () => {
    const page = shared();
    await drop(page, [
      fileOf('score.json', '{"version":1,"sections":{"a":{"bpm":120,"layers":[{"src":"a.wav","bars":1}]}}}'),
      ...['a.wav', 'spare.wav'].map((name) => fileOf(name, sineWav(2, 110))),
      ...['level.png', 'other.png'].map((name) => fileOf(name, GREY_PNG)),
      fileOf('tuned.json', '{"audio":{"key":"F"}}'),
      fileOf('notes.txt', 'louder'),
    ]);
    await soon(() => page.locator('.message.problem').allInnerTexts()).toEqual([
      expect.stringContaining('The score does not use spare.wav'),
      expect.stringContaining('other.png, notes.txt.'),
    ]);
    await soon(() => meter(page, 'a/a')).toBe(1);
    expect(await exported(page)).toMatchObject({ audio: { key: 'F' } });
    await soon(() => page.evaluate(() => JSON.stringify(localStorage))).toContain('level.png');
  });
});

describe("the visitor's own picture and profile", () => {
  const shared = demo.share('', {
    ...SMALL_DESKTOP,
    choice: { sound: false, flashes: false, motion: false },
  });
  const stills = (across = 0.2) =>
    shared()
      .locator('.five-looks canvas')
      .evaluateAll(
        (canvases: HTMLCanvasElement[], share) =>
          canvases.map((canvas) => [
            ...canvas
              .getContext('2d')!
              .getImageData(canvas.width * share, canvas.height / 2, 1, 1)
              .data.subarray(0, 3),
          ]),
        across,
      );

  it('shows five different looks on a screenshot, of which the second is untouched', async () => {
    const page = shared();
    await showPicture(page, false);
    await slider(page, 'Tension').waitFor();
    await drop(page, [fileOf('bad.png', 'not a picture')]);
    expect(await takeProblem(page)).toContain('bad.png');
    await drop(page, [fileOf('shot.png', GREY_PNG)]);
    await soon(async () => (await stills())[1]).toEqual([128, 128, 128]);
    await soon(async () => new Set((await stills()).map(String)).size).toBe(5);
    const [warm, , cold, , dark] = await stills();
    expect([warm![0]! > warm![2]!, cold![0]! < cold![2]!, dark![1]! < 64]).toEqual([true, true, true]);
  });

  it('keeps a pool around a light that is put on it, after a reload too', async () => {
    const page = shared();
    await button(page, 'Add a light').click();
    for (let i = 0; i < 3; i++) await slider(page, 'Place of light 1').press('Shift+ArrowLeft');
    expect(await readout(page, 'call')).toContain('lighting.addLight({ x: 0.2, y: 0.5 }');
    await expectAccessibleOnAPhone(page);
    await page.reload();
    await showPicture(page, true);
    await soon(async () => (await stills())[4]?.[0]).toBeGreaterThan(100);
    await slider(page, 'Tension').fill('1');
    await soon(
      async () => (await meanColour(page, 0.15, 0.25)).light / (await meanColour(page, 0.75, 0.85)).light,
    ).toBeGreaterThan(1.3);
    await showPicture(page, false);
  });

  it('makes a mood, which is heard and seen by its weight, and pauses', async () => {
    const page = shared();
    await openTab(page, 'Moods');
    await enter(page, 'New mood', 'cave');
    await slider(page, 'Tempo').fill('0.5');
    await slider(page, 'Brightness').fill('0.5');
    await select(page, 'A curve').selectOption('Bass');
    await soon(() => readout(page, 'bpm')).toBe('80');
    await soon(async () => (await stills(0.7))[1]![1]).toBeLessThan(100);
    await enter(page, 'Name of the mood', 'mine');
    await slider(page, 'Weight of mine').fill('0');
    await soon(() => readout(page, 'bpm')).toBe('160');
    expect((await exported(page)).moods.mine).toMatchObject({
      modify: { tempo: 0.5, brightness: 0.5 },
      profile: { audio: { layers: { bass: expect.any(Array) } } },
    });

    await button(page, 'Pause the game').click();
    await slider(page, 'Tension').fill('0');
    await soon(() => readout(page, 'mood paused')).toBe('1.00');
    expect(await readout(page, 'value')).toBe('1.00');
    await expectAccessibleOnAPhone(page);
    await button(page, 'Resume the game').first().click();
    await soon(() => readout(page, 'mood paused')).toBe('0.00');
    await button(page, 'Remove the mood').click();
    expect(await exported(page)).toEqual({ version: 1 });
  });

  it('makes, renames and removes curves and cues, and refuses half an enemy', async () => {
    const page = shared();
    await openTab(page, 'Mechanics');
    await enter(page, 'Enemies when tense, min', '2.5');
    expect(await takeProblem(page)).toContain('Enemies when tense, min: expected a whole number');
    await enter(page, 'New curve', 'speed');
    await button(page, 'speed').click();
    await enter(page, 'speed at point 2', '300');
    await enter(page, 'Name of the curve', 'enemySpeed');
    await openTab(page, 'Cues');
    await enter(page, 'New cue', 'slam');
    await enter(page, 'Name of the cue', 'hit');
    expect(await takeProblem(page)).toContain('already in use');
    await enter(page, 'Name of the cue', 'door');
    await select(page, 'Cue').selectOption('victory');
    await button(page, 'Remove the cue').click();
    expect(await select(page, 'Cue').locator('option').allInnerTexts()).toEqual([
      'boss',
      'hit',
      'defeat',
      'reward',
      'door',
    ]);
    expect((await exported(page)).curves).toEqual({
      enemySpeed: [
        [0, 1],
        [1, 300],
      ],
    });
  });

  it('does not call a mistyped style imported, and restores from the history', async () => {
    const page = shared();
    await drop(page, [fileOf('typo.json', '{"audio":{"style":"horor"}}')]);
    expect(await takeProblem(page)).toMatch(/typo\.json needs a look[^]*Style: "horor"/);
    await reload(page);
    expect(await page.getByRole('list', { name: 'Warnings about the profile' }).innerText()).toContain(
      'horor',
    );
    await button(page, 'History').click();
    expect(await accessibilityProblems(page)).toEqual([]);
    await button(page.getByRole('listitem').filter({ hasText: 'Renamed curve' }), 'Restore').click();
    await button(page, 'Done').click();
    expect(Object.keys(await exported(page))).toEqual(['version', 'curves']);
  });

  it('agrees with a second tab, on the profile and on flashes', async () => {
    const page = shared();
    const flashes = (tab: Page) => tab.getByRole('switch', { name: 'Flashes' });
    await flashes(page).click();
    const other = await page.context().newPage();
    await other.goto(page.url().replace(/#.*/, '#/tune/music'));
    await showPicture(other, false);
    await select(other, 'Key').selectOption('E');
    await flashes(other).click();
    await soon(() => flashes(page).getAttribute('aria-checked')).toBe('false');
    await openTab(page, 'Music');
    await select(page, 'Style').selectOption('Horror');
    await soon(async () => (await exported(other)).audio).toEqual({ style: 'horror', key: 'E' });
    await other.close();
  });

  it('warns while storage is full, and offers the profile as a file', async () => {
    const page = shared();
    await page.evaluate(() => {
      for (let size = 1 << 22, i = 0; size >= 1; i++) {
        try {
          localStorage[`filler ${i}`] = 'x'.repeat(size);
        } catch {
          size >>= 1;
        }
      }
    });
    await slider(page, 'Bass, point 1').press('ArrowUp');
    expect((await exported(page, 'Save the profile as a file')).audio.layers.bass[0]).toEqual([0.03, 0.01]);
    expect(await accessibilityProblems(page)).toEqual([]);
  });
});

describe('the shell', () => {
  it('explains a missing WebGL, and finishes a WAV export in another view', async () => {
    const page = await demo.open('#/runs/beat-sheet', { ...SMALL_DESKTOP, choice: { sound: false } });
    await page.addInitScript(() => {
      const getContext = Reflect.get(HTMLCanvasElement.prototype, 'getContext');
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.includes('webg') ? null : getContext.call(this, kind, ...rest);
      };
    });
    await page.reload();
    await button(page, 'Export WAV').waitFor();
    await drop(page, [fileOf('short.csv', 'type,action,length\ntension,Run,6s')]);
    await soon(() => readout(page, 'time')).toContain('/ 0:06');
    const download = page.waitForEvent('download');
    await button(page, 'Export WAV').evaluate((element: HTMLElement) => {
      element.click();
      location.hash = '#/tune';
    });
    await page.locator('.tune .no-picture').getByText('needs WebGL').first().waitFor();
    expect((await readFile(await (await download).path())).length).toBeGreaterThan(6 * 48_000 * 4);
  });
});
