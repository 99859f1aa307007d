import type { Seconds } from '../../core/math.js';
import { createWorkletNode, type WorkletHost } from '../worklet/load.js';
import { type Command, PROCESSOR_NAME, type Renderer, type Reply } from './commands.js';
import { Group, type GroupHost } from './group.js';
import source from './sampler.worklet.js?worklet';
import { type Sample, SAMPLER_OUTPUTS, type SamplerOutput } from './types.js';

export interface SamplerOptions extends WorkletHost {
  readonly outputs: Record<SamplerOutput, AudioNode>;
}

/** The audio thread drops its copy of a sample that no note has asked for in this long. */
const IDLE: Seconds = 20;

/** Turns notes into sound. Whatever is asked of it in one task goes to the audio thread in one message. */
export class Sampler {
  /** Rejects only if the fallback is needed and cannot be downloaded. Notes sent before it resolves wait for it. */
  readonly ready: Promise<void>;
  readonly context: BaseAudioContext;
  readonly #host: GroupHost;
  readonly #loaded = new Map<Sample, { id: number; lastUsed: Seconds }>();
  readonly #syncs: (() => void)[] = [];
  #queue: Command[] = [];
  #renderer: Renderer | undefined;
  #levels = new Map<number, number>();
  #lastId = 0;
  #nextSweep: Seconds = 0;
  #disposed = false;

  constructor(options: SamplerOptions) {
    this.context = options.context;
    this.#host = {
      send: (command) => this.#send(command),
      nextId: () => ++this.#lastId,
      load: (sample, time) => this.#load(sample, time),
      levelOf: (group) => this.#levelOf(group),
    };
    this.ready = this.#open(options).then((renderer) => {
      this.#renderer = renderer;
      this.#post();
    });
  }

  /** A new group that plays into an output, or inside another group. */
  createGroup(into: SamplerOutput | Group): Group {
    return new Group(this.#host, into);
  }

  /** Moves the low-pass on the `music` output. From 18 kHz up it is off. */
  setCutoff(hz: number, time: Seconds): void {
    this.#send({ type: 'cutoff', hz, time });
  }

  /** Resolves once the audio thread has all that was sent. An offline render must wait for it before running on. */
  flush(): Promise<void> {
    if (this.#disposed) return Promise.resolve();
    this.#send({ type: 'sync' });
    return new Promise((resolve) => this.#syncs.push(resolve));
  }

  dispose(): void {
    this.#send({ type: 'dispose' });
    this.#disposed = true;
    this.#loaded.clear();
    for (const resolve of this.#syncs.splice(0)) resolve();
  }

  async #open(options: SamplerOptions): Promise<Renderer> {
    const outputs = SAMPLER_OUTPUTS.map((name) => options.outputs[name]);
    const node = await createWorkletNode(options, PROCESSOR_NAME, source, {
      numberOfInputs: 0,
      numberOfOutputs: outputs.length,
      outputChannelCount: outputs.map(() => 2),
    });
    if (!node) {
      const { NodeRenderer } = await import('./fallback.js');
      if (this.#disposed) return { send: () => {} };
      return new NodeRenderer(this.context, outputs, (reply) => this.#receive(reply));
    }
    outputs.forEach((output, index) => node.connect(output, index));
    node.port.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    return {
      send(commands) {
        node.port.postMessage(commands);
        if (commands.at(-1)?.type !== 'dispose') return;
        node.port.onmessage = null;
        node.disconnect();
      },
    };
  }

  #send(command: Command): void {
    if (!this.#disposed && this.#queue.push(command) === 1) queueMicrotask(() => this.#post());
  }

  #post(): void {
    if (!this.#renderer || this.#queue.length === 0) return;
    const now = this.context.currentTime;
    if (now >= this.#nextSweep) {
      this.#nextSweep = now + IDLE / 4;
      for (const [sample, { id, lastUsed }] of this.#loaded) {
        if (now > lastUsed + IDLE && this.#loaded.delete(sample)) this.#queue.push({ type: 'unload', id });
      }
    }
    const commands = this.#queue;
    this.#queue = [];
    this.#renderer.send(commands);
  }

  #receive(reply: Reply): void {
    if (reply.type === 'levels') this.#levels = reply.levels;
    else this.#syncs.shift()?.();
  }

  #load(sample: Sample, time: Seconds): number {
    let entry = this.#loaded.get(sample);
    if (!entry) {
      this.#loaded.set(sample, (entry = { id: ++this.#lastId, lastUsed: time }));
      this.#send({ type: 'load', id: entry.id, sample });
    }
    entry.lastUsed = Math.max(entry.lastUsed, time);
    return entry.id;
  }

  #levelOf(group: number): number {
    if (this.#queue.at(-1)?.type !== 'meter') this.#send({ type: 'meter' });
    return this.#levels.get(group) ?? 0;
  }
}
