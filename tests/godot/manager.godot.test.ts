import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { EncounterPacer, formatPlan, planRun, TensionBus } from 'tension-engine';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { bankProfile, formatJson } from '../../src/bank/profile.js';
import { MOODY_PROFILE } from '../support/bus.js';
import { Project } from '../../scripts/godot-project.mjs';

const PROFILE = {
  ...MOODY_PROFILE,
  moods: {
    ...MOODY_PROFILE.moods,
    storm: {
      modify: { tempo: 1.5 },
      profile: { glide: { fall: 0 }, rooms: { rest: { fall: 9 } }, curves: { speed: [[0.5, 7], [0.5, 9]] } },
    },
  },
} as never;

let project: Project;
beforeAll(async () => {
  project = new Project({ 'moody.json': formatJson(bankProfile(PROFILE)), 'partial.json': '{ "version": 1 }' });
  expect(await project.import()).toEqual([]);
});
afterAll(() => project.remove());

// Not round, since Godot reads JSON's numbers a hair off, which would show where a value stops exactly on a threshold.
const share = fc.nat(97).map((part) => part / 97);
const level = fc.oneof(fc.integer({ min: 1, max: 5 }), share.map((part) => 1 + 4 * part));
const room = fc.constantFrom('COMBAT', 'boss', 'Shop', 'REST', 'crypt', 'DEFEAT');
const source = fc.constantFrom('a', 'b', 'c');
const rate = fc.constantFrom(0, 0.02, 0.5, 20);
const mood = fc.constantFrom('cave', 'forest', 'underwater', 'lowHealth', 'storm');
const weight = fc.oneof(fc.constantFrom(0, 1), share);
const reason = fc.constantFrom('game', 'ad');
const player = fc.record(
  { health: share, maxHealth: fc.constantFrom(1, 2), resources: share, killStreak: fc.nat(9), timeInRoom: fc.nat(90) },
  { requiredKeys: [] },
);
const call = (weight: number, method: string, ...args) => ({ weight, arbitrary: fc.tuple(fc.constant(method), ...args) });
const anyCall = fc.oneof(
  call(30, 'update', fc.oneof(fc.constantFrom(1 / 60, 0.1, 1, 3, 0), share)),
  call(3, 'set_tension', level, room),
  call(1, 'set_baseline', level),
  call(2, 'add_source', source, share, rate),
  call(2, 'impulse', source, share.map((amount) => amount - 0.3)),
  call(1, 'impulse', source, share, rate),
  call(1, 'remove_source', fc.constantFrom('a', 'b', 'threat')),
  call(2, 'bind_source', fc.constant('threat'), share, fc.constantFrom(0, 2), fc.constantFrom(1, 0.5)),
  call(2, 'set_player', player),
  call(3, 'set_mood', mood, weight),
  call(2, 'set_mood', mood, weight, fc.constantFrom(0, 0.2, 3)),
  call(1, 'cue', fc.constantFrom('hit', 'mine')),
  call(1, 'anticipate', level, room, fc.constantFrom(0.5, 1, 2)),
  call(1, 'anticipate_in', fc.constantFrom(0, 1.1, 5.3), level, room),
  call(1, 'pause', reason),
  call(4, 'resume', reason),
  call(1, 'restore'),
);

