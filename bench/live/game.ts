// What every rival in the live benchmark has in common.
import { TensionBus } from 'tension-engine';

export const sleep = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** A bus that has arrived at a level. */
export function busAt(level: number, profile = {}): TensionBus {
  const bus = new TensionBus({ profile });
  bus.setTension(level);
  bus.update(10);
  return bus;
}

export async function runningContext(): Promise<AudioContext> {
  const context = new AudioContext({ sampleRate: 48000 });
  while (context.currentTime === 0) await sleep(0.01);
  return context;
}

/** Runs the game loop, and lets the harness stop and start it together with the sound. */
export function play(context: AudioContext, bus: TensionBus): void {
  let request = 0;
  const frame = (): void => {
    bus.update(1 / 60);
    request = requestAnimationFrame(frame);
  };
  frame();
  const suspend = () => (cancelAnimationFrame(request), context.suspend());
  const resume = () => (frame(), context.resume());
  Object.assign(globalThis, { game: { suspend, resume } });
}

/** The game loop and a context that plays one steady value, so that the browser does not put it to sleep. */
export async function silence(): Promise<void> {
  const context = await runningContext();
  const source = new ConstantSourceNode(context, { offset: 1e-6 });
  source.connect(context.destination);
  source.start();
  play(context, busAt(5));
}

const EMPTY = `registerProcessor('empty', class extends AudioWorkletProcessor {
  process(inputs, [[data]]) { data[0] = 1e-6; return true; }
});`;

function addWorklet(context: AudioContext, source: string): Promise<void> {
  return context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
}

/** The least that any worklet costs. */
export async function emptyWorklet(): Promise<void> {
  const context = await runningContext();
  await addWorklet(context, EMPTY);
  new AudioWorkletNode(context, 'empty').connect(context.destination);
  play(context, busAt(5));
}

const EAR = `registerProcessor('ear', class extends AudioWorkletProcessor {
  process([[data]]) {
    const heard = data?.some((x) => Math.abs(x) > 0.001);
    if (heard) this.port.postMessage(0);
    return !heard;
  }
});`;

/** Milliseconds from `new Audio` on a running context to word of its first sample above -60 dBFS. */
export async function timeFirstSound(bus: TensionBus, Audio): Promise<number> {
  const context = await runningContext();
  await addWorklet(context, EAR);
  const ear = new AudioWorkletNode(context, 'ear');
  ear.connect(context.destination);
  play(context, bus);
  await sleep(0.2);
  const start = performance.now();
  new Audio(bus, { context, destination: ear });
  await new Promise((resolve) => (ear.port.onmessage = resolve));
  return performance.now() - start;
}
