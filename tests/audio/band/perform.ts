import { Band, type Mood, type Parts } from '../../../src/audio/band/band.js';
import type { Style } from '../../../src/audio/band/styles/types.js';
import { DEFAULT_SOUND, type SoundProfile } from '../../../src/core/profile/sound.js';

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
