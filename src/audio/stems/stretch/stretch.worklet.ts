import { FrameCounter } from '../../worklet/frame-counter.js';
import type { Pcm } from '../clip.js';
import { type Command, PROCESSOR_NAME, type Reply, type StreamCommand } from './commands.js';
import { Instance } from './instance.js';
import { Stream } from './stream.js';

/** A stream holds its own clips, so that a score can fade out after it has been freed. */
interface OpenStream {
  readonly stream: Stream;
  readonly clips: Map<number, Pcm>;
}

/**
 * Drives the library's WebAssembly itself. The library's own worklet stretches only one fixed buffer, so it could not
 * take a mix whose layers move with the tension.
 */
class StretchProcessor extends AudioWorkletProcessor {
  readonly #clips = new Map<number, Pcm>();
  readonly #streams = new Map<number, OpenStream>();
  readonly #idle: Instance[] = [];
  readonly #frames = new FrameCounter();
  #instances = 0;
  #created: Promise<unknown> = Promise.resolve();
  #disposed = false;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<Command[]>) =>
      data.forEach((command) => this.#take(command));
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    // A stream at a steady pace gets no messages, so it cannot wait for one to check.
    this.#frames.check();
    const frame = this.#frames.next(outputs[0]![0]!.length);
    for (const [id, { stream }] of this.#streams) {
      if (!stream.isOver(frame)) stream.render(outputs[stream.output]!, frame, this.#idle);
      else if (this.#streams.delete(id) && stream.instance) this.#idle.push(stream.instance);
    }
    return !this.#disposed;
  }

  #take(command: Command): void {
    switch (command.type) {
      case 'load':
        return void this.#clips.set(command.clip, command.sound);
      case 'free':
        return void this.#clips.delete(command.clip);
      case 'open': {
        const stream = new Stream(command.output, sampleRate);
        const clips = new Map(command.clips.map((clip) => [clip, this.#clips.get(clip)!]));
        return void this.#streams.set(command.stream, { stream, clips });
      }
      case 'reserve':
        for (; this.#instances < command.count; this.#instances++) this.#addInstance();
        return;
      case 'sync':
        return void this.#created.then(() => this.#reply({ type: 'synced' }));
      case 'dispose':
        // Let go at once: a stopped context never calls `process` again.
        this.#disposed = true;
        this.#clips.clear();
        this.#streams.clear();
        this.#idle.length = 0;
        this.port.onmessage = null;
        return;
      default:
        return takeForStream(this.#streams.get(command.stream)!, command, this.#clips);
    }
  }

  #addInstance(): void {
    this.#created = this.#created
      .then(async () => this.#idle.push(await Instance.create(sampleRate)))
      .catch((error: unknown) => this.#reply({ type: 'failed', message: String(error) }));
  }

  #reply(reply: Reply): void {
    this.port.postMessage(reply);
  }
}

function takeForStream(
  { stream, clips }: OpenStream,
  command: StreamCommand,
  loaded: OpenStream['clips'],
): void {
  switch (command.type) {
    case 'pace':
      return stream.setPace(command.pace);
    case 'play': {
      const { voice: id, clip, layer, position, fades } = command;
      return stream.mix.add({
        id,
        // A song's clips are made as it plays.
        ...(clips.get(clip) ?? loaded.get(clip)!),
        layer,
        start: Math.round(position * sampleRate),
        fades,
      });
    }
    case 'fades':
      return stream.mix.setFades(command.voice, command.fades);
    case 'gain':
      return stream.mix.setGain(command.layer, command);
    case 'close':
      stream.closesAt = command.time;
  }
}

registerProcessor(PROCESSOR_NAME, StretchProcessor);