/** Plays a script on the library's bus. Returns the script for Godot, and what was seen after each call. */
function inLibrary(calls: [string, ...never[]][], profile) {
  const bus = new TensionBus({ profile });
  const events: unknown[] = [];
  const note = (name: string) => (detail?) => void events.push([name, detail ?? null]);
  bus.on('room', note('room_entered'));
  bus.on('cue', note('cue_fired'));
  bus.on('level', note('level_changed'));
  bus.on('phase', (phase) => (note('tension_phase_changed')(phase), phase === 'spike' && note('tension_spiked')()));
  bus.on('beat', note('beat'));
  bus.on('bar', note('bar'));
  bus.on('error', () => {});
  const methods = {
    add_source: (name, amount, decayRate) => bus.addSource(name, amount, { decayRate }),
    impulse: (name, amount, decayRate) => bus.impulse(name, amount, { decayRate }),
    bind_source: (name, reading, min, max) => void bus.bind(name, () => reading, { min, max }),
    set_mood: (name, weight, fade) => bus.setMood(name, weight, { fade }),
    anticipate: (level, room, bars) => void bus.anticipate(level, room, { bars }),
    anticipate_in: (seconds, level, room) => void bus.anticipate(level, room, { seconds }),
    update: (seconds) => void bus.update(seconds),
  };
  let saved = bus.snapshot();
  const script: unknown[][] = [];
  const seen = calls.map(([method, ...given]) => {
    const args: unknown[] = method === 'restore' ? [saved] : given;
    if (method === 'restore') saved = bus.snapshot();
    script.push([method, ...args]);
    const name = method.replace(/_(.)/, (_, letter) => letter.toUpperCase());
    const returned = (methods[method] ?? bus[name].bind(bus))(...args) ?? null;
    // The library's frame stands still between updates.
    const frame = method === 'update' && { ...bus.frame, beat: bus.beat(), bar: bus.bar() };
    return { returned, events: events.splice(0), paused: bus.paused, ...frame };
  });
  return { script, seen, snapshot: bus.snapshot() };
}

/** Where `seen` lacks what `expected` has, or is further than 0.001 from it. */
function differences(seen, expected, path = ''): string[] {
  if (typeof expected === 'object' && expected && seen && seen.length === expected.length)
    return Object.keys(expected).flatMap((key) => differences(seen[key], expected[key], `${path}.${key}`));
  const isClose = typeof expected === 'number' ? Math.abs(seen - expected) <= 0.001 : seen === expected;
  return isClose ? [] : [`${path}: ${JSON.stringify(seen)}, not ${JSON.stringify(expected)}`];
}
const isOfAnticipation = ([name]) => name.startsWith('anticipation');

it("gives the library's frames, signals and snapshots for 300 random scripts", async () => {
  const scripts = fc.sample(fc.array(anyCall, { minLength: 80, maxLength: 80 }), { seed: 1, numRuns: 300 });
  const runs = scripts.map((calls) => inLibrary(calls as never, PROFILE));
  const { output, errors } = await project.run('calls', runs.map(({ script }) => [['load_profile', 'res://moody.json'], ...script]));
  expect(errors).toEqual([]);
  runs.forEach(({ script, seen, snapshot }, run) => {
    const states = output[run].slice(1);
    seen.forEach((expected, i) => {
      const state = { ...states[i], events: states[i].events.filter((event) => !isOfAnticipation(event)) };
      const wrong = differences(state, expected);
      if (wrong.length > 0) expect(wrong, JSON.stringify(script.slice(0, i + 1))).toEqual([]);
    });
    const restored = new TensionBus({ profile: PROFILE });
    restored.restore(states.at(-1).snapshot);
    const byName = (saved) => ({ ...saved, count: undefined, sources: saved.sources.toSorted((a, b) => a.name.localeCompare(b.name)) });
    const again = new TensionBus({ profile: PROFILE });
    again.restore(snapshot);
    const [theirs, ours] = [byName(restored.snapshot()), byName(again.snapshot())];
    expect([...differences(theirs, ours), ...differences(ours, theirs)]).toEqual([]);
  });
});

it('works with no bank, and ends each anticipation with one signal', async () => {
  const calls = [['anticipate', 5, 'BOSS', 1], ['set_tension', 2], ['anticipate', 5, 'BOSS', 1], ['update', 2], ['update', 2]];
  const { output, errors } = await project.run('calls', [calls]);
  expect(output[0].flatMap(({ events }) => events.filter(isOfAnticipation))).toEqual([
    ['anticipation_cancelled', null],
    ['anticipation_landed', 'boss'],
  ]);
  expect([output[0].at(-1), errors]).toMatchObject([{ level: 5, bpm: 160, mechanics: { enemies: { max: 12 } } }, []]);
});

