import type { TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { BUILT_IN_STYLES, type BuiltInStyle } from '../../src/audio/styles/built-in/index.js';
import { loadTone } from '../../src/audio/tone/load.js';
import { heldAtFullest } from './fullest.js';
import { busAt, play, runningContext, sleep, timeFirstSound } from './game.js';

export { emptyWorklet, silence } from './game.js';

const KEYS = ['C', 'C#', 'D', 'Eb', 'E', 'F', 'F#', 'G', 'Ab', 'A', 'Bb'] as const;

let context: AudioContext | undefined;
let bus: TensionBus | undefined;
let audio: TensionAudio | undefined;

export const styles = () => BUILT_IN_STYLES;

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
export async function builtIn(style: string, level = 5, score?, custom = {}): Promise<void> {
  context ??= await runningContext();
  bus = busAt(level, { audio: { style } });
  audio = new TensionAudio(bus, { context, styles: custom });
  if (score) await audio.loadScore(score);
  // As for the rival, making the instruments is not part of the cost of playing.
  await audio.prepare(style);
  await audio.start();
  play(context, bus);
}

/** Level 5, held in the style's fullest passage. */
export async function fullest(style: BuiltInStyle): Promise<void> {
  await builtIn('held', 5, undefined, { held: await heldAtFullest(style) });
}

/** Goes through every level, so that all of the style gets used. */
export async function tour(): Promise<void> {
  for (const level of [1, 2, 3, 4, 5]) {
    bus!.setTension(level, level === 5 ? 'BOSS' : 'COMBAT');
    bus!.update(10);
    await sleep(1.2);
  }
}

export async function swap(count: number): Promise<void> {
  for (let i = 0; i < count; i++) {
    bus!.setProfile({
      audio: { style: BUILT_IN_STYLES[i % BUILT_IN_STYLES.length], key: KEYS[i % KEYS.length] },
    });
    await sleep(0.04);
  }
}

export function dispose(): void {
  bus!.dispose();
  bus = audio = undefined;
}
