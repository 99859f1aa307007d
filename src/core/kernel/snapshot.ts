import * as v from 'valibot';
import { readJson } from '../json.js';
import { countReached, LEVEL_NAMES, LEVEL_THRESHOLDS, PHASE_THRESHOLDS, PHASES } from '../levels.js';
import { expectVersion, fields, range, validate } from '../schema.js';
import { SourceSet } from '../sources.js';
import { fitMoods, type MoodState } from './moods.js';
import { type Draft, NO_EVENTS, type State } from './state.js';

const MAX_CHARACTERS = 10_000_000;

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
  const data = readJson(input, 'snapshot', MAX_CHARACTERS);
  expectVersion(data, 'snapshot');
  return validate(snapshotSchema(), data, 'snapshot');
}

/** A game is saved from its menu, and must not come back with the menu's mood on. */
function belongsToPause({ name }: Pick<MoodState, 'name'>): boolean {
  return name === 'paused';
}

export function saveSnapshot(state: State): BusSnapshot {
  const moods = state.moods.filter((mood) => !belongsToPause(mood)).map(({ mood: _, ...saved }) => saved);
  return {
    version: 1,
    time: state.time,
    value: state.value,
    level: LEVEL_NAMES[state.levelRow]!,
    phase: PHASES[state.phaseRow]!,
    baseline: state.baseline,
    override: state.override,
    room: { ...state.door },
    player: { ...state.player },
    sources: state.sources.list(),
    ...(moods.length > 0 && { moods }),
  };
}

export function loadSnapshot(draft: Draft, snapshot: BusSnapshot): void {
  const { time, value, baseline, override, player, room, moods = [] } = snapshot;
  Object.assign(draft, { time, value, baseline, override, player });
  draft.levelRow = countReached(LEVEL_THRESHOLDS, value, LEVEL_NAMES.indexOf(snapshot.level));
  draft.phaseRow = countReached(PHASE_THRESHOLDS, value, PHASES.indexOf(snapshot.phase));
  draft.door = { type: room.type.toUpperCase(), level: room.level };
  draft.sinceDoor = Infinity;
  draft.sources = new SourceSet();
  for (const { name, amount, decayRate } of snapshot.sources)
    if (name) draft.sources.set(name, amount, decayRate);
  const saved = moods.filter((mood) => !belongsToPause(mood));
  draft.moods = fitMoods([...saved, ...draft.moods.filter(belongsToPause)], draft.profile);
  draft.anticipation = null;
  draft.landed = false;
  draft.waiting = NO_EVENTS;
}