it('reports bad input, and changes nothing', async () => {
  const saved = new TensionBus().snapshot();
  const mistakes: [unknown[], RegExp][] = [
    [['set_tension', 0.6], /set_tension: level: expected .* from 1.0 to 5.0, received 0.6/],
    [['set_tension', null], /set_tension: level/],
    [['set_tension', 3, ''], /room_type/],
    [['set_baseline', 6], /set_baseline/],
    [['update', -1], /update: seconds/],
    [['update', null], /update: seconds/],
    [['add_source', 'a', null], /^a: expected a finite number/],
    [['add_source', 'a', 1, -1], /decay_rate/],
    [['impulse', 'threat', 1], /not bound/],
    [['bind_source', 'b', 1, 2, 2], /other than low/],
    [['set_player', { health: 0.1, mana: 1 }], /player's field, received "mana"/],
    [['set_player', { health: 'low' }], /set_player.health/],
    [['set_player', { max_health: 0 }], /set_player.maxHealth/],
    [['set_mood', 'cave'], /one of underwater, lowHealth, paused/],
    [['set_mood', 'underwater', null], /weight/],
    [['cue', ''], /cue/],
    [['anticipate', 9], /anticipate: level/],
    [['anticipate_in', -1, 3], /seconds/],
    [['restore', {}], /snapshot.version/],
    [['restore', { ...saved, version: 2 }], /snapshot.version/],
    [['restore', { ...saved, value: 7 }], /snapshot.value/],
    [['restore', { ...saved, sources: [{ name: 'a' }] }], /sources\[0\].amount/],
    [['load_profile', 'res://nowhere.json'], /nowhere.json/],
    [['load_profile', 'res://partial.json'], /Export for Godot/],
  ];
  const before = [['set_tension', 3], ['bind_source', 'threat', 0.2, 0, 1], ['anticipate', 4], ['update', 0.5], ['update', 0]];
  const { output, errors } = await project.run('calls', [[...before, ...mistakes.map(([mistake]) => mistake), ['update', 0]]]);
  expect(errors).toEqual(mistakes.map(([, message]) => expect.stringMatching(message)));
  const [first, ...later] = output[0].slice(before.length - 1).map((state) => ({ ...state, returned: null }));
  for (const state of later) expect(state).toEqual(first);
});

it("paces encounters as the library does, and reads the library's plans", async () => {
  const runs = fc.sample(
    fc.record({ seed: fc.oneof(fc.nat(), fc.constantFrom('crypt', 'Höhle 🐉')), stresses: fc.array(share, { minLength: 30, maxLength: 30 }) }),
    { seed: 2, numRuns: 50 },
  );
  const plan = planRun({ rooms: 15, seed: 3 });
  project.write('plan.json', `\ufeff${formatPlan(plan).replaceAll('\n', '\r\n')}`);
  project.write('bad.json', '{ "rooms": [{ "type": "BOSS", "level": 9 }] }');
  const { output, errors } = await project.run('pacing', { runs, plans: ['res://plan.json', 'res://bad.json'] });
  const decisions = runs.flatMap(({ seed, stresses }) => {
    const pacer = new EncounterPacer({ seed });
    return stresses.map((stress) => pacer.decideNextEncounter(undefined, stress));
  });
  expect(output.decisions).toEqual(decisions.map(({ type, difficulty, threat, reward }) => [type, difficulty, threat, reward]));
  expect(differences(output.plans, [plan, []])).toEqual([]);
  expect(errors).toEqual([expect.stringMatching(/bad.json.rooms\[0\].level/)]);
});

it('adds the autoload when the plug-in is enabled', async () => {
  const fresh = new Project({
    'project.godot': 'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("res://addons/enabler/plugin.cfg")\n',
    'addons/enabler/plugin.cfg': '[plugin]\nname="e"\ndescription=""\nauthor=""\nversion="1"\nscript="../../tests/enable.gd"\n',
    'example/.gdignore': '',
  });
  expect(await fresh.godot(['--headless', '--editor', '--quit-after', '60'])).toEqual([]);
  expect(readFileSync(fresh.path('project.godot'), 'utf8')).toMatch(/\[autoload\]\s+TensionManager="\*/);
  fresh.remove();
});
