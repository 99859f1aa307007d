import { parseRecording, packRecording, Recorder, Replay, TensionBus } from 'tension-engine';
import { median } from '../scripts/median.mjs';

/** The quickest of several runs, in milliseconds. */
function best(work, runs = 5) {
  let least = Infinity;
  for (let i = 0; i < runs; i++) {
    const start = performance.now();
    work();
    least = Math.min(least, performance.now() - start);
  }
  return least;
}

// prettier-ignore
const MOODS = {
  cave: { group: 'biome', fade: 4, profile: { bpm: [[0, 50], [1, 140]], audio: { style: 'horror' } } },
  forest: { group: 'biome', fade: 4, profile: { bpm: [[0, 70], [1, 170]], visual: { tint: [[0, '#c0ffc0']] } } },
};

/** Returns a function that runs a round of updates with 8 sources, and says what one cost in milliseconds. */
function updates(moods) {
  const bus = new TensionBus(moods ? { profile: { moods } } : {});
  let tick = 0;
  for (let i = 0; i < 4; i++) {
    bus.bind(`bound ${i}`, () => ((tick + i * 100) % 1000) / 8000);
    bus.addSource(`decaying ${i}`, 0.1, { decayRate: 1e-7 });
  }
  bus.setTension(2);
  bus.setPlayer({ health: 40, maxHealth: 100 });
  bus.on('frame', () => tick++);
  if (moods) for (const name of ['underwater', 'lowHealth']) bus.setMood(name, 0.7);
  const count = 20_000;
  return () => {
    const start = performance.now();
    for (let i = 0; i < count; i++) {
      // The biomes change places before either fade ends, so both are fading in every update.
      if (moods && i % 100 === 0) bus.setMood(i % 200 ? 'cave' : 'forest');
      bus.update(1 / 60);
    }
    return (performance.now() - start) / count;
  };
}

/** In milliseconds. The two take turns, since a machine's speed drifts. */
function updateCosts() {
  const buses = [updates(), updates(MOODS)];
  const rounds = Array.from({ length: 45 }, () => buses.map((run) => run())).slice(5);
  return buses.map((_, i) => median(rounds.map((round) => round[i])));
}

/** Jittery 60 Hz play with three sources that move on every frame, and a room each minute. */
function recordPlay(seconds) {
  const bus = new TensionBus();
  const recorder = new Recorder(bus);
  for (const speed of [0.3, 1.1, 2.7])
    bus.bind(`wave ${speed}`, () => 0.15 + 0.15 * Math.sin(bus.frame.time * speed));
  for (let i = 0; i < seconds * 60; i++) {
    if (i % 3600 === 0) bus.setTension(1 + ((i / 3600) % 4));
    bus.update(1 / 60 + (Math.random() - 0.5) / 500);
  }
  return recorder.recording();
}

export default function () {
  const [plain, moody] = updateCosts();
  const packed = packRecording(recordPlay(3600));
  const [hour, tenHours] = [parseRecording(packed), recordPlay(36_000)];
  const replay = (recording) => best(() => new Replay(recording).advance(Infinity), 3);
  const hourMs = replay(hour);
  return [
    { name: 'bus.update with 8 sources', value: plain * 1000, unit: 'µs' },
    { name: 'with 4 moods on, two of them fading', value: moody * 1000, unit: 'µs' },
    { name: 'that, of a 60 Hz frame', value: moody * 6, unit: '%', atMost: 0.1 },
    { name: "an hour's recording, packed", value: packed.length / 1e6, unit: 'MB', atMost: 2 },
    { name: 'replay of it, checks included', value: 3_600_000 / hourMs, unit: 'x real time', atLeast: 5000 },
    { name: 'replay of ten hours', value: replay(tenHours) / hourMs, unit: 'x one hour', atMost: 15 },
  ];
}
