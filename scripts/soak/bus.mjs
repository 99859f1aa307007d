// Ten simulated hours at 60 Hz, with a new short-lived source each second, moods, pauses and the pacing tools attached.
// Fails if the heap or the cost of an update grows. Needs the build and --expose-gc.
import { Director, EncounterPacer, PeakEndManager, TensionBus, TensionTracker } from 'tension-engine';
import { median } from '../median.mjs';

/** Returns a function that plays the game's next minute, and says how many milliseconds that took. */
function newGame() {
  const bus = new TensionBus({ profile: { moods: { cave: { group: 'biome' }, city: { group: 'biome' } } } });
  const tracker = new TensionTracker({ bus });
  const director = new Director({ bus });
  const pacer = new EncounterPacer({ bus });
  new PeakEndManager({ bus });
  let second = 0;
  return () => {
    const start = performance.now();
    bus.setTension(pacer.decideNextEncounter().type === 'spike' ? 4 : 2, `room ${second}`);
    bus.setMood(second % 120 ? 'cave' : 'city');
    bus.pause();
    bus.update(1);
    bus.resume();
    for (const end = second + 60; second < end; second++) {
      bus.addSource(`enemy ${second}`, 0.05 + 0.1 * Math.sin(second / 9) ** 2, { decayRate: 0.03 });
      tracker.addSource(`trap ${second}`, 0.05);
      bus.setMood('underwater', Math.sin(second) ** 2);
      director.takeSpawns(second % 5);
      for (let frame = 0; frame < 60; frame++) bus.update(1 / 60);
    }
    return performance.now() - start;
  };
}

const old = newGame();
const hours = Array.from({ length: 10 }, () => {
  // A machine's speed drifts, so each minute is set against one of a game that began this hour.
  const young = newGame();
  const ratio = median(Array.from({ length: 60 }, () => old() / young()));
  globalThis.gc();
  return { heap: +(process.memoryUsage().heapUsed / 1e6).toFixed(2), cost: +ratio.toFixed(2) };
});
console.log("For each hour, the heap in MB and the cost of an update over a new game's:");
console.table(hours);

const flat = hours.at(-1).heap - hours[1].heap < 0.5 && hours.at(-1).cost < 1.25;
console.log(flat ? 'Heap and cost are flat.' : 'The heap or the cost GROWS.');
process.exitCode = flat ? 0 : 1;
