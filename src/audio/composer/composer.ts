import type { Seconds } from '../../core/math.js';
import { KEYS } from '../../core/profile/sound.js';
import { hashSeed, type Seed } from '../../core/random.js';
import type { Sampler } from '../sampler/sampler.js';
import { type Layer, STEPS_PER_BAR, type StyleInstruments, type StyleLibrary } from '../styles/index.js';
import {
  type BuiltInSource,
  type Cancel,
  EPSILON,
  type Harmony,
  type Parts,
  type MusicInputs,
  type Span,
} from '../transport/types.js';
import { type BarPlan, planBar } from './bar-plan.js';
import { countUp, wrap } from '../theory/pitch.js';
import { eachLayer, faintLayers, gainsFor, Layers, PART_OF } from './layers.js';
import { everythingFor, loadAll, type Need, neededFor, openingOf } from './loading.js';
import { noteEvent } from './note-event.js';
import { playRiser, playTogether, stingerIn, stingerPitches } from './stingers.js';
import { Voices } from './voices.js';

export interface ComposerOptions {
  sampler: Sampler;
  styles: StyleLibrary;
  seed: Seed;
  /** Hears of an instrument that failed to render in the background. */
  report: (error: Error) => void;
}

/** Which note of the harmony to play, counted upward from 0. */
export type NoteChoice = { chordTone: number } | { scaleStep: number };

const ALL_PARTS: Parts = { music: true, ambient: true, heartbeat: true };
/** The music ducks under a stinger that is longer than this, which may outlast its chord. */
const SHORT_STINGER: Seconds = 1;
/** How long the old music takes to leave. Two keys clash more than two styles do. */
const STYLE_FADE: Seconds = 0.8;
const KEY_FADE: Seconds = 0.3;
/** How long `playNote` holds an instrument that would otherwise go on. */
const NOTE_LENGTH: Seconds = 0.4;

const nothing: Cancel = () => {};

/** Plays the built-in music, the ambience, the heartbeat and the stingers. It has no clock: it is given spans. */
export class Composer implements BuiltInSource {
  readonly #sampler: Sampler;
  readonly #styles: StyleLibrary;
  readonly #seed: number;
  readonly #report: (error: Error) => void;
  readonly #layers: Layers;
  /** The styles that can take over, in the order in which they became ready. */
  readonly #prepared = new Map<string, StyleInstruments>();
  /** Instruments that were asked for in the background, so that one that fails is tried and reported once. */
  readonly #asked = new WeakMap<StyleInstruments, Set<string>>();
  #kept: readonly string[] | undefined;
  #voices: Voices | undefined;
  #plan: BarPlan | undefined;
  #inputs: MusicInputs | undefined;
  #parts = ALL_PARTS;
  #disposed = false;

  constructor({ sampler, styles, seed, report }: ComposerOptions) {
    this.#seed = hashSeed(seed);
    this.#sampler = sampler;
    this.#styles = styles;
    this.#report = report;
    this.#layers = new Layers(sampler);
  }

  get style(): string | null {
    return this.#voices?.instruments.name ?? null;
  }

