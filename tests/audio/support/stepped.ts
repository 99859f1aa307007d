import { TensionBus } from 'tension-engine';
import type { StepEvent } from 'tension-engine/audio';
import { BusReader } from '../../../src/audio/transport/bus-reader.js';
import { clockOf } from '../../../src/audio/transport/clock.js';
import { Transport } from '../../../src/audio/transport/transport.js';
import type { SectionPlanner, MusicInputs, Span, Timing } from '../../../src/audio/transport/types.js';

/** A planner with one piece, which has the given metre and tempo. */
export function onePiece(timing: Timing | null = null): SectionPlanner {
  const parts = { music: !timing, ambient: true, heartbeat: true };
  const entry = { section: timing && 'piece', timing, beat: 0, pickup: 0, parts, fade: 0 };
  return {
    nextChange: Infinity,
    riser: true,
    start: () => entry,
    plan: () => entry,
    play: () => null,
    follow() {},
    rewind() {},
    stop() {},
    timingFor: () => timing,
    partsFor: () => parts,
    stinger: () => undefined,
  };
}

/** A transport on a clock that the test moves, with a composer that writes down what it is left to play. */
export function stepped({ planner = onePiece(), latency = 0, bus = new TensionBus(), start = true } = {}) {
  const steps: StepEvent[] = [];
  /** Those that were taken back before their time are removed. */
  const spans: Span[] = [];
  const followed: { inputs: MusicInputs; time: number }[] = [];
  const sounds = [] as { name: string; time: number; end?: number; cancelledAt?: number }[];
  const clock = { now: 0 };
  const sound = (entry) => {
    sounds.push(entry);
    return (time) => (entry.cancelledAt = time);
  };
  const dropFrom = (list, time) => {
    while (list.length > 0 && list.at(-1).time > time - 1e-6) list.pop();
  };
  const builtIn = {
    style: 'dungeon',
    play: (span) => (spans.push(span), null),
    follow: (inputs, time) => (dropFrom(followed, time), followed.push({ inputs, time })),
    stop: (time) => dropFrom(spans, time),
    setParts() {},
    hasStinger: (name) => name !== 'unheard-of',
    playStinger: (name, time) => sound({ name, time }),
    playRiser: (time, end) => sound({ name: 'riser', time, end }),
  };
  const time = { now: () => clock.now, heard: () => clock.now - latency };
  const reader = new BusReader(bus);
  const transport = new Transport({
    bus: reader,
    time,
    planner,
    builtIn,
    onStep: (step) => steps.push(step),
  });
  reader.port.setClock(clockOf(transport, time));
  bus.on('cue', (name, { anticipated }) => transport.cue(name, anticipated));
  if (start) transport.start(0);

  /** One frame: the game updates, unless `update` is null, and the scheduler ticks. */
  const frame = (seconds = 0.02, update: number | null = seconds) => {
    clock.now += seconds;
    if (update !== null) bus.update(update);
    if (transport.playing) reader.port.tick(clock.now);
    transport.tick();
  };
  return {
    bus,
    transport,
    clock,
    steps,
    spans,
    followed,
    sounds,
    frame,
    runTo(end: number, update?: number | null) {
      while (clock.now < end - 1e-9) frame(0.02, update);
    },
    /** `[section, time]` for each change of section. */
    changes: () =>
      steps
        .filter((step, i) => step.section !== steps[i - 1]?.section)
        .map((step) => [step.section, +step.time.toFixed(4)]),
  };
}

/** A bus whose value follows its inputs at once. */
export const instantBus = (profile = {}) =>
  new TensionBus({ profile: { glide: { rise: 0, fall: 0 }, ...profile } });

/** A timing whose bars have these lengths, round and round. */
export function metre(lengths: number[], tempoAt: Timing['tempoAt'] = (_, busBpm) => busBpm): Timing {
  const loop = lengths.reduce((a, b) => a + b);
  return {
    tempoAt,
    barAt(beat) {
      const loops = Math.floor(beat / loop);
      let [place, start] = [0, loops * loop];
      while (place < lengths.length - 1 && start + lengths[place]! <= beat) start += lengths[place++]!;
      return { index: loops * lengths.length + place, start, beats: lengths[place]! };
    },
  };
}
