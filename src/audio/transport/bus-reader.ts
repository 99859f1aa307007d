import type { TensionBus } from '../../core/bus/bus.js';
import { type BusPort, type Count, portOf } from '../../core/bus/port.js';
import type { Frame } from '../../core/bus/types.js';
import { mismatch } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { Profile } from '../../core/profile/index.js';
import type { SoundProfile } from '../../core/profile/sound.js';
import { childPath } from '../../core/schema.js';
import type { MusicInputs } from './types.js';

/** The bus's forecast of an anticipation. */
export interface Landing {
  /** The same until the landing is moved or called off. */
  readonly id: object;
  /** The bar count at which it lands. */
  readonly bar: number;
  readonly cue: string;
  readonly inputs: MusicInputs;
  readonly bpm: number;
  /** In a replay, how long until it landed: Infinity if it never did. */
  readonly recordedIn: Seconds | undefined;
}

function sameWeights(a: MusicInputs['moods'], b: MusicInputs['moods']): boolean {
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => a[name] === b[name]);
}

/** All that the sound reads from a bus. It copies values, and works nothing out. */
export class BusReader {
  readonly port: BusPort;
  readonly #bus: TensionBus;
  #present: MusicInputs | undefined;
  #coming: MusicInputs | undefined;
  #stylesOf: { profile: Profile; styles: readonly string[] } | undefined;

  constructor(bus: TensionBus) {
    this.port = portOf(bus, 'TensionAudio');
    this.#bus = bus;
  }

  get present(): MusicInputs {
    return (this.#present = this.#inputsOf(this.#bus.frame, this.#present));
  }

  /** The tempo that tension and moods ask for. */
  get bpm(): number {
    return this.#bus.frame.bpm;
  }

  get count(): Count {
    return { bar: this.#bus.bar(), beat: this.#bus.beat() };
  }

  get landing(): Landing | null {
    const { landing } = this.port;
    if (!landing) return null;
    const { anticipation, frame, recordedTime } = landing;
    return {
      id: anticipation,
      bar: anticipation.landBar,
      cue: anticipation.cue,
      inputs: (this.#coming = this.#inputsOf(frame, this.#coming)),
      bpm: frame.bpm,
      recordedIn: recordedTime === undefined ? undefined : recordedTime - this.#bus.frame.time,
    };
  }

  /** Every style that turning a mood on or off can bring. The same list until the profile changes. */
  get stylesOfMoods(): readonly string[] {
    const { profile } = this.#bus;
    if (profile !== this.#stylesOf?.profile) {
      const named = Object.values(profile.moods).flatMap((mood) => mood?.profile?.audio?.style ?? []);
      this.#stylesOf = {
        profile,
        styles: named.length > 0 ? [...new Set([profile.audio.style, ...named])] : [],
      };
    }
    return this.#stylesOf.styles;
  }

  /** The profile's stinger for a cue. One whose sound does not exist is reported. */
  stinger(
    cue: string,
    exists: (sound: string) => boolean,
  ): NonNullable<SoundProfile['stingers'][string]> | undefined {
    const { stingers } = this.port.mappings.audio;
    const stinger = Object.hasOwn(stingers, cue) ? stingers[cue] : null;
    if (!stinger || exists(stinger.sound)) return stinger ?? undefined;
    const path = `${childPath('profile.audio.stingers', cue)}.sound`;
    this.port.report(path, new TypeError(mismatch(path, "one of the style's sounds", stinger.sound)));
    return undefined;
  }

  /** Gives `last` back if nothing in it has changed. */
  #inputsOf({ value, level, target, room, moods }: Frame, last: MusicInputs | undefined): MusicInputs {
    const { audio: sound, activeMoods } = this.port.mappings;
    const same =
      last?.value === value &&
      last.level === level &&
      last.target === target &&
      last.roomType === room.type &&
      last.sound === sound &&
      last.activeMoods === activeMoods &&
      sameWeights(last.moods, moods);
    return same ? last : { value, level, target, roomType: room.type, moods, activeMoods, sound };
  }
}
