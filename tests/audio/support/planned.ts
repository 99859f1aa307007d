import type { ScoreSection } from 'tension-engine/audio';
import { harmonyOf } from '../../../src/audio/score/chord-chart.js';
import { fadeGain } from '../../../src/audio/score/fades.js';
import { ScorePlanner } from '../../../src/audio/score/planner.js';
import { parseScore, SECTION_KINDS } from '../../../src/audio/section-kinds.js';
import { SectionGraph } from '../../../src/audio/score/section-graph.js';
import { layerForm } from '../../../src/audio/stems/form.js';
import { timeOf } from '../../../src/audio/stems/output.js';
import { StemSource } from '../../../src/audio/stems/source.js';
import { Variations } from '../../../src/audio/stems/variations.js';
import { instantBus, stepped } from './stepped.js';

/** A score whose sections are in memory, on outputs that write down what they are told to play. */
export function silentScore(score, takes = []) {
  const sections = new SectionGraph(parseScore(score), SECTION_KINDS);
  const variations = new Variations(1);
  for (const section of sections.named.values()) {
    const spec = section.spec as ScoreSection;
    const form = section.form!;
    const seconds = (beats) => (beats * 60) / spec.bpm;
    const layers = spec.layers.map((layer) => {
      const placed = layerForm(spec, layer);
      const { pickup, intro, loop } = placed;
      const clip = (variation, part, lead, length) => ({
        sound: { variation, part },
        lead: seconds(lead),
        duration: seconds(lead + length),
      });
      const clips = [layer.src, ...(layer.variations ?? [])].map((_, i) =>
        intro ? [clip(i, 'intro', pickup, intro), clip(i, 'loop', 0, loop)] : [clip(i, 'loop', pickup, loop)],
      );
      return { ...placed, name: String(layer.src), spec: layer, clips };
    });
    const open = () => {
      const visit = { paces: [], end: Infinity };
      return new StemSource<object>(
        { bpm: spec.bpm, loop: form, layers, harmonyAt: harmonyOf(spec, form), variations },
        {
          setPace: (pace) => (visit.paces = [...visit.paces.filter(({ time }) => time < pace.time), pace]),
          play(clip, layer, position, fades, earliest) {
            const label = `${section.name}/${layers[layer].name}`;
            const take = { ...clip.sound, label, visit, downbeat: position + clip.lead, fades, earliest };
            takes.push(take);
            return { setFades: (changed) => (take.fades = changed), stop() {} };
          },
          setGain() {},
          dispose: (time) => (visit.end = time),
        },
      );
    };
    section.music = { form, layers: layers.map(({ name }) => name), open };
  }
  return { sections, need: () => true, stinger: () => undefined };
}

/** The real transport and planner on a clock that the test moves. */
export function planned(score, { bus = instantBus(), start = true, latency = 0 } = {}) {
  const takes = [];
  const events: [string, string, number, number][] = [];
  const planner = new ScorePlanner((type, { section, time, loops }) =>
    events.push([type, section, +time.toFixed(4), loops]),
  );
  planner.use(silentScore({ version: 1, ...score }, takes));
  const run = stepped({ planner, bus, start, latency });
  return {
    ...run,
    planner,
    events,
    /** The clips of a layer that have been heard, each with the time of its downbeat. */
    played: (label: string) =>
      takes
        .map((take) => {
          const { paces } = take.visit;
          const pace = paces.findLast(({ position }) => position <= take.downbeat) ?? paces[0];
          return { ...take, time: timeOf(pace, take.downbeat) };
        })
        .filter(({ time, fades, visit, earliest, ...take }) => {
          const heard = Math.max(time, earliest) + 0.01;
          return (
            take.label === label && heard < Math.min(run.clock.now, visit.end) && fadeGain(fades, heard) > 0
          );
        }),
  };
}

/** Plays a score to `end`. Each move is a time, and a level or something to do to the bus. */
export function playScore(
  score,
  moves: [number, number | ((bus) => unknown)][],
  end: number,
  bus = instantBus(),
) {
  const run = planned(score, { bus });
  for (const [time, move] of moves) {
    run.runTo(time);
    if (typeof move === 'number') run.bus.setTension(move);
    else move(run.bus);
  }
  run.runTo(end);
  return run;
}

export const times = (takes) => takes.map((take) => +take.time.toFixed(4) + 0);
