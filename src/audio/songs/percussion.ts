// The style's drums, played where an arranged song's own hits fall.
import { sampleCurve } from '../../core/curve.js';
import { toLevel } from '../../core/levels.js';
import { clamp, type Seconds } from '../../core/math.js';
import type { Group } from '../sampler/group.js';
import type { Sampler } from '../sampler/sampler.js';
import type { NoteEvent } from '../sampler/types.js';
import { type Fade, fadeGain } from '../score/fades.js';
import { instrumentsIn, type StyleInstruments, type StyleLibrary } from '../styles/index.js';
import { EPSILON, type MusicInputs, type Span, timeIn } from '../transport/types.js';
import type { SongDrums } from '../score/song-types.js';
import type { RouteBar } from './route.js';

type Role = keyof SongDrums | 'crash';
type Kit = Record<Role, Pick<NoteEvent, 'instrument' | 'pan'> & { gain: number }>;

/** For each role, the first of these that the style plays. Every style has the first, if it plays none. */
const INSTRUMENTS: Record<Role, readonly string[]> = {
  kick: ['kick', 'tom', 'conga'],
  snare: ['snare', 'clap', 'rim', 'woodblock'],
  cymbal: ['hat', 'shaker', 'ride'],
  crash: ['crash', 'triangle'],
};
/** From this level on, the snare, the crash and the quickest cymbals play too. */
const FULL_LEVEL = 5;
/** How long a drum may ring. */
const RING: Seconds = 4;

async function loadKit(style: StyleInstruments): Promise<Kit> {
  const played = style.style.levels.flatMap(instrumentsIn);
  const roles = Object.entries(INSTRUMENTS).map(async ([role, names]) => {
    const name = names.find((each) => played.includes(each)) ?? names[0]!;
    const { decibels = 0, pan } = style.describe(name);
    return [role, { instrument: await style.load(name), gain: 10 ** (decibels / 20), pan }] as const;
  });
  return Object.fromEntries(await Promise.all(roles)) as Kit;
}

/** A song's drums in each style that has been asked for. */
export class Kits {
  readonly #styles: StyleLibrary;
  readonly #kits = new Map<string, { loading: Promise<void>; ready?: Kit }>();
  #playing: Kit | undefined;

  constructor(styles: StyleLibrary) {
    this.#styles = styles;
  }

  prepare(style: string): Promise<void> {
    const entry = this.#kits.get(style) ?? {
      loading: this.#styles
        .load(style)
        .then(loadKit)
        .then((kit): void => void (entry.ready = kit)),
    };
    this.#kits.set(style, entry);
    entry.loading.catch(() => this.#kits.delete(style));
    return entry.loading;
  }

  keep(styles: readonly string[]): void {
    for (const style of this.#kits.keys()) if (!styles.includes(style)) this.#kits.delete(style);
  }

  /** Until a style is ready, the last one plays on. */
  get(style: string): Kit | undefined {
    return (this.#playing = this.#kits.get(style)?.ready ?? this.#playing);
  }
}

/** The hits of a bar, as `[role, beat in the bar, velocity]`. */
export function hitsOf(bar: RouteBar, isFull: boolean): [role: Role, beat: number, velocity: number][] {
  const { bars, bpm } = bar.edition.layout;
  const { passage } = bars[bar.number]!;
  // A bar of odd length has no place in the pattern.
  const beats = bars[bar.number - 1]?.beats ?? bar.beats;
  if (!bpm || !passage || bar.isBridge || beats !== bar.beats) return [];
  const drums = passage.drums ?? { kick: 'x', cymbal: 'x'.repeat(Math.ceil(beats)) };
  const hits = (['kick', 'snare', 'cymbal'] as const).flatMap((role) =>
    (drums[role] ?? '').split('').flatMap((step, i, { length }): [Role, number, number][] => {
      const beat = (i * beats) / length;
      const isOn = (unit: number): boolean => Math.abs(beat / unit - Math.round(beat / unit)) < EPSILON;
      if (step !== 'x' || (!isFull && (role === 'snare' || !isOn(role === 'kick' ? 1 : 0.5)))) return [];
      return [[role, beat, (isFull ? 1 : 0.8) * (isOn(1) ? 0.9 : isOn(0.5) ? 0.7 : 0.5)]];
    }),
  );
  const opensPassage = passage !== bars[bar.number - 1]?.passage && hits.some(([, beat]) => beat === 0);
  return isFull && opensPassage ? [...hits, ['crash', 0, 0.8]] : hits;
}

export class Percussion {
  /** By level and mute. */
  gain = 0;
  readonly #group: Group;
  readonly #kits: Kits;
  #sent: { id: number; time: Seconds }[] = [];

  constructor(sampler: Sampler, kits: Kits) {
    this.#group = sampler.createGroup('music');
    this.#group.set('gain', 0, 0, 0);
    this.#kits = kits;
  }

  follow({ value, sound }: MusicInputs, isMuted: boolean, time: Seconds): void {
    const gain = isMuted
      ? 0
      : clamp(2 * (toLevel(value) - 3.5)) * sampleCurve(sound.layers.percussion, value);
    this.#group.set('gain', (this.gain = gain), time);
  }

  play(span: Span, bar: RouteBar, fades: readonly Fade[]): void {
    const kit = this.#kits.get(span.inputs.sound.style);
    this.#sent = this.#sent.filter(({ time }) => time > span.time - 1);
    if (!kit || toLevel(span.inputs.value) <= 3.5) return;
    for (const [role, inBar, velocity] of hitsOf(bar, span.inputs.level >= FULL_LEVEL)) {
      const beat = bar.start + inBar;
      if (beat < span.from - EPSILON || beat > span.to - EPSILON) continue;
      const time = timeIn(span, beat);
      const gain = kit[role].gain * fadeGain(fades, time + 0.01);
      if (gain > 0)
        this.#sent.push({
          id: this.#group.play({ ...kit[role], gain, pitch: 0, velocity, time, duration: RING }),
          time,
        });
    }
  }

  rewind(time: Seconds): void {
    for (const note of this.#sent)
      if (note.time > time - EPSILON) this.#group.release(note.id, time - EPSILON);
  }

  dispose(time: Seconds): void {
    this.#group.dispose(time, 0.1);
  }
}
