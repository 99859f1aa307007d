import { type BarPlan, planBar } from '../../../src/audio/composer/bar-plan.js';
import type { Note, Scene } from '../../../src/audio/composer/compose.js';
import { faintLayers, gainsFor } from '../../../src/audio/composer/layers.js';
import type { FullStyle } from '../../../src/audio/styles/index.js';
import type { MusicInputs } from '../../../src/audio/transport/types.js';
import { toValue } from '../../../src/core/levels.js';
import { DEFAULT_SOUND } from '../../../src/core/profile/sound.js';

export const count = (length: number) => Array.from({ length }, (_, i) => i);

function gainsAt(style: FullStyle, level: number, roomType: string) {
  return gainsFor({ value: toValue(level), roomType, sound: DEFAULT_SOUND } as MusicInputs, style);
}

/** What the composer is asked for under the default profile. */
export function sceneOf(style: FullStyle, level: number, more: Partial<Scene> = {}): Scene {
  const faint = faintLayers(gainsAt(style, level, more.roomType ?? ''));
  return { style, seed: 1, key: 2, roomType: '', level, faint, ...more };
}

/** Plans bar after bar, from the top or on from a bar that has been played. */
export function perform(scenes: Scene[], last?: BarPlan): BarPlan[] {
  return scenes.map((scene) => (last = planBar(last, last ? last.bar + 1 : 0, scene)));
}

export function stay(scene: Scene, bars: number, last?: BarPlan): BarPlan[] {
  return perform(Array(bars).fill(scene), last);
}

/** The notes of the music that the default profile lets through. */
export function heard({ notes, scene: { style, level, roomType } }: BarPlan): Note[] {
  const gains = gainsAt(style, level, roomType);
  return notes.filter(
    ({ instrument, role }) => role !== 'ambience' && gains[style.instruments[instrument]!.layer] > 0,
  );
}

export function pitched(plan: BarPlan): Note[] {
  return heard(plan).filter(({ instrument }) => plan.scene.style.instruments[instrument]!.note !== undefined);
}

export function playersIn(plans: BarPlan[], role?: Note['role']): string[] {
  const notes = plans.flatMap(heard).filter((note) => !role || note.role === role);
  return [...new Set(notes.map(({ instrument }) => instrument))].sort();
}

/** Splits bars into their passages. */
export function passagesOf(plans: BarPlan[]): BarPlan[][] {
  const starts = count(plans.length).filter((i) => i === 0 || plans[i]!.progress.place.bar === 0);
  return starts.map((start, i) => plans.slice(start, starts[i + 1]));
}

export const nameOf = (plan: BarPlan) => plan.progress.place.passage.name;
export const spell = (notes: Note[]) =>
  notes.map((note) => `${note.instrument} ${note.step} ${note.pitch}`).join();
