import { Oscillator } from 'tone';
import { Band, type Mood, type Parts } from '../../../src/audio/composer/band.js';
import type { Layer, Patch, Style } from '../../../src/audio/index.js';
import { DEFAULT_SOUND, type SoundProfile } from '../../../src/core/profile/sound.js';
import type { Sound } from '../support/analysis.js';

export const STYLES = ['dungeon', 'synthwave', 'horror'];
export const VALUES = [0, 0.3, 0.6, 0.8, 1];

export interface Performance {
  seconds: number;
  /** Without it no step is played. */
  value?: number | ((time: number) => number);
  roomType?: string;
  sound?: Partial<SoundProfile>;
  parts?: Partial<Parts>;
  seed?: number;
  styles?: Record<string, Style>;
  sampleRate?: number;
  /** Called before each half second is rendered. */
  onChunk?: (band: Band, time: number) => unknown;
}

/** Drives a band on its own, with its four outputs summed and no limiter. */
export async function perform(options: Performance): Promise<AudioBuffer> {
  const { seconds, value, roomType = 'COMBAT', seed = 1, styles, sampleRate = 48000 } = options;
  const context = new OfflineAudioContext(2, Math.round(seconds * sampleRate), sampleRate);
  const out = context.destination;
  const band = new Band({
    context,
    outputs: { music: out, ambient: out, heartbeat: out, stingers: out },
    seed,
    styles,
  });
  const sound = { ...DEFAULT_SOUND, ...options.sound };
  const parts = { music: true, ambient: true, heartbeat: true, ...options.parts };
  await band.prepare(sound);

  let step = 0;
  let time = 0;
  const schedule = async (from: number) => {
    await options.onChunk?.(band, from);
    while (value !== undefined && time < from + 0.55) {
      const mood: Mood = { value: typeof value === 'number' ? value : value(time), roomType, sound };
      const duration = 15 / (60 + 100 * mood.value);
      band.setMood(mood, time);
      band.playStep({ step: step++, time, duration, mood, parts });
      time += duration;
    }
  };
  const failed = new Promise<never>((_, reject) => {
    for (let at = 0.5; at < seconds - 0.01; at += 0.5) {
      context
        .suspend(at)
        .then(() => schedule(at))
        .then(() => context.resume())
        .catch(reject);
    }
  });
  await schedule(0);
  return Promise.race([context.startRendering(), failed]);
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
  reverb: 0,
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
