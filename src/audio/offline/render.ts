import { portOf } from '../../core/bus/port.js';
import { expectNumber, expectOptions, expectThat } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import type { Seconds } from '../../core/math.js';
import type { ProfileInput } from '../../core/profile/index.js';
import type { Recording } from '../../core/recording/schema.js';
import { AudioEngine, type MusicOptions } from '../engine.js';
import type { Channel } from '../mixer/channels.js';
import type { FileOptions } from '../assets/given-files.js';
import type { PieceSource, PlayOptions } from '../score/piece.js';
import type { Score } from '../score/types.js';
import type { StepEvent } from '../transport/types.js';
import { nextTask } from '../worker/next-task.js';
import { openDriver, type RenderScript } from './driver.js';

/** What `renderAudio` plays with, and how it reports back. */
export interface RenderOptions extends MusicOptions, FileOptions {
  /** Default: a recording's own, or else the defaults. */
  profile?: ProfileInput;
  /** A recorded score to play in place of the built-in one. */
  score?: Score | string | URL;
  /** Or one song or MIDI file, as `audio.play` takes it. */
  play?: Omit<PlayOptions, 'fade'> & { src: PieceSource };
  /** Default 48000. */
  sampleRate?: number;
  volumes?: Partial<Record<Channel, number>>;
  /** Called with 0..1. */
  onProgress?: (progress: number) => void;
  /** Called for each step, with its time in the buffer. */
  onStep?: (step: StepEvent) => void;
  signal?: AbortSignal;
}

const OPTIONS = [
  'files',
  'baseUrl',
  'onProgress',
  'signal',
  'seed',
  'styles',
  'profile',
  'score',
  'play',
  'sampleRate',
  'volumes',
  'onStep',
] as const;
const UPDATES_PER_SECOND = 60;
/** A context visits every scheduled node in every block, so scheduling it all at once would take quadratic time. */
const CHUNK: Seconds = 0.5;
/** A context stops only between blocks, so each chunk is scheduled a little beyond its end. */
const OVERLAP: Seconds = 0.05;
/** A stereo buffer of this length is 1.4 GB at 48 kHz. */
const LONGEST: Seconds = 3600;

/** Follows a render from inside, for one whose length the music decides. */
export interface RenderWatcher {
  onStep(step: StepEvent, engine: AudioEngine): void;
  /** Asked before each update. Once it is true nothing more is scheduled. */
  isDone(time: Seconds, engine: AudioEngine): boolean;
}

/** Renders while `scheduleUntil` keeps ahead of it and returns true. Firefox cannot suspend a render, so there all is scheduled first. */
async function renderInChunks(
  context: OfflineAudioContext,
  duration: Seconds,
  scheduleUntil: (time: Seconds) => Promise<boolean>,
): Promise<AudioBuffer> {
  const chunk = 'suspend' in OfflineAudioContext.prototype ? CHUNK : Infinity;
  let rendering: Promise<AudioBuffer> | undefined;
  for (let time = chunk; ; time += chunk) {
    const goesOn = await scheduleUntil(Math.min(duration, time + OVERLAP));
    const suspended = goesOn && time < duration - OVERLAP ? context.suspend(time) : undefined;
    if (rendering) await context.resume();
    else rendering = context.startRendering();
    if (!suspended) return rendering;
    await Promise.race([suspended, rendering]);
  }
}

/** Renders a recording or a script through the same score and mixer as live play, without freezing the page. */
export function renderAudio(
  input: Recording | RenderScript,
  options: RenderOptions = {},
): Promise<AudioBuffer> {
  return renderWatched(input, options);
}

export async function renderWatched(
  input: Recording | RenderScript,
  options: RenderOptions,
  watcher?: RenderWatcher,
): Promise<AudioBuffer> {
  expectOptions(options, 'renderAudio', OPTIONS);
  const { volumes = {}, score, play, files, baseUrl, signal, onProgress, onStep } = options;
  expectThat(!play || !score, 'renderAudio: play', 'nothing, since there is a score', play);
  expectThat(!play || isRecord(play), 'renderAudio: play', 'an object such as { src: "title.mp3" }', play);
  const sampleRate = Math.round(
    expectNumber(options.sampleRate ?? 48000, 'renderAudio: sampleRate', 8000, 96000),
  );
  const driver = openDriver(input, options.profile);
  const { bus } = driver;
  const report = (error: Error): void => portOf(bus, 'renderAudio').report(error.message, error);
  for (const name of 'version' in input ? [] : OPTIONS.filter((option) => option in input))
    report(new TypeError(`renderAudio: "${name}" is ignored in the script. Pass it in the second argument.`));
  const duration = expectNumber(driver.duration, 'renderAudio: duration', 0.001, LONGEST);
  const context = new OfflineAudioContext(2, Math.round(duration * sampleRate), sampleRate);
  let updates = 0;
  const now = (): Seconds => updates / UPDATES_PER_SECOND;
  let engine: AudioEngine | undefined;
  try {
    const playing: AudioEngine = (engine = new AudioEngine(
      bus,
      { context, destination: context.destination },
      options,
      {
        time: { now, heard: now },
        onStep: (step) => {
          watcher?.onStep(step, playing);
          if (step.time < duration) onStep?.(step);
        },
        report,
      },
    ));
    for (const [channel, volume] of Object.entries(volumes))
      playing.mixer.setVolume(channel as Channel, volume);
    driver.advance(0, 0);
    const loading = { files, baseUrl, signal, memoryBudget: Infinity };
    if (score) await playing.score.load(score, loading);
    if (play) {
      const { src, ...how } = play;
      await playing.score.play(src, how, loading);
    }
    await playing.prepareWhole();
    signal?.throwIfAborted();
    playing.start(0);
    const buffer = await renderInChunks(context, duration, async (time) => {
      while (now() < time) {
        if (watcher?.isDone(now(), playing)) {
          await playing.flush();
          return false;
        }
        updates++;
        driver.advance(1 / UPDATES_PER_SECOND, now());
        const preparing = playing.prepareWhole();
        if (preparing) await preparing;
        playing.tick();
        if (updates % UPDATES_PER_SECOND === 0) await nextTask();
        signal?.throwIfAborted();
      }
      await playing.flush();
      onProgress?.(Math.min(0.99, now() / duration));
      return true;
    });
    signal?.throwIfAborted();
    onProgress?.(1);
    return buffer;
  } finally {
    bus.dispose();
    engine?.detach();
    engine?.dispose();
    // A suspended context lives on until it has run to its end, which takes no time with nothing connected.
    if (context.state === 'suspended' && context.currentTime > 0) context.resume().catch(() => {});
  }
}
