import type { ProfileInput } from '../core/profile/index.js';
import { DEFAULT_LIGHT, type LightProfile } from '../core/profile/light.js';

type Preset = Pick<ProfileInput, 'visual'>;

/** `setProfile` merges, so a look names every field, to leave nothing of the look before. */
function whole(changes: NonNullable<Preset['visual']>): Preset {
  const { flash, anticipation, accents, cues } = DEFAULT_LIGHT;
  const noAccents = { shockwave: 0, glitch: 0, shake: 0, zoomBlur: 0, bloom: 0, godRays: 0 };
  const wholeCue = ([name, cue]: [string, LightProfile['cues'][string]]): [string, object] => [
    name,
    { ...noAccents, ...cue, ...changes.cues?.[name] },
  ];
  return {
    visual: {
      ...DEFAULT_LIGHT,
      ...changes,
      flash: { ...flash, ...changes.flash },
      anticipation: { ...anticipation, ...changes.anticipation },
      accents: { ...accents, ...changes.accents },
      cues: Object.fromEntries(Object.entries(cues).map(wholeCue)),
    },
  };
}

/**
 * Looks to match the music styles, as partial profiles: `bus.setProfile(LOOKS.horror)`. `dungeon` is the default.
 * `colorSafe` tells the levels apart by brightness and by blue against amber, never by red against green.
 */
// oxfmt-ignore
export const LOOKS: Readonly<
  Record<'dungeon' | 'synthwave' | 'horror' | 'cozy' | 'chiptune' | 'adventure' | 'colorSafe', Preset>
