// The real store, sync, relay and file, joined by sockets whose messages wait until the test lets them through.
import { EventEmitter } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { parseProfile } from 'tension-engine';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { withValueAt } from '../../demo/base/path.js';
import { FileSync } from '../../demo/link/file-sync.js';
import { openProfileDocument } from '../../demo/state/profile.js';
import { contestedFields, playedProfile, tunedFor } from '../../demo/state/tuned.js';
import { Relay } from '../../src/cli/tune/relay.js';

vi.hoisted(() => void vi.stubGlobal('addEventListener', () => {}));

const folder = mkdtempSync(join(tmpdir(), 'tension-sync-'));
let [stored, projects] = [new Map(), 0];

beforeAll(() => {
  // The earlier versions then stay in memory, which is much quicker.
  vi.stubGlobal('indexedDB', undefined);
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, text) => stored.set(key, text),
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
});
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  rmSync(folder, { recursive: true });
});

const FIELDS = ['a', 'b', 'c'];
const withField = (profile, field, number) => withValueAt(profile, ['curves', field], [[0, number]]);
const fieldsIn = ({ curves = {} }) =>
  Object.fromEntries(Object.entries(curves).map(([name, curve]) => [name, curve[0][1]]));

function newProject(profile = {}) {
  const path = join(folder, `${++projects}.json`);
  writeFileSync(path, JSON.stringify(profile));
  return { path, read: () => JSON.parse(readFileSync(path, 'utf8')) };
}

/** One browser with two tabs, and one port on which the command comes and goes. */
function setUp() {
  stored = new Map();
  vi.clearAllTimers();
  let relay;
  const openTab = () => {
    const document = openProfileDocument(stored.get('tension-engine:project'));
    const tab = { document, socket: undefined, inbox: [], outbox: [], sync: undefined };
    tab.sync = new FileSync(document, (message) => tab.socket && tab.outbox.push(JSON.stringify(message)));
    return tab;
  };
  const tabs = [openTab(), openTab()];
  const connect = (tab) => {
    tab.socket = Object.assign(new EventEmitter(), { send: (text) => tab.inbox.push(JSON.parse(text)) });
    relay.addWorkbench(tab.socket);
  };
  const upload = (tab) =>
    tab.outbox.splice(0).forEach((text) => tab.socket.emit('message', Buffer.from(text), false));
  const download = (tab) => tab.inbox.splice(0).forEach(({ file }) => tab.sync.onReport(file));
  const disconnect = (tab) => {
    download(tab);
    tab.socket?.emit('close');
    [tab.socket, tab.outbox] = [undefined, []];
    tab.sync.onClose();
  };
  return {
    tabs,
    upload,
    download,
    look: () => relay?.file.look(),
    edit: (tab, field, number) => tab.document.edit('Edit', (before) => withField(before, field, number)),
    start({ path }) {
      if (relay) return;
      relay = new Relay(path, () => {});
      relay.file.look();
      tabs.forEach(connect);
    },
    stop() {
      relay?.file.close();
      relay = undefined;
      tabs.forEach(disconnect);
    },
    reload(index) {
      if (!relay) return;
      disconnect(tabs[index]);
      connect((tabs[index] = openTab()));
    },
    settle() {
      for (let round = 0; round < 6; round++) {
        relay?.file.look();
        for (const tab of tabs) [download, upload, download].forEach((move) => move(tab));
        vi.advanceTimersByTime(350);
      }
      for (const tab of tabs) tab.document.refresh();
    },
  };
}

