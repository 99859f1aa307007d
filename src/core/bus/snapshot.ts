import * as v from 'valibot';
import { LEVEL_NAMES, PHASES } from '../levels.js';
import { readJson } from '../json.js';
import type { Profile } from '../profile/types.js';
import { expectVersion, fields, range, validate } from '../schema.js';
import { BusState } from './state.js';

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
    sources: v.array(fields({ name: v.string(), amount: share, decayRate: range(0, Number.MAX_VALUE) })),
  });
}

/** A bus's state as plain JSON, for a save game. It holds no profile, bindings, listeners or anticipation. */
export type BusSnapshot = v.InferOutput<ReturnType<typeof snapshotSchema>>;

/** Sources that `isBound` are left out: their numbers belong to the game. */
export function saveState(state: BusState, isBound?: (name: string) => boolean): BusSnapshot {
  return {
    version: 1,
    time: state.time,
    value: state.value,
    level: LEVEL_NAMES[state.levelRow]!,
    phase: PHASES[state.phaseRow]!,
    baseline: state.baseline,
    override: state.override,
    room: { type: state.room.type, level: state.doorLevel },
    player: { ...state.player },
    sources: state.sources.list().filter(({ name }) => !isBound?.(name)),
  };
}

export function loadState(input: unknown, profile: Profile): BusState {
  const data = readJson(input, 'snapshot', 10_000_000);
  expectVersion(data, 'snapshot');
  const { time, value, baseline, override, player, ...saved } = validate(snapshotSchema(), data, 'snapshot');
  const state = Object.assign(new BusState(profile), { time, value, baseline, override, player });
  state.levelRow = LEVEL_NAMES.indexOf(saved.level);
  state.phaseRow = PHASES.indexOf(saved.phase);
  state.setRoom(saved.room.level, saved.room.type.toUpperCase());
  for (const { name, amount, decayRate } of saved.sources) state.sources.set(name, amount, decayRate);
  return state;
}
