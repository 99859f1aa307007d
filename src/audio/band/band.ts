import { sampleCurve } from '../../core/curve.js';
import { expectThat } from '../../core/errors.js';
import { countReached, LEVEL_THRESHOLDS } from '../../core/levels.js';
import type { Seconds } from '../../core/math.js';
import { KEYS, type SoundProfile } from '../../core/profile/sound.js';
import { hashSeed, type Seed } from '../../core/random.js';
import { type Kit, recordKit } from './instruments/record.js';
import { Desk, eachLayer, type Outputs, ROUTES } from './playback/desk.js';
import { Moments } from './playback/moments.js';
import { playVoice, type Voice } from './playback/voice.js';
import { composeBar, type Note, type Scene } from './score/compose.js';
import { STEPS_PER_BAR } from './score/pattern.js';
import { resolveStyles } from './styles/resolve.js';
import type { FullStyle, Layer, Style } from './styles/types.js';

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

/** A tune is stated, answered, developed and brought home over this many bars. */
const BARS_PER_PERIOD = 16;

const nothing = (): void => {};

/** Plays the built-in score, the ambience, the heartbeat and the stingers. It has no clock: it is told each step. */
export class Band {
  readonly #context: BaseAudioContext;
  readonly #styles: Map<string, FullStyle>;
  readonly #seed: number;
  readonly #desk: Desk;
  readonly #moments: Moments;
  /** The kit that plays, and the one that takes over on the next bar line. */
  #kit?: Kit;
  #prepared?: Kit;
  #requests = 0;
  #disposed = false;
  #key = 0;
  #scene?: Scene;
  #bar = -1;
  #skippedBars = 0;
  #notes: Note[] = [];
  #held: { voice: Voice; layer: Layer; untilStep: number }[] = [];
  /** The layers that the last step played. */
  #playing?: Record<Layer, boolean>;
  #heartGain = 0;

  constructor({ context, outputs, seed, styles }: BandOptions) {
    this.#styles = resolveStyles(styles);
    this.#seed = hashSeed(seed);
    this.#context = context;
    this.#desk = new Desk(context, outputs);
    this.#moments = new Moments(context, outputs.stingers);
  }

