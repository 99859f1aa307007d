// Ten simulated hours at 60 Hz, with a new short-lived source each second and the pacing tools attached.
// Fails if the heap or the cost of an update grows. Needs the build and --expose-gc.
import { Director, EncounterPacer, PeakEndManager, TensionBus, TensionTracker } from 'tension-engine';

const bus = new TensionBus();
const tracker = new TensionTracker({ bus });
const director = new Director({ bus });
const pacer = new EncounterPacer({ bus });
const peakEnd = new PeakEndManager({ bus });

function playSecond(second) {
  bus.addSource(`enemy ${second}`, 0.05 + 0.1 * Math.sin(second / 9) ** 2, { decayRate: 0.03 });
  tracker.addSource(`trap ${second}`, 0.05);
  if (second % 60 === 0)
    bus.setTension(pacer.decideNextEncounter().type === 'spike' ? 4 : 2, `room ${second}`);
  director.takeSpawns(second % 5);
  for (let frame = 0; frame < 60; frame++) bus.update(1 / 60);
}

const hours = Array.from({ length: 10 }, (_, hour) => {
  // The quickest minute, so that another program's work does not read as growth.
  let quickest = Infinity;
  for (let minute = 0; minute < 60; minute++) {
    const start = performance.now();
    for (let second = 0; second < 60; second++) playSecond(hour * 3600 + minute * 60 + second);
    quickest = Math.min(quickest, performance.now() - start);
  }
  globalThis.gc();
  return {
    'heap, MB': +(process.memoryUsage().heapUsed / 1e6).toFixed(2),
    'update, µs': +(quickest / 3.6).toFixed(2),
  };
});
console.table(hours);

const [, early] = hours;
const late = hours.at(-1);
const flat = late['heap, MB'] - early['heap, MB'] < 0.5 && late['update, µs'] < early['update, µs'] * 1.5;
console.log(
  `${flat ? 'Flat' : 'GROWING'} from the second hour to the tenth; ${peakEnd.generateSummary('victory').peaks.length} peaks kept.`,
);
process.exitCode = flat ? 0 : 1;
