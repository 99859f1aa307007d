import { countReached, LEVEL_NAMES, LEVEL_THRESHOLDS, PHASE_THRESHOLDS, PHASES } from '../levels.js';
import { SourceSet } from '../sources.js';
import { fitMoods, type MoodState } from './moods.js';
import type { BusSnapshot } from './snapshot.js';
import { type Draft, NO_EVENTS, type State } from './state.js';

/** A game is saved from its menu, and must not come back with the menu's mood on. */
function belongsToPause({ name }: Pick<MoodState, 'name'>): boolean {
  return name === 'paused';
}

export function saveSnapshot(state: State): BusSnapshot {
  const moods = state.moods
    .filter((mood) => !belongsToPause(mood))
    .map(({ name, weight, active, target, fade, wanted, realTime }) => ({
      name,
      weight,
      active,
      target,
      fade,
      wanted,
      realTime,
    }));
  return {
    version: 1,
    time: state.time,
    value: state.value,
    level: LEVEL_NAMES[state.levelRow]!,
    phase: PHASES[state.phaseRow]!,
    baseline: state.baseline,
    override: state.override,
    room: { ...state.room },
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
  draft.room = { type: room.type.toUpperCase(), level: room.level };
  draft.sinceRoomChange = Infinity;
  draft.sources = new SourceSet();
  for (const { name, amount, decayRate } of snapshot.sources)
    if (name) draft.sources.set(name, amount, decayRate);
  const saved = moods.filter((mood) => !belongsToPause(mood));
  draft.moods = fitMoods([...saved, ...draft.moods.filter(belongsToPause)], draft.profile);
  draft.anticipation = null;
  draft.landed = false;
  draft.waiting = NO_EVENTS;
}
