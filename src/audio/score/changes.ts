// When a change of section happens, and what it does to the sound on both sides.
import type { Seconds } from '../../core/math.js';
import { type Beats, EPSILON, type Position, type Timing } from '../transport/types.js';
import { firstPass, nextBoundary, samePlace } from './positions.js';
import type { Route } from './router.js';
import type { Section } from './section-graph.js';
import type { ScoreTransition } from './types.js';
import { type Arrival, DEFAULT_FADE, type Departure, SectionPlayback } from './section-playback.js';

/** A change of section that is planned. */
export interface Change {
  readonly goal: Section;
  readonly playback: SectionPlayback;
  readonly rule: ScoreTransition;
  /** The beat of the old section at which it happens. */
  readonly at: Beats;
  /** As in the route that it was planned for. */
  readonly atEnd?: boolean;
  /** Set for a landing. */
  readonly deadline?: Seconds;
  /** True if the old section has then played to its end. */
  readonly finishes: boolean;
  /** Infinity until it has been fixed. */
  time: Seconds;
  /** When its crossfade begins, from which on it cannot be called off. */
  irrevocableFrom: Seconds;
}

const FOUR_FOUR: Pick<Timing, 'barAt'> = {
  barAt: (beat) => ({ index: Math.floor(beat / 4), start: Math.floor(beat / 4) * 4, beats: 4 }),
};
/** From a section to itself, when it has been loaded again. */
const TAKE_OVER: ScoreTransition = { enter: 'same', fade: 0.05, fadeCurve: 'linear' };
const UNFIXED = { time: Infinity, irrevocableFrom: Infinity };

function bpmAt({ form }: SectionPlayback, beat: Beats, busBpm: number): number {
  return form?.tempoAt(beat, busBpm) ?? busBpm;
}

/** The change that a route calls for, if any yet. `leftAt` has the bar at which each section was last left. */
export function planChange(
  current: SectionPlayback,
  route: Route,
  position: Position,
  leftAt: WeakMap<Section, Beats>,
): Change | undefined {
  const { section, form } = current;
  const { goal, bridge, atEnd } = route;
  const stays = goal === section && !atEnd;
  if (stays && !current.isOutdated) return undefined;
  const rule = stays ? TAKE_OVER : route.rule;
  const { beat, busBpm } = position;
  const end = section.ends && form ? Math.max(form.beats, beat) : Infinity;
  const to = bridge ?? goal;
  const enter = to === goal ? rule.enter : undefined;
  let at = end;
  if (!atEnd) {
    const bpm = bpmAt(current, beat, busBpm);
    const wait = current.since + (rule.minStay ?? 0) - position.time;
    if (wait > EPSILON && beat + (wait * bpm) / 60 < end) return undefined;
    // Out of silence there is no bar worth finishing.
    const { at: unit = form || section.parts.music ? 'bar' : 'beat' } = rule;
    const fromTop = enter !== 'same' && !(enter === 'resume' && leftAt.get(to));
    const pickup = to.form && fromTop && unit !== 'now' ? to.form.pickup / to.form.tempoAt(0, busBpm) : 0;
    // The first boundary with room for the pickup, and never the one at which the old section began.
    const earliest = Math.max(beat + pickup * bpm, current.entry.beat + 4 * EPSILON);
    if (wait <= EPSILON) at = Math.min(end, nextBoundary(form ?? FOUR_FOUR, unit, earliest));
  }
  let from = 0;
  if (enter === 'resume') from = leftAt.get(to) ?? 0;
  else if (enter === 'same' && form && to.form && section.ends !== 'bridge')
    from = samePlace(form, at, to.form);
  // What has played to its end has nothing left to fade.
  const finishes = at > end - EPSILON;
  const applied = finishes ? {} : rule;
  const playback = new SectionPlayback(to, from, applied.fade ?? DEFAULT_FADE, current.origin, busBpm);
  return { goal, playback, rule: applied, at, atEnd, finishes, ...UNFIXED };
}

/** The change on an anticipation's downbeat, which takes no notice of the rules. There is none if the music can stay. */
export function planLanding(
  current: SectionPlayback,
  goal: Section,
  deadline: Seconds,
  position: Position,
): Change | undefined {
  const { beat, time, busBpm } = position;
  const at = beatAt(position, deadline, beat + ((deadline - time) * bpmAt(current, beat, busBpm)) / 60);
  const onDownbeat = nextBoundary(current.form ?? FOUR_FOUR, 'bar', at - 1e-3) < at + 1e-3;
  if (goal === current.section && (onDownbeat || current.form?.keepsBars)) return undefined;
  const playback = new SectionPlayback(goal, 0, DEFAULT_FADE, current.origin, busBpm);
  return { goal, playback, rule: {}, at, deadline, finishes: false, ...UNFIXED };
}

/** Refines a guess at the beat of a time, which is off where a MIDI file changes its tempo on the way. */
function beatAt(position: Position, time: Seconds, guess: Beats): Beats {
  if (guess <= position.beat || Math.abs(position.timeAt(guess) - time) < EPSILON) return guess;
  let [early, late] = [position.beat, position.beat + (guess - position.beat) * 16];
  while (late - early > EPSILON / 10) {
    const middle = (early + late) / 2;
    if (position.timeAt(middle) < time) early = middle;
    else late = middle;
  }
  return late;
}

/** Whether a change is so near that its time must be known. Until then a section that follows the bus goes on following. */
export function isDue(
  { at, playback, deadline }: Change,
  current: SectionPlayback,
  { beat, busBpm }: Position,
): boolean {
  if (deadline !== undefined || (current.form?.fixedTempo ?? true)) return true;
  const pickup =
    playback.entry.beat === 0 && playback.form ? playback.form.pickup / playback.form.tempoAt(0, busBpm) : 0;
  return at - beat < 0.5 + 1.25 * pickup * bpmAt(current, beat, busBpm) + EPSILON;
}

/** Fixes the time of a change. Returns how the new section arrives, and how the old one leaves. */
export function fixChange(
  change: Change,
  current: SectionPlayback,
  position: Position,
): [Arrival, Departure] {
  const { playback, at, rule } = change;
  const { busBpm } = position;
  const start = (change.time = change.deadline ?? position.timeAt(at));
  const from = playback.entry.beat;
  const bpm = bpmAt(playback, from, busBpm);
  const { fade = DEFAULT_FADE, fadeIn = rule.fade ?? 0, fadeCurve: curve } = rule;
  // A crossfade begins with the pickup. Both sides move together, or the sum would swell.
  const pickup = from === 0 && fadeIn > 0 ? ((playback.form?.pickup ?? 0) * 60) / bpm : 0;
  const time = Math.min(start, Math.max(position.time, start - pickup));
  change.irrevocableFrom = time;
  // In a fade that a rule asks for, the old section loops on while it can be heard. Otherwise it starts nothing new.
  const loopsOn = fade > 0 && (rule.fade !== undefined || fadeIn > 0);
  return [
    { from, start, bpm, fade: fadeIn > 0 ? { time, seconds: fadeIn, rising: true, curve } : undefined },
    {
      fade: { time, seconds: fade, rising: false, curve },
      until: loopsOn ? Infinity : at,
      spares: time > start - EPSILON && current.form ? at : undefined,
    },
  ];
}

/** The start of the bar in which a section is left, for `resume`. */
export function resumePoint({ form }: SectionPlayback, { at, finishes }: Change): Beats {
  return form && !finishes ? Math.max(0, form.barAt(firstPass(form, at) + EPSILON).start) : 0;
}
