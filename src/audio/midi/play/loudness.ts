import { sampleCurve } from '../../../core/curve.js';
import { toValue } from '../../../core/levels.js';
import { clamp, lerp } from '../../../core/math.js';
import { playsNote } from '../../sampler/group.js';
import type { Zone } from '../../sampler/types.js';
import { layerGain } from '../../score/fades.js';
import type { Timing } from '../../transport/types.js';
import type { Steps } from '../../worker/slices.js';
import type { Additions } from '../add/additions.js';
import { notesIn, type Part, type Phrase, type Piece, type SoundNeed } from '../piece.js';
import { sum } from '../sequence.js';
import { rowAt } from '../table.js';
import { energyOf, profileOf } from './note-energy.js';
import { balanceOf, partGainAt } from './part-gain.js';
import { asPlayed, type PlayedNote } from './performance.js';
import type { Sound, Sounds } from './sounds.js';

/** By level: the loudness of the built-in music in LUFS, and the bus's usual tempo. */
const LOUDNESS = [
  [1, -27],
  [2, -24.6],
  [3, -22.4],
  [4, -20.2],
  [5, -18],
] as const;
const BUS_BPM = [60, 80, 100, 130, 160];
/** The share of what is sent to the reverb that comes back, in power. */
const REVERB_RETURN = 0.5;
/** The whole piece is judged by this many of its phrases, so that a long one takes no longer. */
const PHRASES_HEARD = 10;
/** A phrase is brought this far towards the loudness of the whole, so that some of the composer's contrast is left. */
const LEVELLING = 0.85;
/** When parts rest, the others play up as if at least this share of the power were left. */
const LEAST_LEFT = 0.4;
const MOST_TRIM = 2.5;
/** Noise and stray notes are not raised without end. */
const MOST_GAIN = 8;

interface Mix {
  readonly power: number;
  /** Each part's share of it. */
  readonly shares: ReadonlyMap<Part, number>;
}

export interface LoudnessOptions {
  readonly piece: Piece;
  readonly timing: Timing;
  readonly sounds: Sounds;
  readonly additions: Additions;
  /** The style's. */
  readonly reverb: number;
}

/**
 * Brings an arranged piece to the loudness of the built-in music at each level. Files differ by 20 dB, and so do the
 * instruments of SoundFonts, so it goes by the samples that the notes will play.
 */
export class Loudness {
  readonly #options: LoudnessOptions;
  readonly #energies = new Map<Zone, Map<number, number>>();
  /** By level, from 1. */
  readonly #ofPhrase = new Map<Phrase, Mix[]>();
  readonly #ofPiece: number[] = [];

  constructor(options: LoudnessOptions) {
    this.#options = options;
  }

