import { readdirSync, readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { root } from '../../scripts/entries.mjs';
import { bankProfile, formatJson } from '../../src/bank/profile.js';
import serveWorkbench from '../demo/build-once.js';
import { button, downloaded } from '../demo/workbench-support.js';
import { find, FPS, RATE, record, rms, slice, steps } from './mix.js';
import { Project } from '../../scripts/godot-project.mjs';
import { openPage } from './page.js';

let site: Awaited<ReturnType<typeof openPage>>;
beforeAll(async () => void (site = await openPage('bank')));
afterAll(() => site.close());

/** A project with nothing of the add-on in it but what the zip brings. */
async function unpack(zip: Uint8Array) {
  const files = Object.entries(unzipSync(zip)).filter(([name]) => !name.endsWith('/'));
  const project = new Project(Object.fromEntries(files), { without: 'addons' });
  project.write('dry.json', formatJson(bankProfile(DRY)));
  expect(await project.import()).toEqual([]);
  const bank = JSON.parse(readFileSync(project.path('tension_bank/bank.json'), 'utf8'));
  const decode = async ({ file }) => {
    const samples = await site.call('decode', readFileSync(project.path(`tension_bank/${file}`), 'base64'));
    return new Float32Array(new Uint8Array(Buffer.from(samples, 'base64')).buffer);
  };
  const pieceFor = (level: number, room?: string) =>
    bank.pieces[bank.music.find((rule) => rule.levels.includes(level) && rule.room === room).piece];
  return { project, bank, decode, pieceFor };
}

/** The music alone, with no glide. */
const DRY = {
  glide: { rise: 0, fall: 0 },
  audio: { layers: Object.fromEntries(['ambientCalm', 'ambientMedium', 'ambientHigh', 'heartbeat'].map((name) => [name, [[0, 0]]])) },
} as never;
const dry = { profile: 'res://dry.json' };
const FRAME = 1 / FPS;

/** How alike the last moment of a file is to the moment before its loop start, which is what a seam needs. */
function seamOf(sound: Float32Array, { loopStart }): number {
  return find(sound, sound.subarray(-256), loopStart - 256 / RATE, 0).alike;
}

describe("the workbench's Export for Godot", () => {
  let game: Awaited<ReturnType<typeof unpack>>;
  let size: number;

  beforeAll(async () => {
    let url = '';
    const stop = await serveWorkbench({ provide: (_, address) => (url = address) } as never);
    const page: Page = await site.browser.newPage();
    page.setDefaultTimeout(900_000);
    await page.addInitScript(() => {
      localStorage['tension-engine:settings'] = '{"version":1,"flashes":false,"motion":false,"sound":false}';
    });
    await page.goto(`${url}#/tune`);
    await page.addStyleTag({ content: '.stage-picture { display: none }' });
    let downloads = 0;
    page.on('download', () => downloads++);
    await button(page, 'Export for Godot').click();
    await page.locator('[role=progressbar]:not([aria-valuenow="0"])').waitFor({ state: 'attached' });
    await page.getByRole('button', { name: /^Cancel/ }).click();
    const zip = await downloaded(page, button(page, 'Export for Godot'));
    expect(downloads).toBe(1);
    await page.close();
    await stop();
    size = zip.length;
    game = await unpack(zip);
  }, 1_500_000);
  afterAll(() => game?.project.remove());

  it("is under 15 MB, with a whole round of the form for each level, and the style's rooms", () => {
    console.log(`The zip has ${(size / 1e6).toFixed(1)} MB.`);
    expect(size).toBeLessThan(15e6);
    for (const level of [1, 2, 3, 4, 5]) {
      const { beats, loopStart } = game.pieceFor(level);
      expect(beats.at(-1) - loopStart).toBeGreaterThan(60);
    }
    const rooms = new Set(game.bank.music.map(({ room }) => room));
    expect([...rooms]).toEqual(expect.arrayContaining(['BOSS', 'SHOP', 'TITLE', 'VICTORY', 'DEFEAT']));
    expect(Object.keys(game.bank.stingers)).toEqual(['boss', 'hit', 'victory', 'defeat', 'reward']);
  });

  it('loops with no seam, and keeps to the beat signal for three minutes of slow motion', async () => {
    const calls = [[0, 'set_tension', 5], [0.1, 'play'], [1, 'time_scale', 0.3], [190, 'end']];
    const { mix, beats, errors } = await record(game.project, calls, dry);
    expect(errors).toEqual([]);
    const piece = game.pieceFor(5);
    const sound = await game.decode(piece);
    expect(seamOf(sound, piece)).toBeGreaterThan(0.9);
    // The file as it would be if it went on: each loop is checked against it, sample for sample.
    const [end, start] = [sound.length, Math.round(piece.loopStart * RATE)];
    const endless = Float32Array.from(mix, (_, i) => sound[i < end ? i : start + ((i - start) % (end - start))]!);
    const { late } = find(mix, slice(endless, piece.beats[0], 0.2), beats[0]!, 0.1);
    const offset = beats[0]! + late - piece.beats[0];
    const seams = [1, 2].map((loops) => (start + loops * (end - start)) / RATE);
    for (const seam of seams) {
      const found = find(mix, slice(endless, seam - 0.05, 0.1), offset + seam - 0.05, 0.005);
      expect(found.late, `at ${seam} s`).toBe(0);
      expect(found.alike).toBeGreaterThan(0.999);
    }
    const lags = beats.filter((time) => time < 189).map((time, beat) => time - offset - piece.beats[0] - (beat * 60) / 160);
    console.log(`The beat signal is ${1000 * Math.min(...lags)} to ${1000 * Math.max(...lags)} ms after its sound.`);
    expect(lags.length).toBeGreaterThan(500);
    expect(Math.max(...lags.map(Math.abs))).toBeLessThan(1.5 * FRAME);
  });

  it('goes from 60 to 160 BPM, and changes its piece on a bar line with no gap', async () => {
    const starts = [0, 9, 19, 29, 39];
    const calls = [[0.1, 'play'], ...starts.map((time, i) => [time, 'set_tension', i + 1]), [47, 'end']];
    const { mix, beats, bars } = await record(game.project, calls, dry);
    for (const [i, asked] of starts.entries()) {
      const piece = game.pieceFor(i + 1);
      const entered = bars.find((time) => time > asked + 0.1) ?? 0;
      const first = beats.indexOf(i === 0 ? beats[0]! : entered);
      const own = beats.slice(first, first + 5);
      expect(own[4]! - own[0]!).toBeCloseTo(piece.beats[4] - piece.beats[0], 1);
      const found = find(mix, slice(await game.decode(piece), piece.beats[3], 0.2), own[3]!);
      expect(found.alike, `level ${i + 1}`).toBeGreaterThan(0.99);
      if (i > 0) expect(rms(slice(mix, entered - 0.05, 0.1))).toBeGreaterThan(0.5 * rms(slice(mix, entered - 0.25, 0.1)));
    }
    const tempos = [1, 5].map((level) => 240 / (game.pieceFor(level).beats[4] - game.pieceFor(level).beats[0]));
    expect(tempos).toEqual([expect.closeTo(60), expect.closeTo(160)]);
  });

  it('adds ambience, heartbeat and stingers, lands a boss on its theme, muffles a pause, and ends in defeat', async () => {
    const calls = [
      [0, 'set_tension', 4], [2, 'play'], [7, 'cue', 'reward'], [10, 'anticipate_in', 3.3, 5, 'BOSS'],
      [22, 'pause'], [26, 'resume'], [28, 'set_tension', 1, 'DEFEAT'], [70, 'end'],
    ];
    const [full, bare] = [await record(game.project, calls), await record(game.project, calls.filter((call) => call[1] !== 'cue'), dry)];
    const { mix, beats, bars, landings } = full;
    expect(full.errors).toEqual([]);
    const added = mix.map((sample, i) => sample - bare.mix[i]!);
    const { bank, decode } = game;
    const opening = async (sound, seconds = 0.2) => slice(await decode(sound), bank.lead, seconds);
    const heart = await opening(bank.heartbeat);
    const thumps = beats.filter((time) => time > 3 && time < 6.5).map((time) => find(added, heart, time));
    for (const { gain, late } of thumps) expect([gain, Math.abs(late) < 1.5 * FRAME]).toEqual([expect.closeTo(1, 0), true]);
    const bed = slice(await decode(bank.ambience.ambientHigh), 2, 2);
    expect(find(added, bed, 4, 0.03).gain).toBeCloseTo(0.7, 1);
    expect(find(added, await opening(bank.stingers.reward), 7).gain).toBeCloseTo(1, 0);

    const [landed] = landings as [number];
    expect([Math.abs(landed - 13.3) < 0.3, bars.includes(landed)]).toEqual([true, true]);
    expect(find(bare.mix, await opening(bank.stingers.boss, 0.5), landed).gain).toBeCloseTo(1, 0);
    const boss = game.pieceFor(5, 'BOSS');
    expect(find(bare.mix, slice(await decode(boss), boss.beats[20], 0.2), landed + (20 * 60) / 160).alike).toBeGreaterThan(0.95);

    const treble = (from: number) => rms(steps(slice(mix, from, 2))) / rms(slice(mix, from, 2));
    expect(treble(23.5)).toBeLessThan(0.5 * treble(19.5));
    expect(rms(slice(bare.mix, 34, 4))).toBeGreaterThan(0.003);
    expect(rms(slice(bare.mix, 62, 6))).toBe(0);
    expect(beats.at(-1)).toBeGreaterThan(68);
  });

  it('reports a bank that is missing or damaged, and the manager goes on', async () => {
    game.project.write('half/bank.json', JSON.stringify(game.bank));
    for (const [bank, message] of [['res://nowhere', /nowhere/], ['res://half', /a sound file/]] as const) {
      const { errors, beats } = await record(game.project, [[0, 'play'], [2.5, 'end']], { bank });
      expect([errors, beats.length]).toEqual([[expect.stringMatching(message)], 2]);
    }
  });
});

it('renders a bank from stems, MIDI and a song, and keeps its place when a layer comes in', async () => {
  const folder = `${root}demo/public/`;
  const example = JSON.parse(readFileSync(`${folder}score/score.json`, 'utf8'));
  const names = [...readdirSync(`${folder}score`).map((name) => `score/${name}`), 'theme.mid'];
  const files = Object.fromEntries(names.map((name) => [name.replace('score/', ''), readFileSync(folder + name, 'base64')]));
  const stems = example.sections.fight;
  const sections = {
    stems: { ...stems, levels: [1, 4], follow: undefined },
    theme: { midi: 'theme.mid', arrange: true, levels: [5, 5] },
    title: { song: stems.layers[0].src, rooms: ['TITLE', 'SHOP'] },
    won: { song: stems.layers[0].src, rooms: ['VICTORY'], once: true, next: null },
  };
  const zip = await site.call('zipOf', {}, { version: 1, sections }, files);
  const { project, bank, decode, pieceFor } = await unpack(Buffer.from(zip, 'base64'));
  expect([1, 4, 5].map((level) => pieceFor(level).section)).toEqual(['stems', 'stems', 'theme']);
  expect(pieceFor(1, 'TITLE')).toMatchObject({ section: 'title', ambience: false, file: pieceFor(1, 'SHOP').file });
  expect(pieceFor(1, 'VICTORY').loopStart).toBeUndefined();
  for (const piece of Object.values(bank.pieces).filter(({ loopStart }) => loopStart))
    expect(seamOf(await decode(piece), piece), piece.file).toBeGreaterThan(0.9);

  const { mix, beats, errors } = await record(project, [[0.1, 'play'], [5, 'set_tension', 4], [20, 'end']], dry);
  const louder = pieceFor(4);
  expect(louder.file).not.toBe(pieceFor(1).file);
  expect(find(mix, slice(await decode(louder), louder.beats[20], 0.2), beats[20]!).alike).toBeGreaterThan(0.99);
  expect(errors).toEqual([]);
  project.remove();
}, 1_500_000);
