import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { parseBeatSheet, parseProfile } from 'tension-engine';
import { afterAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { expiredVersions, MOST_OLDER_VERSIONS, MOST_RECENT_VERSIONS } from '../../demo/state/versions.js';

const fixture = (path: string) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');

let stored: Map<string, string>;
let full: boolean;
let listeners: ((event: unknown) => void)[];

beforeEach(() => {
  [stored, full, listeners] = [new Map(), false, []];
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('matchMedia', () => ({ matches: false }));
  vi.stubGlobal('addEventListener', (type, listener) => type === 'storage' && listeners.push(listener));
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem(key, text) {
      if (full) throw new DOMException('full', 'QuotaExceededError');
      stored.set(key, text);
    },
  });
});
afterAll(() => void vi.unstubAllGlobals());

/** Until this is called, a tab has heard nothing of the others, as when it is frozen in the background. */
function deliverEvents() {
  for (const key of stored.keys()) for (const listener of listeners) listener({ key });
}

/** A new tab, or a reload: fresh modules on the same storage. */
async function openTab() {
  vi.resetModules();
  const tab = {
    ...(await import('../../demo/state/profile.js')),
    ...(await import('../../demo/state/document.js')),
    ...(await import('../../demo/state/database.js')),
    ...(await import('../../demo/state/messages.js')),
    ...(await import('../../demo/state/settings.js')),
  };
  await tab.profileDocument.loaded;
  return {
    ...tab,
    history: tab.profileDocument,
    rise: () => tab.profile.value.glide.rise,
    setRise: (rise: number, gesture?: string) => tab.editProfile(['glide', 'rise'], rise, gesture),
  };
}

const RISE = parseProfile().glide.rise;

describe('a stored profile', () => {
  it('opens whole, and stays in the history of the first project that is opened', async () => {
    const storage = JSON.parse(fixture('v1-additions/workbench-profile.json'));
    const { text } = JSON.parse(storage['tension-engine:document:profile']).current;
    stored = new Map(Object.entries(storage));
    const { profile, history } = await openTab();
    expect(profile.value).toEqual(parseProfile(text));
    history.openProject('/game/profile.json');
    await history.loaded;
    expect(history.versions.value.map((version) => version.text)).toEqual([text]);
  });

  it("keeps a default that goes before the game's own value, through an import and an export", async () => {
    const tab = await openTab();
    tab.gameProfile.value = { glide: { rise: 9 } };
    tab.replaceProfile(`{ "glide": { "rise": ${RISE} } }`, 'Imported');
    expect([tab.rise(), tab.changes.value]).toEqual([RISE, { version: 1, glide: { rise: RISE } }]);
    tab.replaceProfile({}, 'Reset');
    expect([tab.rise(), tab.isChanged.value]).toEqual([9, false]);
  });
});

describe('undo', () => {
  it('takes back a whole gesture at once, and redo brings it back', async () => {
    const { history, rise, setRise } = await openTab();
    for (const value of [11, 12, 13]) setRise(value, 'drag');
    history.endGesture();
    setRise(14, 'drag');
    const seen = (['undo', 'undo', 'undo', 'redo', 'redo', 'redo'] as const).map(
      (step) => (history[step](), rise()),
    );
    expect(seen).toEqual([13, RISE, RISE, 13, 14, 14]);
  });

  it('starts a new step after an undo, and keeps what was undone in the history', async () => {
    const { history, rise, setRise } = await openTab();
    setRise(11);
    setRise(12, 'drag');
    history.undo();
    setRise(13, 'drag');
    expect(history.canRedo.value).toBe(false);
    history.undo();
    expect(rise()).toBe(11);
    history.restore(history.versions.value[1]!);
    expect(rise()).toBe(12);
  });

  it('goes on after a reload from where it was, in both directions', async () => {
    let tab = await openTab();
    tab.setRise(11);
    tab.replaceProfile({}, 'Reset');
    tab.setRise(12);
    tab.setRise(13);
    const seen: number[] = [];
    for (const step of ['undo', 'undo', 'undo', 'redo', 'redo'] as const) {
      tab = await openTab();
      tab.history[step]();
      seen.push(tab.rise());
    }
    expect(seen).toEqual([12, RISE, 11, RISE, 12]);
  });
});

