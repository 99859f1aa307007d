import { CommandQueue } from '../../worklet/command-queue.js';
import { createWorkletNode, type WorkletHost } from '../../worklet/load.js';
import type { Pcm } from '../clip.js';
import { type ClipOutput, type Pace, positionAt, type StemChannel } from '../output.js';
import { type Command, OUTPUTS, PROCESSOR_NAME, type Reply, type StreamCommand } from './commands.js';
import source from './stretch.worklet.js?worklet';

export interface StretcherOptions extends WorkletHost {
  readonly channels: Record<StemChannel, AudioNode>;
  readonly report: (error: Error) => void;
}

/** The header of a WebAssembly module, and so the smallest one. */
const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** Instances beyond those in use: a stream that has been closed needs its own a moment longer. */
const SPARE = 2;

let opened = 0;

/** Rejects with the reason where the stretcher cannot run. `replace` is called if its worklet fails. */
export async function openStretcher(options: StretcherOptions, replace: () => void): Promise<Stretcher> {
  // Asked here, because the worklet of a context that is still locked may not answer.
  try {
    await WebAssembly.compile(new Uint8Array(EMPTY_MODULE));
  } catch (cause) {
    throw new Error("WebAssembly is off. A Content-Security-Policy needs script-src 'wasm-unsafe-eval'.", {
      cause,
    });
  }
  const node = await createWorkletNode(
    options,
    PROCESSOR_NAME,
    source,
    {
      numberOfInputs: 0,
      numberOfOutputs: OUTPUTS.length,
      outputChannelCount: OUTPUTS.map(() => 2),
    },
    replace,
  );
  if (!node)
    throw new Error(
      'its AudioWorklet does not run. It needs https, and script-src blob: in a Content-Security-Policy.',
    );
  return new Stretcher(node, options);
}

/** The page's side of the worklet that stretches stems. Clips move to the audio thread, and are known here by number. */
export class Stretcher {
  /** Tells it from the one that it replaces. */
  readonly id: number = ++opened;
  readonly #node: AudioWorkletNode;
  readonly #queue = new CommandQueue<Command>();
  #lastId = 0;
  #streams = 0;
  #reserved = 0;

  constructor(node: AudioWorkletNode, { channels, report }: StretcherOptions) {
    this.#node = node;
    OUTPUTS.forEach((channel, output) => node.connect(channels[channel], output));
    node.port.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.type === 'synced') this.#queue.synced();
      else report(new Error(`The stretcher failed: ${data.message}`));
    };
    this.#queue.connect((commands) => node.port.postMessage(commands));
    this.#countStreams(0);
  }

  /** Takes over the sound's arrays. */
  keep(sound: Pcm): number {
    const clip = ++this.#lastId;
    const transfer = sound.channels.map((data) => data.buffer);
    if (!this.#queue.isClosed)
      this.#node.port.postMessage([{ type: 'load', clip, sound }] satisfies Command[], transfer);
    return clip;
  }

  /** A stream that has been given the clip keeps it until it closes. */
  free(clip: number): void {
    this.#queue.add({ type: 'free', clip });
  }

  /** `channels` has the channel of each layer. */
  open(channels: readonly StemChannel[], clips: readonly number[]): ClipOutput<number> {
    const streams = new Map([...new Set(channels)].map((channel) => [channel, ++this.#lastId]));
    const sendAll = (command: StreamCommand): void =>
      streams.forEach((stream) => this.#queue.add({ ...command, stream }));
    const sendTo = (layer: number, command: StreamCommand): void =>
      this.#queue.add({ ...command, stream: streams.get(channels[layer]!)! });
    this.#countStreams(streams.size);
    streams.forEach((stream, channel) =>
      this.#queue.add({ type: 'open', stream, output: OUTPUTS.indexOf(channel), clips }),
    );
    let last: Pace | undefined;
    return {
      setPace(pace) {
        const isNew =
          pace.rate !== last?.rate ||
          pace.time < last.time ||
          Math.abs(positionAt(last, pace.time) - pace.position) > 1e-5;
        if (isNew) sendAll({ type: 'pace', pace: (last = pace) });
      },
      play: ({ sound }, layer, position, fades) => {
        const voice = ++this.#lastId;
        sendTo(layer, { type: 'play', voice, clip: sound, layer, position, fades });
        // The worklet drops a voice that has faded out.
        return { setFades: (fades) => sendTo(layer, { type: 'fades', voice, fades }), stop: () => {} };
      },
      setGain: (layer, gain, time, seconds) => sendTo(layer, { type: 'gain', layer, gain, time, seconds }),
      dispose: (time) => {
        sendAll({ type: 'close', time });
        this.#countStreams(-streams.size);
      },
    };
  }

  flush(): Promise<void> {
    return this.#queue.flush();
  }

  dispose(): void {
    this.#queue.close();
    this.#node.port.onmessage = null;
    this.#node.disconnect();
  }

  #countStreams(added: number): void {
    const count = (this.#streams += added) + SPARE;
    if (count > this.#reserved) this.#queue.add({ type: 'reserve', count: (this.#reserved = count) });
  }
}
