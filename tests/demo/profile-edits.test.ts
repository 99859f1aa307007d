import { diffProfile, parseProfile, TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { withKnownStyles } from '../../demo/state/styles.js';
import { axisFor } from '../../demo/tune/curves/points.js';
import { withMoodSet } from '../../demo/tune/inputs.js';
import {
  lookOf,
  withCurveRenamed,
  withMoodField,
  withMoodLook,
  withMoodMoved,
} from '../../demo/tune/moods/edits.js';
import { cueNames, withCueRenamed } from '../../demo/state/cue-edits.js';
import { hasPreset, PRESETS, withPreset } from '../../demo/tune/panels/presets.js';
import { profileWarnings } from '../../demo/tune/warnings.js';

const defaults = parseProfile();
const slamming = parseProfile({
  rooms: { ELITE: { cue: 'slam' } },
  audio: { stingers: { slam: { sound: 'hit' } } },
  visual: { cues: { slam: { shake: 0.4 }, boss: { flash: 0.9 } } },
});

describe('a light preset', () => {
  it('changes the look, and leaves the cues that were made or changed here', () => {
    let { visual } = slamming;
    const { boss, slam } = visual.cues;
    for (const preset of [...PRESETS, PRESETS[0]!]) {
      visual = parseProfile({ visual: withPreset(visual, preset.visual) }).visual;
      expect(visual.tint).toEqual(preset.visual.tint);
      expect(visual.cues).toEqual({ ...preset.visual.cues, boss, slam });
    }
    expect(hasPreset(visual, slamming.visual)).toBe(true);
  });

  it('is known by what it shows, so the default profile has the first and no other', () => {
    const chosen = (visual) => PRESETS.filter((preset) => hasPreset(visual, preset.visual));
    expect(chosen(defaults.visual)).toEqual([PRESETS[0]]);
    for (const preset of PRESETS)
      expect(chosen(withPreset(defaults.visual, preset.visual))).toEqual([preset]);
  });
});

describe("a mood's look", () => {
  const base = parseProfile({ moods: { cave: { profile: { visual: { cues: { slam: { shake: 0.4 } } } } } } });

  it.each(PRESETS.slice(1))('$name is read back, and can be taken away', ({ name }) => {
    const given = parseProfile(withMoodLook(base, 'cave', name));
    expect([lookOf(base, 'cave'), lookOf(given, 'cave')]).toEqual([null, name]);
    const changed = parseProfile(
      withMoodField(given, 'cave', ['profile', 'visual', 'brightness'], [[0, 0.321]]),
    );
    expect(lookOf(changed, 'cave')).toBeUndefined();
    expect(parseProfile(withMoodLook(changed, 'cave', null))).toEqual(base);
  });
});

describe('a cue', () => {
  it('takes its sound, light and rooms along when it is renamed', () => {
    const { rooms, audio, visual } = diffProfile(withCueRenamed(slamming, 'slam', 'door'));
    expect([rooms, audio!.stingers, visual!.cues]).toEqual([
      { ELITE: { cue: 'door' } },
      { door: slamming.audio.stingers.slam },
      { door: { shake: 0.4 }, boss: { flash: 0.9 } },
    ]);
  });

  it.each(cueNames(slamming))('can be removed, and %s stays so in an exported file', (name) => {
    const removed = parseProfile(JSON.stringify(diffProfile(withCueRenamed(slamming, name, null))));
    expect(cueNames(removed)).toEqual(cueNames(slamming).filter((other) => other !== name));
    expect(Object.values(removed.rooms).map(({ cue }) => cue)).not.toContain(name);
  });

  it("does not inherit a removed built-in cue's light with its name", () => {
    const renamed = withCueRenamed(withCueRenamed(slamming, 'reward', null), 'slam', 'reward');
    expect(renamed.visual.cues.reward).toMatchObject({ shake: 0.4, bloom: 0, godRays: 0 });
  });
});

describe('a profile that is valid but mistyped', () => {
  it.each([
    [{ audio: { style: 'horor' } }, /^Style: "horor" is not dungeon, synthwave, .* or adventure/],
    [{ audio: { stingers: { hit: { sound: 'thud' } } } }, /^Cue hit, stinger: "thud" is not/],
    [{ visual: { flash: { ease: 'powr2.out' } } }, /^Lightning, ease: "powr2.out" is not an ease/],
    [{ visual: { cues: { hit: { ease: 'snappy' } } } }, /^Cue hit, ease: "snappy"/],
    [{ moods: { cave: { profile: { audio: { style: 'x' } } } } }, /^Mood cave, Style: "x" is not/],
    [{ mechanics: { tense: { enemies: { min: 2.5 } } } }, /^Enemies when tense, min: 2.5 is not a whole/],
  ])('is warned of: %j', (input, warning) => {
    expect(profileWarnings(parseProfile(input))).toEqual([expect.stringMatching(warning)]);
  });

  it('is never one that ships', () => {
    for (const { visual } of PRESETS) expect(profileWarnings(parseProfile({ visual }))).toEqual([]);
  });

  it('is still heard, in the default style', () => {
    const heard = withKnownStyles(parseProfile({ audio: { style: 'horor', key: 'E' } }));
    expect([heard.audio.style, heard.audio.key, withKnownStyles(defaults)]).toEqual([
      'dungeon',
      'E',
      defaults,
    ]);
  });
});

describe('moods and curves', () => {
  const caves = parseProfile({
    curves: { speed: [[0, 1]], size: [[0, 2]] },
    moods: {
      cave: { group: 'biome', profile: { curves: { speed: [[0, 3]] }, rooms: { ELITE: { cue: 'hit' } } } },
      forest: { group: 'biome' },
    },
  });

  it('follow a curve or a cue that is renamed or removed', () => {
    const renamed = parseProfile(withCurveRenamed(caves, 'speed', 'pace'));
    expect([Object.keys(renamed.curves), renamed.moods.cave!.profile!.curves]).toEqual([
      ['pace', 'size'],
      { pace: [[0, 3]] },
    ]);
    expect(parseProfile(withCurveRenamed(caves, 'speed', null)).curves).toEqual({ size: [[0, 2]] });
    expect(withCueRenamed(caves, 'hit', 'thud').moods.cave!.profile!.rooms).toEqual({
      ELITE: { cue: 'thud' },
    });
  });

  it('leave nothing behind when a field is taken away', () => {
    const path = ['profile', 'audio', 'style'];
    const styled = parseProfile(withMoodField(caves, 'forest', path, 'horror'));
    expect(styled.moods.forest).toEqual({ group: 'biome', profile: { audio: { style: 'horror' } } });
    expect(parseProfile(withMoodField(styled, 'forest', path, undefined))).toEqual(caves);
  });

  it('keep a new order through an export', () => {
    const moved = parseProfile(withMoodMoved(caves, 'forest', 1));
    expect(Object.keys(parseProfile(diffProfile(moved)).moods).slice(0, 3)).toEqual([
      'cave',
      'underwater',
      'forest',
    ]);
  });

  it('show the weights that the bus reaches within a group', () => {
    const bus = new TensionBus({ profile: caves });
    let weights = {};
    for (const [name, weight] of [
      ['cave', 1],
      ['underwater', 0.5],
      ['forest', 0.4],
      ['cave', 0],
    ] as const) {
      weights = withMoodSet(weights, caves, name, weight);
      bus.setMood(name, weight, { fade: 0 });
      expect(bus.update(0.1).moods).toMatchObject(weights);
    }
  });

  it.each([[[1, 2]], [[0]], [[-40, 900]], [[0.001, 0.004]]])(
    'plot %j with room and a fine step',
    (outputs) => {
      const { min, max, step } = axisFor(outputs);
      expect(min <= Math.min(...outputs) && max > Math.max(...outputs)).toBe(true);
      expect((max - min) / step).toBeGreaterThanOrEqual(50);
      expect((max - min) / step).toBeLessThanOrEqual(500);
    },
  );
});
