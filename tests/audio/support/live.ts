import { TensionBus } from 'tension-engine';
import { TensionAudio, type TensionAudioOptions } from 'tension-engine/audio';
import { expect, onTestFinished } from 'vitest';
import { soundOf } from './analysis.js';
import { INSTANT } from './stems.js';

const TAP = `registerProcessor('tap', class extends AudioWorkletProcessor {
  process([[data]]) { if (data) this.port.postMessage([currentFrame, data]); return true; }
});`;

export const eventually = (read: () => unknown) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** A TensionAudio on a real-time context, with all that it plays written down by context time. */
export async function live(options: TensionAudioOptions = {}, profile: object = INSTANT) {
  const context = new AudioContext({ sampleRate: 48000 });
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([TAP], { type: 'text/javascript' })));
  const tap = new AudioWorkletNode(context, 'tap', { channelCount: 1, channelCountMode: 'explicit' });
  tap.connect(context.destination);
  const samples = new Float32Array(48000 * 60);
  let tapped = 0;
  tap.port.onmessage = ({ data: [frame, block] }) => {
    samples.set(block, frame);
    tapped = frame / 48000;
  };
  const bus = new TensionBus({ profile });
  const errors: string[] = [];
  bus.on('error', (error) => errors.push(error.message));
  bus.update(0);
  const audio = new TensionAudio(bus, { context, destination: tap, ...options });
  onTestFinished(async () => {
    bus.dispose();
    await context.close();
  });
  return {
    context,
    bus,
    audio,
    errors,
    sound: soundOf([samples], 48000),
    /** Waits for this much more sound, and returns the context time at its end. */
    listen: async (seconds: number) => {
      const end = context.currentTime + seconds;
      await eventually(() => tapped).toBeGreaterThan(end + 0.02);
      return end;
    },
  };
}

/** Updates a bus in real time, as a game does, until the test ends. */
export function runGame(bus: TensionBus): void {
  let last = performance.now();
  const timer = setInterval(() => {
    const now = performance.now();
    bus.update((now - last) / 1000);
    last = now;
  }, 16);
  onTestFinished(() => clearInterval(timer));
}

export function setHidden(hidden: boolean): void {
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
  onTestFinished(() => void Reflect.deleteProperty(document, 'hidden'));
}