it('no edit is lost over tabs, reloads, restarts, projects and saves of the file, and Saved is true', () => {
  const kinds = [
    'edit',
    'edit',
    'edit',
    'save',
    'halfSave',
    'finishSave',
    'upload',
    'download',
    'download',
    'wait',
    'look',
    'stop',
    'start',
    'reload',
    'settle',
    'undoAndRedo',
    'otherProject',
  ];
  const step = fc.tuple(fc.constantFrom(...kinds), fc.nat(1), fc.constantFrom(...FIELDS));
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 40 }), (steps) => {
      const [world, project] = [setUp(), newProject()];
      world.start(project);
      world.settle();
      // The editor has fields of its own, since a field that both sides change can keep only one of them.
      const expected = {};
      let halfSaved;
      const finishSave = () => {
        if (halfSaved) writeFileSync(project.path, halfSaved);
        halfSaved = undefined;
      };
      for (const [number, [kind, index, field]] of steps.entries()) {
        const tab = world.tabs[index];
        if (kind === 'edit') world.edit(tab, field, (expected[field] = number));
        if (kind === 'save' || kind === 'finishSave') finishSave();
        if (kind === 'save')
          writeFileSync(
            project.path,
            JSON.stringify(withField(project.read(), `${field}2`, (expected[`${field}2`] = number))),
          );
        if (kind === 'halfSave' && !halfSaved) {
          halfSaved = readFileSync(project.path, 'utf8');
          writeFileSync(project.path, halfSaved.slice(0, -2));
        }
        if (kind === 'upload' || kind === 'download') world[kind](tab);
        if (kind === 'wait') vi.advanceTimersByTime(250);
        if (kind === 'start') world.start(project);
        if (kind === 'undoAndRedo') {
          tab.document.refresh();
          if (tab.document.canUndo.value) {
            tab.document.undo();
            tab.document.redo();
          }
        }
        if (kind === 'otherProject') {
          const other = newProject(withField({}, 'other', number));
          world.stop();
          world.start(other);
          world.settle();
          tab.document.undo();
          world.settle();
          expect(fieldsIn(other.read())).toEqual({ other: number });
          world.stop();
          world.start(project);
          world.tabs.forEach(world.download);
        }
        if (kind === 'reload') world.reload(index);
        if (kind === 'look' || kind === 'stop' || kind === 'settle') world[kind]();
        if (kind === 'settle' && tab.socket) {
          expect(tab.sync.state.value).toBe(halfSaved ? 'invalid' : 'saved');
          if (!halfSaved) expect(fieldsIn(project.read())).toEqual(expected);
        }
      }
      finishSave();
      world.start(project);
      world.settle();
      const copies = [project.read(), ...world.tabs.map(({ document }) => document.value.value)];
      expect(copies.map(fieldsIn)).toEqual([expected, expected, expected]);
      world.stop();
    }),
    { seed: 1, numRuns: 60 },
  );
});

it("a tab that wakes up to the command's first report takes back nothing", () => {
  const [world, project] = [setUp(), newProject()];
  const [tab] = world.tabs;
  world.start(project);
  world.download(tab);
  world.edit(tab, 'a', 1);
  world.upload(tab);
  vi.advanceTimersByTime(200);
  world.download(tab);
  world.download(world.tabs[1]);
  world.settle();
  expect(fieldsIn(project.read())).toEqual({ a: 1 });
});

it('an undo that crosses its own save is kept', () => {
  const [world, project] = [setUp(), newProject()];
  const [tab] = world.tabs;
  world.start(project);
  world.settle();
  world.edit(tab, 'a', 1);
  world.upload(tab);
  vi.advanceTimersByTime(200);
  expect(fieldsIn(project.read())).toEqual({ a: 1 });
  tab.document.undo();
  world.download(tab);
  expect(tab.sync.state.value).toBe('saving');
  world.settle();
  expect(fieldsIn(project.read())).toEqual({});
});

it('where both sides change one field the file wins, and the other value stays in the history', () => {
  const [world, project] = [setUp(), newProject()];
  const [tab] = world.tabs;
  world.start(project);
  world.settle();
  world.stop();
  world.edit(tab, 'a', 1);
  writeFileSync(project.path, JSON.stringify(withField({}, 'a', 2)));
  world.start(project);
  world.settle();
  expect(fieldsIn(project.read())).toEqual({ a: 2 });
  tab.document.undo();
  expect(fieldsIn(tab.document.value.value)).toEqual({ a: 1 });
});

it("history and unsaved edits belong to a project, and never reach another's file", () => {
  const [world, first, second] = [setUp(), newProject(), newProject(withField({}, 'b', 7))];
  const [tab] = world.tabs;
  world.start(first);
  world.settle();
  world.stop();
  world.edit(tab, 'a', 1);
  world.start(second);
  world.settle();
  expect(tab.document.canUndo.value).toBe(false);
  tab.document.undo();
  world.settle();
  world.stop();
  world.start(first);
  world.settle();
  expect([first.read(), second.read()].map(fieldsIn)).toEqual([{ a: 1 }, { b: 7 }]);
});

describe("over a profile that a game's code sets", () => {
  const own = {
    glide: { rise: 9 },
    curves: { speed: [[0, 5]] },
    moods: { cave: { group: 'biome', modify: { muffle: 0.3 } } },
  };
  const tune = (path, value, before = { version: 1 }) =>
    tunedFor(parseProfile(withValueAt(playedProfile(own, before), path, value)), own, before);

  it('only what is tuned is stored, even if that is the default', () => {
    const tuned = tune(['glide', 'rise'], 1.5, tune(['moods', 'cave', 'modify', 'muffle'], 0.6));
    expect(tuned).toEqual({ version: 1, glide: { rise: 1.5 }, moods: { cave: { modify: { muffle: 0.6 } } } });
    expect(contestedFields(own, tuned)).toHaveLength(2);
  });

  it('the file stays valid alone', () => {
    const tuned = tune(['moods', 'cave', 'profile'], { curves: { speed: [[0, 1]] } });
    expect(parseProfile(tuned).moods.cave).toEqual({ profile: { curves: { speed: [[0, 1]] } } });
  });

  it('what cannot be changed from here is said', () => {
    expect(() => tune(['moods', 'cave'], undefined)).toThrow("Mood cave comes from your game's code");
  });
});