> = {
  dungeon: /* @__PURE__ */ whole({}),
  synthwave: /* @__PURE__ */ whole({
    brightness:    [[0, 1.4],       [0.3, 1],         [0.6, 1],         [0.8, 1.1],       [1, 0.9]],
    tint:          [[0, '#ffd0b8'], [0.3, '#ffffff'], [0.6, '#50d0ff'], [0.8, '#ff58c0'], [1, '#9868ff']],
    saturation:    [                [0.3, 1],         [0.6, 0.55],      [0.8, 0.5],       [1, 0.4]],
    highlights:    [[0, 0.3],                         [0.6, 0.4],                         [1, 0.5]],
    vignetteColor: [                                  [0.6, '#2010a0'], [0.8, '#600880'], [1, '#300870']],
    grain:         [                                  [0.6, 0],                           [1, 0.3]],
    aberration:    [                [0.3, 0],                                             [1, 1]],
    flash: { color: '#70f0ff', ease: 'expo.out' },
    accents: { bloom: [[0.3, 0], [0.6, 0.5], [1, 1]] },
    cues: { hit: { glitch: 0.8 } },
  }),
  horror: /* @__PURE__ */ whole({
    brightness:    [[0, 1.35],      [0.3, 1],         [0.6, 0.8],       [0.8, 0.98],      [1, 0.58]],
    tint:          [[0, '#ffe8b4'], [0.3, '#ffffff'], [0.6, '#a8e0cc'], [0.8, '#ff7468'], [1, '#e0e8e0']],
    saturation:    [[0, 0.7],       [0.3, 1],         [0.6, 0.25],      [0.8, 0.15],      [1, 0]],
    highlights:    [[0, 0.3],                         [0.6, 0.15],      [0.8, 0.1],       [1, 0.15]],
    vignette:      [                [0.3, 0],         [0.6, 0.85],      [0.8, 0.95],      [1, 1]],
    vignetteReach: [                                  [0.6, 0.6],       [0.8, 0.8],       [1, 1]],
    vignetteColor: [                                  [0.6, '#001410'], [0.8, '#380000'], [1, '#000000']],
    lightRadius:   [                                  [0.6, 1],                           [1, 0.7]],
    pulse:         [                [0.45, 0],                          [0.8, 1]],
    grain:         [[0, 0.3],       [0.3, 0],         [0.6, 0.8],       [0.8, 1]],
    flash: { color: '#e8f0e8', release: 0.8, ease: 'power4.out' },
    anticipation: { dim: 1 },
    accents: { glitch: [[0.9, 0], [1, 0.5]] },
  }),
  // Cream, sky, honey and lilac, pale enough that a puzzle's pieces keep their colours. Its flash is the sun coming out.
  cozy: /* @__PURE__ */ whole({
    brightness:    [[0, 1.4],       [0.3, 1],         [0.6, 1.35],      [0.8, 1.25],      [1, 1.15]],
    tint:          [[0, '#fff8ec'], [0.3, '#ffffff'], [0.6, '#dcf8ff'], [0.8, '#fff0c4'], [1, '#dcc0ff']],
    wash:          [[0, 0.25],                        [0.6, 0.1]],
    saturation:    [[0, 1]],
    highlights:    [[0, 0.3],                         [0.6, 0.5]],
    vignette:      [                [0.3, 0],         [0.6, 0.35],      [0.8, 0.6],       [1, 0.75]],
    vignetteReach: [                                  [0.6, 0.1],                         [1, 0.3]],
    vignetteColor: [                                  [0.6, '#b0f0f0'], [0.8, '#ffe8a8'], [1, '#ecd4ff']],
    pulse:         [                                  [0.6, 0],                           [1, 0.5]],
    grain:         [[0, 0]],
    aberration:    [[0, 0]],
    flash: { strength: [[0.9, 0], [0.95, 0.7]], color: '#fff8e0', attack: 0.3, release: 1, ease: 'sine.inOut' },
    anticipation: { dim: 0.25, flash: 0.4 },
    cues: { boss: { shockwave: 0.5 }, hit: { shake: 0.35 }, defeat: { dim: 0.3, zoomBlur: 0 } },
  }),
  // Each level swaps the palette, as a console did. No film grain, and fades go in steps.
  chiptune: /* @__PURE__ */ whole({
    brightness:    [[0, 1.3],       [0.3, 1],         [0.6, 1.05],      [0.8, 1.15],      [1, 0.85]],
    tint:          [[0, '#fff0b0'], [0.3, '#ffffff'], [0.6, '#b0e878'], [0.8, '#ff8850'], [1, '#a088ff']],
    wash:          [[0, 0.25],      [0.3, 0.25],      [0.6, 0.6],       [0.8, 0.9]],
    saturation:    [                [0.3, 1],         [0.6, 0.45],      [0.8, 0.5],       [1, 0.5]],
    highlights:    [[0, 0.3],                         [0.6, 0.3],                         [1, 0.6]],
    vignette:      [                [0.3, 0],         [0.6, 0.3],       [0.8, 0.5],       [1, 0.8]],
    vignetteReach: [                                  [0.6, 0.1],                         [1, 0.4]],
    vignetteColor: [                                  [0.6, '#184828'], [0.8, '#701838'], [1, '#201070']],
    grain:         [[0, 0]],
    aberration:    [[0, 0]],
    flash: { color: '#ffffff', release: 0.4, ease: 'steps(4)' },
    cues: { boss: { shockwave: 0, shake: 1, glitch: 0.7 }, defeat: { zoomBlur: 0 } },
  }),
  // The weather of a day's journey: morning, clouds, sunset and a storm.
  adventure: /* @__PURE__ */ whole({
    brightness:    [[0, 1.35],      [0.3, 1],         [0.6, 0.97],      [0.8, 1.25],      [1, 0.68]],
    tint:          [[0, '#ffecb8'], [0.3, '#ffffff'], [0.6, '#b4d4e8'], [0.8, '#ffb048'], [1, '#88b0f0']],
    wash:          [[0, 0.6],       [0.3, 0.25],      [0.6, 0.4],       [0.8, 0.6]],
    saturation:    [                [0.3, 1],         [0.6, 0.7],       [0.8, 0.5],       [1, 0.45]],
    highlights:    [[0, 0.3],                         [0.6, 0.4],       [0.8, 0.45],      [1, 0.6]],
    vignette:      [                [0.3, 0],         [0.6, 0.4],       [0.8, 0.65],      [1, 0.85]],
    vignetteReach: [                                  [0.6, 0.3],                         [1, 0.7]],
    vignetteColor: [                                  [0.6, '#203848'], [0.8, '#582838'], [1, '#081830']],
    pulse:         [                                  [0.6, 0],                           [1, 0.7]],
    grain:         [                                  [0.6, 0],                           [1, 0.35]],
    aberration:    [[0, 0]],
    flash: { color: '#e0ecff' },
  }),
  colorSafe: /* @__PURE__ */ whole({
    brightness:    [[0, 1.4],       [0.3, 1],         [0.6, 1],         [0.8, 0.85],      [1, 0.62]],
    tint:          [[0, '#ffe8b4'], [0.3, '#ffffff'], [0.6, '#88b8ff'], [0.8, '#ffc040'], [1, '#c8ccf0']],
    saturation:    [                [0.3, 1],         [0.6, 0.5],       [0.8, 0.35],      [1, 0.2]],
    vignette:      [                [0.3, 0],         [0.6, 0.5],       [0.8, 0.85],      [1, 1]],
    vignetteColor: [                                  [0.6, '#081440'], [0.8, '#302000'], [1, '#000008']],
  }),
};