describe('the history', () => {
  it('keeps a profile behind two links, a reset and a reload', async () => {
    const first = await openTab();
    first.setRise(11);
    first.replaceProfile({ glide: { rise: 12 } }, 'Opened a shared link');
    first.replaceProfile({ glide: { rise: 13 } }, 'Opened a shared link');
    first.replaceProfile({}, 'Reset');
    const { history, rise } = await openTab();
    const mine = history.versions.value.at(-1)!;
    expect([mine.label, history.describe(mine)]).toEqual(['Changed Glide, rise', '1 change']);
    history.restore(mine);
    expect(rise()).toBe(11);
  });

  it('forgets old edits, but not what was replaced or left for the day', () => {
    const versions = Array.from({ length: 1000 }, (_, i) => ({
      id: `${i}`,
      parent: `${i - 1}`,
      time: i * 1000 + (i > 300 ? 86_400_000 : 0),
      replaces: i === 51 || undefined,
    })).reverse();
    const expired = new Set(expiredVersions(versions));
    const kept = versions.filter((version) => !expired.has(version)).map(({ id }) => id);
    expect(kept.slice(MOST_RECENT_VERSIONS - 1)).toEqual(['800', '300', '50']);
    const imports = versions.map((version) => ({ ...version, replaces: true }));
    expect(expiredVersions(imports)).toHaveLength(1000 - MOST_RECENT_VERSIONS - MOST_OLDER_VERSIONS);
  });

  it('can be deleted, which leaves the present', async () => {
    const first = await openTab();
    for (const value of [11, 12]) first.setRise(value);
    await first.history.clearHistory();
    const { history, rise } = await openTab();
    expect([rise(), history.versions.value.length, history.canUndo.value]).toEqual([12, 1, false]);
  });
});

describe('two tabs', () => {
  it("keep each other's edits, even when one has heard nothing", async () => {
    const [one, two] = [await openTab(), await openTab()];
    one.setRise(11);
    two.editProfile(['audio', 'key'], 'E');
    deliverEvents();
    const both = { version: 1, glide: { rise: 11 }, audio: { key: 'E' } };
    expect([one.changes.value, two.changes.value]).toEqual([both, both]);
    one.history.undo();
    deliverEvents();
    expect(two.changes.value).toEqual({ version: 1, glide: { rise: 11 } });
  });

  it('never turn flashes back on', async () => {
    (await openTab()).changeSettings({ flashes: true });
    const [one, two, three] = [await openTab(), await openTab(), await openTab()];
    one.changeSettings({ flashes: false });
    two.changeSettings({ sound: false });
    deliverEvents();
    for (const tab of [one, two, three, await openTab()])
      expect(tab.settings.value).toEqual({ flashes: false, motion: true, sound: false });
  });
});

describe('storage that fails', () => {
  it('is warned of until it works again, and editing goes on meanwhile', async () => {
    const { setRise, rise, unsaved, history } = await openTab();
    setRise(11);
    full = true;
    for (const value of [12, 13]) setRise(value);
    history.undo();
    expect([rise(), unsaved.value]).toEqual([12, ['the profile']]);
    full = false;
    setRise(14);
    expect([unsaved.value, (await openTab()).rise()]).toEqual([[], 14]);
  });

  it('costs only the history when it is the database', async () => {
    vi.stubGlobal('indexedDB', undefined);
    (await openTab()).setRise(11);
    const { rise, unsaved } = await openTab();
    expect([rise(), unsaved.value]).toEqual([11, ['earlier versions']]);
  });

  it.each(['{"version":2}', '{"current":{"text":"{\\"version\\":2}"}}', '{"cut sho'])(
    'sets %s aside, and does not write over it',
    async (text) => {
      stored.set('tension-engine:document:profile', text);
      const first = await openTab();
      expect(first.messages.value[0]!.title).toContain('could not be opened');
      first.setRise(11);
      const { history } = await openTab();
      expect(history.versions.value[1]!.text).toMatch(/"version":2|cut sho/);
      expect(() => history.restore(history.versions.value[1]!)).toThrow(/newer than this release|JSON/);
    },
  );
});

