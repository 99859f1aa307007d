// How soon sound answers a gesture and a cue, and how an offline render scales.
import { TensionBus } from 'tension-engine';
import { renderAudio, TensionAudio } from 'tension-engine/audio';
import { median } from '../scripts/median.mjs';

const STYLES = ['dungeon', 'synthwave', 'horror'];

const sleep = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The bus, composing, scheduling, mixing and the limiter are timed. Rendering the instruments is not. */
async function render(style: string, duration: number): Promise<number> {
  let start: number | undefined;
  const onUpdate = (_: TensionBus, time: number): void => {
    if (time > 0) start ??= performance.now();
  };
  await renderAudio({ duration, levels: [[0, 5]], onUpdate }, { profile: { audio: { style } } });
  return (performance.now() - start!) / 1000;
}

const EAR = `registerProcessor('ear', class extends AudioWorkletProcessor {
  quiet = true;
  process([[data]]) {
    const at = data?.findIndex((x) => Math.abs(x) > 0.001) ?? -1;
    if (at >= 0 && this.quiet) this.port.postMessage((currentFrame + at) / sampleRate);
    this.quiet = at < 0;
    return true;
  }
});`;

/** From the waking of a suspended context, as by a gesture, to word of the first sample above -60 dBFS, and from a cue to its own. */
async function latencies(style: string, trial: number): Promise<[gesture: number, cue: number]> {
  const context = new AudioContext();
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([EAR], { type: 'text/javascript' })));
  const ear = new AudioWorkletNode(context, 'ear');
  const sound = () => new Promise<number>((resolve) => (ear.port.onmessage = ({ data }) => resolve(data)));
  ear.connect(context.destination);
  await context.suspend();
  const bus = new TensionBus({ profile: { audio: { style } } });
  const audio = new TensionAudio(bus, { context, destination: ear });
  // The slowest tempo, and a different place in the step each time.
  bus.update(1.01 + trial * 0.06);
  await audio.prepare(style);
  await sleep(0.15);
  const gesture = await timed(() => (void context.resume(), sound()));
  for (const channel of ['music', 'ambient'] as const) audio.setVolume(channel, 0);
  await sleep(0.15);
  const cuedAt = context.currentTime;
  bus.cue('hit');
  const cue = (await sound()) - cuedAt;
  bus.dispose();
  await context.close();
  return [gesture, cue];
}

/** The longest wait between two turns of the event loop. */
async function longestFreeze(work: () => Promise<unknown>): Promise<number> {
  let [last, longest] = [performance.now(), 0];
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  });
  await work();
  clearInterval(timer);
  return longest;
}

export default async function run() {
  const short = Math.min(await render('dungeon', 20), await render('dungeon', 20));
  let long = 0;
  const freeze = await longestFreeze(async () => (long = await render('dungeon', 120)));
  const trials: [number, number][] = [];
  for (const style of STYLES)
    for (let trial = 0; trial < 3; trial++) trials.push(await latencies(style, trial));
  const milliseconds = (i: 0 | 1) => trials.map((trial) => trial[i] * 1000);
  return [
    { name: 'offline render at level 5', value: 120 / long, unit: 'x real time' },
    {
      name: 'cost of a second, 120 s render over 20 s render',
      value: long / 6 / short,
      unit: 'x',
      atMost: 1.5,
    },
    { name: 'longest freeze of the page in that render', value: freeze, unit: 'ms' },
    { name: 'gesture to first sound, median', value: median(milliseconds(0)), unit: 'ms' },
    {
      name: 'gesture to first sound, worst of 9',
      value: Math.max(...milliseconds(0)),
      unit: 'ms',
      atMost: 150,
    },
    {
      name: 'cue to sound before output latency, worst of 9',
      value: Math.max(...milliseconds(1)),
      unit: 'ms',
      atMost: 30,
    },
  ];
}
