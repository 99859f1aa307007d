import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { parseBeatSheet, planRun } from 'tension-engine';
import { afterAll, beforeEach, describe, expect, it, vi } from 'vitest';

const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../fixtures/v1-additions/${name}`, import.meta.url), 'utf8'));
const PASTED = 'type\tlength\tnotes\ntension\t35s\task the composer\nrelif\t20s\t';

let stored: Map<string, string>;

beforeEach(() => {
  stored = new Map();
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  });
});
afterAll(() => void vi.unstubAllGlobals());

/** Fresh modules on the same storage. */
async function reload() {
  vi.resetModules();
  const page = {
    ...(await import('../../demo/runs/sources/sheet-document.js')),
    ...(await import('../../demo/runs/sources/plan-document.js')),
  };
  await Promise.all([page.sheetDocument.loaded, page.planDocument.loaded]);
  return {
    ...page,
    sheet: () => page.shownSheet(page.sheetDocument.value.value),
    plan: () => page.shownPlan(page.planDocument.value.value),
  };
}

describe('a beat sheet', () => {
  it('is kept as typed through a reload, with its notes and its mistake', async () => {
    (await reload()).typeSheet(PASTED);
    expect((await reload()).sheet().text).toBe(PASTED);
  });

  it('stays behind the example, also when the example is edited', async () => {
    let page = await reload();
    page.typeSheet(PASTED);
    page.showExample(true);
    page = await reload();
    expect(page.sheet()).toBe(page.EXAMPLE);
    page.typeSheet(`${page.EXAMPLE.text}relief,,5s`);
    page = await reload();
    expect(page.sheet().text).toMatch(/relief,,5s$/);
    page.showExample(false);
    expect(page.sheet().text).toBe(PASTED);
  });

  it.each([
    ['level.csv', 'type\tlength\nrelief\t5s', 'level.tsv'],
    ['Your sheet', 'type,action,length\nrelief,Café,5s', 'Your sheet.csv'],
    ['Your sheet', '# Act one\n| type | length |\n|---|---|\n| relief | 5s |', 'Your sheet.md'],
    ['level.json', '[{ "type": "relief", "length": 5 }]', 'level.json'],
  ])('%s is saved under a name that fits its text, and reads the same again', async (name, text, saved) => {
    const file = (await reload()).sheetFile({ name, text });
    expect(file.name).toBe(saved);
    expect(parseBeatSheet(new TextEncoder().encode(file.text))).toEqual(parseBeatSheet(text));
  });

  it('of ours writes lengths as a spreadsheet leaves them', async () => {
    expect((await reload()).EXAMPLE.text).not.toMatch(/\d:\d/);
  });
});

describe('a plan', () => {
  it('that was opened survives a reload and a return to planning', async () => {
    const rooms = planRun({ rooms: 9, seed: 4, curve: 'wave' });
    (await reload()).openPlan('mine.csv', rooms);
    let page = await reload();
    expect(page.plan()).toEqual(rooms);
    page.showOpenedPlan(false);
    page.changePlan({ rooms: 5 });
    page = await reload();
    expect(page.plan()).toHaveLength(5);
    page.showOpenedPlan(true);
    expect(page.plan()).toEqual(rooms);
  });

  it('that is refused changes nothing', async () => {
    const page = await reload();
    expect(() => page.changePlan({ bosses: '5, 40' })).toThrow(/40/);
    expect(page.planDocument.canUndo.value).toBe(false);
  });
});

describe('what was stored', () => {
  it('by the release opens whole, and its sheet can be edited', async () => {
    const release = fixture('workbench-storage.json');
    stored = new Map(Object.entries(release));
    const page = await reload();
    const { name, content } = JSON.parse(release['tension-engine:sheet']);
    expect([page.sheet().name, parseBeatSheet(page.sheet().text)]).toEqual([name, content]);
    expect(page.plan()).toEqual(planRun({ rooms: 12, bosses: [5, 11], seed: 1 }));
  });

  it('as documents opens whole', async () => {
    stored = new Map(Object.entries(fixture('runs-storage.json')));
    const page = await reload();
    expect(page.sheet()).toEqual({ name: 'level.csv', text: 'type,length\nrelief,5s' });
    expect(page.plan().map(({ type, level }) => [type, level])).toEqual([
      ['EVENT', 1],
      ['BOSS', 5],
    ]);
  });
});