  /**
   * Renders a style's instruments. Given a `need`, it resolves as soon as the music can begin, and the rest follow in
   * the background. It rejects on an unknown name or a patch that fails.
   */
  async prepare(name: string, need?: Need): Promise<void> {
    if (this.#disposed) return;
    const instruments = await this.#styles.load(name);
    if (this.#disposed) return;
    const everything = everythingFor(instruments.style, need?.parts ?? ALL_PARTS);
    const needed = need ? neededFor(instruments.style, need) : everything;
    await loadAll(instruments, need && !this.#voices ? openingOf(instruments.style, needed) : needed);
    if (this.#disposed) return;
    this.#prepared.set(name, instruments);
    void this.#loadInTurn(instruments, [...needed, ...everything]);
  }

  /** Lets go of every style but these and the one that is playing. */
  keep(names: readonly string[]): void {
    this.#kept = names;
    const kept = [...names, this.style ?? ''];
    for (const name of this.#prepared.keys()) if (!kept.includes(name)) this.#prepared.delete(name);
    this.#styles.keep(kept);
  }

  follow(inputs: MusicInputs, time: Seconds): void {
    this.#inputs = inputs;
    this.#layers.follow(inputs, this.#styles.find(inputs.sound.style), time);
  }

  setParts(parts: Parts, time: Seconds, fade: Seconds): void {
    this.#layers.fadeMusic(parts.music, time, fade);
    const grows = parts.music && !this.#parts.music;
    this.#parts = parts;
    const instruments = this.#instruments;
    if (grows && instruments) void this.#loadInTurn(instruments, everythingFor(instruments.style, parts));
  }

  play(span: Span): Harmony | null {
    const { inputs, bar, joins } = span;
    const beat = span.from - bar.start;
    const onBeat = Math.abs(beat - Math.round(beat)) < EPSILON;
    const changed = (onBeat || joins || !this.#voices) && this.#changeVoices(inputs, span.time);
    const voices = this.#voices;
    if (!voices) return null;
    if (joins && !changed) voices.stop(span.time);

    const { style } = voices.instruments;
    const last = this.#plan;
    const { level, roomType } = inputs;
    const gains = gainsFor(inputs, style);
    const wanted = { style, seed: this.#seed, key: voices.key, level, roomType, faint: faintLayers(gains) };
    const plan = (this.#plan = planBar(last, Math.max(0, bar.index), wanted, joins || changed));
    const playing = eachLayer((layer) => gains[layer] > 0 && this.#parts[PART_OF[layer]]);
    // A bar longer than four beats begins its patterns again.
    const from = wrap(4 * beat + EPSILON, STEPS_PER_BAR) - EPSILON;
    const to = from + 4 * (span.to - span.from);
    const newBar = from < EPSILON || plan.bar !== last?.bar;
    voices.play(plan, { from, to, time: span.time, stepDuration: 15 / span.bpm, newBar, playing });
    if (playing.heartbeat && onBeat && !bar.isFree) voices.playHeartbeat(span.time, 60 / span.bpm);
    return plan.harmony;
  }

  stop(time: Seconds): void {
    this.#voices?.stop(time);
  }

  /** Until a style is prepared, no name is known to be wrong. */
  hasStinger(name: string): boolean {
    const instruments = this.#instruments;
    return !instruments || stingerIn(instruments.style, name) !== undefined;
  }

  playStinger(name: string, time: Seconds, gain: number, harmony: Harmony | null): Cancel {
    const instruments = this.#instruments;
    if (!instruments || !gain) return nothing;
    const pitches = stingerPitches(instruments.style, name, harmony ?? this.#keyHarmony());
    const names = pitches.map(({ instrument }) => instrument);
    const length = Math.max(...pitches.map((note) => note.start + note.length));
    return this.#whenLoaded(instruments, names, time, (from) => {
      const events = pitches.map((note) => ({
        ...noteEvent(instruments, note, from + note.start),
        duration: Math.max(note.length, EPSILON),
      }));
      const cancel = playTogether(this.#sampler, instruments.style, events, gain);
      const restore = length > SHORT_STINGER ? this.#layers.duckUnderStinger(from, from + length) : nothing;
      return (at) => [cancel, restore].forEach((undo) => undo(at));
    });
  }

  playRiser(from: Seconds, to: Seconds, harmony: Harmony | null): Cancel {
    const instruments = this.#instruments;
    if (!instruments) return nothing;
    return this.#whenLoaded(instruments, ['hiss', 'pad'], from, (time) =>
      playRiser(this.#sampler, instruments, harmony ?? this.#keyHarmony(), time, to),
    );
  }

  /** Throws on an unknown instrument. */
  playNote(
    instrument: string,
    choice: NoteChoice,
    harmony: Harmony | null,
    time: Seconds,
    gain: number,
  ): void {
    const instruments = this.#instruments;
    if (!instruments) return;
    const { note } = instruments.describe(instrument, 'playNote: instrument');
    const { chord, scale } = harmony ?? this.#keyHarmony();
    const [pitchClasses, count] =
      'chordTone' in choice ? [chord, choice.chordTone] : [scale, choice.scaleStep];
    const counted = note ? countUp(pitchClasses, count, note) : 0;
    // A count that keeps rising, such as a combo, goes round in the top octave.
    const pitch = counted > 108 ? 97 + wrap(counted - 97, 12) : counted < 0 ? wrap(counted, 12) : counted;
    this.#whenLoaded(instruments, [instrument], time, (from) => {
      const event = noteEvent(instruments, { instrument, pitch, velocity: 1 }, from);
      return playTogether(
        this.#sampler,
        instruments.style,
        [{ ...event, duration: NOTE_LENGTH, envelopeScale: 0.5 }],
        gain,
      );
    });
  }

  meters(): Record<Layer, number> {
    return this.#layers.meters();
  }

  dispose(): void {
    this.#disposed = true;
    this.#voices = undefined;
    this.#prepared.clear();
    this.#layers.dispose();
    this.#styles.dispose();
  }

  /** The style that is playing or, before the first span, the one that will. */
  get #instruments(): StyleInstruments | undefined {
    const wanted = this.#prepared.get(this.#inputs?.sound.style ?? '');
    return this.#voices?.instruments ?? wanted ?? this.#prepared.values().next().value;
  }

  /** For music that tells no harmony: the profile's key note and its fifth, which suit major and minor alike. */
  #keyHarmony(): Harmony {
    const key = this.#inputs?.sound.key ?? 'D';
    const above = (semitones: number[]): number[] => semitones.map((by) => (KEYS.indexOf(key) + by) % 12);
    return { key, scale: above([0, 2, 5, 7]), chord: above([0, 7]) };
  }

  /** Crossfades to the style and key that are asked for, as far as they are ready. Returns whether it did. */
  #changeVoices({ sound }: MusicInputs, time: Seconds): boolean {
    const old = this.#voices;
    const instruments = this.#prepared.get(sound.style) ?? this.#instruments;
    const key = KEYS.indexOf(sound.key);
    if (!instruments || (instruments === old?.instruments && key === old.key)) return false;
    old?.fadeOut(time, key === old.key ? STYLE_FADE : KEY_FADE);
    const load = (name: string): void => void this.#load(instruments, name);
    this.#voices = new Voices(this.#sampler, this.#layers.groups, instruments, key, load);
    if (this.#kept) this.keep(this.#kept);
    return true;
  }

  /** A sound whose instruments are still to be rendered comes a little late, which is better than never. */
  #whenLoaded(
    instruments: StyleInstruments,
    names: string[],
    time: Seconds,
    play: (time: Seconds) => Cancel,
  ): Cancel {
    if (names.every((name) => instruments.get(name))) return play(time);
    let cancel: Cancel | undefined;
    loadAll(instruments, names).then(() => {
      cancel ??= play(Math.max(time, this.#sampler.context.currentTime));
    }, this.#report);
    return (at) => (cancel ??= nothing)(at);
  }

  /** One at a time, so that an instrument that is needed now does not wait behind them all. */
  async #loadInTurn(instruments: StyleInstruments, names: string[]): Promise<void> {
    for (const name of names) {
      if (this.#prepared.get(instruments.name) !== instruments) return;
      await this.#load(instruments, name);
    }
  }

  async #load(instruments: StyleInstruments, name: string): Promise<void> {
    const asked = this.#asked.get(instruments) ?? new Set();
    if (instruments.get(name) || asked.has(name)) return;
    this.#asked.set(instruments, asked.add(name));
    await instruments.load(name).catch((error: Error) => this.#disposed || this.#report(error));
  }
}
