import { countReached, LEVEL_NAMES, LEVEL_THRESHOLDS, PHASE_THRESHOLDS, PHASES } from '../levels.js';
import { approach, type Seconds } from '../math.js';
import { playerFactor } from '../player.js';
import { applyCommand } from './apply.js';
import type { Command } from './commands.js';
import type { Explanation, Frame } from './frame.js';
import { fadeMoods } from './moods.js';
import { curvesAt, tempoAt } from './rules.js';
import { type Draft, draftOf, type KernelEvent, NO_EVENTS, settleRules, type State } from './state.js';

export interface Step {
  readonly state: State;
  readonly frame: Frame;
  /** In the order in which to fire them. */
  readonly events: readonly KernelEvent[];
}

function mix({ baseline }: State, live: number, factor: number): number {
  return Math.max(baseline, (baseline + (1 - baseline) * live) * factor);
}

function targetOf(state: State, mixed: number): number {
  return state.override ?? Math.min(mixed, state.rules.pace.ceiling);
}

function buildFrame(
  { time, value, levelRow, phaseRow, rules }: State,
  target: number,
  stress: number,
): Frame {
  return Object.freeze({
    time,
    value,
    target,
    stress,
    level: levelRow + 1,
    phase: PHASES[phaseRow]!,
    bpm: tempoAt(rules, value),
    mechanics: rules.switched.mechanics[LEVEL_NAMES[levelRow]!],
    room: rules.switched.room,
    moods: rules.weights,
    curves: curvesAt(rules, value),
  });
}

function takeEvents(draft: Draft, { level, phase }: Frame): readonly KernelEvent[] {
  let events = draft.waiting;
  if (draft.levelRow !== draft.announcedLevelRow) events = [...events, { type: 'level', level }];
  if (draft.phaseRow !== draft.announcedPhaseRow) events = [...events, { type: 'phase', phase }];
  draft.announcedLevelRow = draft.levelRow;
  draft.announcedPhaseRow = draft.phaseRow;
  draft.waiting = NO_EVENTS;
  return events;
}

/** The second half of a step: lets time pass, unless the game is paused. This is where tension is worked out. */
export function advance(draft: Draft, delta: Seconds): Step {
  const seconds = draft.paused ? 0 : delta;
  draft.time += seconds;
  draft.sinceRoomChange += seconds;
  draft.moods = fadeMoods(draft.moods, seconds, false);
  const rules = settleRules(draft);

  const live = draft.sources.decay(seconds);
  const factor = playerFactor(draft.player, rules.pace.player);
  const target = targetOf(draft, mix(draft, live, factor));
  const glide = target > draft.value ? rules.pace.rise : rules.pace.fall;
  const jumps = glide === 0 || (draft.landed && draft.override === null);
  draft.value = jumps ? target : approach(draft.value, target, seconds / glide);
  draft.landed = false;
  draft.levelRow = countReached(LEVEL_THRESHOLDS, draft.value, draft.levelRow);
  draft.phaseRow = countReached(PHASE_THRESHOLDS, draft.value, draft.phaseRow);

  const frame = buildFrame(draft, target, Math.min(1, live * factor));
  return { state: draft, frame, events: takeEvents(draft, frame) };
}

/** What a state comes to after some commands and some time. It changes nothing that it is given. */
export function step(state: State, commands: readonly Command[], delta: Seconds): Step {
  const draft = draftOf(state);
  for (const command of commands) applyCommand(draft, command);
  return advance(draft, delta);
}

/** The step in which the anticipation lands, if that is `seconds` away and no input changes before then. */
export function forecast(state: State, seconds: Seconds): Step {
  return step(state, [{ type: 'land' }], seconds);
}

export function explain(state: State): Explanation {
  const live = state.sources.total;
  const factor = playerFactor(state.player, state.rules.pace.player);
  const mixed = mix(state, live, factor);
  return {
    baseline: state.baseline,
    sources: state.sources.active().map(({ name, amount }) => ({ name, amount })),
    live,
    playerFactor: factor,
    stress: Math.min(1, live * factor),
    mixed,
    ceiling: state.rules.pace.ceiling,
    override: state.override,
    target: targetOf(state, mixed),
    moods: state.moods.map(({ name, weight, target }) => ({ name, weight, target })),
  };
}

/** The frame of a state as it stands, for when it has changed outside a step. */
export function frameOf(state: State): Frame {
  const { target, stress } = explain(state);
  return buildFrame(state, target, stress);
}
