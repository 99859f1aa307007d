import { TensionBus } from 'tension-engine';
import { renderAudio, TensionAudio } from 'tension-engine/audio';
import * as Tone from 'tone';
import { median } from '../scripts/median.mjs';
import { STYLES } from '../tests/audio/composer/perform.js';

const SAMPLE_RATE = 48000;
const STEP = 15 / 160;
/** Four bars. In longer runs the baseline piles up spent nodes, which Tone frees only on a live context. */
const SECONDS = 64 * STEP;

const sleep = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/**
 * What a game would write by hand: five synths, a reverb and a limiter. It gets a native context, which is faster than
 * Tone's own, and its notes half a second at a time, like ours. Building it is not timed.
 */
async function baseline(): Promise<number> {
  const native = new OfflineAudioContext(2, SECONDS * SAMPLE_RATE, SAMPLE_RATE);
  const context = new Tone.OfflineContext(native);
  const limiter = new Tone.Limiter({ context, threshold: -1 }).connect(native.destination);
  const reverb = new Tone.Reverb({ context, decay: 2, wet: 0.3 }).connect(limiter);
  const pad = new Tone.PolySynth({ context }).connect(reverb);
  const arpeggio = new Tone.Synth({ context }).connect(reverb);
  const bass = new Tone.MonoSynth({ context }).connect(limiter);
  const kick = new Tone.MembraneSynth({ context }).connect(limiter);
  const hat = new Tone.MetalSynth({ context }).connect(limiter);
  await reverb.ready;
  let step = 0;
  const schedule = (until: number): void => {
    for (; step * STEP < until; step++) {
      const time = step * STEP;
      if (step % 16 === 0) pad.triggerAttackRelease([147, 175, 220], 14 * STEP, time);
      if (step % 4 === 0) kick.triggerAttackRelease(41, STEP, time);
      if (step % 2 === 0) bass.triggerAttackRelease(73, STEP, time);
      if (step % 2 === 0) hat.triggerAttackRelease(300, STEP / 2, time);
      arpeggio.triggerAttackRelease([294, 349, 440, 587][step % 4]!, STEP / 2, time);
    }
    // PolySynth starts its voices from the context's tick.
    Object.assign(context, { _currentTime: until });
    context.emit('tick');
  };
  const seconds = await timed(() => {
    schedule(0.6);
    for (let time = 0.5; time < SECONDS; time += 0.5) {
      void native.suspend(time).then(() => (schedule(time + 0.6), native.resume()));
    }
    return native.startRendering();
  });
  context.dispose();
  return seconds;
}

/** The bus, composing, scheduling, mixing and the limiter are timed. As for the baseline, building the graph is not. */
async function ours(style: string, duration = SECONDS): Promise<number> {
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

/** From a key press on a suspended context to word of the first sample above -60 dBFS, and from a cue to its own. */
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
  await sleep(0.15);
  const gesture = await timed(() => (dispatchEvent(new KeyboardEvent('keydown')), sound()));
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
  for (const style of STYLES) await ours(style);
  // A shared machine's speed drifts, so each round gives its own ratios, and the median round is taken.
  const rounds: Record<string, number>[] = [];
  for (let round = 0; round < 15; round++) {
    const costs: Record<string, number> = {};
    for (const name of ['baseline', ...STYLES])
      costs[name] = await (name === 'baseline' ? baseline() : ours(name));
    rounds.push(costs);
  }
  const short = Math.min(await ours('dungeon', 20), await ours('dungeon', 20));
  let long = 0;
  const freeze = await longestFreeze(async () => (long = await ours('dungeon', 120)));
  const trials: [number, number][] = [];
  for (const style of STYLES)
    for (let trial = 0; trial < 3; trial++) trials.push(await latencies(style, trial));
  const milliseconds = (i: 0 | 1) => trials.map((trial) => trial[i] * 1000);
  const base = median(rounds.map((costs) => costs.baseline!));
  return [
    { name: 'five live Tone synths, reverb and limiter', value: SECONDS / base, unit: 'x real time' },
    ...STYLES.map((style) => ({
      name: `${style} at level 5`,
      value: median(rounds.map((costs) => costs[style]! / costs.baseline!)),
      unit: "of that baseline's cost",
      atMost: 0.2,
    })),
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
