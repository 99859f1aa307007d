import * as v from 'valibot';
import { readJson } from '../json.js';
import { LEVEL_NAMES, type LevelName, type Phase, PHASES } from '../levels.js';
import type { Seconds } from '../math.js';
import type { PlayerState } from '../player.js';
import { expectVersion, fields, range, validate } from '../schema.js';

/** A bus's state as plain JSON, for a save game. It holds no profile, bindings, listeners or pause. */
export interface BusSnapshot {
  /** 1. */
  version: number;
  time: Seconds;
  value: number;
  level: LevelName;
  phase: Phase;
  baseline: number;
  /** The game's own override, as a value. A hold by the workbench or the overlay is never saved. */
  override: number | null;
  /** As the game asked for it, before any ceiling. */
  room: { type: string; level: number };
  player: PlayerState;
  /** The counts of `bus.beat()` and `bus.bar()`. Left out while both are 0. */
  count?: { beat: number; bar: number };
  /** The moods that are on or fading. */
  moods?: {
    name: string;
    weight: number;
    target: number;
    fade: Seconds;
    active: boolean;
    wanted: boolean;
    realTime: boolean;
  }[];
  /** The decaying sources. */
  sources: { name: string; amount: number; decayRate: number }[];
  /** A pending anticipation, with the `bars` or the `seconds` that it had left. */
  anticipation?: { level: number; roomType: string; cue: string; bars?: number; seconds?: Seconds };
}

export function playerSchema(): v.GenericSchema<PlayerState> {
  const number = v.optional(range(-Number.MAX_VALUE, Number.MAX_VALUE));
  return fields({
    health: number,
    maxHealth: v.optional(range(Number.MIN_VALUE, Number.MAX_VALUE)),
    resources: number,
    killStreak: number,
    timeInRoom: number,
  });
}

export function anticipationFields() {
  const name = v.pipe(v.string(), v.minLength(1, 'text that is not empty'));
  return {
    level: range(1, 5),
    roomType: name,
    cue: name,
    bars: v.optional(range(0, 66)),
    seconds: v.optional(range(0, 600)),
  };
}

export function snapshotSchema(): v.GenericSchema<BusSnapshot> {
  const share = range(0, 1);
  return fields({
    version: range(1, 1),
    time: range(0, Number.MAX_VALUE),
    value: share,
    level: v.picklist(LEVEL_NAMES),
    phase: v.picklist(PHASES),
    baseline: share,
    override: v.nullable(share),
    room: fields({ type: v.string(), level: range(1, 5) }),
    player: playerSchema(),
    count: v.optional(fields({ beat: range(0, 1e300), bar: range(0, 1e300) })),
    moods: v.optional(
      v.array(
        fields({
          name: v.string(),
          weight: share,
          target: share,
          fade: range(0, 600),
          active: v.boolean(),
          wanted: v.boolean(),
          realTime: v.boolean(),
        }),
      ),
    ),
    sources: v.array(fields({ name: v.string(), amount: share, decayRate: range(0, Number.MAX_VALUE) })),
    anticipation: v.optional(fields(anticipationFields())),
  });
}

/** Checks a snapshot, or its JSON text. */
export function readSnapshot(input: unknown): BusSnapshot {
  // With no limit on its length, since a bus has none on its sources, and whatever it saved must open.
  const data = readJson(input, 'snapshot', Infinity);
  expectVersion(data, 'snapshot');
  return validate(snapshotSchema(), data, 'snapshot');
}
