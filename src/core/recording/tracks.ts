import type { BusState } from '../bus/state.js';
import { clamp, type Seconds } from '../math.js';
import { PLAYER_FIELDS, playerFactor, type PlayerState } from '../player.js';
import { SourceSet } from '../sources.js';
import { ABSENT, type Track, UNITS } from './schema.js';

interface OpenTrack {
  readonly track: Track;
  step: number;
  units: number;
}

/** Larger player figures would not survive being counted in units. */
const MAX_TRACKED = 1e9;

/**
 * Writes the inputs that may move every frame. It keeps a copy of what a replay will believe and writes only where
 * that has strayed, so decay costs nothing and rounding never adds up.
 */
export class TrackWriter {
  readonly tracks: Track[] = [];
  /** How many numbers the tracks hold. */
  size = 0;
  readonly #open = new Map<string, OpenTrack>();
  #sources = new SourceSet();
  #player: PlayerState = {};
  #baseline = 0;
  #override = ABSENT;
  #step = 0;

  /** The replay will have been given this state whole. */
  believe(state: BusState): void {
    this.#sources = new SourceSet();
    for (const { name, amount, decayRate } of state.sources.active.values())
      this.#sources.set(name, amount, decayRate);
    this.#player = { ...state.player };
    this.#baseline = state.baseline;
    this.#override = state.override ?? ABSENT;
  }

  /** A door changes these in the replay too, so they are written afresh. */
  doubtRoom(): void {
    this.#baseline = NaN;
    if (this.#player.timeInRoom) this.#player.timeInRoom = NaN;
  }

  /** Returns the player's exact state when rounding would put it on the wrong side of a threshold. */
  write(step: number, state: BusState, seconds: Seconds): PlayerState | undefined {
    this.#step = step;
    const factor = playerFactor(state.player, state.profile.player);
    // The factor multiplies any error in the sources, so a steep one gets finer figures.
    const grain = 1 / UNITS / 10 ** Math.max(0, Math.ceil(Math.log10(factor / 2.5)));
    this.#baseline = this.#follow('baseline', state.baseline, this.#baseline, grain);
    this.#override = this.#follow('override', state.override ?? ABSENT, this.#override, 1 / UNITS);
    this.#writeSources(state.sources, grain);
    this.#sources.decay(seconds);

    let exact = false;
    for (const field of PLAYER_FIELDS) {
      const value = state.player[field];
      const believed = this.#player[field];
      if (value === undefined || value === believed) continue;
      if (Math.abs(value) > MAX_TRACKED) exact = true;
      else this.#player[field] = this.#follow(field, value, believed ?? NaN, 1 / UNITS);
    }
    if (!exact && playerFactor(this.#player, state.profile.player) === factor) return undefined;
    this.#player = { ...state.player };
    return { ...state.player };
  }

  #writeSources({ active }: SourceSet, grain: number): void {
    const believed = this.#sources;
    for (const { name, decayRate } of believed.active.values()) {
      if (active.has(name)) continue;
      this.#put('source', ABSENT, 1 / UNITS, name, decayRate);
      believed.remove(name);
    }
    let drift = 0;
    for (const { name, amount, decayRate } of active.values()) {
      // With many sources the rounding errors could pile up, so one of them takes up the slack.
      const wanted = Math.abs(drift) > 2 * grain ? clamp(amount + drift) : amount;
      let copy = believed.active.get(name);
      if (copy?.decayRate !== decayRate || Math.abs(wanted - copy.amount) > 0.51 * grain) {
        copy = believed.set(name, this.#put('source', wanted, grain, name, decayRate), decayRate);
      }
      drift += amount - copy.amount;
    }
  }

  #follow(input: Track['input'], value: number, believed: number, grain: number): number {
    return Math.abs(value - believed) <= 0.51 * grain ? believed : this.#put(input, value, grain);
  }

  /** Returns the value as a replay will read it. */
  #put(input: Track['input'], value: number, grain: number, name?: string, decayRate?: number): number {
    const key = name === undefined ? input : `${decayRate} ${name}`;
    let open = this.#open.get(key);
    if (!open) {
      open = { track: { input, ...(name && { name, decayRate }), gaps: [], changes: [] }, step: 0, units: 0 };
      this.#open.set(key, open);
      this.tracks.push(open.track);
      this.size += 20;
    }
    const parts = Math.round(1 / (grain * UNITS));
    const change = Math.round((value * UNITS - open.units) * parts) / parts || 0;
    open.track.gaps.push(this.#step - open.step);
    open.track.changes.push(change);
    open.step = this.#step;
    this.size += 2;
    return (open.units += change) / UNITS;
  }
}
