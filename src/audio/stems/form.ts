// A section of stems, worked out from bars into beats.
import type { SectionForm } from '../score/section-source.js';
import { sectionTempo } from '../score/tempo.js';
import type { ScoreLayer, ScoreSection } from '../score/types.js';
import { loopedBars } from '../theory/loops.js';
import { type Bar, type Beats, EPSILON } from '../transport/types.js';

/** Where a layer's file lies in its section. */
export interface LayerForm {
  readonly start: Beats;
  readonly pickup: Beats;
  /** The part of it that lies before the section's loop point, and the part that repeats. */
  readonly intro: Beats;
  readonly loop: Beats;
  /** Where it falls silent in the section's first pass, or Infinity. */
  readonly stop: Beats;
  readonly once: boolean;
}

function beatsInBar({ beatsPerBar = 4, metreChanges = [] }: ScoreSection, index: number): Beats {
  return metreChanges.findLast(({ bar }) => bar - 1 <= index)?.beatsPerBar ?? beatsPerBar;
}

/** The beats in a section's first so many bars. A fraction such as 0.33 is taken to mean the sixteenth that is nearest. */
function beatsIn({ beatsPerBar = 4, metreChanges = [] }: ScoreSection, bars: number): Beats {
  let beats = bars * beatsPerBar;
  let metre = beatsPerBar;
  for (const change of metreChanges) {
    beats += Math.max(0, bars - (change.bar - 1)) * (change.beatsPerBar - metre);
    metre = change.beatsPerBar;
  }
  const nearest = Math.round(beats * 4) / 4;
  return nearest > 0 && Math.abs(nearest - beats) < 0.035 ? nearest : beats;
}

/** The reverse of `beatsIn`. */
export function barsIn(section: ScoreSection, beats: Beats): number {
  let [bars, left] = [0, beats];
  while (left > beatsInBar(section, bars) - EPSILON) left -= beatsInBar(section, bars++);
  return left < EPSILON ? bars : bars + left / beatsInBar(section, bars);
}

export function layerForm(section: ScoreSection, layer: ScoreLayer): LayerForm {
  const { startBar = 1, stopBar, bars, pickupBeats = 0, once = false } = layer;
  const start = beatsIn(section, startBar - 1);
  const end = Math.max(start + 0.01, beatsIn(section, startBar - 1 + bars));
  const loopPoint = beatsIn(section, section.introBars ?? 0);
  const intro = !once && start < loopPoint && loopPoint < end - EPSILON ? loopPoint - start : 0;
  const stop = stopBar ? beatsIn(section, stopBar - 1) : Infinity;
  return { start, pickup: pickupBeats, intro, loop: end - start - intro, stop, once };
}

function lengthOf(
  section: ScoreSection,
  layers: readonly LayerForm[],
  loopStart: Beats,
  playsOnce: boolean,
): Beats {
  if (section.bars) return beatsIn(section, section.bars);
  const looping = playsOnce ? [] : layers.filter((_, i) => !section.layers[i]!.once);
  if (looping.length === 0) return Math.max(...layers.map(({ start, intro, loop }) => start + intro + loop));
  // A layer that ends within the intro repeats by itself, and says nothing of how long the loop is.
  const reaching = looping.filter(({ start, intro, loop }) => start + intro + loop > loopStart + EPSILON);
  const loop = Math.max(...(reaching.length > 0 ? reaching : looping).map((layer) => layer.loop));
  const bar = beatsInBar(section, section.introBars ?? 0);
  // A loop of one beat does not make bars of one beat.
  const fillsBar = Math.abs(bar / loop - Math.round(bar / loop)) < EPSILON;
  const beats = loopStart + (fillsBar ? bar : loop);
  const lastChange = section.metreChanges?.at(-1)?.bar ?? 1;
  return beatsIn(section, lastChange - 1) < beats - EPSILON ? beats : beatsIn(section, lastChange);
}

/** If the section ends in part of a bar, that is a short bar, and the loop comes round on a downbeat. */
export function stemForm(section: ScoreSection, playsOnce: boolean): SectionForm {
  const { introBars = 0 } = section;
  const tempo = sectionTempo(section.bpm, section);
  const layers = section.layers.map((layer) => layerForm(section, layer));
  const loopStart = beatsIn(section, introBars);
  const beats = Math.max(loopStart + 0.01, lengthOf(section, layers, loopStart, playsOnce));
  const bars: Bar[] = [];
  for (let start = 0; start < beats - EPSILON; start += bars.at(-1)!.beats) {
    bars.push({
      index: bars.length,
      start,
      beats: Math.min(beatsInBar(section, bars.length), beats - start),
    });
  }
  return {
    beats,
    loopStart,
    pickup: Math.max(0, ...layers.map(({ pickup, start }) => pickup - start)),
    fixedTempo: tempo.isFixed,
    tempoAt: (_beat, busBpm, leadBpm) => tempo.at(busBpm, leadBpm),
    barAt: loopedBars({ beats, loopStart }, bars, beatsInBar(section, 0)),
  };
}
