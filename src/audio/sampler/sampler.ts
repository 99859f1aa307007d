import type { Seconds } from '../../core/math.js';
import { importScript } from '../assets/scripts.js';
import { CommandQueue } from '../worklet/command-queue.js';
import { createWorkletNode, type WorkletHost } from '../worklet/load.js';
import { type Command, PROCESSOR_NAME, type Renderer, type Reply } from './commands.js';
import { Group, type GroupHost } from './group.js';
import { Journal } from './journal.js';
import { canRun, kernelBinary } from './kernel-binary.js';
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
  readonly #queue = new CommandQueue<Command>();
  readonly #journal = new Journal();
  /** Undefined while a worklet that has failed is being replaced. */
  #renderer: Renderer | undefined;
  #unansweredSyncs = 0;
  #levels = new Map<number, number>();
  #lastId = 0;
  #nextSweep: Seconds = 0;

  constructor(options: SamplerOptions) {
    this.context = options.context;
    this.#host = {
      send: (command) => this.#queue.add(command),
      nextId: () => ++this.#lastId,
      load: (sample, time) => this.#load(sample, time),
      levelOf: (group) => this.#levelOf(group),
    };
    this.ready = this.#open(options).then((renderer) => {
      this.#renderer = renderer;
      this.#queue.connect((commands) => this.#send(commands.concat(this.#sweep())));
    });
  }

  /** A new group that plays into an output, or inside another group. */
  createGroup(into: SamplerOutput | Group): Group {
    return new Group(this.#host, into);
  }

  /** Moves the low-pass on the `music` output. From 18 kHz up it is off. */
  setCutoff(hz: number, time: Seconds): void {
    this.#queue.add({ type: 'cutoff', hz, time });
  }

  /** Resolves once the audio thread has all that was sent. An offline render must wait for it before running on. */
  flush(): Promise<void> {
    return this.#queue.flush();
  }

  dispose(): void {
    this.#queue.close();
    this.#loaded.clear();
  }

  async #open(options: SamplerOptions): Promise<Renderer> {
    const outputs = SAMPLER_OUTPUTS.map((name) => options.outputs[name]);
    const binary = kernelBinary();
    const nodeOptions = {
      numberOfInputs: 0,
      numberOfOutputs: outputs.length,
      outputChannelCount: outputs.map(() => 2),
      processorOptions: { binary },
    };
    const replace = (): void => void this.#replace(options).catch(options.report);
    const node =
      (await canRun(binary)) &&
      (await createWorkletNode(options, PROCESSOR_NAME, source, nodeOptions, replace));
    if (!node) {
      const { NodeRenderer } = await importScript(() => import('./fallback/renderer.js'));
      if (this.#queue.isClosed) return { send: () => {} };
      return new NodeRenderer(this.context, outputs, (reply) => this.#receive(reply));
    }
    outputs.forEach((output, index) => node.connect(output, index));
    node.port.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    return {
      send(commands) {
        node.port.postMessage(commands);
        if (commands.at(-1)?.type !== 'dispose') return;
        node.port.onmessage = node.onprocessorerror = null;
        node.disconnect();
      },
    };
  }

  async #replace(options: SamplerOptions): Promise<void> {
    this.#renderer?.send([{ type: 'dispose' }]);
    this.#renderer = undefined;
    const renderer = await this.#open(options);
    if (this.#queue.isClosed) return renderer.send([{ type: 'dispose' }]);
    const syncs = Array.from({ length: this.#unansweredSyncs }, (): Command => ({ type: 'sync' }));
    (this.#renderer = renderer).send([...this.#journal.replay(this.context.currentTime), ...syncs]);
  }

  #send(commands: Command[]): void {
    for (const command of commands) {
      this.#journal.record(command);
      if (command.type === 'sync') this.#unansweredSyncs++;
    }
    this.#renderer?.send(commands);
  }

  /** Forgets the samples that lie idle, and returns the commands that unload them. */
  #sweep(): Command[] {
    const now = this.context.currentTime;
    const unloads: Command[] = [];
    if (now < this.#nextSweep || this.#queue.isClosed) return unloads;
    this.#nextSweep = now + IDLE / 4;
    for (const [sample, { id, lastUsed }] of this.#loaded) {
      if (now > lastUsed + IDLE && this.#loaded.delete(sample)) unloads.push({ type: 'unload', id });
    }
    return unloads;
  }

  #receive(reply: Reply): void {
    if (reply.type === 'levels') return void (this.#levels = reply.levels);
    this.#unansweredSyncs--;
    this.#queue.synced();
  }

  #load(sample: Sample, time: Seconds): number {
    let entry = this.#loaded.get(sample);
    if (!entry) {
      this.#loaded.set(sample, (entry = { id: ++this.#lastId, lastUsed: time }));
      this.#queue.add({ type: 'load', id: entry.id, sample });
    }
    entry.lastUsed = Math.max(entry.lastUsed, time);
    return entry.id;
  }

  #levelOf(group: number): number {
    if (this.#queue.last?.type !== 'meter') this.#queue.add({ type: 'meter' });
    return this.#levels.get(group) ?? 0;
  }
}
