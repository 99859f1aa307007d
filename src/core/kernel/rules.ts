import { type Curve, sampleCurve } from '../curve.js';
import { countReached, LEVEL_NAMES, LEVEL_THRESHOLDS, toLevel, toValue } from '../levels.js';
import { clamp, type Seconds } from '../math.js';
import { blendNumber, blendPart } from '../profile/blend.js';
import { multiplyModifiers } from '../profile/mappings.js';
import { merge } from '../profile/merge.js';
import type { Profile } from '../profile/types.js';
import type { Frame, Room } from './frame.js';
import type { MoodState } from './moods.js';

/** What the profile, the moods and the room come to, whatever the value. It is worked out again when they change. */
export interface Rules {
  readonly profile: Profile;
  readonly moods: readonly MoodState[];
  readonly door: Door;
  /** The room's cue, rows and ceiling come from the moods that are wanted, ahead of their fades. */
  readonly room: Room;
  readonly roomCue: string | null | undefined;
  readonly mechanics: Profile['mechanics'];
  readonly ceiling: number;
  readonly rise: Seconds;
  readonly fall: Seconds;
  readonly player: Profile['player'];
  readonly tempoFactor: number;
  readonly weights: Frame['moods'];
  readonly curveNames: readonly string[];
}

/** A room as the game asked for it, before any ceiling. */
export interface Door {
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
  door: Door,
): Pick<Rules, 'room' | 'roomCue'> {
  const wanted = moods.filter((state) => state.wanted);
  const { ceiling = 1, cue } = switchPart(profile, 'rooms', wanted)[door.type] ?? {};
  const level = Math.min(door.level, toLevel(ceiling));
  const row = LEVEL_NAMES[countReached(LEVEL_THRESHOLDS, toValue(level))]!;
  const mechanics = switchPart(profile, 'mechanics', wanted)[row];
  return { room: Object.freeze({ type: door.type, level, mechanics }), roomCue: cue };
}

function switchesAlike(before: readonly MoodState[], moods: readonly MoodState[]): boolean {
  return (
    before.length === moods.length &&
    moods.every(({ name, active, wanted }, i) => {
      const other = before[i]!;
      return other.name === name && other.active === active && other.wanted === wanted;
    })
  );
}

export function resolveRules(
  profile: Profile,
  moods: readonly MoodState[],
  door: Door,
  before?: Rules,
): Rules {
  const sameProfile = before?.profile === profile;
  if (sameProfile && before.moods === moods && before.door === door) return before;
  // In most frames of a fade only the weights have moved.
  const unswitched = sameProfile && switchesAlike(before.moods, moods);
  const { room, roomCue } = unswitched && before.door === door ? before : describeRoom(profile, moods, door);
  const weights: Record<string, number> = {};
  for (const name in profile.moods) weights[name] = 0;
  for (const { name, weight } of moods) weights[name] = weight;

  const { ceiling = 1, fall } = profile.rooms[door.type] ?? {};
  return {
    profile,
    moods,
    door,
    room,
    roomCue,
    mechanics: unswitched
      ? before.mechanics
      : switchPart(
          profile,
          'mechanics',
          moods.filter(({ active }) => active),
        ),
    ceiling: clamp(blendNumber(ceiling, moods, ({ mood }) => mood.profile?.rooms?.[door.type]?.ceiling)),
    rise: blendNumber(profile.glide.rise, moods, ({ mood }) => mood.profile?.glide?.rise),
    fall: blendNumber(fall ?? profile.glide.fall, moods, ({ mood }) => {
      // A room's own fall goes before any glide.
      return (
        mood.profile?.rooms?.[door.type]?.fall ?? (fall === undefined ? mood.profile?.glide?.fall : undefined)
      );
    }),
    player: blendPart(profile, 'player', moods),
    tempoFactor: multiplyModifiers(moods, ({ tempo }) => tempo),
    weights: Object.freeze(weights) as Frame['moods'],
    curveNames: sameProfile ? before.curveNames : Object.keys(profile.curves),
  };
}

function sampleIfGiven(curve: Curve | undefined, value: number): number | undefined {
  return curve && sampleCurve(curve, value);
}

export function tempoAt({ profile, moods, tempoFactor }: Rules, value: number): number {
  const base = sampleCurve(profile.bpm, value);
  if (moods.length === 0) return base;
  const blended = blendNumber(base, moods, ({ mood }) => sampleIfGiven(mood.profile?.bpm, value));
  return clamp(blended * tempoFactor, 30, 240);
}

const NO_CURVES = /* @__PURE__ */ Object.freeze({});

export function curvesAt({ profile, moods, curveNames }: Rules, value: number): Frame['curves'] {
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