  /** Records the profile's style, which then plays from the next bar line. The last call wins. */
  async prepare(sound: SoundProfile): Promise<void> {
    const style = this.#styles.get(sound.style);
    expectThat(style, 'profile.audio.style', `one of ${[...this.#styles.keys()].join(', ')}`, sound.style);
    const request = ++this.#requests;
    if (!this.#scene) this.#key = KEYS.indexOf(sound.key);
    const kit = await recordKit(style, () => !this.#disposed);
    if (kit && (request === this.#requests || !this.#prepared)) this.#prepared = kit;
    this.#kit ??= this.#prepared;
  }

  setMood(mood: Mood, time: Seconds): void {
    if (this.#disposed) return;
    const gains = this.#gainsFor(mood);
    this.#heartGain = gains.heartbeat;
    this.#desk.mix(gains, sampleCurve(mood.sound.brightness, mood.value), time);
  }

  playStep({ step, time, duration, mood, parts }: BandStep): void {
    if (!this.#prepared) return;
    this.#moments.tidy();
    const place = step % STEPS_PER_BAR;
    const gains = this.#gainsFor(mood);
    const playing = eachLayer((layer) => gains[layer] > 0 && parts[ROUTES[layer][0]]);
    const before = this.#playing;
    const newBar = this.#follow(Math.floor(step / STEPS_PER_BAR), mood, time);
    const kit = this.#kit!;
    this.#playing = playing;

    // Steps end the notes, not times worked out ahead, so that a change of tempo cannot smear two chords.
    this.#held = this.#held.filter(({ voice, layer, untilStep }) => {
      const holds = !newBar && step < untilStep && playing[layer];
      if (!holds) voice.release(time);
      return holds;
    });

    for (const note of this.#notes) {
      const { layer, loop, attack, release } = kit.style.instruments[note.instrument]!;
      const stepsLeft = note.step + note.length - place;
      // A layer that comes in mid-bar picks up its pads and beds at once.
      const pickedUp = loop && attack && (newBar || !before?.[layer]) && note.step < place && stepsLeft > 0;
      if (!playing[layer] || (note.step !== place && !pickedUp)) continue;
      const voice = playVoice(kit, { ...note, time }, this.#desk.faders[layer], this.#context);
      if (loop || release) this.#held.push({ voice, layer, untilStep: step + stepsLeft });
    }
    if (playing.heartbeat && place % 4 === 0) this.#beatHeart(time, duration * 4);
  }

  /** Lets go of every held note. Call it when the steps stop. */
  release(time: Seconds): void {
    for (const { voice } of this.#held.splice(0)) voice.release(time);
    this.#playing = undefined;
  }

  /** One lub-dub, for a beat that is not on the band's own grid. */
  playHeartbeat(time: Seconds, beatDuration: Seconds): void {
    if (this.#heartGain > 0) this.#beatHeart(time, beatDuration);
  }

  hasStinger(name: string): boolean {
    const styles = this.#kit ? [this.#kit.style] : [...this.#styles.values()];
    return styles.some(({ stingers }) => Object.hasOwn(stingers, name));
  }

  playStinger(name: string, time: Seconds, gain: number): () => void {
    const kit = this.#kit;
    return kit && this.hasStinger(name)
      ? this.#moments.playStinger(kit, this.#key, name, time, gain)
      : nothing;
  }

  playRiser(from: Seconds, to: Seconds): () => void {
    return this.#kit ? this.#moments.playRiser(this.#kit, this.#key, from, to) : nothing;
  }

  meters(): Record<Layer, number> {
    return this.#disposed ? eachLayer(() => 0) : this.#desk.meters();
  }

  dispose(): void {
    this.#disposed = true;
    this.#kit = this.#prepared = undefined;
    this.release(this.#context.currentTime);
    this.#desk.dispose();
    this.#moments.dispose();
  }

  #gainsFor({ value, roomType, sound }: Mood): Record<Layer, number> {
    const musicValue = Math.max(value, this.#styles.get(sound.style)?.rooms[roomType]?.minValue ?? 0);
    const dynamics = sampleCurve(sound.dynamics, value);
    return eachLayer((layer) =>
      ROUTES[layer][0] === 'music'
        ? sampleCurve(sound.layers[layer], musicValue) * dynamics
        : sampleCurve(sound.layers[layer], value),
    );
  }

  /** Keeps the bar's notes up to date. Only a new bar, for which it returns true, may change the harmony. */
  #follow(bar: number, { value, roomType, sound }: Mood, time: Seconds): boolean {
    const last = this.#scene;
    const level = 1 + countReached(LEVEL_THRESHOLDS, value, (last?.level ?? 1) - 1);
    const newBar = bar !== this.#bar;
    if (newBar) {
      const { style } = (this.#kit = this.#prepared!);
      // A theme is heard from its first bar, wherever in a phrase the door was.
      if (!last || bar < this.#bar) this.#skippedBars = 0;
      else if (style.rooms[roomType] !== last.style.rooms[last.roomType]) {
        this.#skippedBars = Math.ceil((bar + this.#skippedBars) / BARS_PER_PERIOD) * BARS_PER_PERIOD - bar;
      }
      this.#bar = bar;
      this.#key = KEYS.indexOf(sound.key);
      this.#scene = { style, seed: this.#seed, key: this.#key, roomType, level, harmonyLevel: level };
      this.#desk.setReverb(style.reverb, time);
    } else if (level !== last!.level) this.#scene = { ...last!, level };
    else return false;
    this.#notes = composeBar(bar + this.#skippedBars, this.#scene);
    return newBar;
  }

  #beatHeart(time: Seconds, beatDuration: Seconds): void {
    if (!this.#kit) return;
    const lub = { instrument: 'heart', pitch: 0, velocity: 1, time };
    const dub = { ...lub, pitch: 2, velocity: 0.7, time: time + Math.min(beatDuration / 3, 0.28) };
    for (const strike of [lub, dub]) playVoice(this.#kit, strike, this.#desk.faders.heartbeat, this.#context);
  }
}
