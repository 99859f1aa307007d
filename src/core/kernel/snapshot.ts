import * as v from 'valibot';
import { readJson } from '../json.js';
import { LEVEL_NAMES, PHASES } from '../levels.js';
import { expectVersion, fields, range, validate } from '../schema.js';

export function snapshotSchema() {
  const share = range(0, 1);
  const number = v.optional(range(-Number.MAX_VALUE, Number.MAX_VALUE));
  return fields({
    version: range(1, 1),
    time: range(0, Number.MAX_VALUE),
    value: share,
    level: v.picklist(LEVEL_NAMES),
    phase: v.picklist(PHASES),
    baseline: share,
    override: v.nullable(share),
    room: fields({ type: v.string(), level: range(1, 5) }),
    player: fields({
      health: number,
      maxHealth: v.optional(range(Number.MIN_VALUE, Number.MAX_VALUE)),
      resources: number,
      killStreak: number,
      timeInRoom: number,
    }),
    /** The counts of `bus.beat()` and `bus.bar()`. Left out while both are 0. */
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
  });
}

/** A bus's state as plain JSON, for a save game. It holds no profile, bindings, listeners, pause or anticipation. */
export type BusSnapshot = v.InferOutput<ReturnType<typeof snapshotSchema>>;

/** Checks a snapshot, or its JSON text. */
export function readSnapshot(input: unknown): BusSnapshot {
  // With no limit on its length, since a bus has none on its sources, and whatever it saved must open.
  const data = readJson(input, 'snapshot', Infinity);
  expectVersion(data, 'snapshot');
  return validate(snapshotSchema(), data, 'snapshot');
}
