import type { MoodCommand } from '../kernel/commands.js';
import type { State } from '../kernel/state.js';
import { clamp, type Seconds } from '../math.js';
import { PLAYER_FIELDS, playerFactor, type PlayerState } from '../player.js';
import { SourceSet } from '../sources.js';
import { ABSENT, type MoodTrack, type InputTrack, UNITS } from './schema.js';
import type { RecordingSize } from './size.js';

interface OpenTrack {
  readonly track: InputTrack | MoodTrack;
  /** Its place in its list. */
  readonly index: number;
  step: number;
  units: number;
}

/** Larger player figures would not survive being counted in units. */
const MAX_TRACKED = 1e9;

/** A weight in units, rounded to thousandths, which pack far better. It stays on its side of 0 and of one half. */
function roundWeight(weight: number): number {
  const units = Math.round(weight * 1000) * (UNITS / 1000);
  return clamp(units, Math.sign(weight), weight < 0.5 ? UNITS / 2 - 1 : UNITS);
}

/**
 * Packs the commands that may come on every frame. It keeps a copy of the inputs that a replay will have and writes
 * only where that has strayed, so decay costs nothing and rounding never adds up.
 */
export class TrackWriter {
  readonly tracks: InputTrack[] = [];
  readonly moodTracks: MoodTrack[] = [];
  readonly #size: RecordingSize;
  readonly #open = new Map<string, OpenTrack>();
  #sources = new SourceSet();
  #player: PlayerState = {};
  #baseline = 0;
  #override = ABSENT;
  #step = 0;

  constructor(size: RecordingSize) {
    this.#size = size;
  }

  /** The replay will have been given this state whole. */
  startFrom(state: State): void {
    this.#sources = new SourceSet(state.sources);
    this.#player = { ...state.player };
    this.#baseline = state.baseline;
    this.#override = state.override ?? ABSENT;
  }

  /** A new room changes these in the replay too, so they are written afresh. */
  markRoomStale(): void {
    this.#baseline = NaN;
    if (this.#player.timeInRoom) this.#player.timeInRoom = NaN;
  }

  /** Returns the player's exact state when rounding would put it on the wrong side of a threshold. */
  write(step: number, state: State, seconds: Seconds): PlayerState | undefined {
    this.#step = step;
    const factor = playerFactor(state.player, state.rules.pace.player);
    // The factor multiplies any error in the sources, so a steep one gets finer figures.
    const grain = 1 / UNITS / 10 ** Math.max(0, Math.ceil(Math.log10(factor / 2.5)));
    this.#baseline = this.#follow('baseline', state.baseline, this.#baseline, grain);
    this.#override = this.#follow('override', state.override ?? ABSENT, this.#override, 1 / UNITS);
    this.#writeSources(state.sources, grain);
    this.#sources.decay(seconds);

    let exact = false;
    for (const field of PLAYER_FIELDS) {
      const value = state.player[field];
      const replayed = this.#player[field];
      if (value === undefined || value === replayed) continue;
      if (Math.abs(value) > MAX_TRACKED) exact = true;
      else this.#player[field] = this.#follow(field, value, replayed ?? NaN, 1 / UNITS);
    }
    if (!exact && playerFactor(this.#player, state.rules.pace.player) === factor) return undefined;
    this.#player = { ...state.player };
    return { ...state.player };
  }

  /** Writes one step's mood commands, unless the order of the tracks would change them. Returns whether it did. */
  writeMoods(step: number, commands: readonly MoodCommand[], { moods }: State['profile']): boolean {
    this.#step = step;
    const tracks = commands.map(({ name, fade }) =>
      this.#track(`mood ${fade} ${name}`, this.moodTracks, { name, ...(fade !== undefined && { fade }) }),
    );
    // The order matters only within one mood or one group.
    const scopes = commands.map(({ name }) => moods[name]?.group ?? name);
    for (let i = 1; i < commands.length; i++) {
      const before = scopes.lastIndexOf(scopes[i]!, i - 1);
      if (before >= 0 && tracks[i]!.index <= tracks[before]!.index) return false;
    }
    commands.forEach(({ weight }, i) => {
      const units = roundWeight(weight);
      this.#move(tracks[i]!, units - tracks[i]!.units);
    });
    return true;
  }

  /** Takes out all that was written for the last step, when that did not fit. Nothing can be written afterwards. */
  takeBack(step: number): void {
    for (const open of this.#open.values()) {
      const { gaps, changes } = open.track;
      if (open.step === step) [gaps, changes].forEach((column) => column.pop());
    }
    for (const list of [this.tracks, this.moodTracks]) while (list.at(-1)?.gaps.length === 0) list.pop();
  }

  #writeSources(sources: SourceSet, grain: number): void {
    const replayed = this.#sources;
    for (const { name, decayRate } of replayed.active()) {
      if (sources.get(name)) continue;
      this.#put('source', ABSENT, 1 / UNITS, name, decayRate);
      replayed.remove(name);
    }
    let drift = 0;
    for (const { name, amount, decayRate } of sources.active()) {
      // With many sources the rounding errors could pile up, so one of them takes up the slack.
      const wanted = Math.abs(drift) > 2 * grain ? clamp(amount + drift) : amount;
      const copy = replayed.get(name);
      if (copy?.decayRate !== decayRate || Math.abs(wanted - copy.amount) > 0.51 * grain) {
        replayed.set(name, this.#put('source', wanted, grain, name, decayRate), decayRate);
      }
      drift += amount - replayed.get(name)!.amount;
    }
  }

  #follow(input: InputTrack['input'], value: number, replayed: number, grain: number): number {
    return Math.abs(value - replayed) <= 0.51 * grain ? replayed : this.#put(input, value, grain);
  }

  /** Returns the value as a replay will read it. */
  #put(input: InputTrack['input'], value: number, grain: number, name?: string, decayRate?: number): number {
    const key = name === undefined ? input : `${decayRate} ${name}`;
    const open = this.#track(key, this.tracks, { input, ...(name && { name, decayRate }) });
    const parts = Math.round(1 / (grain * UNITS));
    this.#move(open, Math.round((value * UNITS - open.units) * parts) / parts || 0);
    return open.units / UNITS;
  }

  #track<Kind extends InputTrack | MoodTrack>(
    key: string,
    list: Kind[],
    head: Omit<Kind, 'gaps' | 'changes'>,
  ): OpenTrack {
    let open = this.#open.get(key);
    if (!open) {
      const track = { ...head, gaps: [], changes: [] } as unknown as Kind;
      this.#open.set(key, (open = { track, index: list.push(track) - 1, step: 0, units: 0 }));
      this.#size.addItem(track);
    }
    return open;
  }

  #move(open: OpenTrack, change: number): void {
    const gap = this.#step - open.step;
    open.track.gaps.push(gap);
    open.track.changes.push(change);
    this.#size.addNumber(gap);
    this.#size.addNumber(change);
    open.step = this.#step;
    open.units += change;
  }
}
