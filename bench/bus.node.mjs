import { parseRecording, packRecording, Recorder, Replay, TensionBus } from 'tension-engine';

const FRAME_MS = 1000 / 60;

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

function updateCost() {
  const bus = new TensionBus();
  let tick = 0;
  for (let i = 0; i < 4; i++) {
    bus.bind(`bound ${i}`, () => ((tick + i * 100) % 1000) / 8000);
    bus.addSource(`decaying ${i}`, 0.1, { decayRate: 1e-7 });
  }
  bus.setTension(2);
  bus.setPlayer({ health: 40, maxHealth: 100 });
  bus.on('frame', () => tick++);
  const updates = 200_000;
  return (
    best(() => {
      for (let i = 0; i < updates; i++) bus.update(1 / 60);
    }) / updates
  );
}

/** Jittery 60 Hz play with three sources that move on every frame, and a door each minute. */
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
  const update = updateCost();
  const packed = packRecording(recordPlay(3600));
  const [hour, tenHours] = [parseRecording(packed), recordPlay(36_000)];
  const replay = (recording) => best(() => new Replay(recording).advance(Infinity), 3);
  const hourMs = replay(hour);
  return [
    { name: 'bus.update with 8 sources', value: update * 1000, unit: 'µs' },
    {
      name: 'the same, in thousandths of a 60 Hz frame',
      value: (update / FRAME_MS) * 1000,
      unit: '',
      atMost: 1,
    },
    { name: "an hour's recording, packed", value: packed.length / 1e6, unit: 'MB', atMost: 2 },
    { name: 'replay of it, checks included', value: 3_600_000 / hourMs, unit: 'x real time', atLeast: 5000 },
    { name: 'replay of ten hours', value: replay(tenHours) / hourMs, unit: 'x one hour', atMost: 15 },
  ];
}
