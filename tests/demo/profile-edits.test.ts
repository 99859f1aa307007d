import { diffProfile, parseProfile } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { withKnownStyles } from '../../demo/state/styles.js';
import { cueNames, withCueRenamed } from '../../demo/tune/panels/cue-edits.js';
import { PRESETS, withPreset } from '../../demo/tune/panels/presets.js';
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
    for (const preset of [...PRESETS, PRESETS[0]!]) {
      visual = parseProfile({ visual: withPreset(visual, preset.visual) }).visual;
      expect(visual.tint).toEqual(preset.visual.tint);
      expect(visual.cues).toEqual({ ...slamming.visual.cues, hit: preset.visual.cues.hit });
    }
    expect(visual).toEqual(slamming.visual);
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
    [{ audio: { style: 'horor' } }, /^Style: "horor" is not dungeon, synthwave, or horror/],
    [{ audio: { stingers: { hit: { sound: 'thud' } } } }, /^Cue hit, stinger: "thud" is not/],
    [{ visual: { flash: { ease: 'powr2.out' } } }, /^Lightning, ease: "powr2.out" is not an ease/],
    [{ visual: { cues: { hit: { ease: 'snappy' } } } }, /^Cue hit, ease: "snappy"/],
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
