import type { Beats } from '../../transport/types.js';
import { barIndexAt, countLeading, type Form, type SongBar } from '../song.js';

const MAX_BEATS = 20_000;
const MAX_BARS = 10_000;
/** How far a played note may stray over a bar line and still belong to the bar that was meant. */
export const SLACK: Beats = 0.13;
/** A sequencer ends the file where the composer ended the region. Rests longer than this are taken for padding. */
const MAX_CLOSING_BARS = 3;

export interface Metre {
  readonly beat: Beats;
  readonly count: number;
  readonly unit: number;
}

/** What decides the form, in beats from the start of the file. */
export interface Landmarks {
  readonly metres: readonly Metre[];
  readonly firstNote: Beats;
  readonly lastNote: Beats;
  readonly lastNoteEnd: Beats;
  readonly fileEnd: Beats;
  readonly loopStart: Beats | undefined;
  readonly loopEnd: Beats | undefined;
}

/** The transport counts in sixteenths, so that is where a bar line can fall. */
function toStep(beat: Beats): Beats {
  return Math.round(beat * 4) / 4;
}

/** Eighths are counted in threes where they divide so, and otherwise in twos with a three at the end. */
function pulsesOf(beats: Beats, { count, unit }: Metre): Beats[] {
  const pulse = unit === 8 && count % 3 === 0 ? 1.5 : 1;
  const whole = Math.max(1, Math.floor(beats / pulse));
  return Array.from({ length: whole }, (_, i) => (i < whole - 1 ? pulse : beats - pulse * i));
}

function lengthOf({ count, unit }: Metre): Beats {
  return Math.max(0.25, toStep((count * 4) / unit));
}

type MetredBar = SongBar & { readonly metre: Metre };

function barOf(start: Beats, beats: Beats, metre: Metre): MetredBar {
  return { start, beats, metre, pulses: pulsesOf(beats, metre) };
}

/** A change of metre starts a bar, even in the middle of one. */
function layBars(metres: readonly Metre[], until: Beats): MetredBar[] {
  const bars: MetredBar[] = [];
  for (let start = 0; start <= until; start += bars.at(-1)!.beats) {
    const next = countLeading(metres, (metre) => toStep(metre.beat) <= start);
    const metre = metres[next - 1] ?? { beat: 0, count: 4, unit: 4 };
    bars.push(barOf(start, Math.min(lengthOf(metre), toStep(metres[next]?.beat ?? Infinity) - start), metre));
  }
  return bars;
}

/**
 * Notation programs write a pickup as one short bar. It is told from a change of metre by being half a bar at most and
 * never coming back, or by the last bar being short by just that much.
 */
function opensWithPickup([first, second, ...rest]: readonly SongBar[]): boolean {
  if (!second || rest.slice(0, -1).some((bar) => bar.beats === first!.beats)) return false;
  return first!.beats <= second.beats / 2 || first!.beats + (rest.at(-1)?.beats ?? NaN) === second.beats;
}

/** Finds the bars, the pickup and the loop. `origin` is the beat of the file that becomes beat 0. */
export function findForm(marks: Landmarks): Form & { origin: Beats } {
  const { firstNote, lastNote, lastNoteEnd, fileEnd } = marks;
  if (lastNote > MAX_BEATS) throw new RangeError(`too long: the limit is ${MAX_BEATS} beats`);
  const isInside = (beat: Beats | undefined): beat is Beats => beat !== undefined && beat <= MAX_BEATS;
  const markedStart =
    isInside(marks.loopStart) && marks.loopStart <= lastNote ? toStep(marks.loopStart) : undefined;
  const markedEnd =
    isInside(marks.loopEnd) && toStep(marks.loopEnd) > Math.max(markedStart ?? 0, firstNote + SLACK)
      ? toStep(marks.loopEnd)
      : undefined;
  const soundEnd = Math.min(Math.max(lastNoteEnd, lastNote + 2 * SLACK), MAX_BEATS);
  const laid = layBars(marks.metres, Math.max(soundEnd, markedEnd ?? 0, Math.min(fileEnd, MAX_BEATS)));
  const indexAt = (beat: Beats): number => countLeading(laid, (bar) => bar.start <= beat) - 1;

  const hasPickup =
    firstNote < laid[0]!.beats && opensWithPickup(laid.slice(0, indexAt(soundEnd - SLACK) + 1));
  // General MIDI files often open with an empty bar, for set-up.
  const first = hasPickup ? 1 : indexAt(Math.min(firstNote + SLACK, markedStart ?? Infinity));
  const origin = laid[first]!.start;
  const pickup = hasPickup ? origin : 0;

  let last = Math.max(first, indexAt(soundEnd - SLACK));
  const closing = indexAt(fileEnd - SLACK);
  const endsOnBarLine =
    closing > last && Math.abs(laid[closing]!.start + laid[closing]!.beats - fileEnd) < SLACK;
  if (endsOnBarLine && closing - last <= MAX_CLOSING_BARS) last = closing;
  let end = markedEnd !== undefined && markedEnd > origin ? markedEnd : laid[last]!.start + laid[last]!.beats;

  const bars = laid.slice(first).filter((bar) => bar.start < end);
  if (bars.length > MAX_BARS) throw new RangeError(`too long: the limit is ${MAX_BARS} bars`);
  const final = bars.pop()!;
  const repeatsPickup = hasPickup && (markedStart ?? 0) < origin;
  // The last bar is often written short by the length of the pickup, which completes it on the way round.
  if (repeatsPickup && end - final.start + pickup === bars.at(-1)?.beats) end += pickup;
  bars.push(barOf(final.start, end - final.start, final.metre));

  const loopStart = Math.max(markedStart ?? 0, origin);
  const split = barIndexAt({ bars }, loopStart);
  const { start, beats, metre } = bars[split]!;
  // A loop that is marked from the middle of a bar starts a bar there.
  if (start < loopStart)
    bars.splice(
      split,
      1,
      barOf(start, loopStart - start, metre),
      barOf(loopStart, start + beats - loopStart, metre),
    );
  return {
    origin,
    pickup,
    repeatsPickup,
    loopStart: loopStart - origin,
    end: end - origin,
    bars: bars.map((bar) => ({ start: bar.start - origin, beats: bar.beats, pulses: bar.pulses })),
  };
}