  /** Has to be run once, first. */
  *measure(): Steps<void> {
    const { piece, sounds } = this.#options;
    for (const own of sounds.values())
      for (const { instrument } of own.values())
        for (const { sample } of instrument.zones) yield void profileOf(sample);
    const stride = Math.max(1, piece.phrases.length / PHRASES_HEARD);
    for (const [level] of LOUDNESS) {
      const powers: number[] = [];
      for (let at = stride / 2; at < piece.phrases.length; at += stride)
        yield void powers.push(this.#mixOf(piece.phrases[Math.floor(at)]!, level).power);
      // A mean of decibels, without the phrases that are all but silent.
      const heard = powers.filter((power) => power > Math.max(...powers) / 100);
      this.#ofPiece[level] = Math.exp(sum(heard, Math.log) / heard.length) || Infinity;
    }
  }

  /** The gain of the whole piece. `level` may have a fraction. */
  gainAt(level: number): number {
    const below = Math.min(4, Math.floor(level));
    const entered = layerGain({ from: below + 1 }, { value: toValue(level), moods: {} }) ** 2;
    const power = lerp(this.#ofPiece[below]!, this.#ofPiece[below + 1]!, entered);
    return Math.min(MOST_GAIN, Math.sqrt(10 ** (sampleCurve(LOUDNESS, level) / 10) / power)) || 1;
  }

  /** The gain of one phrase, beside that. */
  trimOf(phrase: Phrase, level: number, resting: readonly Part[]): number {
    const { power, shares } = this.#mixOf(phrase, level);
    const left = Math.max(LEAST_LEFT, 1 - sum(resting, (part) => shares.get(part) ?? 0));
    const ratio = this.#ofPiece[level]! / (power * left);
    return Number.isFinite(ratio) ? clamp(ratio ** (LEVELLING / 2), 1 / MOST_TRIM, MOST_TRIM) : 1;
  }

  /** The gain at which another instrument plays a part as loudly as its own do. 0 if it cannot reach every note. */
  matchOf(part: Part, { key, notes }: SoundNeed): number {
    const sounds = this.#options.sounds.get(part)!;
    const loudnessOf = (
      sound: Sound | undefined,
      { pitch, velocity = 1 }: SoundNeed['notes'][number],
    ): number => {
      const zones = sound?.instrument.zones.filter((zone) => playsNote(zone, { pitch, velocity })) ?? [];
      return sum(zones, (zone) => this.#energyOf(zone, pitch, velocity, 0.5) * sound!.gain ** 2);
    };
    const energies = notes.map((note) => loudnessOf(sounds.get(key), note));
    if (energies.includes(0)) return 0;
    const own = sum(part.needs, (need) => sum(need.notes, (note) => loudnessOf(sounds.get(need.key), note)));
    const meanOwn = own / sum(part.needs, (need) => need.notes.length);
    return clamp(
      Math.sqrt((meanOwn * notes.length) / sum(energies, (energy) => energy)),
      1 / MOST_GAIN,
      MOST_GAIN,
    );
  }

  #mixOf(phrase: Phrase, level: number): Mix {
    if (!this.#ofPhrase.has(phrase)) this.#ofPhrase.set(phrase, []);
    return (this.#ofPhrase.get(phrase)![level] ??= this.#mix(phrase, level));
  }

  #notesOf(part: Part, phrase: Phrase, level: number): PlayedNote[] {
    if (!part.addition) return notesIn(part, phrase.beat, phrase.end).map((note) => asPlayed(note));
    return Array.from({ length: phrase.bars }, (_, bar) =>
      this.#options.additions
        .notesOf(part, phrase, phrase.firstBar + bar, level, 0)
        .map((note) => asPlayed(note)),
    ).flat();
  }

  #mix(phrase: Phrase, level: number): Mix {
    const { piece, timing, sounds, reverb } = this.#options;
    const beatSeconds = 60 / timing.tempoAt((phrase.beat + phrase.end) / 2, BUS_BPM[level - 1]!);
    // Two tracks that play one sample at once add up by amplitude, and all else by power.
    const voices = new Map<Zone['sample'], Map<number, [left: number, right: number]>>();
    const energies = new Map<Part, number>();
    // A layer's own gain is the composer's choice, and is not undone.
    for (const part of piece.parts.filter((it) => partGainAt(it, level) > 0)) {
      const balance = balanceOf(part, { value: toValue(level), moods: {} });
      for (const note of this.#notesOf(part, phrase, level)) {
        const sound = sounds.get(part)?.get(note.key);
        if (!sound) continue;
        const { beat, held, velocity } = note;
        const pitch = sound.retune?.(note.pitch) ?? note.pitch;
        const volume = rowAt(part.controls.volume, beat + Math.min(held, 4) / 2)?.value ?? 1;
        const pan = clamp(sound.pan + (rowAt(part.controls.pan, beat)?.value ?? 0), -1, 1);
        for (const zone of sound.instrument.zones.filter((it) => playsNote(it, { pitch, velocity }))) {
          const energy = this.#energyOf(zone, pitch, velocity, part.isDrums ? 4 : held * beatSeconds);
          const room = 1 + REVERB_RETURN * (reverb * (zone.reverb ?? 0)) ** 2;
          const amplitude = Math.sqrt(energy * room) * velocity * note.gain * sound.gain * volume * balance;
          energies.set(part, (energies.get(part) ?? 0) + amplitude ** 2);
          if (!voices.has(zone.sample)) voices.set(zone.sample, new Map());
          const [ofSample, key] = [voices.get(zone.sample)!, 256 * Math.round(beat * 960) + pitch];
          const [left, right] = ofSample.get(key) ?? [0, 0];
          ofSample.set(key, [left + amplitude * Math.sqrt(1 - pan), right + amplitude * Math.sqrt(1 + pan)]);
        }
      }
    }
    const energy = sum([...voices.values()], (ofSample) =>
      sum([...ofSample.values()], ([left, right]) => left ** 2 + right ** 2),
    );
    const apart = sum([...energies.values()], (own) => own) || 1;
    return {
      power: energy / ((phrase.end - phrase.beat) * beatSeconds),
      shares: new Map([...energies].map(([part, own]) => [part, own / apart])),
    };
  }

  /** Lengths are rounded to a quarter of an octave, and velocities to an eighth, so that few have to be worked out. */
  #energyOf(zone: Zone, pitch: number, velocity: number, seconds: number): number {
    const length = Math.round(4 * Math.log2(clamp(seconds, 1 / 32, 16)));
    const touch = zone.atVelocity ? Math.ceil(8 * velocity) : 0;
    if (!this.#energies.has(zone)) this.#energies.set(zone, new Map());
    const [known, key] = [this.#energies.get(zone)!, (length * 256 + pitch) * 16 + touch];
    if (!known.has(key))
      known.set(key, energyOf({ ...zone, ...zone.atVelocity?.(touch / 8) }, pitch, 2 ** (length / 4)));
    return known.get(key)!;
  }
}
