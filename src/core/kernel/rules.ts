import { type Curve, sampleCurve } from '../curve.js';
import { countReached, LEVEL_NAMES, LEVEL_THRESHOLDS, toLevel, toValue } from '../levels.js';
import { clamp, lerp, type Seconds } from '../math.js';
import { blendNumber, blendPart } from '../profile/blend.js';
import { merge } from '../profile/merge.js';
import type { Profile } from '../profile/types.js';
import type { Frame, Room } from './frame.js';
import type { MoodState } from './moods.js';

/** The rules that switch from one mood to another. In most frames of a fade they stay as they are. */
interface Switched {
  /** The room's cue, row and ceiling come from the moods that are wanted, ahead of their fades. */
  readonly room: Room;
  readonly roomCue: string | null | undefined;
  readonly mechanics: Profile['mechanics'];
  readonly curveNames: readonly string[];
  readonly moodNames: readonly string[];
  /** The tempo curve of the profile, and of each mood that has one. They are copies: frozen lists are slow to read. */
  readonly bpm: Curve;
  readonly moodBpm: readonly (Curve | undefined)[];
  readonly moodTempos: readonly number[];
  /** Whether any mood that is on has a say in the `Pace`. */
  readonly blendsPace: boolean;
}

/** How far and how fast the value may move. */
interface Pace {
  readonly ceiling: number;
  readonly rise: Seconds;
  readonly fall: Seconds;
  readonly player: Profile['player'];
}

/** What the profile, the moods and the room come to, whatever the value. It is worked out again when they change. */
export interface Rules {
  readonly profile: Profile;
  readonly moods: readonly MoodState[];
  readonly room: RoomRequest;
  readonly switched: Switched;
  readonly pace: Pace;
  readonly weights: Frame['moods'];
}

/** A room as the game asked for it, before any ceiling. */
export interface RoomRequest {
  readonly type: string;
  readonly level: number;
}

/** One part of the profile with some moods fully on. */
function switchPart<Part extends 'mechanics' | 'rooms'>(
  profile: Profile,
  part: Part,
  moods: readonly MoodState[],
): Profile[Part] {
  const patches = moods.flatMap<unknown>(({ mood }) => mood.profile?.[part] ?? []);
  return patches.reduce<unknown>((below, patch) => merge(below, patch, part), profile[part]) as Profile[Part];
}

export function describeRoom(
  profile: Profile,
  moods: readonly MoodState[],
  request: RoomRequest,
): Pick<Switched, 'room' | 'roomCue'> {
  const wanted = moods.filter((state) => state.wanted);
  const { ceiling = 1, cue } = switchPart(profile, 'rooms', wanted)[request.type] ?? {};
  const level = Math.min(request.level, toLevel(ceiling));
  const row = LEVEL_NAMES[countReached(LEVEL_THRESHOLDS, toValue(level))]!;
  const mechanics = switchPart(profile, 'mechanics', wanted)[row];
  return { room: Object.freeze({ type: request.type, level, mechanics }), roomCue: cue };
}

function copyCurve(curve: Curve): Curve {
  return curve.map((point) => [point[0], point[1]]);
}

function switchRules(profile: Profile, moods: readonly MoodState[], request: RoomRequest): Switched {
  const { room, roomCue } = describeRoom(profile, moods, request);
  return {
    room,
    roomCue,
    mechanics: switchPart(
      profile,
      'mechanics',
      moods.filter(({ active }) => active),
    ),
    curveNames: Object.keys(profile.curves),
    moodNames: Object.keys(profile.moods),
    bpm: copyCurve(profile.bpm),
    moodBpm: moods.map(({ mood }) => mood.profile?.bpm && copyCurve(mood.profile.bpm)),
    moodTempos: moods.map(({ mood }) => mood.modify?.tempo ?? 1),
    blendsPace: moods.some(({ mood: { profile: own } }) => own?.glide ?? own?.rooms ?? own?.player),
  };
}

function blendPace(profile: Profile, moods: readonly MoodState[], { type }: RoomRequest): Pace {
  const { ceiling = 1, fall } = profile.rooms[type] ?? {};
  return {
    ceiling: clamp(blendNumber(ceiling, moods, ({ mood }) => mood.profile?.rooms?.[type]?.ceiling)),
    rise: blendNumber(profile.glide.rise, moods, ({ mood }) => mood.profile?.glide?.rise),
    // A room's own fall goes before any glide.
    fall: blendNumber(
      fall ?? profile.glide.fall,
      moods,
      ({ mood: { profile: own } }) =>
        own?.rooms?.[type]?.fall ?? (fall === undefined ? own?.glide?.fall : undefined),
    ),
    player: blendPart(profile, 'player', moods),
  };
}

function switchesAlike(before: readonly MoodState[], moods: readonly MoodState[]): boolean {
  if (before.length !== moods.length) return false;
  for (let i = 0; i < moods.length; i++) {
    const old = before[i]!;
    const now = moods[i]!;
    if (old.mood !== now.mood || old.active !== now.active || old.wanted !== now.wanted) return false;
  }
  return true;
}

export function resolveRules(
  profile: Profile,
  moods: readonly MoodState[],
  room: RoomRequest,
  before?: Rules,
): Rules {
  const keeps = before?.profile === profile && before.room === room && switchesAlike(before.moods, moods);
  const switched = keeps ? before.switched : switchRules(profile, moods, room);
  const pace = keeps && !switched.blendsPace ? before.pace : blendPace(profile, moods, room);
  const weights: Record<string, number> = {};
  let next = 0;
  for (const name of switched.moodNames)
    weights[name] = moods[next]?.name === name ? moods[next++]!.weight : 0;
  return { profile, moods, room, switched, pace, weights: Object.freeze(weights) as Frame['moods'] };
}

function sampleIfGiven(curve: Curve | undefined, value: number): number | undefined {
  return curve && sampleCurve(curve, value);
}

export function tempoAt({ moods, switched }: Rules, value: number): number {
  const base = sampleCurve(switched.bpm, value);
  if (moods.length === 0) return base;
  const blended = blendNumber(base, moods, (_, i) => sampleIfGiven(switched.moodBpm[i], value));
  let factor = 1;
  for (let i = 0; i < moods.length; i++) factor *= lerp(1, switched.moodTempos[i]!, moods[i]!.weight);
  return clamp(blended * factor, 30, 240);
}

const NO_CURVES = /* @__PURE__ */ Object.freeze({});

export function curvesAt(
  { profile, moods, switched: { curveNames } }: Rules,
  value: number,
): Frame['curves'] {
  if (curveNames.length === 0) return NO_CURVES;
  const curves: Record<string, number> = {};
  for (const name of curveNames) {
    const base = sampleCurve(profile.curves[name]!, value);
    curves[name] = blendNumber(base, moods, ({ mood }) => {
      const own = mood.profile?.curves;
      return own && Object.hasOwn(own, name) ? sampleIfGiven(own[name], value) : undefined;
    });
  }
  return Object.freeze(curves);
}
