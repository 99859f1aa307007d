import { Oscillator } from 'tone';
import { Composer } from '../../../src/audio/composer/composer.js';
import type { Layer, Patch, Style } from '../../../src/audio/index.js';
import { Sampler } from '../../../src/audio/sampler/sampler.js';
import { BUILT_IN_STYLES } from '../../../src/audio/styles/built-in/index.js';
import { StyleLibrary } from '../../../src/audio/styles/library.js';
import type { MusicInputs, Span } from '../../../src/audio/transport/types.js';
import type { WorkletHost } from '../../../src/audio/worklet/load.js';
import type { TensionBus } from '../../../src/core/index.js';
import { toLevel } from '../../../src/core/levels.js';
import { DEFAULT_SOUND, type SoundProfile } from '../../../src/core/profile/sound.js';
import type { Sound } from '../support/analysis.js';

export const STYLES: string[] = BUILT_IN_STYLES;

export interface RenderPlan {
  seconds: number;
  /** Without it no step is played. */
  value?: number | ((time: number) => number);
  sound?: Partial<SoundProfile> | ((time: number) => Partial<SoundProfile>);
  seed?: number;
  styles?: Record<string, Style>;
  sampleRate?: number;
  /** Called before each half second is rendered. */
  onChunk?: (composer: Composer, time: number) => unknown;
}

export function situationAt(value: number, sound: Partial<SoundProfile> = {}): MusicInputs {
  const level = Math.round(toLevel(value));
  const rest = { roomType: 'COMBAT', moods: {}, activeMoods: [] };
  return { value, level, target: value, sound: { ...DEFAULT_SOUND, ...sound }, ...rest };
}

/** One sixteenth of 4/4, at the default tempo of the inputs. */
export function spanAt(step: number, time: number, inputs: MusicInputs, joins = step === 0): Span {
  const bpm = 60 + 100 * inputs.value;
  const index = Math.floor(step / 16);
  const bar = { index, start: 4 * index, beats: 4 };
  return { from: step / 4, to: (step + 1) / 4, time, duration: 15 / bpm, bpm, bar, inputs, joins };
}

/** A composer with its four outputs summed, and no limiter. */
export function composerOn(host: WorkletHost, styles?: Record<string, Style>, seed = 1) {
  const out = host.context.destination;
  const sampler = new Sampler({
    ...host,
    outputs: { music: out, ambient: out, heartbeat: out, stingers: out },
  });
  const errors: Error[] = [];
  const report = (error: Error) => errors.push(error);
  return {
    sampler,
    errors,
    composer: new Composer({ sampler, styles: new StyleLibrary(styles), seed, report }),
  };
}

/** Drives a composer on its own. */
export async function renderComposer(plan: RenderPlan): Promise<AudioBuffer> {
  const { seconds, value, sound, sampleRate = 48000 } = plan;
  const context = new OfflineAudioContext(2, Math.round(seconds * sampleRate), sampleRate);
  const { sampler, composer } = composerOn({ context }, plan.styles, plan.seed);
  const at = (time: number) =>
    situationAt(
      typeof value === 'function' ? value(time) : (value ?? 0),
      typeof sound === 'function' ? sound(time) : sound,
    );
  await composer.prepare(at(0).sound.style);
  composer.follow(at(0), 0);

  let step = 0;
  let time = 0;
  const schedule = async (from: number) => {
    await plan.onChunk?.(composer, from);
    while (value !== undefined && time < from + 0.55) {
      const span = spanAt(step++, time, at(time));
      composer.follow(span.inputs, time);
      composer.play(span);
      time += span.duration;
    }
    await sampler.flush();
  };
  const failed = new Promise<never>((_, reject) => {
    for (let from = 0.5; from < seconds - 0.01; from += 0.5) {
      context
        .suspend(from)
        .then(() => schedule(from))
        .then(() => context.resume())
        .catch(reject);
    }
  });
  await schedule(0);
  try {
    return await Promise.race([context.startRendering(), failed]);
  } finally {
    composer.dispose();
    sampler.dispose();
  }
}

/** Enters each room at its time. */
export function visit(
  rooms: [time: number, level: number, type?: string][],
): (bus: TensionBus, time: number) => void {
  const left = [...rooms];
  return (bus, time) => {
    while (left[0] && left[0][0] <= time) {
      const [, level, type] = left.shift()!;
      bus.setTension(level, type);
    }
  };
}

/** Layer curves that leave only the named layers as they are. */
export function solo(...kept: Layer[]): SoundProfile['layers'] {
  const layers = { ...DEFAULT_SOUND.layers };
  for (const layer of Object.keys(layers) as Layer[]) if (!kept.includes(layer)) layers[layer] = [[0, 0]];
  return layers;
}

export const sinePatch: Patch = ({ context, output, frequency }) =>
  new Oscillator({ context, frequency, type: 'sine' }).connect(output).start(0);

const sine = {
  patch: sinePatch,
  duration: 0.6,
  loop: true,
  attack: 0.3,
  release: 0.2,
  room: 0,
  decibels: -6,
};

/** A held sine on every layer of the music: nothing in it can hide a click or a wrong pitch. */
export const SINES: Style = {
  instruments: { pad: sine, bass: sine, lead: sine, arp: sine, kick: sine },
  levels: [
    {
      scale: [0, 2, 4, 5, 7, 9, 11],
      voicing: [0, 2, 4],
      progressions: ['1111'],
      parts: { pad: 'X', bass: 'XX', lead: '1234', arp: '12', kick: 'X' },
    },
  ],
  rooms: {},
  form: {},
  reverb: 0,
  humanize: 0,
};

/** The frequency of a lone tone, from its upward zero crossings. */
export function pitchOf(sound: Sound): number {
  const data = sound.getChannelData(0);
  const crossings: number[] = [];
  for (let i = 1; i < data.length; i++) {
    if (data[i - 1]! < 0 && data[i]! >= 0) crossings.push(i - data[i]! / (data[i]! - data[i - 1]!));
  }
  return ((crossings.length - 1) * sound.sampleRate) / (crossings.at(-1)! - crossings[0]!);
}
