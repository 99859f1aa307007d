import { TensionBus } from 'tension-engine';
import type { StepEvent } from 'tension-engine/audio';
import { Conductor } from '../../../src/audio/transport/conductor.js';
import { parseScore } from '../../../src/audio/score/schema.js';
import { Sections } from '../../../src/audio/score/sections.js';

/** A conductor on a clock that the test moves, with a stage that writes down what it is told to play. */
export function stepped({
  score = undefined as unknown,
  latency = 0,
  bus = new TensionBus(),
  start = true,
} = {}) {
  const steps: StepEvent[] = [];
  const notes = [] as { step: number; time: number; mood; parts }[];
  const sounds = [] as { name: string; time: number; end?: number; cancelled: boolean }[];
  const takes = new Map();
  const clock = { now: 0 };
  const note = (sound) => {
    const entry = { ...sound, cancelled: false };
    sounds.push(entry);
    return () => (entry.cancelled = true);
  };
  const stage = {
    band: { hasStinger: (name) => name !== 'unheard-of', release() {} },
    stems: {
      sync(list) {
        for (const [take, entry] of takes) if (!list.includes(take)) entry.dropped ??= clock.now;
        for (const take of list) takes.set(take, { take });
      },
    },
    setMood() {},
    enter() {},
    playStep: (step) => notes.push(step),
    playStinger: (name, time) => note({ name, time }),
    playRiser: (time, end) => note({ name: 'riser', time, end }),
  };
  const time = { now: () => clock.now, heard: () => clock.now - latency };
  const conductor = new Conductor(bus, 1, time, (step) => steps.push(step));
  conductor.stages.push(stage as never);
  if (score) {
    conductor.library = {
      sections: new Sections(parseScore(score)),
      stingers: new Map(),
      need: () => true,
    } as never;
  }
  if (start) conductor.start(0);

  /** One frame: the game updates, and the scheduler ticks. */
  const frame = (seconds = 0.02) => {
    clock.now += seconds;
    bus.update(seconds);
    conductor.tick();
  };
  return {
    bus,
    conductor,
    clock,
    steps,
    notes,
    sounds,
    frame,
    runTo(end: number) {
      while (clock.now < end - 1e-9) frame();
    },
    /** `[section, time]` for each change of section. */
    changes: () =>
      steps
        .filter((step, i) => step.section !== steps[i - 1]?.section)
        .map((step) => [step.section, +step.time.toFixed(4)]),
    /** The takes of a layer that were not withdrawn before their downbeat. */
    played: (label: string) =>
      [...takes.values()]
        .filter(
          ({ take, dropped = Infinity }) =>
            take.layer.label === label && dropped > take.time && take.time < clock.now,
        )
        .map(({ take }) => take),
  };
}

/** A bus whose value follows its inputs at once. */
export const instantBus = (profile = {}) =>
  new TensionBus({ profile: { glide: { rise: 0, fall: 0 }, ...profile } });
