import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { diffProfile, parseProfile, sampleCurve, TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { portOf } from '../../../src/core/bus/port.js';
import { MOODY_PROFILE, moodyCall, perform, run, watchedBus } from '../../support/bus.js';

const fixture = (name) =>
  readFileSync(new URL(`../../fixtures/v1-additions/${name}`, import.meta.url), 'utf8');

/** A bus with these moods at these weights, and its mappings. */
function under(moods, weights, base = {}) {
  const bus = new TensionBus({ profile: { ...base, moods } });
  for (const [name, weight] of Object.entries(weights)) bus.setMood(name, weight, { fade: 0 });
  return { bus, frame: bus.update(0), mappings: portOf(bus, 'test').mappings };
}

describe('a mood', () => {
  it('fades at its own pace, or at the one given', () => {
    const bus = new TensionBus({ profile: MOODY_PROFILE });
    bus.setMood('forest');
    bus.setMood('underwater', 0.6, { fade: 10 });
    expect(bus.update(1).moods).toEqual({ cave: 0, forest: 0.5, underwater: 0.1, lowHealth: 0, paused: 0 });
    expect(bus.update(9).moods).toMatchObject({ forest: 1, underwater: 0.6 });
    expect(bus.explain().moods).toEqual([
      { name: 'forest', weight: 1, target: 1 },
      { name: 'underwater', weight: 0.6, target: 0.6 },
    ]);
  });

  it('takes over from the others of its group, with none of the base showing between them', () => {
    const bus = new TensionBus({ profile: MOODY_PROFILE });
    bus.setMood('cave');
    bus.setMood('underwater', 0);
    run(bus, 1);
    bus.setMood('forest');
    const frame = bus.update(0.5);
    expect(frame.moods).toMatchObject({ cave: 0.75, forest: 0.25 });
    expect(frame.bpm).toBeCloseTo(0.75 * 50 + 0.25 * 80);
  });

  it('is reported when its name is unknown or its weight is no number, and nothing changes', () => {
    const { bus, errors } = watchedBus({ profile: MOODY_PROFILE });
    bus.setMood('cave');
    bus.setMood('caev');
    bus.setMood('constructor');
    bus.setMood('cave', NaN);
    expect(run(bus, 1).moods.cave).toBe(1);
    expect(errors).toEqual([
      'setMood: name: expected one of cave, forest, underwater, lowHealth, paused, received "caev"',
      expect.stringContaining('"constructor"'),
      expect.stringContaining('NaN'),
    ]);
  });

  it('blends curves, numbers and colours by its weight, under the moods that come later', () => {
    const base = { curves: { speed: [[0, 100]] }, visual: { tint: [[0, '#000000']], flash: { every: 4 } } };
    const { frame, mappings } = under(
      {
        low: {
          profile: { curves: { speed: [[0, 200]] }, visual: { tint: [[0, '#ff8000']], flash: { every: 8 } } },
        },
        high: { profile: { curves: { speed: [[0, 0]] } } },
      },
      { high: 0.25, low: 0.5 },
      base,
    );
    expect(frame.curves.speed).toBeCloseTo(150 * 0.75);
    expect(mappings.visual.tint).toEqual([[0, '#804000']]);
    expect(mappings.visual.flash.every).toBe(6);
  });

  it('blends any two curves exactly, steps included', () => {
    const share = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
    const curve = fc
      .array(fc.tuple(share, share), { minLength: 1, maxLength: 5 })
      .map((points) => points.toSorted((a, b) => a[0] - b[0]));
    fc.assert(
      fc.property(curve, curve, share, (from, to, weight) => {
        const { mappings } = under(
          { a: { profile: { visual: { grain: to } } } },
          { a: weight },
          { visual: { grain: from } },
        );
        for (let value = 0; value <= 40; value++) {
          const [a, b, blended] = [from, to, mappings.visual.grain].map((points) =>
            sampleCurve(points, value / 40),
          );
          expect(blended).toBeCloseTo(a + (b - a) * weight, 6);
        }
      }),
      { seed: 1 },
    );
  });

  it('switches what cannot blend at one half, and does not flap there', () => {
    const bus = new TensionBus({ profile: MOODY_PROFILE });
    bus.setTension(2);
    run(bus, 1);
    const port = portOf(bus, 'test');
    const seen = [0.49, 0.5, 0.46, 0.54, 0.46, 0.4, 0.49].map((weight) => {
      bus.setMood('cave', weight, { fade: 0 });
      return `${bus.update(0.1).mechanics.reward} ${port.mappings.audio.style} ${port.mappings.activeMoods.length}`;
    });
    const [off, on] = ['medium dungeon 0', 'gems horror 1'];
    expect(seen).toEqual([off, on, on, on, on, off, off]);
  });

  it('gives a room its mechanics, ceiling and cue at once, ahead of the fade', () => {
    const bus = new TensionBus({ profile: MOODY_PROFILE });
    const cues = [];
    bus.on('cue', (name) => cues.push(name));
    bus.setMood('cave');
    expect(bus.setTension(2).reward).toBe('gems');
    bus.setTension(5, 'crypt');
    expect([run(bus, 3).value, bus.frame.room.level, cues]).toEqual([0.6, 3, ['reward']]);
  });

  it('adds cues and stingers, whole, and takes them away', () => {
    const audio = { stingers: { splash: { sound: 'hit' }, boss: null } };
    const moods = { a: { profile: { audio, visual: { cues: { splash: { shake: 1 } } } } } };
    expect(under(moods, { a: 0.4 }).mappings.audio.stingers).toEqual(parseProfile().audio.stingers);
    const { mappings } = under(moods, { a: 0.6 });
    expect(mappings.audio.stingers).toMatchObject({
      splash: { sound: 'hit', gain: 1, quantize: 'now' },
      boss: null,
    });
    expect(mappings.visual.cues.splash).toEqual({ shake: 1 });
  });

  it('modifies what the tension gives, so that under water a crisis is still a crisis', () => {
    const deep = {
      modify: { tempo: 0.5, muffle: 0.8, vignette: 0.4, brightness: 0.5, volume: { music: 0.2 } },
    };
    const { bus } = under({ deep }, { deep: 0.5, underwater: 1 });
    bus.setTension(4);
    expect(run(bus, 2)).toMatchObject({ level: 4, value: 0.8, bpm: expect.closeTo(140 * 0.85 * 0.75) });
    expect(portOf(bus, 'test').mappings.modifiers).toMatchObject({
      muffle: 1,
      vignette: 0.2,
      brightness: 0.75,
      tint: [0x60, 0xa0, 0xe0].map((channel) => expect.closeTo(channel / 255)),
      volume: { music: 0.6, ambient: 1 },
    });
  });

  it('leaves outputs the same objects for whatever it does not move', () => {
    const { bus, mappings: before } = under({ a: { profile: { visual: { grain: [[0, 1]] } } } }, { a: 0.2 });
    bus.setMood('a', 0.3);
    bus.update(0.05);
    const after = portOf(bus, 'test').mappings;
    expect(after.visual.grain).not.toEqual(before.visual.grain);
    for (const read of [(m) => m.audio, (m) => m.visual.cues, (m) => m.modifiers, (m) => m.activeMoods])
      expect(read(after)).toBe(read(before));
  });

  it('goes when a new profile lacks it, and follows a new definition', () => {
    const { bus } = under({ a: { modify: { tempo: 2 } }, b: {} }, { a: 1, b: 1 });
    bus.replaceProfile({ moods: { a: { modify: { tempo: 3 } } } });
    expect([bus.update(0).bpm, bus.explain().moods.length]).toEqual([180, 1]);
  });
});

describe("a profile's moods", () => {
  it.each([
    [{ a: { profile: { audio: { key: 'H' } } } }, 'profile.moods.a.profile.audio.key'],
    [{ a: { profile: { moods: {} } } }, 'profile.moods.a.profile: expected an object with any of glide'],
    [{ a: { profile: { mechanics: { tense: { enemies: { min: 7 } } } } } }, 'min to be no more than max'],
    [{ a: { profile: { curves: { speed: [[0, 1]] } } } }, 'only curves that profile.curves has too'],
    [{ a: { profile: { visual: { flash: { every: 0.1 } } } } }, 'flash.every: expected a number from 3'],
    [{ a: { modify: { tint: 'blue' } } }, 'profile.moods.a.modify.tint'],
    [{ a: { modify: { volume: { musik: 1 } } } }, 'profile.moods.a.modify.volume.musik: unknown field'],
    [{ a: { style: 'horror' } }, 'profile.moods.a.style: unknown field'],
  ])('are checked as they would be when on: %j', (moods, message) => {
    expect(() => parseProfile({ moods })).toThrow(message);
  });

  it('keep their order when stored', () => {
    const names = fc.shuffledSubarray(['a', 'b', 'paused', 'underwater', 'lowHealth']);
    fc.assert(
      fc.property(names, fc.boolean(), (order, edited) => {
        const profile = parseProfile({
          moods: Object.fromEntries(order.map((name) => [name, edited ? { fade: 7 } : {}])),
        });
        expect(Object.keys(profile.moods).slice(0, order.length)).toEqual(order);
        expect(JSON.stringify(parseProfile(JSON.stringify(diffProfile(profile))))).toBe(
          JSON.stringify(profile),
        );
      }),
      { seed: 1 },
    );
    expect(diffProfile({})).toEqual({ version: 1 });
  });

  it('open from a stored profile and snapshot', () => {
    const bus = new TensionBus({ profile: parseProfile(fixture('profile-moods.json')) });
    expect(diffProfile(bus.profile)).toEqual(JSON.parse(fixture('profile-moods.json')));
    bus.restore(fixture('bus-snapshot-moods.json'));
    expect(bus.snapshot()).toEqual(JSON.parse(fixture('bus-snapshot-moods.json')));
    expect([bus.frame.moods.cave, bus.frame.curves.enemySpeed, bus.bar()]).toEqual([
      0.25,
      expect.closeTo(138),
      2.5,
    ]);
    expect(bus.update(0.5).moods).toMatchObject({ cave: 0.5, underwater: 0.4 });
  });

  it('are in a snapshot, from which another bus carries on with the very same frames', () => {
    const calls = fc.array(
      moodyCall.filter(([method]) => !/bind|rewind|pause/.test(method)),
      { maxLength: 40, size: 'max' },
    );
    fc.assert(
      fc.property(calls, calls, (before, after) => {
        const [first, second] = [1, 2].map(() => watchedBus({ profile: MOODY_PROFILE }).bus);
        for (const call of before) perform(first, call, {});
        first.update(0.3);
        for (const bus of [second, first]) bus.restore(JSON.stringify(first.snapshot()));
        for (const call of after) for (const bus of [first, second]) perform(bus, call, {});
        expect(JSON.stringify(second.update(0.1))).toBe(JSON.stringify(first.update(0.1)));
      }),
      { seed: 1 },
    );
  });

  it('that a snapshot has and the profile lacks are reported', () => {
    const { bus, errors } = watchedBus();
    bus.restore(fixture('bus-snapshot-moods.json'));
    expect(errors).toEqual([expect.stringContaining('received "cave"')]);
  });
});

describe("a game's own mappings", () => {
  it('rise smoothly as curves', () => {
    const bus = new TensionBus({ profile: MOODY_PROFILE });
    bus.setTension(5);
    expect([0, 0.3, 0.3].map((seconds) => bus.update(seconds).curves.speed)).toEqual([100, 120, 140]);
  });

  it('are reported once when only some rows have a mechanic, in a mood too', () => {
    const fog = { profile: { mechanics: { extreme: { fog: 1 } } } };
    const { bus, errors } = watchedBus({ profile: { mechanics: { tense: { speed: 1 } }, moods: { fog } } });
    run(bus, 1);
    expect(errors).toEqual([
      expect.stringContaining('profile.mechanics: "speed" is missing from relaxed, normal, crisis, extreme'),
      expect.stringContaining('profile.moods.fog.profile.mechanics: "fog" is missing'),
    ]);
  });
});
