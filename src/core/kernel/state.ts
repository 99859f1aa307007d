import type { Phase } from '../levels.js';
import type { Seconds } from '../math.js';
import type { PlayerState } from '../player.js';
import type { Profile } from '../profile/types.js';
import { SourceSet } from '../sources.js';
import type { AnticipateCommand } from './commands.js';
import type { CueDetails, Room } from './frame.js';
import type { MoodState } from './moods.js';
import { type RoomRequest, resolveRules, type Rules } from './rules.js';

/** What a step has to announce. A room's own cue comes with the room. */
export type KernelEvent =
  | {
      readonly type: 'room';
      readonly room: Room;
      readonly cue: string | null | undefined;
      readonly anticipated: boolean;
    }
  | { readonly type: 'cue'; readonly name: string; readonly details: CueDetails }
  | { readonly type: 'level'; readonly level: number }
  | { readonly type: 'phase'; readonly phase: Phase };

/** A copy of the state for a step to work on. Nobody else has it meanwhile. */
export interface Draft {
  profile: Profile;
  sources: SourceSet;
  player: Readonly<PlayerState>;
  baseline: number;
  override: number | null;
  room: RoomRequest;
  /** Game time since the last `room` command, to tell a repeated call from a new room. */
  sinceRoomChange: Seconds;
  roomsEntered: number;
  moods: readonly MoodState[];
  paused: boolean;
  anticipation: AnticipateCommand | null;
  /** An anticipation has landed, so the next step has no glide. */
  landed: boolean;
  time: Seconds;
  value: number;
  /** Rows count from 0. They are state, because a row is held a little below its threshold. */
  levelRow: number;
  phaseRow: number;
  /** The rows that the last step announced, which a restore leaves as they are. */
  announcedLevelRow: number;
  announcedPhaseRow: number;
  /** Events that wait for the next step. */
  waiting: readonly KernelEvent[];
  rules: Rules;
}

/** All that decides the frames to come. No function changes one, so any state can be kept or stepped again. */
export type State = Readonly<Draft>;

export const NO_EVENTS: readonly KernelEvent[] = [];

export function initialState(profile: Profile): Draft {
  const room = { type: 'COMBAT', level: 1 };
  const moods: MoodState[] = [];
  return {
    profile,
    sources: new SourceSet(),
    player: {},
    baseline: 0,
    override: null,
    room,
    sinceRoomChange: Infinity,
    roomsEntered: 0,
    moods,
    paused: false,
    anticipation: null,
    landed: false,
    time: 0,
    value: 0,
    levelRow: 0,
    phaseRow: 0,
    announcedLevelRow: 0,
    announcedPhaseRow: 0,
    waiting: NO_EVENTS,
    rules: resolveRules(profile, moods, room),
  };
}

export function draftOf(state: State): Draft {
  // Field by field, since spreading an object of this size takes V8 several microseconds.
  return {
    profile: state.profile,
    sources: new SourceSet(state.sources),
    player: state.player,
    baseline: state.baseline,
    override: state.override,
    room: state.room,
    sinceRoomChange: state.sinceRoomChange,
    roomsEntered: state.roomsEntered,
    moods: state.moods,
    paused: state.paused,
    anticipation: state.anticipation,
    landed: state.landed,
    time: state.time,
    value: state.value,
    levelRow: state.levelRow,
    phaseRow: state.phaseRow,
    announcedLevelRow: state.announcedLevelRow,
    announcedPhaseRow: state.announcedPhaseRow,
    waiting: state.waiting,
    rules: state.rules,
  };
}

/** Brings the rules up to date with the draft's inputs. */
export function settleRules(draft: Draft): Rules {
  const { profile, moods, room, rules } = draft;
  if (rules.profile === profile && rules.moods === moods && rules.room === room) return rules;
  return (draft.rules = resolveRules(profile, moods, room, rules));
}