describe('a stored score and picture', () => {
  async function openScore() {
    await openTab();
    const tab = {
      ...(await import('../../demo/state/score.js')),
      ...(await import('../../demo/state/files.js')),
    };
    await tab.scoreDocument.loaded;
    return tab;
  }

  it('open from the form in which they are kept', async () => {
    stored = new Map(Object.entries(JSON.parse(fixture('v1-additions/workbench-documents.json'))));
    const { scoreDocument, missingFiles } = await openScore();
    const { pictureDocument } = await import('../../demo/tune/picture/document.js');
    expect(scoreDocument.value.value.drafts.own!.score.sections).toEqual({
      stems: { bpm: 120, layers: [{ src: 'pad.wav', bars: 2 }] },
    });
    expect(pictureDocument.value.value).toMatchObject({
      file: { name: 'shot.png' },
      lights: [{ x: 0.2, focus: true }],
    });
    await expect.poll(() => missingFiles.value).toEqual(['pad.wav']);
  });

  it('keep a file for as long as any version uses it', async () => {
    const first = await openScore();
    const ids: string[] = [];
    for (const take of ['old', 'newer']) {
      const id = await first.storeFile('score', 'pad.wav', new File([take], 'pad.wav'));
      const score = { version: 1, sections: { stems: { bpm: 120, layers: [{ src: 'pad.wav', bars: 2 }] } } };
      first.scoreDocument.replace(take, {
        playing: 'own',
        drafts: { own: { score, files: { 'pad.wav': { id } } } },
      });
      ids.push(id);
    }
    const texts = async () => {
      const { loadFile } = await openScore();
      return Promise.all(ids.map(async (id) => (await loadFile(id))?.text()));
    };
    expect(await texts()).toEqual(['old', 'newer']);
    await first.scoreDocument.clearHistory();
    await expect.poll(texts).toEqual([undefined, 'newer']);
  });
});

describe('what release 0.1 stored', () => {
  const release = JSON.parse(fixture('v1-additions/workbench-storage.json'));
  beforeEach(() => void (stored = new Map(Object.entries(release))));

  it('opens whole: the profile, its spares, the settings, the plan and the sheet', async () => {
    const { profile, history, settings, openDocument } = await openTab();
    expect(profile.value).toEqual(parseProfile(fixture('v1/profile.json')));
    expect(history.versions.value.slice(1).map(({ text }) => JSON.parse(text).bpm)).toEqual([
      [[0, 99]],
      [[0, 77]],
    ]);
    expect(settings.value).toEqual({ flashes: false, motion: true, sound: false });
    const open = (key: string) => openDocument({ key, initial: null, read: (json) => json }).value.value;
    expect(open('plan')).toEqual({ rooms: 12, bosses: '5, 11', curve: null, seed: 1 });
    expect(open('sheet').content).toEqual(parseBeatSheet(fixture('v1/beat-sheet.csv')));
    expect(Object.fromEntries(stored)).toMatchObject(release);
  });

  it('is taken over once, and Undo never swaps it for a discarded profile', async () => {
    const first = await openTab();
    expect(first.history.canUndo.value).toBe(false);
    first.setRise(11);
    const { rise, history } = await openTab();
    expect([rise(), history.versions.value.length]).toEqual([11, 4]);
  });
});
