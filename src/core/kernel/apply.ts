import { toValue } from '../levels.js';
import type { Seconds } from '../math.js';
import { parseProfile } from '../profile/index.js';
import type { Command } from './commands.js';
import { aimMood, fadeMoods, fitMoods } from './moods.js';
import type { RoomRequest } from './rules.js';
import { loadSnapshot } from './save.js';
import { type Draft, type KernelEvent, settleRules } from './state.js';

/** A room of the same type that comes sooner than this is the same room, asked for again. */
export const SAME_ROOM: Seconds = 0.25;
/** Only a bus that is never updated has more rooms than this waiting to be announced. */
const MAX_WAITING_ROOMS = 256;

function isRoom({ type }: KernelEvent): boolean {
  return type === 'room';
}

function enterRoom(draft: Draft, request: RoomRequest, isNew: boolean, landingCue?: string): void {
  draft.room = request;
  draft.baseline = toValue(request.level);
  const { room, roomCue } = settleRules(draft).switched;
  if (isNew) {
    draft.roomsEntered++;
    draft.anticipation = null;
    if (draft.player.timeInRoom) draft.player = { ...draft.player, timeInRoom: 0 };
  }
  const cue = landingCue ?? (isNew ? roomCue : null);
  const waiting: KernelEvent[] = [...draft.waiting, { type: 'room', room, cue, anticipated: !!landingCue }];
  if (waiting.filter(isRoom).length > MAX_WAITING_ROOMS) waiting.splice(waiting.findIndex(isRoom), 1);
  draft.waiting = waiting;
}

/** The first half of a step, for one command. */
export function applyCommand(draft: Draft, command: Command): void {
  switch (command.type) {
    case 'source':
      return draft.sources.set(command.name, command.amount, command.decayRate);
    case 'impulse':
      return draft.sources.add(command.name, command.amount, command.decayRate);
    case 'removeSource':
      return draft.sources.remove(command.name);
    case 'baseline':
      draft.baseline = command.value;
      return;
    case 'override':
      draft.override = command.value;
      return;
    case 'player':
      draft.player = { ...draft.player, ...command.player };
      return;
    case 'room': {
      const isRepeat = draft.sinceRoomChange < SAME_ROOM && command.roomType === draft.room.type;
      draft.sinceRoomChange = 0;
      return enterRoom(draft, { type: command.roomType, level: command.level }, !isRepeat);
    }
    case 'cue': {
      const details = Object.freeze({ x: command.x, y: command.y, anticipated: false });
      draft.waiting = [...draft.waiting, { type: 'cue', name: command.name, details }];
      return;
    }
    case 'anticipate':
      draft.anticipation = command;
      return;
    case 'cancel':
      draft.anticipation = null;
      return;
    case 'land': {
      if (!draft.anticipation) return;
      const { roomType, level, cue } = draft.anticipation;
      draft.landed = true;
      return enterRoom(draft, { type: roomType, level }, true, cue);
    }
    case 'mood':
      draft.moods = aimMood(draft.moods, draft.profile, command, draft.paused);
      return;
    case 'pause':
    case 'resume':
      draft.paused = command.type === 'pause';
      draft.moods = aimMood(draft.moods, draft.profile, { name: 'paused', weight: +draft.paused }, true);
      return;
    case 'wait':
      draft.moods = fadeMoods(draft.moods, command.seconds, true);
      return;
    case 'profile':
      draft.profile = parseProfile(command.profile);
      draft.moods = fitMoods(draft.moods, draft.profile);
      return;
    case 'restore':
      return loadSnapshot(draft, command.snapshot);
  }
}
