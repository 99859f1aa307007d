import { sampleCurve } from '../../core/curve.js';
import { clamp } from '../../core/math.js';

/** How the tempo of a section of any kind moves with the bus's. Give one of the two. */
export interface TempoOptions {
  /**
   * `[slowest, fastest]`: the ratios of its own tempo at which it plays when the bus is at 60 and at 160 BPM. At 120 it
   * plays as written. Default: `[0.85, 1.15]` for MIDI, `[0.95, 1.08]` for an arranged song, and otherwise `[1, 1]`.
   */
  tempo?: readonly number[];
  /** `[slowest, fastest]`: it plays at the bus's tempo, within these ratios of its own. */
  follow?: readonly number[];
}

/** A section's tempo, given the bus's. */
export interface SectionTempo {
  /** True if `at` is one number whatever the bus does. */
  readonly isFixed: boolean;
  /** False if it always plays as written, so that a recording needs no stretching. */
  readonly changesSpeed: boolean;
  /** `leadBpm` is the tempo of the section that it is fading out under, which `follow` takes in place of the bus's. */
  at(busBpm: number, leadBpm?: number): number;
}

/** The bus's tempos at which `tempo` gives its slowest, the written tempo, and its fastest. */
const [CALM_BPM, WRITTEN_BPM, PEAK_BPM] = [60, 120, 160];

/** `ownBpm` is the tempo that the section was written at, and `usual` the `tempo` of its kind. */
export function sectionTempo(
  ownBpm: number,
  { tempo, follow }: Omit<TempoOptions, 'follow'> & { follow?: readonly number[] | true },
  usual: readonly number[] = [1, 1],
): SectionTempo {
  const [slowest = 1, fastest = 1] = follow === true ? [0, Infinity] : (follow ?? tempo ?? usual);
  const lean = [
    [CALM_BPM, slowest],
    [WRITTEN_BPM, 1],
    [PEAK_BPM, fastest],
  ] as const;
  return {
    isFixed: slowest === fastest,
    changesSpeed: slowest !== 1 || fastest !== 1,
    at: follow
      ? (busBpm, leadBpm = busBpm) => clamp(leadBpm, ownBpm * slowest, ownBpm * fastest)
      : (busBpm) => ownBpm * sampleCurve(lean, busBpm),
  };
}
