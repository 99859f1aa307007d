import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { LOOKS } from 'tension-engine/visual';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { bankProfile, formatJson } from '../../src/bank/profile.js';
import { hostileScripts, steady } from '../visual/support/hostile.js';
import { bands, flat, paint, type Picture, room } from '../visual/support/pictures.js';
import { FlashChecker } from '../visual/support/wcag.js';
import { Project } from '../../scripts/godot-project.mjs';
import { openPage } from './page.js';

let project: Project;
let profiles = 0;
beforeAll(async () => {
  project = new Project();
  await project.import();
});
afterAll(() => project.remove());

function saved(profile): string {
  project.write(`${++profiles}.json`, formatJson(bankProfile(profile)));
  return `res://${profiles}.json`;
}

const CALM = { grain: [[0, 0]], pulse: [[0, 0]], flash: { strength: [[0, 0]] }, accents: { bloom: [[0, 0]], godRays: [[0, 0]] } };
const TORCHES = [
  { x: 0.25, y: 0.4, radius: 0.45, color: '#ffb060', intensity: 1 },
  { x: 0.8, y: 0.7, radius: 0.6, color: '#4080ff', intensity: 0.7 },
];

it("draws Pixi's picture within 2 of 255, in 2D and over 3D, in one draw", async () => {
  const [width, height] = [192, 108];
  const [wall, colors] = [room(width, height), bands(width, height)];
  const picture = paint(width, height, (x, y) => {
    const at = 4 * (y * width + x);
    const shade = y < 70 ? wall.data.subarray(at, at + 3) : colors.data.subarray(at, at + 3).map((code) => (code * (y - 69)) / 38);
    return [...shade] as never;
  });
  project.write('picture.bin', new Uint8Array(picture.data));
  const plain = { look: 'dungeon', moods: {}, settings: {}, lights: [], in3d: false };
  const cases = [
    ...Object.keys(LOOKS).flatMap((look) => [1, 3, 5].map((level) => ({ look, level }))),
    ...[2, 4, 3.4].map((level) => ({ level })),
    { level: 4, moods: { underwater: 1, lowHealth: 0.6 } },
    { level: 5, settings: { intensity: 0.5 } },
    { level: 5, settings: { minBrightness: 0.8 } },
    { level: 5, lights: TORCHES },
    { level: 3, lights: TORCHES, focus: { x: 0.2, y: 0.7 } },
    { level: 1, in3d: true },
    { level: 5, in3d: true, lights: TORCHES, focus: { x: 0.7, y: 0.3 } },
  ].map((changes) => {
    const each = { ...plain, ...changes };
    return { ...each, profile: { glide: { rise: 0, fall: 0 }, visual: { ...LOOKS[each.look].visual, ...CALM } } };
  });
  const forGodot = cases.map((each) => ({ ...each, profile: saved(each.profile) }));
  const { output, errors } = await project.run('looks', forGodot, { width, height, fps: 10 });
  expect(errors).toEqual([]);

  const site = await openPage('pixi');
  const shots = cases.map((each, i) => ({ ...each, ...output[i] }));
  const results = await site.call('compare', shots, width, height).finally(() => site.close());
  console.log(`Furthest from Pixi: ${results.map(({ fromGodot }) => fromGodot)} of 255`);
  results.forEach(({ fromGodot, fromUnlit }, i) => {
    const name = JSON.stringify({ ...cases[i], profile: undefined });
    expect(fromGodot, name).toBeLessThanOrEqual(2);
    if (cases[i]!.level === 5) expect(fromUnlit, name).toBeGreaterThan(10);
    expect(output[i].draws, name).toBe(1);
  });
});

/** Each script's frames. */
async function record(scripts, picture: Picture, fps: number, seconds: number): Promise<Uint8Array[][]> {
  const { width, height, data } = picture;
  project.write('picture.bin', new Uint8Array(data));
  const forGodot = scripts.map((script) => ({
    ...script,
    profile: saved(script.profile),
    acts: script.acts.map((act) => ({ ...act, period: Math.min(act.period, 1000), profiles: act.profiles?.map(saved) })),
  }));
  const { errors } = await project.run('hostile', { scripts: forGodot, fps, seconds }, { width, height, fps });
  expect(errors).toEqual([]);
  const bytes = readFileSync(project.path('frames.bin'));
  const count = fps * seconds;
  expect(bytes.length).toBe(scripts.length * count * data.length);
  const frameAt = (i: number) => bytes.subarray(i * data.length, (i + 1) * data.length);
  return scripts.map((_, script) => Array.from({ length: count }, (_, i) => frameAt(script * count + i)));
}

it.each([
  [30, 30],
  [60, 12],
  [144, 4],
])('never flashes more than WCAG allows at %i frames a second, whatever a game does', async (fps, numRuns) => {
  const picture = bands(64, 64);
  const every = (period: number, act) => ({ ...steady(), acts: [...steady().acts, { ...act, period, start: 0 }] });
  const scripts = [
    ...[0, 0.15].flatMap((period) => [
      every(period, { kind: 'slam', levels: [1, 5] }),
      every(period, { kind: 'reattach', levels: [5], gap: true, early: false }),
      every(period, { kind: 'reattach', levels: [1, 5], gap: false, early: true }),
    ]),
    ...fc.sample(hostileScripts([fps]), { seed: fps, numRuns }),
  ];
  const reports = (await record(scripts, picture, fps, 4)).map((frames) => {
    const checker = new FlashChecker(picture.width, picture.height);
    frames.forEach((frame, i) => checker.add(i / fps, frame));
    return checker.report;
  });
  reports.forEach(({ anyPixel }, i) => expect(anyPixel, JSON.stringify(scripts[i])).toBeLessThanOrEqual(6));
  expect(reports.filter(({ anyPixel }) => anyPixel > 1).length).toBeGreaterThan(4);
});

it('shows lightning, and takes the same real time over it at any time scale', async () => {
  const flash = { kind: 'cue', names: ['bolt'], period: Infinity, start: 2 };
  const profile = { ...steady().profile, visual: { ...CALM, cues: { bolt: { flash: 1 } } } };
  const scripts = [1, 0, 0.1, 10].map((speed) => ({ ...steady(), profile, speed, acts: [...steady().acts, flash] }));
  const [normal, ...others] = (await record(scripts, flat(64, 64, [40, 40, 40]), 30, 4)).map((frames) =>
    frames.slice(40).map((frame) => frame[4 * (32 * 64 + 32) + 1]!),
  );
  expect(Math.max(...normal!)).toBeGreaterThan(1.4 * normal![0]!);
  expect(normal!.at(-1)).toBe(normal![0]);
  for (const greens of others) greens.forEach((green, i) => expect(Math.abs(green - normal![i]!)).toBeLessThanOrEqual(1));
});
