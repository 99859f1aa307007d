import type { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { loadTone } from '../../src/audio/tone/load.js';
import { busAt, play, runningContext, sleep, timeFirstSound } from './game.js';

export { emptyWorklet, silence } from './game.js';

const KEYS = ['C', 'C#', 'D', 'Eb', 'E', 'F', 'F#', 'G', 'Ab', 'A', 'Bb'] as const;

let context: AudioContext | undefined;
let bus: TensionBus | undefined;
let audio: TensionAudio | undefined;

/** The release imports Tone with itself, so for a like comparison it is loaded before the clock starts. */
export async function firstSound(style: string, level: number, preloadsTone: boolean): Promise<number> {
  if (preloadsTone) await loadTone();
  return timeFirstSound(busAt(level, { audio: { style } }), TensionAudio);
}

/** All that is not ours: the context and the libraries' code. */
export async function setUp(): Promise<void> {
  await loadTone();
  context = await runningContext();
}

/** The built-in music, or with `score` a composer's. */
export async function builtIn(style: string, level = 5, score?): Promise<void> {
  context ??= await runningContext();
  bus = busAt(level, { audio: { style } });
  audio = new TensionAudio(bus, { context });
  if (score) await audio.loadScore(score);
  // As for the rival, making the instruments is not part of the cost of playing.
  await audio.prepare(style);
  await audio.start();
  play(context, bus);
}

/** Goes through every level, so that all of the style gets used. */
export async function tour(): Promise<void> {
  for (const level of [1, 2, 3, 4, 5]) {
    bus!.setTension(level, level === 5 ? 'BOSS' : 'COMBAT');
    bus!.update(10);
    await sleep(1.2);
  }
}

export async function swap(styles: string[], count: number): Promise<void> {
  for (let i = 0; i < count; i++) {
    bus!.setProfile({ audio: { style: styles[i % styles.length], key: KEYS[i % KEYS.length] } });
    await sleep(0.04);
  }
}

export function dispose(): void {
  bus!.dispose();
  bus = audio = undefined;
}
