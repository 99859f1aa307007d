import { expectNumber, expectOptions } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { ProfileInput } from '../../core/profile/index.js';
import type { Recording } from '../../core/recording/schema.js';
import type { StepEvent } from '../transport/grid.js';
import type { Channel } from '../mixer/mixer.js';
import { Conductor } from '../transport/conductor.js';
import { type MusicOptions, Stage } from '../transport/stage.js';
import type { FileOptions } from '../score/files.js';
import { ScoreLoader } from '../score/loader.js';
import type { Score } from '../score/types.js';
import { nextTask } from './next-task.js';
import { openSource, type RenderScript } from './source.js';

/** What `renderAudio` plays with, and how it reports back. */
export interface RenderOptions extends MusicOptions, FileOptions {
  /** Default: a recording's own, or else the defaults. */
  profile?: ProfileInput;
  /** A recorded score to play in place of the built-in one. */
  score?: Score | string | URL;
  /** Default 48000. */
  sampleRate?: number;
  volumes?: Partial<Record<Channel, number>>;
  /** Called with 0..1. */
  onProgress?: (progress: number) => void;
  /** Called for each step, with its time in the buffer. */
  onStep?: (step: StepEvent) => void;
  signal?: AbortSignal;
}

const UPDATES_PER_SECOND = 60;
/** A context visits every scheduled node in every block, so scheduling it all at once would take quadratic time. */
const CHUNK: Seconds = 0.5;
/** Where a context cannot be suspended (Firefox), each stretch gets a new one, which runs in before it takes over. */
const STRETCH: Seconds = 30;
const RUN_IN: Seconds = 13;
const SPLICE: Seconds = 0.05;
/** A stereo buffer of this length is 1.4 GB at 48 kHz. */
const LONGEST: Seconds = 3600;

interface Stretch {
  readonly context: OfflineAudioContext;
  readonly stage: Stage;
  /** The context's 0, and the part of the whole that it supplies. */
  readonly origin: Seconds;
  readonly from: Seconds;
  readonly to: Seconds;
}

function splice(whole: AudioBuffer, part: AudioBuffer, { origin, from }: Stretch): void {
  const { sampleRate } = whole;
  const overlap = from > 0 ? Math.round(SPLICE * sampleRate) : 0;
  for (const channel of [0, 1]) {
    const target = whole.getChannelData(channel).subarray(from * sampleRate);
    const data = part.getChannelData(channel).subarray((from - origin) * sampleRate);
    for (let i = 0; i < Math.min(overlap, data.length); i++)
      data[i]! += (target[i]! - data[i]!) * (1 - i / overlap);
    target.set(data);
  }
}

/** Renders a recording or a script through the same score and mixer as live play, without freezing the page. */
export async function renderAudio(
  input: Recording | RenderScript,
  options: RenderOptions = {},
): Promise<AudioBuffer> {
  expectOptions(options, 'renderAudio', [
    'files',
    'baseUrl',
    'onProgress',
    'signal',
    'seed',
    'styles',
    'profile',
    'score',
    'sampleRate',
    'volumes',
    'onStep',
  ]);
  const { seed = 0, volumes = {}, score, signal, onProgress, onStep } = options;
  const sampleRate = Math.round(
    expectNumber(options.sampleRate ?? 48000, 'renderAudio: sampleRate', 8000, 96000),
  );
  const source = openSource(input, options.profile);
  const { bus } = source;
  const duration = expectNumber(source.duration, 'renderAudio: duration', 0.001, LONGEST);
  const length = Math.round(duration * sampleRate);
  const suspends = 'suspend' in OfflineAudioContext.prototype;
  const stretches: Stretch[] = [];
  let updates = 0;
  const now = (): Seconds => updates / UPDATES_PER_SECOND;
  const conductor = new Conductor(
    bus,
    seed,
    { now, heard: now },
    (step) => step.time < duration && onStep?.(step),
  );

  const open = (from: Seconds): Stretch => {
    const origin = Math.max(0, from - RUN_IN);
    const to = suspends ? duration : Math.min(duration, from + STRETCH);
    const end = Math.min(length, Math.round((to + SPLICE) * sampleRate));
    const context = new OfflineAudioContext(2, end - origin * sampleRate, sampleRate);
    const stage = new Stage({ context, destination: context.destination }, options, origin);
    const stretch = { context, stage, origin, from, to };
    conductor.stages.push(stage);
    stretches.push(stretch);
    for (const [channel, volume] of Object.entries(volumes))
      stage.mixer.setVolume(channel as Channel, volume, true);
    return stretch;
  };

  const prepare = (): Promise<unknown> | undefined => {
    const waits = conductor.stages.flatMap((stage) => stage.prepare(bus.profile.audio) ?? []);
    return waits.length > 0 ? Promise.all(waits) : undefined;
  };

  const conductUntil = async (time: Seconds): Promise<void> => {
    while (now() < time) {
      updates++;
      source.advance(1 / UPDATES_PER_SECOND, now());
      const last = stretches.at(-1)!;
      const added = last.to < duration && now() >= last.to - RUN_IN ? open(last.to) : undefined;
      const preparing = prepare();
      if (preparing) await preparing;
      if (added) {
        added.stage.band.takeOver(last.stage.band);
        conductor.admit(added.stage);
      }
      conductor.tick();
      if (!suspends && updates % UPDATES_PER_SECOND === 0) await nextTask();
      signal?.throwIfAborted();
    }
    onProgress?.(Math.min(0.99, now() / duration));
  };

  // A suspended context lives on until it has run to its end, which takes no time with nothing connected.
  let suspendedContext: OfflineAudioContext | undefined;
  try {
    const { context } = open(0);
    source.advance(0, 0);
    if (score) {
      const loader = new ScoreLoader(bus, context, (library) => (conductor.library = library));
      await loader.load(score, { ...options, memoryBudget: Infinity, onProgress: undefined });
    }
    await prepare();
    signal?.throwIfAborted();
    conductor.start(0);
    let whole: AudioBuffer;
    if (suspends) {
      let rendering: Promise<AudioBuffer> | undefined;
      for (let time = CHUNK; time < duration + CHUNK; time += CHUNK) {
        // A little beyond the chunk, since a context stops only between blocks.
        await conductUntil(Math.min(duration, time + 0.05));
        const suspended = time < duration - 0.05 ? context.suspend(time) : undefined;
        if (rendering) await context.resume();
        else rendering = context.startRendering();
        if (!suspended) break;
        await Promise.race([suspended, rendering]);
        suspendedContext = context;
      }
      whole = await rendering!;
    } else {
      whole = context.createBuffer(2, length, sampleRate);
      for (let stretch; (stretch = stretches[0]); stretches.shift()) {
        await conductUntil(Math.min(duration, stretch.to + SPLICE));
        splice(whole, await stretch.context.startRendering(), stretch);
        conductor.stages.shift()!.dispose();
      }
    }
    signal?.throwIfAborted();
    onProgress?.(1);
    return whole;
  } finally {
    for (const stage of conductor.stages) stage.dispose();
    bus.dispose();
    suspendedContext?.resume().catch(() => {});
  }
}
