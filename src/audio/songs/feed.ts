// Hands the sound of a route to an output a second at a time, so that only that much of it is ever 32-bit.
import type { Seconds } from '../../core/math.js';
import type { Fade } from '../score/fades.js';
import { type ClipOutput, type Pace, positionAt, timeOf, type Voice } from '../stems/output.js';
import type { Route } from './route.js';
import { dull, MARGIN } from './tone.js';

export type Channels = Float32Array<ArrayBuffer>[];

const CLIP: Seconds = 1;
/** Clips are handed over this early, so that even a long stall leaves no gap. */
const AHEAD: Seconds = 2;
/** The fade into the middle of the song. */
export const JOIN: Seconds = 0.005;

interface FedClip {
  readonly voices: readonly Voice[];
  readonly end: Seconds;
  /** Those of its own, beside the section's. */
  readonly fades: Fade[];
}

export class Feed {
  readonly #sampleRate: number;
  readonly #route: Route;
  readonly #output: ClipOutput<Channels>;
  readonly #hasTone: boolean;
  #clips: FedClip[] = [];
  #fades: readonly Fade[] = [];
  /** The position up to which it has fed, in samples, and how the next clip begins. */
  #fed = 0;
  #joinAt: Seconds | undefined;

  /** With `hasTone`, the output's second layer gets the dull copy. */
  constructor(sampleRate: number, route: Route, output: ClipOutput<Channels>, hasTone: boolean) {
    this.#sampleRate = sampleRate;
    this.#route = route;
    this.#output = output;
    this.#hasTone = hasTone;
  }

  get position(): Seconds {
    return this.#fed / this.#sampleRate;
  }

  setFades(fades: readonly Fade[], now: Seconds): void {
    this.#fades = fades;
    for (const clip of this.#clips) this.#sendFades(clip, now);
  }

  /** Begins at the start of the sound, with no fade. */
  startAt(position: Seconds): void {
    this.#fed = Math.round(position * this.#sampleRate);
  }

  /** Goes on from a time with the route as it is now. Where that is what was playing, the change cannot be heard. */
  joinAt(time: Seconds, pace: Pace, now: Seconds): void {
    for (const clip of this.#clips.splice(0)) {
      clip.fades.push({ time, seconds: JOIN, rising: false, curve: 'linear' });
      this.#sendFades(clip, now);
      for (const voice of clip.voices) voice.stop(time + 2 * JOIN);
    }
    this.#joinAt = time;
    this.startAt(positionAt(pace, Math.max(now, time - JOIN)) - JOIN);
  }

  fill(pace: Pace, time: Seconds): void {
    this.#clips = this.#clips.filter(({ end }) => timeOf(pace, end) > time - 1);
    for (
      const count = Math.round(CLIP * this.#sampleRate);
      this.position < positionAt(pace, time + AHEAD);
      this.#fed += count
    ) {
      const fades: Fade[] =
        this.#joinAt === undefined
          ? []
          : [{ time: this.#joinAt, seconds: JOIN, rising: true, curve: 'linear' }];
      const voices = this.#layers(count).map((sound, layer) =>
        this.#output.play(
          { sound, lead: 0, duration: CLIP },
          layer,
          this.position,
          [...fades, ...this.#fades],
          this.#joinAt ?? -Infinity,
        ),
      );
      this.#clips.push({ voices, end: this.position + CLIP, fades });
      this.#joinAt = undefined;
    }
  }

  #layers(count: number): Channels[] {
    const channels = this.#route.read(this.#fed - MARGIN, count + 2 * MARGIN);
    const withoutMargins = (): Channels => channels.map((data) => data.slice(MARGIN, MARGIN + count));
    const song = withoutMargins();
    if (!this.#hasTone) return [song];
    for (const data of channels) dull(data, this.#sampleRate);
    return [song, withoutMargins()];
  }

  #sendFades({ voices, fades }: FedClip, now: Seconds): void {
    for (const voice of voices) voice.setFades([...fades, ...this.#fades], now);
  }
}
