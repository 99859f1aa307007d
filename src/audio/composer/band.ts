import { sampleCurve } from '../../core/curve.js';
import { countReached, LEVEL_THRESHOLDS } from '../../core/levels.js';
import { expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { KEYS, type SoundProfile } from '../../core/profile/sound.js';
import { hashSeed, type Seed } from '../../core/random.js';
import { type Kit, recordKit } from '../sampler/record.js';
import { Desk, eachLayer, OUTPUTS, type Outputs } from '../sampler/desk.js';
import { Moments } from '../sampler/moments.js';
import { type Cancel, playVoice, type Voice } from '../sampler/voice.js';
import { type BarPlan as Page, planBar as turnPage } from './bar-plan.js';
import { STEPS_PER_BAR } from '../styles/pattern.js';
import { resolveStyles } from '../styles/resolve.js';
import type { FullStyle, Layer, Style } from '../styles/types.js';

export interface Mood {
  value: number;
  /** In upper case. */
  roomType: string;
  sound: SoundProfile;
}

/** What the band is to play; a recorded score takes over the rest. */
export interface Parts {
  music: boolean;
  ambient: boolean;
  heartbeat: boolean;
}

export interface BandStep {
  /** Sixteenths in 4/4, where 0 is a downbeat. */
  step: number;
  time: Seconds;
  duration: Seconds;
  mood: Mood;
  parts: Parts;
}

export interface BandOptions {
  context: BaseAudioContext;
  outputs: Outputs;
  seed: Seed;
  styles?: Record<string, Style>;
}

/** A sixteenth at 60 BPM, the tempo for which instruments' swells are written. */
const SLOW_STEP: Seconds = 0.25;

/** A stinger longer than this has harmony of its own, which the score must not fight. */
const SHORT_STINGER: Seconds = 1;

const nothing: Cancel = () => {};

/** Plays the built-in score, the ambience, the heartbeat and the stingers. It has no clock: it is told each step. */
export class Band {
  readonly #styles: Map<string, FullStyle>;
  readonly #seed: number;
  readonly #desk: Desk;
  readonly #moments: Moments;
  /** The kit that plays, and the one that takes over on the next bar line. */
  #kit?: Kit;
  #prepared?: Kit;
  #requests = 0;
  #disposed = false;
  /** For stingers, which may come before any step. */
  #key = 0;
  #page?: Page;
  #held: { voice: Voice; layer: Layer; untilStep: number }[] = [];
  /** The layers that the last step played. */
  #playing?: Record<Layer, boolean>;

  constructor({ context, outputs, seed, styles }: BandOptions) {
    this.#styles = resolveStyles(styles);
    this.#seed = hashSeed(seed);

    this.#desk = new Desk(context, outputs);
    this.#moments = new Moments(context, outputs.stingers);
  }

  /** Records the profile's style, which then plays from the next bar line. The last call wins. */
  async prepare(sound: SoundProfile): Promise<void> {
    const style = this.#styles.get(sound.style);
    expectThat(style, 'profile.audio.style', `one of ${[...this.#styles.keys()].join(', ')}`, sound.style);
    const request = ++this.#requests;
    this.#key = KEYS.indexOf(sound.key);
    const kit = await recordKit(style);
    if (!this.#disposed && (request === this.#requests || !this.#prepared)) this.#prepared = kit;
    this.#kit ??= this.#prepared;
  }

  setMood(mood: Mood, time: Seconds): void {
    this.#desk.mix(this.#gainsFor(mood), sampleCurve(mood.sound.brightness, this.#musicValue(mood)), time);
  }

  playStep({ step, time, duration, mood, parts }: BandStep): void {
    if (!this.#prepared) return;
    this.#moments.tidy();
    const place = step % STEPS_PER_BAR;
    const gains = this.#gainsFor(mood);
    const playing = eachLayer((layer) => gains[layer] > 0 && parts[OUTPUTS[layer]]);
    const before = this.#playing;
    const bar = Math.floor(step / STEPS_PER_BAR);
    const newBar = bar !== this.#page?.bar;
    const kit = (this.#kit = newBar ? this.#prepared : this.#kit!);
    const { style } = kit;
    this.#page = turnPage(this.#page, bar, {
      ...mood,
      level: 1 + countReached(LEVEL_THRESHOLDS, mood.value, (this.#page?.scene.level ?? 1) - 1),
      style,
      seed: this.#seed,
      key: KEYS.indexOf(mood.sound.key),
    });

    this.#key = this.#page.scene.key;
    this.#desk.setReverb(style.reverb, time);
    this.#playing = playing;

    // Steps end the notes, not times worked out ahead, so that a change of tempo cannot smear two chords.
    this.#held = this.#held.filter(({ voice, layer, untilStep }) => {
      const holds = !newBar && step < untilStep && playing[layer];
      if (!holds) voice.release(time);
      return holds;
    });

    for (const note of this.#page.notes) {
      const { layer, loop, attack, release } = style.instruments[note.instrument]!;
      const stepsLeft = note.step + note.length - place;
      // A layer that comes in mid-bar picks up its pads and beds at once.
      const pickedUp = loop && attack && (newBar || !before?.[layer]) && note.step < place && stepsLeft > 0;
      if (!playing[layer] || (note.step !== place && !pickedUp)) continue;
      const strike = { ...note, time, pace: duration / SLOW_STEP, held: stepsLeft * duration };
      const voice = playVoice(kit, strike, this.#desk.faders[layer]);
      if (voice && (loop || release)) this.#held.push({ voice, layer, untilStep: step + stepsLeft });
    }
    if (!playing.heartbeat || place % 4) return;
    // A lub on the beat, and a higher, softer dub a third of the way to the next.
    for (const dub of [0, 1]) {
      const strike = {
        instrument: 'heart',
        pitch: 2 * dub,
        velocity: 1 - 0.3 * dub,
        time: time + (dub * duration) / 0.75,
        held: duration,
      };
      playVoice(kit, strike, this.#desk.faders.heartbeat);
    }
  }

  /** Carries on from another band's place in the score, for a render that is split over several contexts. */
  takeOver(other: Band): void {
    // As of the bar before, so that this band's first step is a new bar to it.
    this.#page = other.#page && { ...other.#page, bar: other.#page.bar - 1 };
  }

  /** Lets go of every held note. Call it when the steps stop. */
  release(time: Seconds): void {
    for (const { voice } of this.#held.splice(0)) voice.release(time);
    this.#playing = undefined;
  }

  /** Until a style is prepared, no name is known to be wrong. */
  hasStinger(name: string): boolean {
    return (
      !this.#kit || Object.hasOwn({ ...this.#kit.style.chordStingers, ...this.#kit.style.stingers }, name)
    );
  }

  playStinger(name: string, time: Seconds, gain: number): Cancel {
    const kit = this.#kit;
    if (!kit || !this.hasStinger(name) || !gain) return nothing;
    const notes = kit.style.stingers[name] ?? kit.style.chordStingers[name]!;
    const length = Math.max(...notes.map(([, start, held]) => start + held));
    const stop = this.#moments.playStinger(kit, this.#key, notes, time, gain);
    const restore = length > SHORT_STINGER ? this.#desk.standAside(time, time + length) : nothing;
    return (at) => {
      stop(at);
      restore(at);
    };
  }

  playRiser(from: Seconds, to: Seconds): Cancel {
    return this.#kit ? this.#moments.playRiser(this.#kit, this.#key, from, to) : nothing;
  }

  meters(): Record<Layer, number> {
    return this.#desk.meters();
  }

  dispose(): void {
    this.#disposed = true;
    this.#kit = this.#prepared = undefined;
    this.release(0);
    this.#desk.dispose();
    this.#moments.dispose();
  }

  #musicValue({ value, roomType, sound }: Mood): number {
    return Math.max(value, this.#styles.get(sound.style)?.rooms[roomType]?.minValue ?? 0);
  }

  #gainsFor(mood: Mood): Record<Layer, number> {
    const { value, sound } = mood;

    return eachLayer((layer) =>
      OUTPUTS[layer] === 'music'
        ? sampleCurve(sound.layers[layer], this.#musicValue(mood)) * sampleCurve(sound.dynamics, value)
        : sampleCurve(sound.layers[layer], value),
    );
  }
}
