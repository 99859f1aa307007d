import { approach, type Seconds } from '../math.js';
import type { WeightedMood } from '../profile/blend.js';
import type { Profile } from '../profile/types.js';

/** A mood that is on or fading. The kernel keeps them in the profile's order. */
export interface MoodState extends WeightedMood {
  readonly target: number;
  /** How long a fade from 0 to 1 takes. */
  readonly fade: Seconds;
  /** As `active`, for the target: a room's mechanics are those of the moods that it is heading for. */
  readonly wanted: boolean;
  /** The fade runs on real time, since game time stood still when it began. */
  readonly realTime: boolean;
}

type Moods = readonly MoodState[];

const DEFAULT_FADE: Seconds = 1;
export const SWITCH_ON = 0.5;
/** Lower, so that a weight that jitters around one half does not flap. */
export const SWITCH_OFF = 0.44;

function isSwitchedOn(weight: number, wasOn: boolean): boolean {
  return weight >= (wasOn ? SWITCH_OFF : SWITCH_ON) - 1e-9;
}

function withWeight(state: MoodState, weight: number): MoodState {
  const { name, mood, target, fade, wanted, realTime } = state;
  return { name, mood, weight, active: isSwitchedOn(weight, state.active), target, fade, wanted, realTime };
}

function withTarget(state: MoodState, target: number, fade: Seconds, realTime: boolean): MoodState {
  const aimed = { ...state, target, fade, realTime, wanted: isSwitchedOn(target, state.wanted) };
  return withWeight(aimed, fade > 0 ? state.weight : target);
}

function isOn({ weight, target }: MoodState): boolean {
  return weight > 0 || target > 0;
}

/** The same moods under a profile: in its order, with its definitions, and without those that it lacks. */
export function fitMoods(moods: readonly Omit<MoodState, 'mood'>[], profile: Profile): Moods {
  return Object.entries(profile.moods).flatMap(([name, mood]) => {
    const state = moods.find((other) => other.name === name);
    return state ? withWeight({ ...state, mood }, state.weight) : [];
  });
}

/** Sends a mood toward a weight, and the others of its group toward 0 at the same pace. */
export function aimMood(
  moods: Moods,
  profile: Profile,
  { name, weight, fade }: { name: string; weight: number; fade?: Seconds },
  realTime: boolean,
): Moods {
  if (!Object.hasOwn(profile.moods, name)) return moods;
  const mood = profile.moods[name]!;
  const seconds = fade ?? mood.fade ?? DEFAULT_FADE;
  const present = moods.find((state) => state.name === name);
  const isRival = (state: MoodState): boolean =>
    weight > 0 && state.target > 0 && state.name !== name && !!mood.group && state.mood.group === mood.group;
  const isSame = present ? present.target === weight && present.fade === seconds : weight === 0;
  // Setting a mood again changes nothing, so that a game can do it on every frame.
  if (isSame && !moods.some(isRival)) return moods;

  const off = { name, weight: 0, active: false, target: 0, fade: 0, wanted: false, realTime };
  return (present ? moods : fitMoods([...moods, off], profile))
    .map((state) => {
      if (state.name === name) return withTarget(state, weight, seconds, realTime);
      return isRival(state) ? withTarget(state, 0, seconds, realTime) : state;
    })
    .filter(isOn);
}

/** Whether any mood is fading on real time, or else on game time. */
export function isFading(moods: Moods, realTime: boolean): boolean {
  for (const state of moods) if (state.realTime === realTime && state.weight !== state.target) return true;
  return false;
}

/** Lets real time or game time pass. Returns the same list when nothing moves. */
export function fadeMoods(moods: Moods, seconds: Seconds, realTime: boolean): Moods {
  if (seconds === 0 || !isFading(moods, realTime)) return moods;
  const faded = moods.map((state) =>
    state.realTime === realTime && state.weight !== state.target
      ? withWeight(state, approach(state.weight, state.target, seconds / state.fade))
      : state,
  );
  return faded.every(isOn) ? faded : faded.filter(isOn);
}
