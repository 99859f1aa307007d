import { clamp, type Seconds } from '../../core/math.js';
import type { Parts } from '../composer/band.js';
import type { Score, ScoreLayer, ScoreTransition } from './types.js';

/** A score's layer, with its bars and beats worked out in seconds. */
export interface Layer extends ScoreLayer {
  readonly label: string;
  readonly pickup: Seconds;
  readonly loop: Seconds;
  /** One for each take, while the section is in memory. Each starts with the pickup. */
  clips?: AudioBuffer[];
}

export interface Section {
  /** Null, like `bpm`, for the stretches with no recorded music. */
  readonly name: string | null;
  readonly bpm: number | null;
  readonly beatsPerBar: number;
  readonly bars: number;
  readonly pickup: Seconds;
  readonly layers: readonly Layer[];
  /** The built-in sounds that play with it. */
  readonly parts: Parts;
}

function unrecorded(parts: Parts): Section {
  return { name: null, bpm: null, beatsPerBar: 4, bars: 1, pickup: 0, layers: [], parts };
}

export const BUILT_IN: Section = /* @__PURE__ */ unrecorded({ music: true, ambient: true, heartbeat: true });

/** A layer's gain at a fractional level. Layers that cross over the same range keep their power. */
export function layerGain({ from = 0, to = 6, gain = 1 }: ScoreLayer, level: number): number {
  const [silent, full] = typeof from === 'number' ? [from - 0.5, from] : from;
  const [last, gone] = typeof to === 'number' ? [to, to + 0.5] : to;
  const rising = level >= full! ? 1 : (level - silent!) / (full! - silent!);
  const falling = level <= last! ? 1 : (gone! - level) / (gone! - last!);
  return gain * Math.sin((clamp(Math.min(rising, falling)) * Math.PI) / 2);
}

/** Answers which section a moment calls for, and how to get there. */
export class Sections {
  readonly score: Score;
  readonly named: Map<string | undefined, Section> = new Map();
  readonly #none: Section;

  constructor(score: Score) {
    this.score = score;
    const { music = false, ambient = true, heartbeat = true } = score.builtIn ?? {};
    this.#none = unrecorded({ music, ambient, heartbeat });
    for (const [name, { bpm, beatsPerBar = 4, layers: given }] of Object.entries(score.sections)) {
      const layers = given.map((layer) => ({
        ...layer,
        label: `${name}/${layer.name ?? [layer.src].flat()[0]!.replace(/^.*\/|\.\w+$/g, '')}`,
        pickup: ((layer.pickupBeats ?? 0) * 60) / bpm,
        loop: (layer.bars * beatsPerBar * 60) / bpm,
      }));
      const most = (key: 'bars' | 'pickup'): number => Math.max(...layers.map((layer) => layer[key]));
      const parts = { music: false, ambient, heartbeat };
      this.named.set(name, {
        name,
        bpm,
        beatsPerBar,
        bars: most('bars'),
        pickup: most('pickup'),
        layers,
        parts,
      });
    }
  }

  /** A section for the room type comes first, then the one that is playing, then the first listed. */
  choose(level: number, roomType: string, playing: Section): Section {
    let best = this.#none;
    let bestRank = 0;
    for (const section of this.named.values()) {
      const { levels: [low, high] = [1, 5], rooms } = this.score.sections[section.name!]!;
      const rank = (rooms ? 3 : 1) + +(section === playing);
      const fits =
        level >= low! && level <= high! && (rooms?.some((room) => room.toUpperCase() === roomType) ?? true);
      if (fits && rank > bestRank && !this.score.transitions?.some((rule) => rule.bridge === section.name)) {
        best = section;
        bestRank = rank;
      }
    }
    return best;
  }

  transition(from: Section, to: Section): ScoreTransition {
    const match = (name: string | undefined, section: Section): number =>
      !name || name === '*' ? 1 : name === section.name ? 2 : 0;
    let best: ScoreTransition = {};
    let bestRank = 0;
    for (const rule of this.score.transitions ?? []) {
      const rank = match(rule.from, from) * match(rule.to, to);
      if (rank > bestRank) [best, bestRank] = [rule, rank];
    }
    return best;
  }
}
