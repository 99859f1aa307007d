import type { CommandChannel } from '../core/bus/port.js';
import { isRecord } from '../core/json.js';
import {
  difference,
  mergeProfile,
  parseProfile,
  type Profile,
  type ProfileInput,
} from '../core/profile/index.js';
import { applyChange, merge } from './changes.js';

function hasFieldsOf(whole: unknown, part: unknown): boolean {
  if (!isRecord(part)) return whole !== undefined;
  return (
    isRecord(whole) &&
    Object.entries(part).every(([key, item]) => key === '$schema' || hasFieldsOf(whole[key], item))
  );
}

/** Lays the tuned file over a game's profile, and keeps track of what the game's own code has put there. */
export class TunedProfile {
  /** What the game has set that is not from the file. Undefined until the file has come. */
  own: ProfileInput | undefined;
  /** False if the game cannot have loaded the file: when it first connected, there was none, or it lacked some of it. */
  hadFile = true;
  readonly dispose: () => void;
  readonly #channel: CommandChannel;
  #file: ProfileInput = {};
  #seen: Profile;

  constructor(channel: CommandChannel) {
    this.#channel = channel;
    this.#seen = channel.state.profile;
    this.dispose = channel.listen({ command: ({ type }) => type === 'profile' && this.#noteGameChange() });
  }

  /** Takes the file's contents, or null for no file. Throws if they do not fit the game's profile. */
  apply(contents: ProfileInput | null): void {
    const [file, present, { own }] = [contents ?? {}, this.#seen, this];
    let next: Profile;
    if (own) {
      const [before, after] = [this.#file, file].map((each) => parseProfile(merge(own, each, 'profile')));
      const changed = applyChange(present, before, after) as Profile;
      // A curve that went missing would be NaN in the running game.
      next = parseProfile({ ...changed, curves: { ...present.curves, ...changed.curves } });
    } else {
      next = mergeProfile(present, file);
      this.own = (difference(parseProfile(file), present) as ProfileInput | undefined) ?? {};
      this.hadFile = contents !== null && hasFieldsOf(present, parseProfile(file));
    }
    this.#file = file;
    this.#channel.send({ type: 'profile', profile: (this.#seen = next) });
  }

  #noteGameChange(): void {
    const { profile } = this.#channel.state;
    const change = difference(this.#seen, profile);
    if (this.own && change) this.own = merge(this.own, change, 'profile') as ProfileInput;
    this.#seen = profile;
  }
}
